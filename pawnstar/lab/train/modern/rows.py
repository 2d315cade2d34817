"""Learning the transformer's rows, one tile at a time.

A man's row is the sum of two: one of its king bucket, and one that all buckets share. What is true
wherever the king stands is thus learnt from every position, even for the rare buckets.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.adam import MEAN_MEMORY, SQUARE_MEMORY
from pawnstar.lab.train.compiling import inlined, kernel
from pawnstar.lab.train.modern.passes import ONE, PAIRS, TILE, packed
from pawnstar.lab.train.records import Floats
from pawnstar.lab.train.simd import convert, load, maximum, minimum, sqrt, store, zeros
from pawnstar.nnue.modern.architecture import FIRST_MAN, INPUTS, KING_BUCKETS, MEN

SHARED = INPUTS  # the shared rows follow all the others
ROW = 3 * TILE  # a row's weights lie beside Adam's two running means, as they are used together
LIMIT = 127 / ONE
OWN_KING = 5 << 7


@kernel
def descend_rows(
    state: Floats,
    gradients: NDArray[np.int32],  # set to zero afterwards
    scales: Floats,  # by unit, which make true gradients of those
    in_use: NDArray[np.int64],  # of the rows before the men's. Many can never be on
    rate: np.float32,
    keep: np.float32,
    rounded: NDArray[np.int16],
    bias_gradients: Floats,
) -> None:
    for row in in_use:
        for unit in range(0, TILE, 16):
            _adam(state, ROW * row + unit, _take(gradients, scales, row, unit), rate, keep)
        store(
            rounded,
            PAIRS * row,
            _rounded(load(state, ROW * row, PAIRS), load(state, ROW * row + PAIRS, PAIRS)),
        )
    for man in range(MEN):
        shared = ROW * (SHARED + man)
        for unit in range(0, TILE, 16):
            whole = zeros(np.float32, 16)
            for row in range(FIRST_MAN + man, FIRST_MAN + KING_BUCKETS * MEN, MEN):
                gradient = _take(gradients, scales, row, unit)
                _adam(state, ROW * row + unit, gradient, rate, keep)
                whole += gradient
            _adam(state, shared + unit, whole, rate, keep)
            if OWN_KING <= man < OWN_KING + 64:  # every view has one, just as it has the bias once
                store(bias_gradients, unit, load(bias_gradients, unit, 16) + whole)
        _round_man(state, man, rounded)


@kernel
def round_rows(state: Floats, rounded: NDArray[np.int16]) -> None:
    for row in range(FIRST_MAN):
        store(
            rounded,
            PAIRS * row,
            _rounded(load(state, ROW * row, PAIRS), load(state, ROW * row + PAIRS, PAIRS)),
        )
    for man in range(MEN):
        _round_man(state, man, rounded)


@inlined
def _round_man(state: Floats, man: int, rounded: NDArray[np.int16]) -> None:
    shared = ROW * (SHARED + man)
    for row in range(FIRST_MAN + man, FIRST_MAN + KING_BUCKETS * MEN, MEN):
        left = load(state, ROW * row, PAIRS) + load(state, shared, PAIRS)
        right = load(state, ROW * row + PAIRS, PAIRS) + load(state, shared + PAIRS, PAIRS)
        store(rounded, PAIRS * row, _rounded(left, right))


@inlined
def _rounded(left: Any, right: Any) -> Any:
    return packed(left * ONE, right * ONE)


@inlined
def _take(gradients: NDArray[np.int32], scales: Floats, row: int, unit: int) -> Any:
    gradient = convert(load(gradients, TILE * row + unit, 16), np.float32) * load(scales, unit, 16)
    store(gradients, TILE * row + unit, zeros(np.int32, 16))
    return gradient


@inlined
def _adam(state: Floats, at: int, gradient: Any, rate: np.float32, keep: np.float32) -> None:
    gradient += 1e-12  # arithmetic on numbers very near zero is slow
    mean, square = load(state, at + TILE, 16), load(state, at + 2 * TILE, 16)
    mean += (gradient - mean) * (1 - MEAN_MEMORY)
    square += (gradient * gradient - square) * (1 - SQUARE_MEMORY)
    value = load(state, at, 16) * keep - mean * rate / (sqrt(square) + 1e-5)
    store(state, at, minimum(maximum(value, -LIMIT), LIMIT))
    store(state, at + TILE, mean)
    store(state, at + 2 * TILE, square)
