"""The slow and obvious way to find attacks, used only to fill the tables."""

from typing import Final, TypeAlias

from pawnstar.core.bitboard import BACK_RANKS, FILE_A, FILE_H, Bitboard
from pawnstar.core.native import u64
from pawnstar.core.square import Square

Step: TypeAlias = tuple[int, int]  # files east, ranks north

ALONG_RANK: Final[Step] = (1, 0)
ALONG_FILE: Final[Step] = (0, 1)
ALONG_DIAGONAL: Final[Step] = (1, 1)
ALONG_ANTIDIAGONAL: Final[Step] = (1, -1)


def ray(origin: Square, step: Step, blockers: Bitboard) -> Bitboard:
    """The squares reached by repeating `step`, up to and including the first blocker."""
    reached: u64 = 0
    file, rank = origin % 8 + step[0], origin // 8 + step[1]
    while 0 <= file < 8 and 0 <= rank < 8 and not reached & blockers:
        reached |= 1 << u64(8 * rank + file)
        file, rank = file + step[0], rank + step[1]
    return Bitboard(reached)


def line(origin: Square, axis: Step, blockers: Bitboard) -> Bitboard:
    """The rays both ways along an axis."""
    return Bitboard(ray(origin, axis, blockers) | ray(origin, (-axis[0], -axis[1]), blockers))


def blocking_squares(origin: Square, axis: Step) -> Bitboard:
    """Where a man can shorten a line: anywhere but its two ends, which have nothing behind them."""
    squares: u64 = line(origin, axis, Bitboard(0))
    if axis[0]:
        squares &= ~(FILE_A | FILE_H)
    if axis[1]:
        squares &= ~BACK_RANKS
    return Bitboard(squares)


def subsets(squares: Bitboard) -> list[Bitboard]:
    """Every subset. Subtracting one borrows across the gaps, so this counts down through them."""
    found = [squares]
    while found[-1]:
        found.append(Bitboard((found[-1] - 1) & squares))
    return found
