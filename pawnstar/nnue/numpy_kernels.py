"""The interpreted build's twins of `kernels`, whose loops the interpreter runs far too slowly."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pawnstar.nnue.shape import ACTIVATION_OFFSET

Row: TypeAlias = NDArray[np.int16]

# Looking the activation up clamps, squares and rounds in a single call.
ACTIVATIONS: Final = ((np.arange(256, dtype=np.int32) ** 2 + 256) >> 9) - ACTIVATION_OFFSET


def new_row(values: "memoryview[int]") -> Row:
    return np.array(values, dtype=np.int16)


def copy_row(target: Row, source: Row) -> None:
    target[:] = source


def add_row(target: Row, added: Row) -> None:
    target += added


def remove_row(target: Row, removed: Row) -> None:
    target -= removed


def apply_move(target: Row, source: Row, added: Row, removed: Row) -> None:
    np.add(source, added, target)
    target -= removed


def apply_capture(target: Row, source: Row, added: Row, removed: Row, captured: Row) -> None:
    np.add(source, added, target)
    target -= removed
    target -= captured


def activated_sum(values: Row, weights: Row) -> int:
    return int(ACTIVATIONS.take(values, mode="clip").dot(weights))
