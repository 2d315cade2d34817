"""How wrong the net is.

The net's output is the log-odds of winning, which the engine shows times 400. The loss is the
squared error of the winning chance, as is usual, so it cares most about close positions. Alone,
that would let all large advantages look alike; a small term on the output itself keeps them apart.

A search only ever compares nearby positions, so an error that they share costs it little. Where the
data comes in such pairs, most of the weight goes on the difference between their two errors.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.records import Floats

# The teacher's units for one of the net's. This sets the scale that the search's margins assume.
LABEL_SCALE = 320

# The term on the output is squared for errors below its `bend` and linear above, so that the
# teacher's oddities weigh little. To mate, the net must see a king's single step on top of a huge
# advantage: there the term is stronger, and keeps its pull down to smaller errors.
WEIGHT, BEND = 0.004, 1.0
MATING_WEIGHT, MATING_BEND = 0.06, 0.15
MATING_MEN, MATING_LABEL = 4, 2000
# A pair's difference has a bend too, since the largest are tactics that a small net cannot learn.
DIFFERENCE_WEIGHT, DIFFERENCE_BEND, SHARED_WEIGHT = 0.064, 0.02, 0.2


def loss_and_slopes(
    outputs: Floats,
    labels: NDArray[np.int16],
    men: NDArray[Any],
    partners: NDArray[Any] | None = None,
) -> tuple[float, Floats]:
    """The mean loss, and the derivative of each position's loss by its output.

    `partners` gives the place of each position's partner. It changes the derivatives alone.
    """
    targets = labels / np.float32(LABEL_SCALE)
    chances = _sigmoid(outputs)
    chance_errors, errors = chances - _sigmoid(targets), outputs - targets
    mating = (men <= MATING_MEN) & (np.abs(labels) > MATING_LABEL)
    weights = np.where(mating, np.float32(MATING_WEIGHT), np.float32(WEIGHT))
    bends = np.where(mating, np.float32(MATING_BEND), np.float32(BEND))
    distances = np.sqrt(bends**2 + errors**2)
    losses = chance_errors**2 + weights * (distances - bends)
    if partners is not None:
        signs = np.where((labels ^ labels[partners]) & 1, np.float32(-1), np.float32(1))
        others = signs * chance_errors[partners]
        differences = chance_errors - others
        chance_errors = SHARED_WEIGHT * (chance_errors + others)
        chance_errors += DIFFERENCE_WEIGHT * differences / np.hypot(differences, DIFFERENCE_BEND)
    slopes = 2 * chance_errors * chances * (1 - chances) + weights * errors / distances
    return float(losses.mean()), slopes.astype(np.float32)


def _sigmoid(values: NDArray[Any]) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2, np.float32)
