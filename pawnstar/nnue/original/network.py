"""The network, laid out for the kernels, and its output layer.

The first layer adds up one row of weights for each man; `accumulator` keeps those sums. The output
layer clamps and squares the sums of both perspectives, and weighs them into one score. `us` is the
side to move, and `them` the other.
"""

from array import array
from typing import TYPE_CHECKING, Final, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64, vec
from pawnstar.core.score import Value, clamp_evaluation, divide_toward_zero
from pawnstar.nnue.original.shape import FEATURE_SCALE, OUTPUT_SCALE, SCORE_SCALE, SCRELU_OFFSET
from pawnstar.nnue.original.weights import Weights

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.original.rows import Row, new_row, values_of
else:
    from pawnstar.nnue.original.numpy_kernels import Row, new_row, values_of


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
        us, them = weights.us_output(), weights.them_output()
        largest = max(abs(weight) for weight in [*us, *them])
        self.shrinkage: Final[i64] = max(1, (largest + 126) // 127)
        us, them = shrunk(us, self.shrinkage), shrunk(them, self.shrinkage)
        self.us_weights: Final = new_row(us)
        self.them_weights: Final = new_row(them)
        self.offset_total: Final[i64] = SCRELU_OFFSET * sum([*us, *them])

    def empty_board_sums(self) -> Row:
        return new_row(self.weights.feature_bias())

    def fast_score(self, outputs: i64) -> Value:
        """The score that the search uses, from what the kernels made of both perspectives."""
        # 512 undoes the rounding of each activation to seven bits.
        return self.scaled(512 * self.shrinkage * (outputs + self.offset_total))

    def exact_score(self, us: Row, them: Row) -> Value:
        """The same with nothing rounded, from the sums of the side to move and of the other."""
        total = exact_sum(us, self.weights.us_output())
        return self.scaled(total + exact_sum(them, self.weights.them_output()))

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
