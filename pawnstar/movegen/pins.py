"""Pins and checks: what keeps a move from being legal."""

from pawnstar.board.attacks import REACH, between
from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS, Bitboard, bit, first_square, without_first
from pawnstar.core.native import u64
from pawnstar.core.square import Square


def pinned_men(board: Board, king: Square) -> Bitboard:
    """The men of the side to move that stand alone between their king and an enemy slider."""
    reach = board.king_reach()
    diagonal_sliders = reach.diagonals & (board.bishops | board.queens)
    straight_sliders = reach.straights & (board.rooks | board.queens)
    sliders = Bitboard((diagonal_sliders | straight_sliders) & board.enemy)
    pinned: u64 = 0
    while sliders:
        blockers = Bitboard(between(king, first_square(sliders)) & board.occupied())
        if not without_first(blockers):
            pinned |= blockers & board.own
        sliders = without_first(sliders)
    return Bitboard(pinned)


def pin_line(king: Square, pinned: Square) -> Bitboard:
    """Where a pinned man may go: along its king's line. Its attacks end at the pinner."""
    if REACH[king].diagonals & bit(pinned):
        return Bitboard(REACH[king].diagonals & REACH[pinned].diagonals)
    return Bitboard(REACH[king].straights & REACH[pinned].straights)


def check_remedies(board: Board, king: Square) -> Bitboard:
    """Where a man other than the king may land: onto a lone checker, or into its path."""
    if not board.checkers:
        return Bitboard(ALL_BITS)
    if without_first(board.checkers):
        return Bitboard(0)
    return Bitboard(board.checkers | between(king, first_square(board.checkers)))
