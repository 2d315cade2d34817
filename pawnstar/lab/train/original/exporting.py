"""Between the trainers' four king buckets and the engine's eight, half of them mirror images."""

import numpy as np
from numpy.typing import NDArray

from pawnstar.nnue.original.shape import FEATURES, KING_BUCKETS, WIDTH
from pawnstar.nnue.original.weights import Weights

Layer = NDArray[np.int16]


def engine_weights(rows: Layer, bias: Layer, output_weights: Layer, output_bias: int) -> Weights:
    """The rows are by bucket, feature and unit, and the output weights by side and unit."""
    mirrored = rows[:, np.arange(FEATURES) ^ 7]
    all_rows = np.concatenate([rows[:2], mirrored[[1, 0]], rows[2:], mirrored[[3, 2]]])
    layers = b"".join(layer.astype("<i2").tobytes() for layer in (all_rows, bias, output_weights))
    return Weights(KING_BUCKETS, layers, output_bias)


def trainer_layers(weights: Weights) -> tuple[Layer, Layer, Layer]:
    """The rows, bias and output weights that `engine_weights` was given."""
    if weights.king_buckets == KING_BUCKETS:
        table = np.frombuffer(weights.layers, "<i2").reshape(-1, WIDTH)
        rows = table[:-3].reshape(KING_BUCKETS, FEATURES, WIDTH)[[0, 1, 4, 5]]
        if engine_weights(rows, table[-3], table[-2:], weights.output_bias) == weights:
            return rows, table[-3], table[-2:]
    raise ValueError("not a net of this trainer's, whose eight buckets are mirrored pairs")
