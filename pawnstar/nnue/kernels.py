"""The loops over 1024 values in which the compiled engine spends most of its time.

The C compiler turns each into vector instructions, provided that it keeps this shape: a guard on
the lengths, which lets it drop the bounds checks, and then a `range` loop that calls nothing. The
interpreted build uses their twins in `numpy_kernels`.

Sums wrap at 16 bits. Adding 0x8000, masking and subtracting it says so to the interpreter, and
compiles to nothing.
"""

from typing import TypeAlias

from pawnstar.core.native import i16, i32, i64, vec
from pawnstar.nnue.shape import ACTIVATION_OFFSET, WIDTH

Row: TypeAlias = vec[i16]


def new_row(values: "memoryview[int]") -> Row:
    return vec[i16](values)


def copy_row(target: Row, source: Row) -> None:
    if len(target) != WIDTH or len(source) != WIDTH:
        raise ValueError("wrong width")
    for unit in range(WIDTH):
        target[unit] = source[unit]


def add_row(target: Row, added: Row) -> None:
    if len(target) != WIDTH or len(added) != WIDTH:
        raise ValueError("wrong width")
    for unit in range(WIDTH):
        total = i32(target[unit]) + i32(added[unit])
        target[unit] = i16(((total + 0x8000) & 0xFFFF) - 0x8000)


def remove_row(target: Row, removed: Row) -> None:
    if len(target) != WIDTH or len(removed) != WIDTH:
        raise ValueError("wrong width")
    for unit in range(WIDTH):
        total = i32(target[unit]) - i32(removed[unit])
        target[unit] = i16(((total + 0x8000) & 0xFFFF) - 0x8000)


def apply_move(target: Row, source: Row, added: Row, removed: Row) -> None:
    if len(target) != WIDTH or len(source) != WIDTH or len(added) != WIDTH or len(removed) != WIDTH:
        raise ValueError("wrong width")
    for unit in range(WIDTH):
        total = i32(source[unit]) + i32(added[unit]) - i32(removed[unit])
        target[unit] = i16(((total + 0x8000) & 0xFFFF) - 0x8000)


def apply_capture(target: Row, source: Row, added: Row, removed: Row, captured: Row) -> None:
    if len(target) != WIDTH or len(source) != WIDTH:
        raise ValueError("wrong width")
    if len(added) != WIDTH or len(removed) != WIDTH or len(captured) != WIDTH:
        raise ValueError("wrong width")
    for unit in range(WIDTH):
        total = i32(source[unit]) + i32(added[unit]) - i32(removed[unit]) - i32(captured[unit])
        target[unit] = i16(((total + 0x8000) & 0xFFFF) - 0x8000)


def activated_sum(values: Row, weights: Row) -> i64:
    """Clamp each value to 0..255, square it, round that to seven bits, and weigh it.

    Each activation is lowered by `ACTIVATION_OFFSET`, for the caller to add back. That makes it
    signed like its weight, and only then does gcc multiply and add in a single instruction.
    """
    if len(values) != WIDTH or len(weights) != WIDTH:
        raise ValueError("wrong width")
    total: i32 = 0
    for unit in range(WIDTH):
        clamped = i32(min(max(values[unit], i16(0)), i16(255)))
        activation = i16(clamped * clamped + 256 - 512 * ACTIVATION_OFFSET) >> 9
        total += i32(activation) * i32(weights[unit])
    return i64(total)
