"""Modern nets of random weights, which need no training."""

import numpy as np

from pawnstar.nnue.modern.psn2 import ModernWeights, layout

SPREADS = {"rows": 12, "bias": 60, "l1_weights": 600, "l2_weights": 300, "output_weights": 300}


def random_net(width=64, seed=1, gain=1):
    """A `gain` of 10 fills the bytes of the rows."""
    random, parts = np.random.default_rng(seed), []
    for name, (kind, count) in layout(width).items():
        spread = SPREADS.get(name, 100_000) * (gain if name in ("rows", "bias") else 1)
        parts.append(random.integers(-spread, spread + 1, count).astype(f"<{kind}").tobytes())
    return ModernWeights(width, b"".join(parts))
