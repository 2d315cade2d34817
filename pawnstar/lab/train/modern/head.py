"""From the first layer's sums to the output, and back, for the positions of one output bucket."""

from collections.abc import Mapping

import numpy as np

from pawnstar.lab.train.records import Floats
from pawnstar.nnue.modern.architecture import L1


class Head:
    def __init__(self, weights: Mapping[str, Floats], sums: Floats) -> None:
        self.weights, self.sums = weights, sums
        self.clipped, self.squared = np.clip(sums, 0, 1), np.minimum(sums * sums, 1)
        self.first = np.concatenate([self.clipped, self.squared], axis=1)
        self.second_sums = self.first @ weights["l2_weights"] + weights["l2_bias"]
        self.second = np.clip(self.second_sums, 0, 1)
        last = weights["output_weights"]
        self.outputs: Floats = sums @ last[:L1] + self.second @ last[L1:] + weights["output_bias"]

    def backward(self, slopes: Floats) -> tuple[Floats, dict[str, Floats]]:
        """Given the loss's derivatives by the outputs: those by the sums, and by the weights."""
        middle, last = self.weights["l2_weights"], self.weights["output_weights"]
        ones = np.ones(len(slopes), np.float32)
        by_second = (self.second == self.second_sums) * slopes[:, None] * last[L1:]
        by_sums = slopes[:, None] * last[:L1]
        by_sums += (by_second @ middle[:L1].T) * (self.clipped == self.sums)
        by_sums += (by_second @ (2 * middle[L1:].T)) * self.sums * (self.squared < 1)
        return by_sums, {
            "l1_bias": ones @ by_sums,
            "l2_weights": self.first.T @ by_second,
            "l2_bias": ones @ by_second,
            "output_weights": np.concatenate([slopes @ self.sums, slopes @ self.second]),
            "output_bias": slopes.sum(keepdims=True),
        }
