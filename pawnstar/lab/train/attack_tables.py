"""The engine's own attack tables, as arrays that Numba can read."""

import numpy as np
from numpy.typing import NDArray

from pawnstar.board.attacks import REACH, between
from pawnstar.core.square import Square
from pawnstar.lab.train.compiling import inlined
from pawnstar.lab.train.records import BISHOP, BLACK, KIND, KING, KNIGHT, PAWN, QUEEN, ROOK


def _tables() -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.uint64]]:
    leaps, magics = np.zeros((16, 64), np.uint64), np.zeros((2, 64, 4), np.uint64)
    answers: list[int] = []
    for square in Square:
        reach = REACH[square]
        leaps[[PAWN, BLACK | PAWN], square] = reach.white_pawn, reach.black_pawn
        leaps[[KNIGHT, BLACK | KNIGHT], square] = reach.knight
        leaps[[KING, BLACK | KING], square] = reach.king
        for slider, magic in enumerate((reach.bishop, reach.rook)):
            magics[slider, square] = magic.mask, magic.multiplier, magic.shift, len(answers)
            answers += map(int, magic.answers)
    return leaps, magics, np.array(answers, np.uint64)


_LEAPS, _MAGICS, _ANSWERS = _tables()
# By man: all bits if it slides as a bishop does, and then as a rook does.
_SLIDES = np.array(
    [[-(man & KIND in (kind, QUEEN)) for kind in (BISHOP, ROOK)] for man in range(16)]
).astype(np.uint64)
BETWEEN = np.array([[between(one, other) for one in Square] for other in Square], np.uint64)


@inlined
def attacks(man: int, square: int, occupied: np.uint64) -> np.uint64:
    """Looking up both kinds of slide for any man is quicker than a branch that is hard to guess."""
    kind, at = np.uint64(man), np.uint64(square)
    found: np.uint64 = _LEAPS[kind, at]
    for slider in range(2):
        magic = _MAGICS[slider, at]
        answer = _ANSWERS[((occupied & magic[0]) * magic[1] >> magic[2]) + magic[3]]
        found |= answer & _SLIDES[kind, slider]
    return found
