"""Which squares each piece attacks, and which squares lie between two others."""

from typing import Final

from pawnstar.board.magics import bishop_attacks, rook_attacks
from pawnstar.board.rays import Step, ray
from pawnstar.core.bitboard import ALL_BITS, Bitboard, BitboardBySquare, bit
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.piece import BISHOP, KING, KNIGHT, ROOK, WHITE, Piece, Side
from pawnstar.core.square import Square


def leaper_table(steps: list[Step]) -> BitboardBySquare:
    """A leaper is a slider on a full board: every ray ends after one step."""
    table = []
    for square in Square:
        attacks: u64 = 0
        for step in steps:
            attacks |= ray(square, step, Bitboard(ALL_BITS))
        table.append(Bitboard(attacks))
    return BitboardBySquare(table)


WHITE_PAWN_ATTACKS: Final = leaper_table([(-1, 1), (1, 1)])
BLACK_PAWN_ATTACKS: Final = leaper_table([(-1, -1), (1, -1)])
KNIGHT_ATTACKS: Final = leaper_table(
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
)
KING_ATTACKS: Final = leaper_table(
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
)

# What a slider attacks on an empty board.
DIAGONALS: Final = BitboardBySquare([bishop_attacks(square, Bitboard(0)) for square in Square])
STRAIGHTS: Final = BitboardBySquare([rook_attacks(square, Bitboard(0)) for square in Square])


def pawn_attacks(side: Side, square: Square) -> Bitboard:
    return WHITE_PAWN_ATTACKS[square] if side is WHITE else BLACK_PAWN_ATTACKS[square]


def piece_attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard:
    """The attacks of anything but a pawn."""
    if piece is KNIGHT:
        return KNIGHT_ATTACKS[square]
    if piece is BISHOP:
        return bishop_attacks(square, occupied)
    if piece is ROOK:
        return rook_attacks(square, occupied)
    if piece is KING:
        return KING_ATTACKS[square]
    return Bitboard(bishop_attacks(square, occupied) | rook_attacks(square, occupied))


def find_between(one: Square, other: Square) -> Bitboard:
    """Two sliders that face each other both attack exactly the squares between them."""
    if DIAGONALS[one] & bit(other):
        return Bitboard(bishop_attacks(one, bit(other)) & bishop_attacks(other, bit(one)))
    if STRAIGHTS[one] & bit(other):
        return Bitboard(rook_attacks(one, bit(other)) & rook_attacks(other, bit(one)))
    return Bitboard(0)


BETWEEN: Final = vec[Bitboard]([find_between(one, other) for one in Square for other in Square])


def between(one: Square, other: Square) -> Bitboard:
    """The squares strictly between two others; none if they share no line."""
    row: i64 = one
    column: i64 = other
    return BETWEEN[64 * row + column]
