"""The loops in which the compiled net spends its time, and the arrays that they run over.

The C compiler turns each loop into vector instructions. For that, the build removes the checks of
indexes from this file's kernels, so each begins by asserting that all of its indexes are in range.
The interpreted build uses their twins in `numpy_twins`. Sums wrap alike in both.
"""

from typing import Final, final

from pawnstar.core.native import i16, i32, i64, u8, vec
from pawnstar.nnue.modern.architecture import (
    INPUTS,
    L1,
    L1_SHIFT,
    L2,
    TRANSFORMER_ONE,
    UNIT_BITS,
    UNIT_ONE,
)
from pawnstar.system.machine import CACHE_LINE, address_of

PLUS_128: Final = bytes((byte + 128) & 255 for byte in range(256))


@final
class Shorts:
    """`size` 16-bit numbers from `items[start]`, where a cache line begins.

    A vector instruction reads up to 64 bytes, and takes twice as long if they lie in two lines.
    """

    def __init__(self, values: "memoryview[int]") -> None:
        items = vec[i16]([0] * (len(values) + CACHE_LINE // 2))
        start: i64 = -address_of(items) % CACHE_LINE // 2
        for index in range(i64(len(values))):
            items[start + index] = values[index]
        self.items: Final = items
        self.start: Final = start
        self.size: Final[i64] = len(values)

    def copy(self, other: "Shorts") -> None:
        copy_shorts(self, other)


@final
class Ints:
    def __init__(self, values: "memoryview[int]") -> None:
        self.items: Final = vec[i32](values)


@final
class Bytes:
    """The transformer's rows, and then one of zeros. A vec's bytes have no sign, so 128 is added.

    That cancels, as the kernel takes away as many rows as it adds.
    """

    def __init__(self, values: "memoryview[int]", width: i64) -> None:
        data = (values.tobytes() + bytes(width)).translate(PLUS_128)
        items = vec[u8](data + bytes(CACHE_LINE))
        start: i64 = -address_of(items) % CACHE_LINE
        for index in range(i64(len(data)) - 1, -1, -1):
            items[start + index] = items[index]
        self.items: Final = items
        self.start: Final = start
        self.width: Final = width

    def start_of(self, rows: vec[i64], place: i64, count: i64) -> i64:
        """Of a listed row; or beyond the list, of the zeros."""
        return self.start + self.width * (rows[place] if place < count else INPUTS)


def update_sums(
    target: Shorts,
    source: Shorts,
    table: Bytes,
    added: vec[i64],
    added_count: i64,
    removed: vec[i64],
    removed_count: i64,
) -> None:
    """Several rows to a pass, since each pass has to read and write all the sums."""
    for place in range(i64(0), max(max(added_count, removed_count), i64(1)), 3):
        add_and_remove(
            target,
            source,
            table.items,
            table.start_of(added, place, added_count),
            table.start_of(added, place + 1, added_count),
            table.start_of(added, place + 2, added_count),
            table.start_of(removed, place, removed_count),
            table.start_of(removed, place + 1, removed_count),
            table.start_of(removed, place + 2, removed_count),
        )
        source = target


# The kernels.


def add_and_remove(
    target: Shorts, source: Shorts, rows: vec[u8], a: i64, b: i64, c: i64, x: i64, y: i64, z: i64
) -> None:
    """The rows that start at a, b and c are added, and those at x, y and z removed."""
    width, sums, to, before, start = (
        target.size,
        target.items,
        target.start,
        source.items,
        source.start,
    )
    assert source.size == width
    assert a | b | c | x | y | z >= 0
    assert max(max(max(a, b), max(c, x)), max(y, z)) <= len(rows) - width
    for unit in range(width):
        added = i16(rows[a + unit]) + i16(rows[b + unit]) + i16(rows[c + unit])
        removed = i16(rows[x + unit]) + i16(rows[y + unit]) + i16(rows[z + unit])
        sums[to + unit] = before[start + unit] + added - removed


def copy_shorts(target: Shorts, source: Shorts) -> None:
    items, to, others, start = target.items, target.start, source.items, source.start
    assert source.size == target.size
    for index in range(target.size):
        items[to + index] = others[start + index]


def crelu(value: i16) -> i16:
    return min(max(value, i16(0)), i16(TRANSFORMER_ONE))


def multiply_halves(products: Shorts, us: Shorts, them: Shorts) -> None:
    assert us.size == products.size and them.size == products.size
    half, items, to = products.size >> 1, products.items, products.start
    sums, start = us.items, us.start
    for unit in range(half):
        items[to + unit] = crelu(sums[start + unit]) * crelu(sums[start + half + unit])
    sums, start = them.items, them.start
    for unit in range(half):
        items[to + half + unit] = crelu(sums[start + unit]) * crelu(sums[start + half + unit])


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
