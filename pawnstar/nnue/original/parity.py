"""The parity net: a network made from a formula, so that the golden figures need no file.

It plays sensible but weak chess, and reaches every corner of the arithmetic: all eight buckets,
both clamps, 16-bit wrap-around and the shrinking of the output weights.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from pawnstar.nnue.original.shape import FEATURES, KING_BUCKETS, WIDTH
from pawnstar.nnue.original.weights import Weights

UNITS: Final = np.arange(WIDTH)
SIGNS: Final = 1 - 2 * (UNITS % 2)
MATERIAL_UNITS: Final = slice(0, 8)
WRAPPING_UNITS: Final = slice(1020, 1024)
WORTH_BY_PIECE: Final = (100, 300, 320, 500, 900, 0)
OUTPUT_BIAS: Final = 400


def parity_weights() -> Weights:
    bias = scrambled(7_000_000 + UNITS) % 320 - 32
    bias[MATERIAL_UNITS] = 128
    bias[WRAPPING_UNITS] = 0
    output = scrambled(8_000_000 + UNITS) % 7 - 3
    output[MATERIAL_UNITS] = 129 * SIGNS[MATERIAL_UNITS]
    output[WRAPPING_UNITS] = SIGNS[WRAPPING_UNITS]
    # A few rows at a time, since all of them at 64 bits would take 50 MB for each step.
    parts = [feature_rows(first) for first in range(0, KING_BUCKETS * FEATURES, 64)]
    parts.append(np.array([bias, output, -output], dtype="<i2").tobytes())
    return Weights(KING_BUCKETS, b"".join(parts), OUTPUT_BIAS)


def feature_rows(first: int) -> bytes:
    """The 64 rows of one kind of man in one bucket."""
    noise = scrambled(WIDTH * first + np.arange(64 * WIDTH)).reshape(64, WIDTH)
    worths = np.array([[worth(first + square)] for square in range(64)])
    rows = noise % 5 - 2
    material = (worths + noise[:, MATERIAL_UNITS] % 50) // 50
    rows[:, MATERIAL_UNITS] = SIGNS[MATERIAL_UNITS] * material
    rows[:, WRAPPING_UNITS] = noise[:, WRAPPING_UNITS] % 65_536 - 32_768
    return rows.astype("<i2").tobytes()


def worth(row: int) -> int:
    """Material, and a little for standing near the centre."""
    enemy, piece = divmod(row % FEATURES // 64, 6)
    rank, file = divmod(row % 64, 8)
    value = WORTH_BY_PIECE[piece]
    if value:
        value += 5 * (min(file, 7 - file) + min(rank, 7 - rank))
    return -value if enemy else value


def scrambled(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    mixed = (numbers + 1).astype(np.uint32) * np.uint32(2_654_435_761)
    mixed ^= mixed >> 15
    mixed *= np.uint32(2_246_822_519)
    mixed ^= mixed >> 13
    return mixed.astype(np.int64)
