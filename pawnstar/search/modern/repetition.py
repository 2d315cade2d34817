"""Draws, seen a little sooner than the laws of chess would call them."""

from pawnstar.board.attacks import pawn_attacks, piece_attacks
from pawnstar.board.board import Board
from pawnstar.board.zobrist import Key, en_passant_key
from pawnstar.core.bitboard import Bitboard, count, first_square
from pawnstar.core.move import NO_MOVE, new_move
from pawnstar.core.native import i64
from pawnstar.core.piece import opponent
from pawnstar.search.draws import FIFTY_MOVES, is_mated_on_the_fiftieth_move, is_material_draw
from pawnstar.search.modern.modern_node import ModernNode


def is_draw(node: ModernNode) -> bool:
    board = node.board
    if board.fifty_move_clock >= FIFTY_MOVES:
        return not is_mated_on_the_fiftieth_move(board, node.bad_captures)
    return is_material_draw(board) or is_repetition(node)


def is_repetition(node: ModernNode) -> bool:
    """Once is enough inside the search: whoever chose to come back can choose so again.

    The moves before the root were not our choices, so there it takes twice, as in the laws. A pass
    is no move, and nothing before one counts.
    """
    board = node.board
    if board.reversible_plies < 4:
        return False
    seen_before = False
    plies: i64 = 1
    earlier = board.previous
    while earlier is not None and plies <= node.board.reversible_plies:
        if board.last_move == NO_MOVE:
            return False
        if position_key(earlier) == node.key:
            if plies < node.ply or seen_before:
                return True
            seen_before = True
        board, earlier, plies = earlier, earlier.previous, plies + 1
    return False


def has_upcoming_repetition(node: ModernNode) -> bool:
    """Whether one move would bring back a position of this search, so that a draw is in hand.

    Seeing that now saves a ply, and keeps the move from being pruned or ordered last.
    """
    board, earlier = node.board, node.board.previous
    plies: i64 = 1
    while earlier is not None and plies <= min(node.board.reversible_plies, node.ply - 1):
        if board.last_move == NO_MOVE:
            return False
        if plies & 1 and plies >= 3 and is_one_move_away(node.board, earlier):
            return True
        board, earlier, plies = earlier, earlier.previous, plies + 1
    return False


def is_one_move_away(board: Board, other: Board) -> bool:
    """`other` has the other side to move. The move is legal, as `other` was."""
    left, reached = Bitboard(board.own & ~other.enemy), Bitboard(other.enemy & ~board.own)
    if board.enemy != other.own or count(left) != 1:
        return False
    origin, target = first_square(left), first_square(reached)
    piece = board.piece_on(origin)
    return (
        piece_attacks(piece, origin, board.occupied()) & reached != 0
        and board.key ^ board.likely_key_change(new_move(piece, origin, target, 0)) == other.key
    )


def position_key(board: Board) -> Key:
    """The board's key, less an en-passant square that no pawn is there to use."""
    square = board.en_passant
    if square is None or pawn_attacks(opponent(board.side), square) & board.pawns & board.own:
        return board.key
    return board.key ^ en_passant_key(square)
