"""The layers after the feature transformer, which are worked out afresh for each position."""

from array import array
from typing import TYPE_CHECKING, Final, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64
from pawnstar.core.score import Value, clamp_evaluation
from pawnstar.nnue.modern.architecture import L1, L2, OUTPUT_BUCKETS, SCORE_SCALE, UNIT_BITS
from pawnstar.nnue.modern.psn2 import ModernWeights

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.modern.vector_kernels import (
        Accumulator,
        Ints,
        Shorts,
        activate_l1,
        affine,
        multiply_pairs,
        weigh_units,
    )
else:
    from pawnstar.nnue.modern.numpy_twins import (
        Accumulator,
        Ints,
        Shorts,
        activate_l1,
        affine,
        multiply_pairs,
        weigh_units,
    )


@final
class LayerStack:
    """The layers of one output bucket."""

    def __init__(self, weights: ModernWeights, bucket: int) -> None:
        def part(name: str) -> "memoryview[int]":
            size = len(weights.part(name)) // OUTPUT_BUCKETS
            return weights.part(name)[bucket * size : (bucket + 1) * size]

        self.l1_weights: Final = Shorts(part("l1_weights"))
        self.l1_bias: Final = Ints(part("l1_bias"))
        self.l2_weights: Final = Shorts(part("l2_weights"))
        self.l2_bias: Final = Ints(part("l2_bias"))
        self.output_weights: Final = Ints(part("output_weights"))
        self.output_bias: Final[i64] = part("output_bias")[0]


@final
class Activations:
    """Room for each layer's results."""

    def __init__(self, width: int) -> None:
        self.half: Final[i64] = width // 2
        self.products: Final = Shorts(memoryview(array("h", [0] * width)))
        self.l1_sums: Final = Ints(memoryview(array("i", [0] * L1)))
        self.l1_units: Final = Shorts(memoryview(array("h", [0] * 2 * L1)))
        self.l2_sums: Final = Ints(memoryview(array("i", [0] * L2)))

    def propagate(self, us: Accumulator, them: Accumulator, stack: LayerStack) -> Value:
        """The score, from the accumulators of the side to move and of the other."""
        multiply_pairs(self.products, 0, us)
        multiply_pairs(self.products, self.half, them)
        affine(self.l1_sums, self.products, stack.l1_weights, stack.l1_bias)
        activate_l1(self.l1_units, self.l1_sums)
        affine(self.l2_sums, self.l1_units, stack.l2_weights, stack.l2_bias)
        output = stack.output_bias + weigh_units(self.l1_sums, self.l2_sums, stack.output_weights)
        half: i64 = 1 << (2 * UNIT_BITS - 1)
        return clamp_evaluation((output * SCORE_SCALE + half) >> 2 * UNIT_BITS)
