"""The original net's files: PSN1, which we read and write, and RNNUE1, which we read.

docs/formats.md gives the layouts. A file that cannot be used raises `ValueError`, naming the cause.
"""

import struct
from typing import Final

from pawnstar.core.piece import WHITE
from pawnstar.core.square import Square
from pawnstar.nnue.original.checksum import crc64
from pawnstar.nnue.original.shape import (
    FEATURE_SCALE,
    FEATURES,
    KING_BUCKETS,
    OUTPUT_SCALE,
    SCORE_SCALE,
    WIDTH,
    king_bucket,
)
from pawnstar.nnue.original.weights import Weights, layers_size

PSN1_MAGIC: Final = b"PSN1"
PSN1_HEADER: Final = struct.Struct("<4s4H3h14x")
RNNUE1_MAGIC: Final = b"RNNUE1\0\0"
RNNUE1_HEADER: Final = struct.Struct("<8s6H2B3H4x4Q")
SCALES: Final = (FEATURE_SCALE, OUTPUT_SCALE, SCORE_SCALE)
MAX_PADDING: Final = 63


def parse_original(data: bytes) -> Weights:
    if data.startswith(PSN1_MAGIC):
        return parse_psn1(data)
    if data.startswith(RNNUE1_MAGIC[:5]):
        return parse_rnnue1(data)
    if raw_king_buckets(len(data)):
        raise ValueError("a raw net, with no header; add one with scripts/stamp_net.py")
    raise ValueError(
        "not a net: " + ("no PSN2, PSN1 or RNNUE1 header" if data else "the file is empty")
    )


def parse_psn1(data: bytes) -> Weights:
    require_size(data, PSN1_HEADER.size, "header")
    _, version, features, buckets, width, *scales = PSN1_HEADER.unpack_from(data)
    require("PSN1 version", version, 1)
    require_shape(features, width, scales)
    if buckets not in (1, KING_BUCKETS):
        raise ValueError(f"{buckets} king buckets, where this engine needs 1 or {KING_BUCKETS}")
    return parse_payload(data, PSN1_HEADER.size, buckets, bias_size=2, padding=MAX_PADDING)


def parse_rnnue1(data: bytes) -> Weights:
    require_size(data, RNNUE1_HEADER.size, "header")
    magic, version, header_size, features, buckets, width, outputs, flags, activation, *rest = (
        RNNUE1_HEADER.unpack_from(data)
    )
    *scales, bucket_map_crc, payload_size, payload_crc, header_crc = rest
    if version == 2:
        raise ValueError("RNNUE version 2 is another architecture (mirrored, with eight outputs)")
    require("magic", magic, RNNUE1_MAGIC)
    require("RNNUE version", version, 1)
    if crc64(data[: RNNUE1_HEADER.size - 8]) != header_crc:
        raise ValueError("the header is damaged: its checksum is wrong")
    require("header size", header_size, RNNUE1_HEADER.size)
    require_shape(features, width, scales)
    require("king buckets", buckets, KING_BUCKETS)
    require("output buckets", outputs, 1)
    require("flags", flags, 0)
    require("activation", activation, 0)
    if bucket_map_crc != crc64(bytes(king_bucket(WHITE, square) for square in Square)):
        raise ValueError("its king buckets cover other squares than this engine's")
    require("payload size", payload_size, layers_size(buckets) + 4)
    weights = parse_payload(data, header_size, buckets, bias_size=4, padding=0)
    if crc64(data[header_size:]) != payload_crc:
        raise ValueError("the weights are damaged: their checksum is wrong")
    return weights


def parse_raw(data: bytes) -> Weights:
    """Read a payload with no header, as the `bullet` trainer writes it."""
    if data.startswith((PSN1_MAGIC, RNNUE1_MAGIC)):
        raise ValueError("it already has a header")
    buckets = raw_king_buckets(len(data))
    if not buckets:
        raise ValueError(
            f"{len(data):,} bytes is not the size of a raw net, which is "
            f"{layers_size(KING_BUCKETS) + 2:,} (or {layers_size(1) + 2:,} with one king bucket)"
        )
    return parse_payload(data, 0, buckets, bias_size=2, padding=MAX_PADDING)


def psn1_bytes(weights: Weights) -> bytes:
    header = PSN1_HEADER.pack(PSN1_MAGIC, 1, FEATURES, weights.king_buckets, WIDTH, *SCALES)
    return header + weights.layers + weights.output_bias.to_bytes(2, "little", signed=True)


def parse_payload(data: bytes, start: int, buckets: int, bias_size: int, padding: int) -> Weights:
    bias_start = start + layers_size(buckets)
    end = bias_start + bias_size
    require_size(data, end, "net")
    if len(data) > end + padding:
        raise ValueError(f"too long: {len(data):,} bytes, where its header promises {end:,}")
    bias = int.from_bytes(data[bias_start:end], "little", signed=True)
    return Weights(buckets, data[start:bias_start], bias)


def raw_king_buckets(size: int) -> int:
    """How many buckets a raw net of this size has, or 0 if it cannot be one."""
    for buckets in (1, KING_BUCKETS):
        if 0 <= size - (layers_size(buckets) + 2) <= MAX_PADDING:
            return buckets
    return 0


def require_shape(features: int, width: int, scales: list[int]) -> None:
    require("features per bucket", features, FEATURES)
    require("hidden size", width, WIDTH)
    require("quantisation", tuple(scales), SCALES)


def require(what: str, found: object, needed: object) -> None:
    if found != needed:
        raise ValueError(f"{what} {found!r}, where this engine needs {needed!r}")


def require_size(data: bytes, size: int, what: str) -> None:
    if len(data) < size:
        raise ValueError(f"cut short: {len(data):,} bytes, where the {what} needs {size:,}")
