"""The Adam optimiser, with weight decay and clipping."""

from typing import NamedTuple

import numpy as np

from training.compiling import kernel
from training.passes import Floats

MEAN_MEMORY, SQUARE_MEMORY = 0.9, 0.999
WEIGHT_DECAY = 0.04
# Output weights are stored times 64, and the engine's fast path wants them within 8 bits.
LIMIT = 127 / 64


class Parameters(NamedTuple):
    """Weights, with running means of their gradients and of the gradients' squares."""

    values: Floats
    means: Floats
    squares: Floats

    def part(self, index: int) -> "Parameters":
        return Parameters(self.values[index], self.means[index], self.squares[index])


def descend(parameters: Parameters, gradients: Floats, rate: float, step: int) -> None:
    """Move each weight by about `rate` at most. Steps count from 1."""
    # The running means start at zero; this makes up for it.
    correction = (1 - SQUARE_MEMORY**step) ** 0.5 / (1 - MEAN_MEMORY**step)
    values, means, squares = (array.reshape(-1) for array in parameters)
    keep = np.float32(1 - rate * WEIGHT_DECAY)
    _descend(values, means, squares, gradients.reshape(-1), np.float32(rate * correction), keep)


@kernel
def _descend(
    values: Floats,
    means: Floats,
    squares: Floats,
    gradients: Floats,
    rate: np.float32,
    keep: np.float32,
) -> None:
    # Arithmetic on numbers very near zero is slow, so `tiny` keeps idle weights away from there.
    tiny, limit = np.float32(1e-12), np.float32(LIMIT)
    for index in range(len(values)):
        gradient = gradients[index] + tiny
        mean = means[index] + np.float32(1 - MEAN_MEMORY) * (gradient - means[index])
        square = squares[index] + np.float32(1 - SQUARE_MEMORY) * (
            gradient * gradient - squares[index]
        )
        value = keep * values[index] - rate * mean / (np.sqrt(square) + np.float32(1e-4))
        values[index], means[index], squares[index] = min(limit, max(-limit, value)), mean, square
