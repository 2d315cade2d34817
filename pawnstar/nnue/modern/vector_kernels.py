"""The loops in which the compiled net spends its time, and the arrays that they run over.

The C compiler turns each loop into vector instructions. For that, the build removes the checks of
indexes from this file's kernels, so each begins by asserting that all of its indexes are in range.
The interpreted build uses their twins in `numpy_twins`. Sums wrap alike in both.
"""

from array import array
from typing import Final, final

from pawnstar.core.native import i16, i32, i64, vec
from pawnstar.core.words import prefetch_entry
from pawnstar.nnue.modern.architecture import (
    INPUTS,
    L1,
    L1_SHIFT,
    L2,
    TRANSFORMER_ONE,
    UNIT_BITS,
    UNIT_ONE,
)
from pawnstar.system.machine import CACHE_LINE, SHORTS_PER_LINE, address_of


@final
class Shorts:
    """`size` 16-bit numbers from `items[start]`, where a cache line begins.

    A vector instruction reads up to 64 bytes, and takes twice as long if they lie in two lines.
    """

    def __init__(self, values: "memoryview[int]") -> None:
        items = vec[i16]([0] * (len(values) + SHORTS_PER_LINE))
        start: i64 = -address_of(items) % CACHE_LINE // 2
        for index in range(i64(len(values))):
            items[start + index] = values[index]
        self.items: Final = items
        self.start: Final = start
        self.size: Final[i64] = len(values)


@final
class Ints:
    def __init__(self, values: "memoryview[int]") -> None:
        self.items: Final = vec[i32](values)


@final
class Rows:
    """The transformer's rows, and then one of zeros. Each pair of bytes is read as one number.

    The low byte has 128 added, so that it never borrows from the high one. That cancels, as the
    kernel takes away as many rows as it adds.
    """

    def __init__(self, values: "memoryview[int]", width: i64) -> None:
        data = values.tobytes() + bytes(width + CACHE_LINE)
        items = vec[i16](memoryview(data).cast("h"))
        start: i64 = -address_of(items) % CACHE_LINE // 2
        for index in range(i64(len(items)) - SHORTS_PER_LINE - 1, -1, -1):
            items[start + index] = items[index] ^ 128
        self.items: Final = items
        self.start: Final = start
        self.pairs: Final = width >> 1

    def prefetch(self, rows: vec[i64], count: i64) -> None:
        for place in range(count):
            start = self.start + self.pairs * rows[place]
            prefetch_entry(self.items, start)
            prefetch_entry(self.items, start + CACHE_LINE)

    def start_of(self, rows: vec[i64], place: i64, count: i64) -> i64:
        """Of a listed row; or beyond the list, of the zeros."""
        return self.start + self.pairs * (rows[place] if place < count else INPUTS)


@final
class Accumulator:
    """Widening every byte to add it is slow. So this sums whole pairs, and their high bytes.

    A pair's low byte is then its sum less 256 times the high byte's.
    """

    def __init__(self, bias: "memoryview[int]") -> None:
        lows, highs = bias[0::2], bias[1::2]
        pairs = [low + 256 * high & 0xFFFF for low, high in zip(lows, highs, strict=True)]
        self.pairs: Final = Shorts(memoryview(array("H", pairs)).cast("B").cast("h"))
        self.highs: Final = Shorts(highs)

    def copy(self, other: "Accumulator") -> None:
        copy_shorts(self.pairs, other.pairs)
        copy_shorts(self.highs, other.highs)

    def update(
        self,
        before: "Accumulator",
        table: Rows,
        added: vec[i64],
        added_count: i64,
        removed: vec[i64],
        removed_count: i64,
    ) -> None:
        """Several rows to a pass, since each pass has to read and write all the sums."""
        for place in range(i64(0), max(max(added_count, removed_count), i64(1)), 3):
            add_and_remove(
                self,
                before,
                table.items,
                table.start_of(added, place, added_count),
                table.start_of(added, place + 1, added_count),
                table.start_of(added, place + 2, added_count),
                table.start_of(removed, place, removed_count),
                table.start_of(removed, place + 1, removed_count),
                table.start_of(removed, place + 2, removed_count),
            )
            before = self


# The kernels.


