"""Find the magic multipliers by trial from a fixed seed, and print them as Python source.

python scripts/dump_magics.py > magic_numbers.py    # then move it to pawnstar/board/
"""

import argparse
import random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from pawnstar.board.rays import BISHOP_AXES, ROOK_AXES, Step, blocking_squares, line, subsets
from pawnstar.core.bitboard import Bitboard, count
from pawnstar.core.square import Square

SEED: Final = 1
BATCH: Final = 4096


def sparse_candidates(generator: random.Random) -> NDArray[np.uint64]:
    """Numbers with about eight bits set, which work far more often than others."""
    draws = np.frombuffer(generator.randbytes(3 * 8 * BATCH), dtype="<u8").reshape(3, BATCH)
    candidates: NDArray[np.uint64] = draws[0] & draws[1] & draws[2]
    return candidates


def find_magic(square: Square, axes: list[Step], generator: random.Random) -> int:
    """A multiplier that never sends two arrangements with different attacks to one index."""
    mask = Bitboard(blocking_squares(square, axes[0]) | blocking_squares(square, axes[1]))
    arrangements = subsets(mask)[::-1]
    answers = [line(square, axes[0], each) | line(square, axes[1], each) for each in arrangements]
    blockers = np.array(arrangements, dtype=np.uint64)
    labels = np.unique(np.array(answers, dtype=np.uint64), return_inverse=True)[1].astype(np.uint32)
    shift = np.uint64(64 - count(mask))
    while True:
        candidates = sparse_candidates(generator)
        # Most candidates fail within a few arrangements, so test on ever more of them.
        for size in (16, 64, 256, 1024, 4096):
            indices = (candidates[:, None] * blockers[:size] >> shift).astype(np.uint32)
            pairs = np.sort(indices << 16 | labels[:size], axis=1)
            differences = pairs[:, 1:] ^ pairs[:, :-1]
            candidates = candidates[~((differences > 0) & (differences < 1 << 16)).any(axis=1)]
        if len(candidates):
            return int(candidates[0])


def table_source(name: str, axes: list[Step], generator: random.Random) -> str:
    numbers = [f"0x{find_magic(square, axes, generator):016X}," for square in Square]
    rows = ["    " + " ".join(numbers[first : first + 4]) for first in range(0, 64, 4)]
    return "\n".join([f"{name}: Final = [", *rows, "]"])


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    generator = random.Random(SEED)
    print('"""Magic multipliers for a1 to h8, as printed by scripts/dump_magics.py."""\n')
    print("from typing import Final\n\n# fmt: off")
    print(table_source("BISHOP_MULTIPLIERS", BISHOP_AXES, generator))
    print(table_source("ROOK_MULTIPLIERS", ROOK_AXES, generator))


if __name__ == "__main__":
    main()
