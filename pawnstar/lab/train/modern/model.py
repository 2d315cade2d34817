"""The modern net as it is trained: float weights, and one step of learning.

Each later layer's weights are the sum of an output bucket's own and of a set that all share.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.adam import Parameters, corrected, descend, new_parameters
from pawnstar.lab.train.loss import loss_and_slopes
from pawnstar.lab.train.modern import quantising
from pawnstar.lab.train.modern.features import Batch, Segments, batch_of, segments_of
from pawnstar.lab.train.modern.head import Head
from pawnstar.lab.train.modern.passes import ONE, PAIRS, TILE, backward, forward, new_scratch
from pawnstar.lab.train.modern.rows import SHARED, descend_rows, round_rows
from pawnstar.lab.train.records import Board, Floats, Records, boards_in
from pawnstar.lab.train.simd import aligned
from pawnstar.nnue.files import Net
from pawnstar.nnue.modern.architecture import FIRST_MAN, INPUTS, L1, L2, MEN, OUTPUT_BUCKETS
from pawnstar.nnue.modern.psn2 import ModernWeights, psn2_bytes

ROW_DECAY = 0.05
LAYER_DECAY, LAYER_LIMIT = 0.04, 8.0
# Times the rows' rate: for the shared weights, and for a bucket's own.
LAYER_RATE, OWN_LAYER_RATE = 2.0, 0.6
USUAL_GRADIENT = 2.5  # in bytes. A fifty times larger one is clipped
PREDICTED_AT_ONCE = 16_384


class Prepared(NamedTuple):
    batch: Batch
    segments: Segments
    labels: NDArray[np.int16]


class ModernModel:
    def __init__(self, width: int, seed: int, cores: int = 1, is_paired: bool = False) -> None:
        # Tiles share nothing that is written, so the result is the same on any number of cores.
        self.threads, self.local = ThreadPoolExecutor(cores), threading.local()
        self.is_paired = is_paired
        self.tiles = tiles = width // TILE
        random = np.random.default_rng(seed)
        self.rows = aligned(np.zeros((tiles, INPUTS + MEN, 3, TILE), np.float32))
        self.rows[:, SHARED:, 0] = random.normal(0, 0.03, (tiles, MEN, TILE))
        self.bias = new_parameters(np.full((tiles, TILE), 0.1))
        shared = {
            "l1_weights": random.normal(0, width**-0.5, (tiles, TILE, L1)),
            "l1_bias": np.full(L1, 0.2),
            "l2_weights": random.normal(0, float(2 * L1) ** -0.5, (2 * L1, L2)),
            "l2_bias": np.full(L2, 0.2),
            "output_weights": random.normal(0, 0.3, L1 + L2),
            "output_bias": np.zeros(1),
        }
        self.shared = {name: new_parameters(each) for name, each in shared.items()}
        self.own = {
            name: new_parameters(np.zeros((OUTPUT_BUCKETS, *each.shape)))
            for name, each in shared.items()
        }
        self.gains = np.full((tiles, PAIRS), 10, np.float32)
        self.in_use = np.zeros(FIRST_MAN, np.bool_)
        self.rounded = aligned(np.zeros((tiles, INPUTS, PAIRS), np.int16))
        self.clipped = np.zeros((tiles, 0, TILE), np.uint16)
        self.refresh()

    def arrays(self) -> dict[str, NDArray[Any]]:
        named: dict[str, Parameters] = {"bias": self.bias, **self.shared}
        named |= {f"own_{name}": each for name, each in self.own.items()}
        parts = {
            f"{name}.{field}": array
            for name, each in named.items()
            for field, array in each._asdict().items()
        }
        return {"transformer": self.rows, "gains": self.gains, "in_use": self.in_use, **parts}

    def refresh(self) -> None:
        for tile in range(self.tiles):
            round_rows(self.rows[tile], self.rounded[tile])

    def start_from(self, net: Net) -> None:
        if not (isinstance(net, ModernWeights) and net.width == TILE * self.tiles):
            raise ValueError(f"it is not a modern net {TILE * self.tiles} wide")
        rows, self.bias.values[...], layers = quantising.floats_of(net)
        men = rows[:, FIRST_MAN:].reshape(self.tiles, -1, MEN, TILE)
        self.rows[:, SHARED:, 0] = shared = men.mean(axis=1)
        self.rows[:, :FIRST_MAN, 0] = rows[:, :FIRST_MAN]
        # The mean could leave a bucket's own weight beyond the limit; the first step then clips it.
        self.rows[:, FIRST_MAN:SHARED, 0] = (men - shared[:, None]).reshape(self.tiles, -1, TILE)
        for name, values in layers.items():
            self.shared[name].values[...] = values.mean(axis=0)
            self.own[name].values[...] = values - values.mean(axis=0)
        self.refresh()

    def net_bytes(self) -> bytes:
        return psn2_bytes(quantising.weights_of(self.rounded, self.rounded_bias(), self.layers()))

    def layers(self) -> dict[str, Floats]:
        return {name: each.values + self.shared[name].values for name, each in self.own.items()}

    def rounded_bias(self) -> NDArray[np.int16]:
        return np.rint(self.bias.values * ONE).astype(np.int16)

    def predict(self, boards: Board) -> Floats:
        """The log-odds of winning, for white, who is to move."""
        outputs = np.empty(len(boards), np.float32)
        for start in range(0, len(boards), PREDICTED_AT_ONCE):
            batch = batch_of(boards[start : start + PREDICTED_AT_ONCE])
            heads = self.forward(batch, self.layers())
            outputs[start + batch.order] = np.concatenate([head.outputs for head in heads])
        return outputs

    def prepare(self, records: Records) -> Prepared:
        batch = batch_of(boards_in(records))
        return Prepared(batch, segments_of(batch), records["label"][batch.order])

    def learn(self, prepared: Prepared, rate: float, step: int, progress: float) -> float:
        batch, segments, labels = prepared
        layers = self.layers()
        heads = self.forward(batch, layers)
        outputs = np.concatenate([head.outputs for head in heads])
        places = np.empty_like(batch.order)
        places[batch.order] = np.arange(len(places))
        partners = places[batch.order ^ 1] if self.is_paired else None
        loss, slopes = loss_and_slopes(outputs, labels, batch.men, partners)
        by_bucket = [
            head.backward(part)
            for head, part in zip(heads, np.split(slopes, batch.bucket_starts[1:-1]), strict=True)
        ]
        sum_gradients = aligned(np.concatenate([each[0] for each in by_bucket]))
        gradients = {
            name: np.stack([each[1][name] for each in by_bucket]) for name in by_bucket[0][1]
        }

        used = segments.rows[: segments.run_starts[-1]]
        self.in_use[used[used < FIRST_MAN]] = True
        in_use, weights = (
            np.flatnonzero(self.in_use),
            aligned(layers["l1_weights"].transpose(1, 0, 3, 2)),
        )
        weight_gradients = aligned(np.zeros((self.tiles, OUTPUT_BUCKETS, TILE, L1), np.float32))
        bias_gradients = np.zeros((self.tiles, TILE), np.float32)
        row_rate, keep = np.float32(corrected(rate, step)), np.float32(1 - rate * ROW_DECAY)

        def learn_tile(tile: int) -> None:
            gains, squares, scratch = (
                self.gains[tile],
                np.zeros(PAIRS, np.float32),
                self.local.scratch,
            )
            backward(
                batch,
                segments,
                weights[tile],
                self.clipped[tile],
                sum_gradients,
                gains,
                scratch,
                weight_gradients[tile],
                squares,
            )
            scales = np.tile(1 / (gains * ONE), 2)
            descend_rows(
                self.rows[tile],
                scratch.row_gradients,
                scales,
                in_use,
                row_rate,
                keep,
                self.rounded[tile],
                bias_gradients[tile],
            )
            size = np.sqrt(squares / (4 * len(labels))) + 1e-5
            gains[:] = 1 / (0.8 / gains + 0.2 * size / USUAL_GRADIENT)

        self.for_each_tile(learn_tile)
        gradients["l1_weights"] = weight_gradients.swapaxes(0, 1)
        descend(self.bias, bias_gradients, LAYER_RATE * rate, step, LAYER_DECAY, LAYER_LIMIT)
        for name, each in gradients.items():
            descend(
                self.shared[name],
                each.sum(axis=0),
                LAYER_RATE * rate,
                step,
                LAYER_DECAY,
                LAYER_LIMIT,
            )
            descend(
                self.own[name],
                each,
                OWN_LAYER_RATE * rate,
                step,
                LAYER_DECAY * LAYER_RATE / OWN_LAYER_RATE,
                LAYER_LIMIT,
            )
        return loss

    def forward(self, batch: Batch, layers: dict[str, Floats]) -> list[Head]:
        count = len(batch.order)
        if self.clipped.shape[1] < count:
            self.clipped = aligned(np.zeros((self.tiles, count + 64, TILE), np.uint16))
        weights, bias = aligned(layers["l1_weights"].swapaxes(0, 1)), self.rounded_bias()
        sums = np.zeros((self.tiles, count, L1), np.float32)

        def forward_tile(tile: int) -> None:
            rows, products = self.rounded[tile], self.local.scratch.products
            forward(
                batch, rows, bias[tile], weights[tile], self.clipped[tile], sums[tile], products
            )

        self.for_each_tile(forward_tile)
        return [
            Head(
                {name: each[bucket] for name, each in layers.items()},
                part + layers["l1_bias"][bucket],
            )
            for bucket, part in enumerate(np.split(sums.sum(axis=0), batch.bucket_starts[1:-1]))
        ]

    def for_each_tile(self, work: Callable[[int], None]) -> None:
        def with_scratch(tile: int) -> None:
            if not hasattr(self.local, "scratch"):
                self.local.scratch = new_scratch()
            work(tile)

        list(self.threads.map(with_scratch, range(self.tiles)))
