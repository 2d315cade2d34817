"""The network, laid out for the kernels, and its output layer.

The first layer adds up one row of weights for each man; `accumulator` keeps those sums. The output
layer clamps and squares the sums of both views, and weighs them into one score. The `mover` is the
side to move, and the `waiter` the other.
"""

from array import array
from typing import TYPE_CHECKING, Final, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64, vec
from pawnstar.core.score import Value, clamp_evaluation, divide_toward_zero
from pawnstar.nnue.shape import ACTIVATION_OFFSET, FEATURE_SCALE, OUTPUT_SCALE, SCORE_SCALE
from pawnstar.nnue.weights import Weights

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.rows import Row, new_row, values_of
else:
    from pawnstar.nnue.numpy_kernels import Row, new_row, values_of


@final
class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights: Final = weights
        self.has_buckets: Final = weights.king_buckets > 1
        self.rows: Final = vec[Row](
            [new_row(weights.row(number)) for number in range(weights.feature_count)]
        )
        self.output_bias: Final[i64] = weights.output_bias
        # The original shrinks the output weights to eight bits for speed. Its rounding shows in
        # the scores, so we round alike.
        mover, waiter = weights.mover_output(), weights.waiter_output()
        largest = max(abs(weight) for weight in [*mover, *waiter])
        self.shrinkage: Final[i64] = max(1, (largest + 126) // 127)
        mover, waiter = shrunk(mover, self.shrinkage), shrunk(waiter, self.shrinkage)
        self.mover_weights: Final = new_row(mover)
        self.waiter_weights: Final = new_row(waiter)
        self.offset_total: Final[i64] = ACTIVATION_OFFSET * sum([*mover, *waiter])

    def empty_board_sums(self) -> Row:
        return new_row(self.weights.feature_bias())

    def fast_score(self, outputs: i64) -> Value:
        """The score that the search uses, from what the kernels made of both views."""
        # 512 undoes the rounding of each activation to seven bits.
        return self.scaled(512 * self.shrinkage * (outputs + self.offset_total))

    def exact_score(self, mover: Row, waiter: Row) -> Value:
        """The same with nothing rounded, from the sums of the side to move and of the other."""
        total = exact_sum(mover, self.weights.mover_output())
        return self.scaled(total + exact_sum(waiter, self.weights.waiter_output()))

    def scaled(self, total: i64) -> Value:
        # Squaring brought in FEATURE_SCALE twice.
        output = divide_toward_zero(total, FEATURE_SCALE) + self.output_bias
        return clamp_evaluation(
            divide_toward_zero(output * SCORE_SCALE, FEATURE_SCALE * OUTPUT_SCALE)
        )


def shrunk(weights: "memoryview[int]", divisor: i64) -> "memoryview[int]":
    """Divide each weight, rounding to the nearest and halves away from zero."""
    rounded = array("h")
    for weight in weights:
        half = divisor if weight > 0 else -divisor
        rounded.append(divide_toward_zero(2 * weight + half, 2 * divisor))
    return memoryview(rounded)


def exact_sum(sums: Row, weights: "memoryview[int]") -> i64:
    clamped = [min(max(value, 0), FEATURE_SCALE) for value in values_of(sums)]
    return sum(value * value * weight for value, weight in zip(clamped, weights, strict=True))
