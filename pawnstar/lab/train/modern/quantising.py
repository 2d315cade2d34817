"""Between the trainer's floats, which go by tile, and the integers of a net's file."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.modern.passes import ONE, PAIRS, TILE
from pawnstar.lab.train.records import Floats
from pawnstar.nnue.modern.architecture import (
    INPUTS,
    L1,
    L1_WEIGHT_BITS,
    L2,
    OUTPUT_BUCKETS,
    PRODUCT_BITS,
    UNIT_ONE,
)
from pawnstar.nnue.modern.psn2 import ModernWeights, layout

L1_SUM_ONE = 2 ** (PRODUCT_BITS + L1_WEIGHT_BITS)
SCALES = {
    "l1_weights": L1_SUM_ONE / ONE**2,
    "l1_bias": L1_SUM_ONE,
    "l2_weights": UNIT_ONE,
    "l2_bias": UNIT_ONE**2,
    "output_weights": UNIT_ONE,
    "output_bias": UNIT_ONE**2,
}


def weights_of(
    packed_rows: NDArray[np.int16], bias: NDArray[np.int16], layers: dict[str, Floats]
) -> ModernWeights:
    rows = np.concatenate([(packed_rows & 255) - 128, packed_rows >> 8], axis=2)
    parts = {name: np.rint(each * SCALES[name]) for name, each in layers.items()}
    parts["l1_weights"] = untiled(parts["l1_weights"].transpose(0, 3, 1, 2))
    parts["l2_weights"] = parts["l2_weights"].swapaxes(1, 2)
    parts |= {"rows": paired(rows.swapaxes(0, 1)), "bias": paired(bias)}
    width = TILE * len(bias)
    payload = (
        parts[name].astype(f"<{kind}").tobytes() for name, (kind, _) in layout(width).items()
    )
    return ModernWeights(width, b"".join(payload))


def floats_of(net: ModernWeights) -> tuple[Floats, Floats, dict[str, Floats]]:
    """The rows, their bias and the later layers."""
    layers = {
        name: np.reshape(net.part(name), (OUTPUT_BUCKETS, -1)) / SCALES[name] for name in SCALES
    }
    first = tiled(layers["l1_weights"].reshape(OUTPUT_BUCKETS, L1, -1))
    layers["l1_weights"] = first.transpose(0, 2, 3, 1)
    layers["l2_weights"] = layers["l2_weights"].reshape(OUTPUT_BUCKETS, L2, -1).swapaxes(1, 2)
    rows = unpaired(np.reshape(net.part("rows"), (INPUTS, -1))).swapaxes(0, 1)
    return rows / np.float32(ONE), unpaired(np.array(net.part("bias"))) / np.float32(ONE), layers


def untiled(array: NDArray[Any]) -> NDArray[Any]:
    """Join the last two axes: every tile's first half, and then every tile's second."""
    return np.concatenate(
        [each.reshape(*array.shape[:-2], -1) for each in np.split(array, 2, -1)], -1
    )


def tiled(array: NDArray[Any]) -> NDArray[Any]:
    halves = np.split(array, 2, -1)
    return np.concatenate([each.reshape(*array.shape[:-1], -1, PAIRS) for each in halves], -1)


def paired(array: NDArray[Any]) -> NDArray[Any]:
    """Join the last two axes, with each unit beside the one that it is multiplied with."""
    return np.stack(np.split(array, 2, -1), -1).reshape(*array.shape[:-2], -1)


def unpaired(array: NDArray[Any]) -> NDArray[Any]:
    pairs = array.reshape(*array.shape[:-1], -1, PAIRS, 2)
    return np.concatenate([pairs[..., 0], pairs[..., 1]], -1)
