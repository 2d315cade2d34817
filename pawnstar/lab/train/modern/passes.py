"""The forward and backward passes through the transformer and the first layer, over one batch.

Both spend their time adding up rows, so both are arranged for the cache. They take one *tile* at a
time through the whole batch: 32 units, and then the 32 that they are multiplied with.
A tile's row is one cache line, since each such pair of bytes is packed into 16 bits. The forward
pass thus uses the engine's very integers. The backward pass rounds its gradients to bytes as well.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import inlined, kernel
from pawnstar.lab.train.modern.features import GROUP, RUN, Batch, Segments
from pawnstar.lab.train.records import Floats
from pawnstar.lab.train.simd import (
    aligned,
    convert,
    item,
    keep_below,
    load,
    maximum,
    minimum,
    prefetch,
    store,
    zeros,
)
from pawnstar.nnue.modern.architecture import INPUTS, L1, OUTPUT_BUCKETS, TRANSFORMER_ONE

TILE, PAIRS = 64, 32
BLOCK = 32  # positions whose products are at hand at a time
ONE = TRANSFORMER_ONE
PRODUCT_SCALE = np.float32(1 / ONE**2)


class Scratch(NamedTuple):
    products: Floats
    product_gradients: Floats
    view_gradients: NDArray[np.int16]  # packed, for one run
    row_gradients: NDArray[np.int32]  # the sums of those; zero between tiles


def new_scratch() -> Scratch:
    floats = np.zeros((BLOCK, TILE), np.float32)
    views, rows = np.zeros((2 * RUN, PAIRS), np.int16), np.zeros((INPUTS, TILE), np.int32)
    return Scratch(aligned(floats), aligned(floats), aligned(views), aligned(rows))


@inlined
def packed(left: Any, right: Any) -> Any:
    """Two bytes in 16 bits. The low one has 128 added, so that it never borrows from the high."""
    low, high = convert(left, np.int32), convert(right, np.int32)
    return minimum(maximum(low, -127), 127) + 128 + minimum(maximum(high, -127), 127) * 256


@inlined
def _unpacked(words: Any, highs: Any, count: int) -> Any:
    """The sum of the low bytes, from the sums of `count` whole words and of their high bytes."""
    return words - highs * 256 - 128 * count


@kernel
def forward(
    batch: Batch,
    rows: NDArray[np.int16],
    bias: NDArray[np.int16],
    weights: Floats,  # the first layer's, by output bucket, product and unit
    clipped: NDArray[np.uint16],  # by view: filled in, packed, for the backward pass
    sums: Floats,  # the first layer's, by position: added to
    products: Floats,
) -> None:
    starts, listed = batch.row_starts, batch.rows
    for bucket in range(OUTPUT_BUCKETS):
        for first in range(batch.bucket_starts[bucket], batch.bucket_starts[bucket + 1], BLOCK):
            count = min(BLOCK, batch.bucket_starts[bucket + 1] - first)
            for position in range(first, first + count):
                ours = our_highs = theirs = their_highs = zeros(np.int16, PAIRS)
                for at in range(starts[position], starts[position + 1], 2):
                    our_row = load(rows, PAIRS * item(listed, at), PAIRS)
                    their_row = load(rows, PAIRS * item(listed, at + 1), PAIRS)
                    ours, our_highs = ours + our_row, our_highs + (our_row >> 8)
                    theirs, their_highs = theirs + their_row, their_highs + (their_row >> 8)
                inputs = (starts[position + 1] - starts[position]) // 2
                for side, (words, highs) in enumerate(((ours, our_highs), (theirs, their_highs))):
                    left = _unpacked(words, highs, inputs) + load(bias, 0, PAIRS)
                    left = minimum(maximum(left, 0), ONE)
                    right = minimum(maximum(highs + load(bias, PAIRS, PAIRS), 0), ONE)
                    store(clipped, TILE * position + PAIRS * side, left + right * 256)
                    product = convert(left * right, np.float32) * PRODUCT_SCALE
                    store(products, TILE * (position - first) + PAIRS * side, product)
            _multiply_add(sums[first:], products, TILE, 1, weights[bucket], count, TILE, L1)


@kernel
def backward(
    batch: Batch,
    segments: Segments,
    weights: Floats,  # the first layer's, by output bucket, unit and product
    clipped: NDArray[np.uint16],
    sum_gradients: Floats,  # the derivatives of the loss by the first layer's sums
    gains: Floats,  # by pair: what its gradients are multiplied by, to fill a byte
    scratch: Scratch,
    weight_gradients: Floats,  # added to, as is the next
    squares: Floats,  # by pair: of its gradients, to set the next gains by
) -> None:
    """Leaves the rows' gradients in the scratch, times the gains and times ONE."""
    bucket = 0
    for run in range(len(segments.run_starts) - 1):
        first, end = RUN * run, min(RUN * (run + 1), len(batch.order))
        while first < end:
            while batch.bucket_starts[bucket + 1] <= first:
                bucket += 1
            count = min(BLOCK, batch.bucket_starts[bucket + 1] - first, end - first)
            for position in range(count):
                store(scratch.product_gradients, TILE * position, zeros(np.float32, TILE))
            slopes = sum_gradients[first:]
            _multiply_add(
                scratch.product_gradients, slopes, L1, 1, weights[bucket], count, L1, TILE
            )
            views = scratch.view_gradients[2 * (first - RUN * run) :]
            _through_products(clipped[first : first + count], gains, scratch, views, squares)
            _multiply_add(
                weight_gradients[bucket], scratch.products, 1, TILE, slopes, TILE, count, L1
            )
            first += count
        _gather(segments, run, scratch.view_gradients, scratch.row_gradients)


