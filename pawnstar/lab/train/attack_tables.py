"""The engine's own attack tables, as arrays that Numba can read."""

import numpy as np
from numpy.typing import NDArray

from pawnstar.board.attacks import REACH, between
from pawnstar.board.kindergarten import DIAGONAL_C2_H7, FILES_REACHED, INDEX_SHIFT, RANKS_REACHED
from pawnstar.core.bitboard import FILE_B
from pawnstar.core.square import Square
from pawnstar.lab.train.compiling import inlined
from pawnstar.lab.train.records import BISHOP, BLACK, KIND, KING, KNIGHT, PAWN, QUEEN, ROOK


def _leaps() -> NDArray[np.uint64]:
    leaps = np.zeros((16, 64), np.uint64)
    for square in Square:
        reach = REACH[square]
        leaps[[PAWN, BLACK | PAWN], square] = reach.white_pawn, reach.black_pawn
        leaps[[KNIGHT, BLACK | KNIGHT], square] = reach.knight
        leaps[[KING, BLACK | KING], square] = reach.king
    return leaps


_LEAPS = _leaps()
_LINES = np.array(
    [(each.diagonal, each.antidiagonal, each.rank, each.file) for each in REACH.reaches], np.uint64
)
_FILES_REACHED = np.array(list(FILES_REACHED), np.uint64).reshape(8, 64)
_RANKS_REACHED = np.array(list(RANKS_REACHED), np.uint64).reshape(8, 64)
# By man: all bits if it slides as a bishop does, and then as a rook does.
_SLIDES = np.array(
    [[-(man & KIND in (kind, QUEEN)) for kind in (BISHOP, ROOK)] for man in range(16)]
).astype(np.uint64)
BETWEEN = np.array([[between(one, other) for one in Square] for other in Square], np.uint64)


@inlined
def attacks(man: int, square: int, occupied: np.uint64) -> np.uint64:
    """Looking up both kinds of slide for any man is quicker than a branch that is hard to guess."""
    kind, at = np.uint64(man), np.uint64(square)
    file, rank, top = at & np.uint64(7), at >> np.uint64(3), np.uint64(INDEX_SHIFT)
    line = _LINES[at, 3]
    answer = _RANKS_REACHED[rank, ((occupied & line) >> file) * np.uint64(DIAGONAL_C2_H7) >> top]
    found: np.uint64 = _LEAPS[kind, at] | line & answer & _SLIDES[kind, 1]
    for axis in range(3):
        line = _LINES[at, axis]
        answer = _FILES_REACHED[file, (occupied & line) * np.uint64(FILE_B) >> top]
        found |= line & answer & _SLIDES[kind, axis >> 1]
    return found
