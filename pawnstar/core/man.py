"""A man: one kind of piece on one square, packed as 64 * piece + square.

Zobrist keys and the network's inputs are both numbered by man, and a move holds its men nearly
ready made, so the busiest code passes these instead of a `Piece` and a `Square`. It has no side.
"""

from typing import Final, NewType

from pawnstar.core.bitboard import Bitboard
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import PIECES, Piece
from pawnstar.core.square import Square

Man = NewType("Man", i64)

FIRST_MAN: Final = 64  # a pawn on a1
MEN: Final = 6 * 64  # how many different ones there are


def new_man(piece: Piece, square: Square) -> Man:
    piece_number: i64 = piece
    square_number: i64 = square
    return numbered_man(piece_number, square_number)


def numbered_man(piece_number: i64, square_number: i64) -> Man:
    return Man(piece_number << 6 | square_number)


def man_piece(man: Man) -> Piece:
    return PIECES[man >> 6]


def man_bit(man: Man) -> Bitboard:
    return Bitboard(1 << u64(man & 63))
