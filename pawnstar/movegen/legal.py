"""Legal move generation.

No move is made to see whether it is legal: pins and checks are worked out first, and mask each
piece's targets. The order is part of the bit-exact contract, because the sort leaves ties in it:
king, knights, bishops, rooks, queens, castling, pawns; and for each piece, captures first.
"""

from typing import Final, NewType

from pawnstar.board.attacks import REACH, between
from pawnstar.board.board import Board
from pawnstar.core.bitboard import (
    RANK_1,
    RANK_8,
    Bitboard,
    bit,
    first_square,
    only_first,
    without_first,
)
from pawnstar.core.move import (
    PackedMove,
    capturing,
    castling_move,
    new_move,
    rook_target,
    target_of,
)
from pawnstar.core.native import i64
from pawnstar.core.piece import BISHOP, KING, KNIGHT, QUEEN, ROOK, WHITE, Piece, opponent
from pawnstar.core.square import Square
from pawnstar.movegen.move_list import MoveList
from pawnstar.movegen.pawns import add_en_passant, add_pawn_pushes, add_pawn_tactics
from pawnstar.movegen.pins import check_remedies, pin_line, pinned_men

Kinds = NewType("Kinds", i64)

TACTICAL: Final = Kinds(1)  # captures and promotions
QUIET: Final = Kinds(2)  # the rest
EVERY_KIND: Final = Kinds(3)


def legal_moves(board: Board) -> list[PackedMove]:
    """A new list of the moves, for code that is not in a hurry."""
    moves = MoveList()
    generate(moves, board, EVERY_KIND)
    return moves.as_list()


def generate(moves: MoveList, board: Board, kinds: Kinds) -> None:
    """Fill `moves` with the legal moves of these kinds."""
    tactical, quiet = kinds != QUIET, kinds != TACTICAL
    moves.size = 0
    king = board.king(board.side)
    wanted = board.enemy if tactical else Bitboard(0)
    if quiet:
        wanted = Bitboard(wanted | ~board.occupied())
    king_steps = safe_squares(board, Bitboard(board.king_reach().king & wanted), king)
    add_moves(moves, board, KING, king, king_steps)

    remedies = check_remedies(board, king)
    pinned = pinned_men(board, king)
    allowed = Bitboard(wanted & remedies)
    add_piece_moves(moves, board, KNIGHT, king, pinned, allowed)
    add_piece_moves(moves, board, BISHOP, king, pinned, allowed)
    add_piece_moves(moves, board, ROOK, king, pinned, allowed)
    add_piece_moves(moves, board, QUEEN, king, pinned, allowed)
    if quiet and board.castling and not board.checkers:
        add_castling(moves, board, king)
    if tactical:
        add_pawn_tactics(moves, board, king, pinned, remedies)
    if quiet:
        add_pawn_pushes(moves, board, king, pinned, remedies)
    if tactical and board.en_passant is not None:
        add_en_passant(moves, board, king, board.en_passant)


def safe_squares(board: Board, squares: Bitboard, absent: Square) -> Bitboard:
    """Those of `squares` that the enemy does not attack, once the man on `absent` has left.

    A king must be absent for this, or it would hide the square behind it from a checking slider.
    """
    enemy = opponent(board.side)
    occupied = Bitboard(board.occupied() ^ bit(absent))
    safe = squares
    while squares:
        if board.men_within(REACH.of_first(squares), enemy, occupied):
            safe = Bitboard(safe ^ only_first(squares))
        squares = without_first(squares)
    return safe


def add_piece_moves(
    moves: MoveList, board: Board, piece: Piece, king: Square, pinned: Bitboard, allowed: Bitboard
) -> None:
    origins = Bitboard(board.pieces(piece) & board.own)
    while origins:
        origin = first_square(origins)
        targets = REACH.of_first(origins).attacks(piece, board.occupied()) & allowed
        if pinned and pinned & bit(origin):
            targets &= pin_line(king, origin)
        if targets:
            add_moves(moves, board, piece, origin, Bitboard(targets))
        origins = without_first(origins)


def add_moves(
    moves: MoveList, board: Board, piece: Piece, origin: Square, targets: Bitboard
) -> None:
    captures = Bitboard(targets & board.enemy)
    while captures:
        target = first_square(captures)
        moves.add(capturing(new_move(piece, origin, target, 0), board.piece_on(target)))
        captures = without_first(captures)
    moves.add_quiet_moves(piece, origin, Bitboard(targets & ~board.enemy))


def add_castling(moves: MoveList, board: Board, king: Square) -> None:
    rooks = board.castling & (RANK_1 if board.side is WHITE else RANK_8)
    queen_side = rooks & (bit(king) - 1)
    if rooks != queen_side:
        add_castling_with(moves, board, king, first_square(Bitboard(rooks ^ queen_side)))
    if queen_side:
        add_castling_with(moves, board, king, first_square(Bitboard(queen_side)))


def add_castling_with(moves: MoveList, board: Board, king: Square, rook: Square) -> None:
    """The Chess960 rule, of which standard castling is one case."""
    others = board.occupied() ^ bit(king) ^ bit(rook)
    if others & between(king, rook):
        return
    move = castling_move(king, rook)
    king_path = Bitboard(between(king, target_of(move)) | bit(target_of(move)))
    rook_path = between(rook, rook_target(move)) | bit(rook_target(move))
    if not others & (king_path | rook_path) and safe_squares(board, king_path, rook) == king_path:
        moves.add(move)
