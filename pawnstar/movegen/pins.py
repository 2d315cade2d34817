"""Pins and checks: what keeps a move from being legal."""

from pawnstar.board.attacks import DIAGONALS, STRAIGHTS, between
from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS, Bitboard, bit, first_square, without_first
from pawnstar.core.native import u64
from pawnstar.core.square import Square


def pinned_men(board: Board, king: Square) -> Bitboard:
    """The men of the side to move that stand alone between their king and an enemy slider."""
    sliders = Bitboard(
        board.enemy
        & (
            DIAGONALS[king] & (board.bishops | board.queens)
            | STRAIGHTS[king] & (board.rooks | board.queens)
        )
    )
    pinned: u64 = 0
    while sliders:
        blockers = Bitboard(between(king, first_square(sliders)) & board.occupied())
        if not without_first(blockers):
            pinned |= blockers & board.own
        sliders = without_first(sliders)
    return Bitboard(pinned)


def pin_line(king: Square, pinned: Square) -> Bitboard:
    """Where a pinned man may still go: along the line that it shares with its king."""
    if DIAGONALS[king] & bit(pinned):
        return Bitboard(DIAGONALS[king] & DIAGONALS[pinned])
    return Bitboard(STRAIGHTS[king] & STRAIGHTS[pinned])


def check_remedies(board: Board, king: Square) -> Bitboard:
    """Where a man other than the king may land: onto a lone checker, or into its path."""
    if not board.checkers:
        return Bitboard(ALL_BITS)
    if without_first(board.checkers):
        return Bitboard(0)
    return Bitboard(board.checkers | between(king, first_square(board.checkers)))
