"""Random numbers for compiled code, whose generator is apart from numpy's own."""

import numpy as np

from pawnstar.lab.train.compiling import kernel


@kernel
def reseed(seed: int) -> None:
    np.random.seed(seed)


@kernel
def below(limit: int) -> int:
    """A whole number from 0 up to the limit, which is left out."""
    return int(np.random.random() * limit)
