"""This trainer keeps its arrays as rows of one tile: 64 units of the net's width."""

from typing import Any

from numpy.typing import NDArray

from pawnstar.lab.train.compiling import inlined
from pawnstar.lab.train.simd import load, store

LANES = 64


@inlined
def load_row(array: NDArray[Any], row: int) -> Any:
    return load(array, LANES * int(row), LANES)


@inlined
def store_row(array: NDArray[Any], row: int, values: Any) -> None:
    store(array, LANES * row, values)
