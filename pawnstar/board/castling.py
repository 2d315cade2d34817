"""Castling rights, kept as the squares of the rooks that may still castle.

That one form serves standard chess and Chess960, and a right is lost by a single mask when its
rook moves or is captured.
"""

from typing import NewType

from pawnstar.core.bitboard import RANK_1, RANK_8, Bitboard
from pawnstar.core.native import i64, u64

CastlingRights = NewType("CastlingRights", u64)


def rights_number(rights: CastlingRights, kings: Bitboard) -> i64:
    """The rights as the sum of K = 1, Q = 2, k = 4 and q = 8."""
    return wings(rights & RANK_1, kings & RANK_1) | wings(rights & RANK_8, kings & RANK_8) << 2


def wings(rooks: u64, kings: u64) -> i64:
    """1 for a rook on the king's h-file side, plus 2 for one on its a-file side."""
    queen_side = rooks & (kings - 1)  # one less than a bit is every square below it
    return i64(rooks != queen_side) | i64(queen_side != 0) << 1
