"""The net as it is trained: float weights, their rounded copies, and one step of learning.

A feature's row is the sum of two: one of its king bucket, and one that all buckets share. What is
true wherever the king stands is thus learnt from every position, even for the rare buckets.
Arrays of weights are indexed by tile first, and by unit within the tile last.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.adam import descend, new_parameters
from pawnstar.lab.train.compiling import kernel
from pawnstar.lab.train.loss import loss_and_slopes
from pawnstar.lab.train.original.exporting import engine_weights, trainer_layers
from pawnstar.lab.train.original.features import BUCKETS, OWN_KING, RUN, Views, find_views
from pawnstar.lab.train.original.passes import ONE, TILES, backward, forward
from pawnstar.lab.train.original.tiles import LANES, load_row, store_row
from pawnstar.lab.train.records import Board, Floats, Records, records_of
from pawnstar.lab.train.simd import aligned, zeros
from pawnstar.nnue.files import Net
from pawnstar.nnue.original.formats import psn1_bytes
from pawnstar.nnue.original.shape import FEATURES, OUTPUT_SCALE, WIDTH
from pawnstar.nnue.original.weights import Weights

SHARED = BUCKETS  # The shared rows follow those of the buckets.
WEIGHT_DECAY = 0.04
# Output weights are stored times 64, and the engine's fast path wants them within 8 bits.
LIMIT = 127 / OUTPUT_SCALE
# They are coarse once rounded, so after this share of the run the rest of the net adapts to them.
OUTPUT_LAYER_SHARE = 0.8


class Batch(NamedTuple):
    views: Views
    labels: NDArray[np.int16]
    men: NDArray[np.int32]  # How many each position has.


class OriginalModel:
    def __init__(self, seed: int, cores: int = 1) -> None:
        # Tiles share nothing that is written, so the result is the same on any number of cores.
        self.threads = ThreadPoolExecutor(cores)
        random = np.random.default_rng(seed)
        rows = np.zeros((TILES, BUCKETS + 1, FEATURES, LANES))
        rows[:, SHARED] = random.normal(0, 0.03, (TILES, FEATURES, LANES))
        output_weights = random.uniform(-0.1, 0.1, (TILES, 1, LANES)) * [[1], [-1]]
        self.rows = new_parameters(rows)
        self.bias = new_parameters(np.full((TILES, LANES), -0.1))
        self.output_weights = new_parameters(output_weights)
        self.output_bias = new_parameters(np.zeros(1))
        self._rounded_rows = aligned(np.zeros((TILES, BUCKETS, FEATURES, LANES), np.int16))
        self._row_gradients = aligned(np.zeros(rows.shape, np.float32))
        self._scratch = aligned(np.zeros((TILES, RUN, LANES), np.int16))
        self._clipped = np.zeros((TILES, 0, LANES), np.uint8)
        self.refresh()

    def arrays(self) -> dict[str, Floats]:
        return {
            f"{name}.{field}": array
            for name in ("rows", "bias", "output_weights", "output_bias")
            for field, array in getattr(self, name)._asdict().items()
        }

    def start_from(self, weights: Net) -> None:
        if not isinstance(weights, Weights):
            raise ValueError("it is not a net of the original's shape")
        whole_rows, bias, output_weights = trainer_layers(weights)
        rows = whole_rows.reshape(BUCKETS, FEATURES, TILES, LANES).transpose(2, 0, 1, 3) / ONE
        shared = rows.mean(axis=1, keepdims=True)
        self.rows.values[...] = np.concatenate([rows - shared, shared], axis=1)
        self.bias.values[...] = bias.reshape(TILES, LANES) / ONE
        by_tile = output_weights.reshape(2, TILES, LANES).swapaxes(0, 1)
        self.output_weights.values[...] = by_tile / OUTPUT_SCALE
        self.output_bias.values[0] = weights.output_bias / (ONE * OUTPUT_SCALE)
        self.refresh()

    def refresh(self) -> None:
        for tile in range(TILES):
            _round_rows(self.rows.values[tile], self._rounded_rows[tile])

    def round_output_layer(self) -> None:
        """Make the output layer what the file will hold, so that the rest can adapt to it."""
        for values, one in (
            (self.output_weights.values, OUTPUT_SCALE),
            (self.output_bias.values, ONE * OUTPUT_SCALE),
        ):
            values[...] = np.rint(values * one) / one

    def predict(self, boards: Board) -> Floats:
        return self._forward(
            find_views(records_of(boards, np.zeros(len(boards), np.int16))["squares"].copy())
        )

    def prepare(self, records: Records) -> Batch:
        views = find_views(records["squares"].copy())
        men = np.empty(len(records), np.int32)
        men[views.position] = np.diff(views.feature_starts)
        return Batch(views, records["label"], men)

    def learn(self, batch: Batch, rate: float, step: int, progress: float) -> float:
        if not (output_layer := progress <= OUTPUT_LAYER_SHARE):
            self.round_output_layer()
        views = batch.views
        loss, slopes = loss_and_slopes(self._forward(views), batch.labels, batch.men)
        view_slopes, steepest = slopes[views.position], float(np.abs(slopes).max()) + 1e-20
        output_gradients = np.zeros_like(self.output_weights.values)

        def learn_tile(tile: int) -> Floats:
            gradients = self._row_gradients[tile]
            gradients.fill(0)
            backward(
                views,
                view_slopes,
                steepest,
                self.output_weights.values[tile],
                self._clipped[tile],
                self._scratch[tile],
                gradients,
                output_gradients[tile],
            )
            _sum_buckets(gradients)
            descend(self.rows.part(tile), gradients, rate, step, WEIGHT_DECAY, LIMIT)
            _round_rows(self.rows.values[tile], self._rounded_rows[tile])
            # Every view has one king of its own, just as it has the bias once.
            return np.asarray(gradients[SHARED, OWN_KING].sum(axis=0))

        bias_gradients = np.stack(list(self.threads.map(learn_tile, range(TILES))))
        descend(self.bias, bias_gradients, rate, step, WEIGHT_DECAY, LIMIT)
        if output_layer:
            descend(self.output_weights, output_gradients, rate, step, WEIGHT_DECAY, LIMIT)
            descend(self.output_bias, slopes.sum(keepdims=True), rate, step, WEIGHT_DECAY, LIMIT)
        return loss

    def net_bytes(self) -> bytes:
        return psn1_bytes(self.weights())

    def weights(self) -> Weights:
        return engine_weights(
            self._rounded_rows.transpose(1, 2, 0, 3).reshape(BUCKETS, FEATURES, WIDTH),
            _rounded(self.bias.values, ONE),
            _rounded(self.output_weights.values, OUTPUT_SCALE).transpose(1, 0, 2),
            int(_rounded(self.output_bias.values, ONE * OUTPUT_SCALE)[0]),
        )

    def _forward(self, views: Views) -> Floats:
        count = len(views.position)
        if self._clipped.shape[1] < count:
            self._clipped = aligned(np.zeros((TILES, count, LANES), np.uint8))
        bias = _rounded(self.bias.values, ONE)

        def forward_tile(tile: int) -> Floats:
            outputs = np.zeros(count // 2, np.float32)
            rows, weights = self._rounded_rows[tile], self.output_weights.values[tile]
            forward(views, rows, bias[tile], weights, self._clipped[tile], outputs)
            return outputs

        return sum(self.threads.map(forward_tile, range(TILES)), self.output_bias.values)


def _rounded(values: Floats, one: int) -> NDArray[np.int16]:
    return np.rint(values * one).astype(np.int16)


@kernel
def _sum_buckets(gradients: Floats) -> None:
    for feature in range(FEATURES):
        shared = zeros(np.float32, LANES)
        for bucket in range(BUCKETS):
            shared += load_row(gradients[bucket], feature)
        store_row(gradients[SHARED], feature, shared)


@kernel
def _round_rows(rows: Floats, rounded: NDArray[np.int16]) -> None:
    for bucket in range(BUCKETS):
        for feature in range(FEATURES):
            row = load_row(rows[bucket], feature) + load_row(rows[SHARED], feature)
            store_row(rounded[bucket], feature, row * ONE)
