"""The interpreted build's twins of `vector_kernels`, whose loops it would crawl through."""

from typing import Final

import numpy as np

from pawnstar.nnue.modern.architecture import L1_SHIFT, TRANSFORMER_ONE, UNIT_BITS, UNIT_ONE

# Looking a value up clamps it in a single call.
CRELU: Final = np.arange(TRANSFORMER_ONE + 1, dtype=np.int32)
UNIT_CRELU: Final = np.arange(UNIT_ONE + 1, dtype=np.int32)


class Shorts:
    def __init__(self, values: "memoryview[int]") -> None:
        self.items = np.array(values, np.int16)


class Ints:
    def __init__(self, values: "memoryview[int]") -> None:
        self.items = np.array(values, np.int32)


class Rows:
    def __init__(self, values: "memoryview[int]", width: int) -> None:
        self.items = np.frombuffer(values, np.int8).reshape(-1, width)


class Accumulator:
    def __init__(self, bias: "memoryview[int]") -> None:
        self.items = np.array(bias, np.int16)

    def copy(self, other: "Accumulator") -> None:
        self.items[:] = other.items

    def update(
        self,
        before: "Accumulator",
        table: Rows,
        added: list[int],
        added_count: int,
        removed: list[int],
        removed_count: int,
    ) -> None:
        rows = table.items.take(added[:added_count] + removed[:removed_count], 0).astype(np.int16)
        rows[added_count:] *= -1
        np.add(before.items, np.add.reduce(rows, dtype=np.int16), self.items)


def multiply_pairs(products: Shorts, first: int, sums: Accumulator) -> None:
    units = CRELU.take(sums.items, mode="clip")
    products.items[first : first + len(units) // 2] = units[0::2] * units[1::2]


def affine(sums: Ints, inputs: Shorts, weights: Shorts, bias: Ints) -> None:
    matrix = weights.items.reshape(len(sums.items), -1)
    np.add(np.einsum("ij,j", matrix, inputs.items, dtype=np.int32), bias.items, sums.items)


def activate_l1(units: Shorts, sums: Ints) -> None:
    values = sums.items >> L1_SHIFT
    clipped, sizes = UNIT_CRELU.take((values, np.abs(values)), mode="clip")
    units.items[:] = np.concatenate((clipped, sizes * sizes >> UNIT_BITS))


def weigh_units(l1_sums: Ints, l2_sums: Ints, weights: Ints) -> int:
    units = l1_sums.items >> L1_SHIFT, UNIT_CRELU.take(l2_sums.items >> UNIT_BITS, mode="clip")
    return int(np.concatenate(units).dot(weights.items))
