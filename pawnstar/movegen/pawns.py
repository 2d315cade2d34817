"""Pawn moves. All the pawns move at once, by shifting their bitboard."""

from pawnstar.board.attacks import pawn_attacks
from pawnstar.board.board import Board
from pawnstar.core.bitboard import (
    BACK_RANKS,
    FILE_A,
    FILE_H,
    RANK_4,
    RANK_5,
    Bitboard,
    bit,
    first_number,
    first_square,
    shifted,
    without_first,
)
from pawnstar.core.move import (
    DOUBLE_PUSH,
    EN_PASSANT,
    capturing,
    new_move,
    promoting,
    victim_square,
)
from pawnstar.core.native import i64
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Side, opponent
from pawnstar.core.square import SQUARES, Square
from pawnstar.movegen.move_list import MoveList
from pawnstar.movegen.pins import pin_line


def forward_step(side: Side) -> i64:
    return i64(8) if side is WHITE else i64(-8)


def add_pawn_tactics(
    moves: MoveList, board: Board, king: Square, pinned: Bitboard, allowed: Bitboard
) -> None:
    """Add the captures and promotions that land in `allowed`."""
    forward, pawns = forward_step(board.side), board.pawns & board.own
    pushers = movers(Bitboard(pawns), forward, king, pinned)
    westward = movers(Bitboard(pawns & ~FILE_A), forward - 1, king, pinned)
    eastward = movers(Bitboard(pawns & ~FILE_H), forward + 1, king, pinned)

    pushes = shifted(pushers, forward) & ~board.occupied() & allowed
    west_captures = shifted(westward, forward - 1) & board.enemy & allowed
    east_captures = shifted(eastward, forward + 1) & board.enemy & allowed

    if (west_captures | east_captures | pushes) & BACK_RANKS:
        add_tactical(moves, board, Bitboard(west_captures & BACK_RANKS), forward - 1)
        add_tactical(moves, board, Bitboard(east_captures & BACK_RANKS), forward + 1)
        add_tactical(moves, board, Bitboard(pushes & BACK_RANKS), forward)
    if west_captures | east_captures:
        add_tactical(moves, board, Bitboard(west_captures & ~BACK_RANKS), forward - 1)
        add_tactical(moves, board, Bitboard(east_captures & ~BACK_RANKS), forward + 1)


def add_pawn_pushes(
    moves: MoveList, board: Board, king: Square, pinned: Bitboard, allowed: Bitboard
) -> None:
    """Add the pushes that land in `allowed`, and do not promote."""
    forward, empty = forward_step(board.side), ~board.occupied()
    pushers = movers(Bitboard(board.pawns & board.own), forward, king, pinned)
    pushes = shifted(pushers, forward) & empty
    fourth_rank = RANK_4 if board.side is WHITE else RANK_5
    double_pushes = shifted(Bitboard(pushes), forward) & empty & fourth_rank
    moves.add_pawn_pushes(Bitboard(pushes & allowed & ~BACK_RANKS), forward, 0)
    moves.add_pawn_pushes(Bitboard(double_pushes & allowed), 2 * forward, DOUBLE_PUSH)


def movers(pawns: Bitboard, step: i64, king: Square, pinned: Bitboard) -> Bitboard:
    """The pawns that no pin keeps from taking this step."""
    suspects = Bitboard(pawns & pinned)
    while suspects:
        pawn = first_square(suspects)
        if not shifted(bit(pawn), step) & pin_line(king, pawn):
            pawns = Bitboard(pawns ^ bit(pawn))
        suspects = without_first(suspects)
    return pawns


def add_tactical(moves: MoveList, board: Board, targets: Bitboard, step: i64) -> None:
    """Add the capture or the promotions that reach each target from `step` squares behind."""
    while targets:
        origin, target = SQUARES[first_number(targets) - step], first_square(targets)
        move = capturing(new_move(PAWN, origin, target, 0), board.piece_on(target))
        if bit(target) & BACK_RANKS:
            moves.add(promoting(move, QUEEN))
            moves.add(promoting(move, ROOK))
            moves.add(promoting(move, BISHOP))
            moves.add(promoting(move, KNIGHT))
        else:
            moves.add(move)
        targets = without_first(targets)


def add_en_passant(moves: MoveList, board: Board, king: Square, target: Square) -> None:
    """Two men leave their squares at once, which no pin foresees, so try it and look."""
    enemy = opponent(board.side)
    capturers = Bitboard(pawn_attacks(enemy, target) & board.pawns & board.own)
    while capturers:
        origin = first_square(capturers)
        move = capturing(new_move(PAWN, origin, target, EN_PASSANT), PAWN)
        occupied = board.occupied() ^ bit(origin) ^ bit(target) ^ bit(victim_square(move))
        if not board.attackers(king, enemy, Bitboard(occupied)):
            moves.add(move)
        capturers = without_first(capturers)
