"""CRC-64/XZ, with which the RNNUE1 format guards its header and payload."""

from typing import Final

from pawnstar.core.bitboard import ALL_BITS
from pawnstar.core.native import i64, u64, vec

POLYNOMIAL: Final[u64] = 0xC96C_5795_D787_0F42


def remainder(byte: u64) -> u64:
    for _ in range(8):
        byte = byte >> 1 ^ POLYNOMIAL if byte & 1 else byte >> 1
    return byte


REMAINDERS: Final = vec[u64]([remainder(byte) for byte in range(256)])


def crc64(data: bytes) -> u64:
    crc = ALL_BITS
    for byte in data:
        crc = REMAINDERS[i64(crc & 255) ^ byte] ^ crc >> 8
    return crc ^ ALL_BITS
