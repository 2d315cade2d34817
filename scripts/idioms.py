"""Pairs of loops that give the same result, one in the idiom that mypyc compiles well.

time_idioms.py compiles and times them. Each step depends on the last, so that the C compiler cannot
skip any.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Final, NamedTuple

from librt.vecs import vec
from mypy_extensions import i16, i32, i64, u64

ALL_BITS: Final[u64] = 0xFFFF_FFFF_FFFF_FFFF
MULTIPLIER: Final[u64] = 0x9E37_79B9_7F4A_7C15
FOUR_SQUARES: Final[u64] = 0x0100_0010_0400_0002
WIDTH: Final[i64] = 1024


class Corner(IntEnum):
    A1 = 0
    H1 = 1
    A8 = 2
    H8 = 3


class Scored(NamedTuple):
    move: i64
    score: i64


CORNERS: Final = vec[Corner](Corner)
NEXT: Final = vec[i64]([2, 3, 1, 0])
NEXT_LIST: Final = [2, 3, 1, 0]
FIRST_ROW: Final = vec[i16]([unit % 7 for unit in range(1024)])


def slow_bitboard(times: i64) -> int:
    bits = 1
    for _step in range(times):
        bits = ((bits ^ bits >> 7) * 0x9E37_79B9_7F4A_7C15) & 0xFFFF_FFFF_FFFF_FFFF
    return bits


def quick_bitboard(times: i64) -> int:
    bits: u64 = 1
    for _step in range(times):
        bits = ((bits ^ bits >> 7) * MULTIPLIER) & ALL_BITS
    return bits


def slow_count(times: i64) -> int:
    bits: u64 = FOUR_SQUARES
    for _step in range(times):
        bits += u64(int(bits).bit_count())
    return bits


def quick_count(times: i64) -> int:
    bits: u64 = FOUR_SQUARES
    for _step in range(times):
        total: u64 = 0
        remaining = bits
        while remaining:
            remaining &= remaining - 1
            total += 1
        bits += total
    return bits


def each_bit(bits: u64) -> Iterator[u64]:
    while bits:
        yield bits & ~(bits - 1)
        bits &= bits - 1


def slow_visit(times: i64) -> int:
    total: u64 = 0
    for _step in range(times):
        for single in each_bit(FOUR_SQUARES << (total & 3)):
            total ^= single + 1 + (total >> 1)
    return total


def quick_visit(times: i64) -> int:
    total: u64 = 0
    for _step in range(times):
        bits = FOUR_SQUARES << (total & 3)
        while bits:
            total ^= (bits & ~(bits - 1)) + 1 + (total >> 1)
            bits &= bits - 1
    return total


def slow_enum(times: i64) -> int:
    corner = Corner.A1
    for _step in range(times):
        corner = Corner(NEXT[i64(corner)])
    return int(corner)


def quick_enum(times: i64) -> int:
    corner = Corner.A1
    for _step in range(times):
        number: i64 = corner
        corner = CORNERS[NEXT[number]]
    return int(corner)


def slow_table(times: i64) -> int:
    index = 0
    for _step in range(times):
        index = NEXT_LIST[index]
    return index


def quick_table(times: i64) -> int:
    index: i64 = 0
    for _step in range(times):
        index = NEXT[index]
    return index


def slow_loop(times: i64) -> int:
    index: i64 = 0
    for _ in range(times):
        index = NEXT[index]
    return index


def quick_loop(times: i64) -> int:
    return quick_table(times)


def slow_record(times: i64) -> int:
    scored = Scored(0, 0)
    for _step in range(times):
        scored = Scored(NEXT[scored.move], scored.score + scored.move)
    return scored.score


def quick_record(times: i64) -> int:
    packed: i64 = 0
    for _step in range(times):
        move = packed & 3
        packed = ((packed >> 2) + move) << 2 | NEXT[move]
    return packed >> 2


def slow_kernel(times: i64) -> int:
    sums = vec[i16]([0] * 1024)
    for _step in range(times // WIDTH):
        add_unguarded(sums, FIRST_ROW)
    return sums[1]


def quick_kernel(times: i64) -> int:
    sums = vec[i16]([0] * 1024)
    for _step in range(times // WIDTH):
        add_guarded(sums, FIRST_ROW)
    return sums[1]


def add_unguarded(target: vec[i16], added: vec[i16]) -> None:
    for unit in range(WIDTH):
        target[unit] = i16(((i32(target[unit]) + i32(added[unit]) + 0x8000) & 0xFFFF) - 0x8000)


def add_guarded(target: vec[i16], added: vec[i16]) -> None:
    assert len(target) == WIDTH
    assert len(added) == WIDTH
    for unit in range(WIDTH):
        target[unit] = i16(((i32(target[unit]) + i32(added[unit]) + 0x8000) & 0xFFFF) - 0x8000)
