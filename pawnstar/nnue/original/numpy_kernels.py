"""The interpreted build's twins of `rows` and `kernels`, whose loops it would crawl through."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pawnstar.nnue.original.shape import SCRELU_OFFSET

Row: TypeAlias = NDArray[np.int16]

# Looking the activation up clamps, squares and rounds in a single call.
SCRELU: Final = ((np.arange(256, dtype=np.int32) ** 2 + 256) >> 9) - SCRELU_OFFSET


def new_row(values: "memoryview[int]") -> Row:
    return np.array(values, dtype=np.int16)


def values_of(row: Row) -> list[int]:
    return [int(value) for value in row]


def add_row(target: Row, added: Row) -> None:
    target += added


def remove_row(target: Row, removed: Row) -> None:
    target -= removed


def copy_row(target: Row, source: Row, weights: Row) -> int:
    target[:] = source
    return weighed(target, weights)


def apply_move(target: Row, source: Row, added: Row, removed: Row, weights: Row) -> int:
    np.add(source, added, target)
    target -= removed
    return weighed(target, weights)


def apply_capture(
    target: Row, source: Row, added: Row, removed: Row, captured: Row, weights: Row
) -> int:
    np.add(source, added, target)
    target -= removed
    target -= captured
    return weighed(target, weights)


def weighed(sums: Row, weights: Row) -> int:
    return int(SCRELU.take(sums, mode="clip").dot(weights))
