"""The loops over 1024 values in which the compiled engine spends most of its time.

The C compiler turns each into vector instructions, provided that it keeps this shape: an `assert`
for each length, which lets it drop the bounds checks, and then a `range` loop of plain arithmetic.
The interpreted build uses their twins in `numpy_kernels`.
"""

from pawnstar.core.native import i16, i32, i64
from pawnstar.nnue.original.rows import END, LENGTH, START, Row
from pawnstar.nnue.original.shape import SCRELU_OFFSET


def wrapped(total: i32) -> i16:
    """Sums wrap at 16 bits. This says so to the interpreter, and compiles to nothing."""
    return i16(((total + 0x8000) & 0xFFFF) - 0x8000)


def lowered_square(value: i16) -> i16:
    """The first half of `screlu`. Only in a function of its own does clang keep it 16-bit."""
    clamped = min(max(value, i16(0)), i16(255))
    return clamped * clamped + (256 - 512 * SCRELU_OFFSET)


def screlu(value: i16) -> i32:
    """Squared clipped ReLU (SCReLU): clamp to 0..255 and square. It is rounded to seven bits.

    The result is lowered by `SCRELU_OFFSET`, for the network to add back. That makes it signed
    like its weight, and only then does gcc multiply and add in a single instruction.
    """
    return i32(lowered_square(value) >> 9)


def add_row(target: Row, added: Row) -> None:
    assert len(target) == LENGTH
    assert len(added) == LENGTH
    for unit in range(START, END):
        target[unit] = wrapped(i32(target[unit]) + i32(added[unit]))


def remove_row(target: Row, removed: Row) -> None:
    assert len(target) == LENGTH
    assert len(removed) == LENGTH
    for unit in range(START, END):
        target[unit] = wrapped(i32(target[unit]) - i32(removed[unit]))


# The rest fill `target`, and also return the sum of its activations times `weights`. Filling waits
# for memory and weighing for arithmetic, so one loop does both in little more time than either.


def copy_row(target: Row, source: Row, weights: Row) -> i64:
    assert len(target) == LENGTH
    assert len(source) == LENGTH
    assert len(weights) == LENGTH
    output: i32 = 0
    for unit in range(START, END):
        target[unit] = value = source[unit]
        output += screlu(value) * i32(weights[unit])
    return i64(output)


def apply_move(target: Row, source: Row, added: Row, removed: Row, weights: Row) -> i64:
    assert len(target) == LENGTH
    assert len(source) == LENGTH
    assert len(added) == LENGTH
    assert len(removed) == LENGTH
    assert len(weights) == LENGTH
    output: i32 = 0
    for unit in range(START, END):
        target[unit] = value = wrapped(i32(source[unit]) + i32(added[unit]) - i32(removed[unit]))
        output += screlu(value) * i32(weights[unit])
    return i64(output)


def apply_capture(
    target: Row, source: Row, added: Row, removed: Row, captured: Row, weights: Row
) -> i64:
    assert len(target) == LENGTH
    assert len(source) == LENGTH
    assert len(added) == LENGTH
    assert len(removed) == LENGTH
    assert len(captured) == LENGTH
    assert len(weights) == LENGTH
    output: i32 = 0
    for unit in range(START, END):
        change = i32(added[unit]) - i32(removed[unit]) - i32(captured[unit])
        target[unit] = value = wrapped(i32(source[unit]) + change)
        output += screlu(value) * i32(weights[unit])
    return i64(output)
