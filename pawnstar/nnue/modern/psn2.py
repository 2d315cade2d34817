"""A modern net's numbers, and PSN2, the format of its file. docs/formats.md gives the layout."""

import struct
import zlib
from dataclasses import dataclass, field
from typing import Final

from pawnstar.nnue.modern.architecture import (
    INPUTS,
    KING_BUCKETS,
    L1,
    L2,
    MAX_WIDTH,
    OUTPUT_BUCKETS,
    WIDTH_STEP,
)

MAGIC: Final = b"PSN2"
HEADER: Final = struct.Struct("<4s7H10x")
CHECKSUM_SIZE: Final = 4
# The header's fields after the width, with the only values that this engine can play.
FIXED: Final = {
    "inputs": INPUTS,
    "king buckets": KING_BUCKETS,
    "L1 units": L1,
    "L2 units": L2,
    "output buckets": OUTPUT_BUCKETS,
}
VERSION: Final = 1


def layout(width: int) -> dict[str, tuple[str, int]]:
    """Each part in order, with its `struct` type and its count of numbers."""
    return {
        "rows": ("b", INPUTS * width),
        "bias": ("h", width),
        "l1_weights": ("h", OUTPUT_BUCKETS * L1 * width),
        "l1_bias": ("i", OUTPUT_BUCKETS * L1),
        "l2_weights": ("h", OUTPUT_BUCKETS * L2 * 2 * L1),
        "l2_bias": ("i", OUTPUT_BUCKETS * L2),
        "output_weights": ("i", OUTPUT_BUCKETS * (L1 + L2)),
        "output_bias": ("i", OUTPUT_BUCKETS),
    }


@dataclass(frozen=True)
class ModernWeights:
    width: int
    payload: bytes = field(repr=False)

    def part(self, wanted: str) -> "memoryview[int]":
        start = 0
        for name, (kind, count) in layout(self.width).items():
            end = start + struct.calcsize(kind) * count
            if name == wanted:
                numbers: memoryview[int] = memoryview(self.payload)[start:end].cast(kind)  # type: ignore[call-overload]
                return numbers
            start = end
        raise KeyError(wanted)


def require_width(width: int) -> None:
    if width % WIDTH_STEP or not 0 < width <= MAX_WIDTH:
        raise ValueError(f"a width is a multiple of {WIDTH_STEP} up to {MAX_WIDTH:,}, not {width}")


def parse_psn2(data: bytes) -> ModernWeights:
    if len(data) < HEADER.size:
        raise ValueError(f"cut short: {len(data):,} bytes, where the header needs {HEADER.size}")
    _, version, width, *shape = HEADER.unpack_from(data)
    needs = {"PSN2 version": VERSION, **FIXED}
    for (name, needed), found in zip(needs.items(), [version, *shape], strict=True):
        if found != needed:
            raise ValueError(f"{name} {found}, where this engine needs {needed}")
    require_width(width)
    payload_size = sum(struct.calcsize(kind) * count for kind, count in layout(width).values())
    if len(data) != (size := HEADER.size + payload_size + CHECKSUM_SIZE):
        fault = "cut short" if len(data) < size else "too long"
        raise ValueError(f"{fault}: {len(data):,} bytes, where its header promises {size:,}")
    if checksum(memoryview(data)[:-CHECKSUM_SIZE]) != data[-CHECKSUM_SIZE:]:
        raise ValueError("it is damaged: its checksum is wrong")
    return ModernWeights(width, data[HEADER.size : -CHECKSUM_SIZE])


def psn2_bytes(weights: ModernWeights) -> bytes:
    data = HEADER.pack(MAGIC, VERSION, weights.width, *FIXED.values()) + weights.payload
    return data + checksum(data)


def checksum(data: "bytes | memoryview[int]") -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_SIZE, "little")
