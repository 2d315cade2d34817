"""How wrong the net is.

The net's output is the log-odds of winning, which the engine shows times 400. The loss is the
squared error of the winning chance, as is usual, so it cares most about close positions. Alone,
that would let all large advantages look alike; a small term on the output itself keeps them apart.
"""

import numpy as np
from numpy.typing import NDArray

from training.passes import Floats

# The teacher's units for one of the net's. This sets the scale that the search's margins assume.
LABEL_SCALE = 320
FAR_WEIGHT = 0.002
FAR_WEIGHT_WHEN_MATING = 0.01
MATING_MEN = 5


def loss_and_slopes(
    outputs: Floats, labels: NDArray[np.int16], men: NDArray[np.int32]
) -> tuple[float, Floats]:
    """The mean loss, and the derivative of each position's loss by its output."""
    targets = labels.astype(np.float32) / LABEL_SCALE
    chances = _sigmoid(outputs)
    near = chances - _sigmoid(targets)
    # Squared for small errors and linear for large, so that the teacher's oddities weigh little.
    far = np.sqrt(1 + (outputs - targets) ** 2)
    weights = np.where(men <= MATING_MEN, FAR_WEIGHT_WHEN_MATING, FAR_WEIGHT)
    losses = near**2 + 2 * weights * (far - 1)
    slopes = 2 * near * chances * (1 - chances) + 2 * weights * (outputs - targets) / far
    return float(losses.mean()), slopes.astype(np.float32)


def _sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2, np.float32)
