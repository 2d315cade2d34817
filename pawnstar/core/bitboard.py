"""Sets of squares in 64 bits: bit n is set if square n is in the set.

Union is `|`, intersection `&` and difference `& ~`. The engine visits a set like this, which
compiles to a few instructions where a generator would allocate:

    while knights:
        square = first_square(knights)
        knights = without_first(knights)
"""

from typing import Final, NewType

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64, u64
from pawnstar.core.square import SQUARES, Rank, Square

Bitboard = NewType("Bitboard", u64)

ALL_BITS: Final[u64] = 0xFFFF_FFFF_FFFF_FFFF
FILE_A: Final[u64] = 0x0101_0101_0101_0101
FILE_B: Final[u64] = 0x0202_0202_0202_0202
FILE_H: Final[u64] = 0x8080_8080_8080_8080
RANK_1: Final[u64] = 0x0000_0000_0000_00FF
RANK_4: Final[u64] = 0x0000_0000_FF00_0000
RANK_5: Final[u64] = 0x0000_00FF_0000_0000
RANK_8: Final[u64] = 0xFF00_0000_0000_0000
BACK_RANKS: Final[u64] = 0xFF00_0000_0000_00FF
CORNERS: Final[u64] = 0x8100_0000_0000_0081
LIGHT_SQUARES: Final[u64] = 0x55AA_55AA_55AA_55AA


def bit(square: Square) -> Bitboard:
    """The set that holds just this square."""
    number: u64 = square
    return Bitboard(1 << number)


def rank_squares(rank: Rank) -> Bitboard:
    number: u64 = rank
    return Bitboard(RANK_1 << (8 * number))


def shifted(squares: Bitboard, step: i64) -> Bitboard:
    """Add `step` to every square. The caller first removes any that would cross the a or h edge."""
    if step > 0:
        return Bitboard((squares << u64(step)) & ALL_BITS)
    return Bitboard(squares >> u64(-step))


def count(squares: Bitboard) -> i64:
    if not COMPILED:
        return int(squares).bit_count()
    # C compilers know this loop, and replace it with one POPCNT instruction.
    total: i64 = 0
    remaining: u64 = squares
    while remaining:
        remaining &= remaining - 1
        total += 1
    return total


def first_number(squares: Bitboard) -> i64:
    """The number of the lowest square of a set that is not empty: the zeros below its bit."""
    if not COMPILED:
        return int(squares & -squares).bit_length() - 1
    return count(Bitboard(~squares & (squares - 1))) & 63


def first_square(squares: Bitboard) -> Square:
    return SQUARES[first_number(squares)]


def only_first(squares: Bitboard) -> Bitboard:
    return Bitboard(squares & -squares)


def without_first(squares: Bitboard) -> Bitboard:
    return Bitboard(squares & (squares - 1))


def squares_of(squares: Bitboard) -> list[Square]:
    """The set as an ascending list, for code that is not in a hurry."""
    found = []
    while squares:
        found.append(first_square(squares))
        squares = without_first(squares)
    return found
