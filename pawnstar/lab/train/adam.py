"""The Adam optimiser, with weight decay and clipping."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import kernel
from pawnstar.lab.train.records import Floats
from pawnstar.lab.train.simd import aligned

MEAN_MEMORY, SQUARE_MEMORY = 0.9, 0.999


class Parameters(NamedTuple):
    """Weights, with running means of their gradients and of the gradients' squares."""

    values: Floats
    means: Floats
    squares: Floats

    def part(self, index: int) -> "Parameters":
        return Parameters(self.values[index], self.means[index], self.squares[index])


def new_parameters(values: NDArray[np.float64]) -> Parameters:
    return Parameters(*(aligned(a.astype(np.float32)) for a in (values, 0 * values, 0 * values)))


def corrected(rate: float, step: int) -> float:
    """The running means start at zero; this makes up for it. Steps count from 1."""
    return float(rate * (1 - SQUARE_MEMORY**step) ** 0.5 / (1 - MEAN_MEMORY**step))


def descend(
    parameters: Parameters, gradients: Floats, rate: float, step: int, decay: float, limit: float
) -> None:
    """Move each weight by about `rate` at most, and keep it within the limit."""
    values, means, squares = (array.reshape(-1) for array in parameters)
    settings = map(np.float32, (corrected(rate, step), 1 - rate * decay, limit))
    _descend(values, means, squares, gradients.reshape(-1), *settings)


@kernel
def _descend(
    values: Floats,
    means: Floats,
    squares: Floats,
    gradients: Floats,
    rate: np.float32,
    keep: np.float32,
    limit: np.float32,
) -> None:
    # Arithmetic on numbers very near zero is slow, so `tiny` keeps idle weights away from there.
    tiny = np.float32(1e-12)
    for index in range(len(values)):
        gradient = gradients[index] + tiny
        mean = means[index] + np.float32(1 - MEAN_MEMORY) * (gradient - means[index])
        square = squares[index] + np.float32(1 - SQUARE_MEMORY) * (
            gradient * gradient - squares[index]
        )
        value = keep * values[index] - rate * mean / (np.sqrt(square) + np.float32(1e-4))
        values[index], means[index], squares[index] = min(limit, max(-limit, value)), mean, square
