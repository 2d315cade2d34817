"""The forward and backward passes of the net, over one batch.

    accumulator = bias + the rows of the features that are on          (1024 units, for each view)
    output      = output bias + Σ clip(accumulator, 0, 1)² * output weight      (over both views)

Both passes spend their time adding up rows, so both are arranged for the cache. They take one
*tile* of 64 units at a time through the whole batch, and they keep their rows in 16 bits. The
forward pass thus uses the very integers that the engine will, with 255 standing for 1; the backward
pass takes no notice of the rounding.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import kernel
from pawnstar.lab.train.original.features import Views
from pawnstar.lab.train.original.tiles import LANES, load_row, store_row
from pawnstar.lab.train.records import Floats
from pawnstar.lab.train.simd import convert, keep_below, maximum, minimum, total, zeros
from pawnstar.nnue.original.shape import FEATURE_SCALE, FEATURES, WIDTH

TILES = WIDTH // LANES
ONE = FEATURE_SCALE
GROUP = 8  # So many gradients are added in 16 bits before they are widened.


@kernel
def forward(
    views: Views,
    rows: NDArray[np.int16],  # By bucket and feature.
    bias: NDArray[np.int16],
    output_weights: Floats,  # By side.
    clipped: NDArray[np.uint8],  # By view: filled in, for the backward pass.
    outputs: Floats,  # By position: added to.
) -> None:
    """One tile's share of the outputs."""
    starts, features = views.feature_starts, views.features
    for run in range(len(views.runs)):
        bucket_rows = rows[views.runs[run, 0]]
        weights = load_row(output_weights, views.runs[run, 1]) * (1 / ONE**2)
        for view in range(views.runs[run, 2], views.runs[run, 3]):
            men = starts[view + 1] - starts[view]
            accumulator = load_row(bias, 0) + _sum_rows(bucket_rows, features, starts[view], men)
            accumulator = minimum(maximum(accumulator, 0), ONE)
            store_row(clipped, view, accumulator)
            active = convert(accumulator, np.float32)
            outputs[views.position[view]] += total(active * active * weights)


@kernel
def backward(
    views: Views,
    slopes: Floats,  # By view: the derivative of the loss by its position's output.
    steepest: float,  # The largest of those, without its sign.
    output_weights: Floats,
    clipped: NDArray[np.uint8],
    scratch: NDArray[np.int16],  # Room for one run.
    row_gradients: Floats,  # Added to, as is the next.
    output_gradients: Floats,
) -> None:
    """One tile's gradients."""
    magnify = np.float32(32760 // GROUP / ONE / steepest)
    for run in range(len(views.runs)):
        bucket, side, first = views.runs[run, 0], views.runs[run, 1], views.runs[run, 2]
        output_gradient = zeros(np.float32, LANES)
        for view in range(first, views.runs[run, 3]):
            active = convert(load_row(clipped, view), np.float32)
            sloped = active * (slopes[view] * magnify)
            output_gradient += sloped * active
            # A unit that is clipped at 1 passes nothing back. One at 0 already does not.
            store_row(scratch, view - first, keep_below(sloped, active, ONE))
        output_gradient *= 1 / (magnify * ONE**2)
        store_row(output_gradients, side, load_row(output_gradients, side) + output_gradient)

        # The chain rule's last factors are the same for the whole run.
        factors = load_row(output_weights, side) * (2 / (magnify * ONE))
        starts, members, gradients = views.member_starts[run], views.members, row_gradients[bucket]
        for feature in range(FEATURES):
            if starts[feature] < starts[feature + 1]:
                sums, index, end = zeros(np.int32, LANES), starts[feature], starts[feature + 1]
                while index + GROUP <= end:
                    sums += _sum_rows(scratch, members, index, GROUP)
                    index += GROUP
                sums += _sum_rows(scratch, members, index, end - index)
                store_row(gradients, feature, load_row(gradients, feature) + factors * sums)


@kernel
def _sum_rows(rows: NDArray[np.int16], chosen: NDArray[np.uint16], start: int, count: int) -> Any:
    sums = zeros(np.int16, LANES)
    for offset in range(count):
        sums += load_row(rows, chosen[np.uint64(start + offset)])  # Unsigned skips a test for < 0.
    return sums
