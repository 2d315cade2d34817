"""The net as it is trained: float weights, their rounded copies, and one step of learning.

A feature's row is the sum of two: one of its king bucket, and one that all buckets share. What is
true wherever the king stands is thus learnt from every position, even for the rare buckets.
Arrays of weights are indexed by tile first, and by unit within the tile last.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.nnue.shape import OUTPUT_SCALE, SCORE_SCALE
from pawnstar.nnue.weights import Weights
from training.adam import Parameters, descend
from training.boards import Records
from training.compiling import kernel
from training.exporting import engine_weights, trainer_layers
from training.features import BUCKETS, FEATURES, OWN_KING, RUN, Views, find_views
from training.lanes import LANES, aligned, load, store, zeros
from training.loss import loss_and_slopes
from training.passes import ONE, TILES, WIDTH, Floats, backward, forward

SHARED = BUCKETS  # The shared rows follow those of the buckets.


class Batch(NamedTuple):
    views: Views
    labels: NDArray[np.int16]
    men: NDArray[np.int32]  # How many each position has.


def batch_of(records: Records) -> Batch:
    views = find_views(records["squares"].copy())
    men = np.empty(len(records), np.int32)
    men[views.position] = np.diff(views.feature_starts)
    return Batch(views, records["label"], men)


class Model:
    def __init__(self, seed: int, cores: int = 1) -> None:
        # Tiles share nothing that is written, so the result is the same on any number of cores.
        self.threads = ThreadPoolExecutor(cores)
        random = np.random.default_rng(seed)
        rows = np.zeros((TILES, BUCKETS + 1, FEATURES, LANES))
        rows[:, SHARED] = random.normal(0, 0.03, (TILES, FEATURES, LANES))
        output_weights = random.uniform(-0.1, 0.1, (TILES, 1, LANES)) * [[1], [-1]]
        self.rows = _parameters(rows)
        self.bias = _parameters(np.full((TILES, LANES), -0.1))
        self.output_weights = _parameters(output_weights)
        self.output_bias = _parameters(np.zeros(1))
        self._rounded_rows = aligned(np.zeros((TILES, BUCKETS, FEATURES, LANES), np.int16))
        self._row_gradients = aligned(np.zeros(rows.shape, np.float32))
        self._scratch = aligned(np.zeros((TILES, RUN, LANES), np.int16))
        self._clipped = np.zeros((TILES, 0, LANES), np.uint8)
        self.round_rows()

    def arrays(self) -> dict[str, Floats]:
        """All that learning changes. After writing into these, call `round_rows`."""
        return {
            f"{name}.{field}": array
            for name in ("rows", "bias", "output_weights", "output_bias")
            for field, array in getattr(self, name)._asdict().items()
        }

    def start_from(self, weights: Weights) -> None:
        whole_rows, bias, output_weights = trainer_layers(weights)
        rows = whole_rows.reshape(BUCKETS, FEATURES, TILES, LANES).transpose(2, 0, 1, 3) / ONE
        shared = rows.mean(axis=1, keepdims=True)
        self.rows.values[...] = np.concatenate([rows - shared, shared], axis=1)
        self.bias.values[...] = bias.reshape(TILES, LANES) / ONE
        by_tile = output_weights.reshape(2, TILES, LANES).swapaxes(0, 1)
        self.output_weights.values[...] = by_tile / OUTPUT_SCALE
        self.output_bias.values[0] = weights.output_bias / (ONE * OUTPUT_SCALE)
        self.round_rows()

    def round_rows(self) -> None:
        for tile in range(TILES):
            _round_rows(self.rows.values[tile], self._rounded_rows[tile])

    def round_output_layer(self) -> None:
        """Make the output layer what the file will hold, so that the rest can adapt to it."""
        for values, one in (
            (self.output_weights.values, OUTPUT_SCALE),
            (self.output_bias.values, ONE * OUTPUT_SCALE),
        ):
            values[...] = np.rint(values * one) / one

    def predict(self, records: Records) -> Floats:
        """The score of each position, in the engine's centipawns."""
        return self._forward(find_views(records["squares"].copy())) * SCORE_SCALE

    def loss(self, records: Records) -> float:
        views, labels, men = batch_of(records)
        return loss_and_slopes(self._forward(views), labels, men)[0]

    def learn(self, batch: Batch, rate: float, step: int, *, output_layer: bool) -> float:
        """One step of gradient descent. Returns the loss before it."""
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
            descend(self.rows.part(tile), gradients, rate, step)
            _round_rows(self.rows.values[tile], self._rounded_rows[tile])
            # Every view has one king of its own, just as it has the bias once.
            return np.asarray(gradients[SHARED, OWN_KING].sum(axis=0))

        bias_gradients = np.stack(list(self.threads.map(learn_tile, range(TILES))))
        descend(self.bias, bias_gradients, rate, step)
        if output_layer:
            descend(self.output_weights, output_gradients, rate, step)
            descend(self.output_bias, slopes.sum(keepdims=True), rate, step)
        return loss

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


def _parameters(values: NDArray[np.float64]) -> Parameters:
    return Parameters(*(aligned(a.astype(np.float32)) for a in (values, 0 * values, 0 * values)))


def _rounded(values: Floats, one: int) -> NDArray[np.int16]:
    return np.rint(values * one).astype(np.int16)


@kernel
def _sum_buckets(gradients: Floats) -> None:
    for feature in range(FEATURES):
        shared = zeros(np.float32)
        for bucket in range(BUCKETS):
            shared += load(gradients[bucket], feature)
        store(gradients[SHARED], feature, shared)


@kernel
def _round_rows(rows: Floats, rounded: NDArray[np.int16]) -> None:
    for bucket in range(BUCKETS):
        for feature in range(FEATURES):
            row = (load(rows[bucket], feature) + load(rows[SHARED], feature)) * ONE
            # Storing drops the fraction, which rounds only positive numbers down.
            store(rounded[bucket], feature, row + 2048.5)
            store(rounded[bucket], feature, load(rounded[bucket], feature) + -2048)