def add_and_remove(
    new: Accumulator,
    old: Accumulator,
    rows: vec[i16],
    a: i64,
    b: i64,
    c: i64,
    x: i64,
    y: i64,
    z: i64,
) -> None:
    """The rows that start at a, b and c are added, and those at x, y and z removed."""
    size, pairs, highs = new.pairs.size, new.pairs.items, new.highs.items
    old_pairs, old_highs = old.pairs.items, old.highs.items
    pair, high, old_pair, old_high = (
        new.pairs.start,
        new.highs.start,
        old.pairs.start,
        old.highs.start,
    )
    assert old.pairs.size == size and a | b | c | x | y | z >= 0
    assert max(max(max(a, b), max(c, x)), max(y, z)) <= len(rows) - size
    for unit in range(size):
        first, second, third = rows[a + unit], rows[b + unit], rows[c + unit]
        fourth, fifth, sixth = rows[x + unit], rows[y + unit], rows[z + unit]
        change = first + second + third - fourth - fifth - sixth
        high_change = (first >> 8) + (second >> 8) + (third >> 8)
        high_change -= (fourth >> 8) + (fifth >> 8) + (sixth >> 8)
        pairs[pair + unit] = old_pairs[old_pair + unit] + change
        highs[high + unit] = old_highs[old_high + unit] + high_change


def copy_shorts(target: Shorts, source: Shorts) -> None:
    items, to, others, start = target.items, target.start, source.items, source.start
    assert source.size == target.size
    for index in range(target.size):
        items[to + index] = others[start + index]


def crelu(value: i16) -> i16:
    return min(max(value, i16(0)), i16(TRANSFORMER_ONE))


def multiply_pairs(products: Shorts, first: i64, sums: Accumulator) -> None:
    """Fills half of the products, from the `first`."""
    size, items, to = sums.pairs.size, products.items, products.start + first
    pairs, pair, highs, high = (
        sums.pairs.items,
        sums.pairs.start,
        sums.highs.items,
        sums.highs.start,
    )
    assert 0 <= first <= products.size - size
    for unit in range(size):
        low = pairs[pair + unit] - (highs[high + unit] << 8)
        items[to + unit] = crelu(low) * crelu(highs[high + unit])


def affine(sums: Ints, inputs: Shorts, weights: Shorts, bias: Ints) -> None:
    """A fully connected layer. Four units at a time share the reading of the inputs."""
    size, values, first, matrix = inputs.size, inputs.items, inputs.start, weights.items
    units: i64 = len(sums.items)
    assert units & 3 == 0 and len(bias.items) == units and weights.size == units * size
    for unit in range(i64(0), units, 4):
        row = weights.start + unit * size
        a: i32 = 0
        b: i32 = 0
        c: i32 = 0
        d: i32 = 0
        for index in range(size):
            value = i32(values[first + index])
            a += value * i32(matrix[row + index])
            b += value * i32(matrix[row + size + index])
            c += value * i32(matrix[row + 2 * size + index])
            d += value * i32(matrix[row + 3 * size + index])
        sums.items[unit] = bias.items[unit] + a
        sums.items[unit + 1] = bias.items[unit + 1] + b
        sums.items[unit + 2] = bias.items[unit + 2] + c
        sums.items[unit + 3] = bias.items[unit + 3] + d


def activate_l1(units: Shorts, sums: Ints) -> None:
    """First each sum's CReLU, and then each one's square, clipped likewise."""
    items, to, values = units.items, units.start, sums.items
    assert units.size == 2 * L1 and len(values) == L1
    for unit in range(L1):
        value = min(max(values[unit] >> L1_SHIFT, i32(-UNIT_ONE)), i32(UNIT_ONE))
        items[to + unit] = i16(max(value, i32(0)))
        items[to + L1 + unit] = i16(value * value >> UNIT_BITS)


def weigh_units(l1_sums: Ints, l2_sums: Ints, weights: Ints) -> i64:
    """The output layer: the L1 units as they are, and the L2 units through CReLU."""
    first, second, items = l1_sums.items, l2_sums.items, weights.items
    assert len(first) == L1 and len(second) == L2 and len(items) == L1 + L2
    total: i32 = 0
    for unit in range(L1):
        total += (first[unit] >> L1_SHIFT) * items[unit]
    for unit in range(L2):
        total += min(max(second[unit] >> UNIT_BITS, i32(0)), i32(UNIT_ONE)) * items[L1 + unit]
    return i64(total)
