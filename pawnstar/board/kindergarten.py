"""Kindergarten bitboards: a slider's attacks along a line, in one multiplication and one look-up.

Only the six inner squares of a line can block it. A multiplication gathers their bits at the top
of the word, where they index a table of ready answers.

Magic bitboards do both of a slider's lines at once, but with tables of 840 KB, which the net's
weights keep pushing out of the processor's cache. These take 8 KB.
"""

from typing import Final

from pawnstar.board.rays import ALONG_FILE, ALONG_RANK, Step, blocking_squares, line, subsets
from pawnstar.core.bitboard import ALL_BITS, FILE_A, FILE_B, RANK_1, Bitboard
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.square import Square

# Multiplying by a file adds every rank into the top one. That suits a rank or a diagonal, which has
# one square on each file. The a-file is turned on its side instead, by multiplying by a diagonal.
DIAGONAL_C2_H7: Final[u64] = 0x0080_4020_1008_0400
INDEX_SHIFT: Final = 64 - 6  # leaves the top six bits


def gathered(blockers: u64, multiplier: u64) -> i64:
    return i64((blockers * multiplier & ALL_BITS) >> INDEX_SHIFT)


def answers(axis: Step, multiplier: u64, copies: u64) -> vec[u64]:
    """By the slider's place on the line from a1, and then its blockers.

    Each answer is repeated across the board, so that it serves every line that is masked out of it.
    """
    table = [0] * (8 * 64)
    for place in range(8):
        square = Square(place * (axis[0] + 8 * axis[1]))
        for blockers in subsets(blocking_squares(square, axis)):
            index = 64 * place + gathered(blockers, multiplier)
            table[index] = line(square, axis, blockers) * copies
    return vec[u64](table)


FILES_REACHED: Final = answers(ALONG_RANK, FILE_B, FILE_A)
RANKS_REACHED: Final = answers(ALONG_FILE, DIAGONAL_C2_H7, RANK_1)


def attacks_across(squares: Bitboard, file: i64, occupied: Bitboard) -> u64:
    """Along a rank or a diagonal, from this file. `squares` is the line, less the slider's own."""
    return squares & FILES_REACHED[64 * file + gathered(occupied & squares, FILE_B)]


def attacks_on_file(squares: Bitboard, file: i64, rank: i64, occupied: Bitboard) -> u64:
    blockers = (occupied & squares) >> u64(file)
    return squares & RANKS_REACHED[64 * rank + gathered(blockers, DIAGONAL_C2_H7)]