@inlined
def _through_products(
    clipped: NDArray[np.uint16],
    gains: Floats,
    scratch: Scratch,
    views: NDArray[np.int16],
    squares: Floats,
) -> None:
    """Each factor's gradient is the product's times the other factor, unless it is clipped."""
    for at in range(0, TILE * len(clipped), 16):
        both, pair = convert(load(clipped, at, 16), np.int32), at % PAIRS
        right = convert(both >> 8, np.float32)
        left = convert(both, np.float32) - right * 256
        store(scratch.products, at, left * right * PRODUCT_SCALE)
        slope = keep_below(
            load(scratch.product_gradients, at, 16), zeros(np.float32, 16), left * right
        )
        by_left, by_right = (
            keep_below(slope * right, left, ONE),
            keep_below(slope * left, right, ONE),
        )
        store(squares, pair, load(squares, pair, 16) + by_left * by_left + by_right * by_right)
        store(views, at, packed(by_left * load(gains, pair, 16), by_right * load(gains, pair, 16)))


@inlined
def _gather(
    segments: Segments, run: int, views: NDArray[np.int16], rows: NDArray[np.int32]
) -> None:
    first = segments.run_starts[run]
    start = np.int64(segments.ends[first - 1]) if first else 0
    for segment in range(first, segments.run_starts[run + 1]):
        row, end = TILE * item(segments.rows, segment), item(segments.ends, segment)
        coming = TILE * item(segments.rows, segment + 3)
        prefetch(rows, coming)
        prefetch(rows, coming + PAIRS)
        words = highs = zeros(np.int16, PAIRS)
        for at in range(start, end):
            view = load(views, PAIRS * item(segments.views, at), PAIRS)
            words, highs = words + view, highs + (view >> 8)
        store(rows, row, load(rows, row, PAIRS) + _unpacked(words, highs, end - start))
        store(rows, row + PAIRS, load(rows, row + PAIRS, PAIRS) + highs)
        start = end


@inlined
def _multiply_add(
    result: Floats,
    left: Floats,
    down: int,
    across: int,
    right: Floats,
    rows: int,
    inner: int,
    columns: int,
) -> None:
    """`result` += `left` times `right`, as matrices. `down` and `across` are strides in `left`."""
    for row in range(0, rows, GROUP):
        for column in range(0, columns, 16):
            at = row * columns + column
            a, b = load(result, at, 16), load(result, at + columns, 16)
            c, d = load(result, at + 2 * columns, 16), load(result, at + 3 * columns, 16)
            for step in range(inner):
                factors, place = (
                    load(right, step * columns + column, 16),
                    row * down + step * across,
                )
                a += factors * item(left, place)
                b += factors * item(left, place + down)
                c += factors * item(left, place + 2 * down)
                d += factors * item(left, place + 3 * down)
            for offset, sums in enumerate((a, b, c, d)):
                store(result, at + offset * columns, sums)
