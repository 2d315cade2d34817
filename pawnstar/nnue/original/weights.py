"""A network's numbers, as its file holds them."""

from dataclasses import dataclass, field

from pawnstar.nnue.original.shape import FEATURES, WIDTH


@dataclass(frozen=True)
class Weights:
    """`layers` is little-endian int16: the feature rows, their bias, then two output rows."""

    king_buckets: int
    layers: bytes = field(repr=False)
    output_bias: int

    @property
    def feature_count(self) -> int:
        return self.king_buckets * FEATURES

    def row(self, number: int) -> "memoryview[int]":
        return memoryview(self.layers)[2 * WIDTH * number : 2 * WIDTH * (number + 1)].cast("h")

    def feature_bias(self) -> "memoryview[int]":
        return self.row(self.feature_count)

    def us_output(self) -> "memoryview[int]":
        """The output weights for the perspective of the side to move."""
        return self.row(self.feature_count + 1)

    def them_output(self) -> "memoryview[int]":
        return self.row(self.feature_count + 2)


def layers_size(king_buckets: int) -> int:
    return 2 * WIDTH * (king_buckets * FEATURES + 3)
