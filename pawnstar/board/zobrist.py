"""Zobrist keys: a position's key is the xor of a random number for each fact about it.

Xor undoes itself, so a move updates the key by toggling the few facts that it changes. The
generator, its seed and the order of the draws are the original's, because keys choose table cells
and so decide node counts.
"""

from typing import Final, TypeAlias

from pawnstar.board.castling import CastlingRights, rights_number
from pawnstar.core.bitboard import ALL_BITS, CORNERS, Bitboard
from pawnstar.core.man import FIRST_MAN, MEN, Man
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.piece import WHITE, Side
from pawnstar.core.square import Square

Key: TypeAlias = u64

SEED: Final[u64] = 0xAA55_AA55_AA55_AA55
MULTIPLIER: Final[u64] = 0x2545_F491_4F6C_DD1D
BLACK_TO_MOVE: Final[u64] = 0x28AB_74D6_40E5_0602

FIRST_CASTLING_KEY: Final[i64] = 2 * MEN
FIRST_EN_PASSANT_KEY: Final[i64] = FIRST_CASTLING_KEY + 16


def xorshift_star(draws: int) -> list[Key]:
    state = SEED
    keys = []
    for _ in range(draws):
        state ^= state >> 12
        state ^= state << 25 & ALL_BITS
        state ^= state >> 27
        keys.append(state * MULTIPLIER & ALL_BITS)
    return keys


KEYS: Final = vec[u64](xorshift_star(FIRST_EN_PASSANT_KEY + 16))


def man_key(side: Side, man: Man) -> Key:
    first = i64(0) if side is WHITE else i64(MEN)
    return KEYS[first + man - FIRST_MAN]


def castling_key(rights: CastlingRights, kings: Bitboard) -> Key:
    """In Chess960 either of two rooks on one wing may hold the right, so its square counts too."""
    unusual_rooks = (rights & ~CORNERS) * MULTIPLIER & ALL_BITS
    mixed = (unusual_rooks ^ unusual_rooks >> 32) * MULTIPLIER & ALL_BITS
    return KEYS[FIRST_CASTLING_KEY + rights_number(rights, kings)] ^ mixed


def en_passant_key(square: Square) -> Key:
    """Eight keys for the third rank, then eight for the sixth."""
    number: i64 = square
    return KEYS[FIRST_EN_PASSANT_KEY + 8 * (number >> 5) + (number & 7)]
