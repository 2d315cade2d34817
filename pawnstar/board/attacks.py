"""Which squares each piece attacks, and which squares lie between two others."""

from typing import Final, final

from pawnstar.board.kindergarten import attacks_across, attacks_on_file
from pawnstar.board.rays import (
    ALONG_ANTIDIAGONAL,
    ALONG_DIAGONAL,
    ALONG_FILE,
    ALONG_RANK,
    Step,
    line,
    ray,
)
from pawnstar.core.bitboard import ALL_BITS, Bitboard, bit, first_number
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.piece import BISHOP, KING, KNIGHT, ROOK, WHITE, Piece, Side
from pawnstar.core.square import Square, file_of, rank_of

KNIGHT_STEPS: Final = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
KING_STEPS: Final = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def leaps(square: Square, steps: list[Step]) -> Bitboard:
    """A leaper is a slider on a full board: every ray ends after one step."""
    attacks: u64 = 0
    for step in steps:
        attacks |= ray(square, step, Bitboard(ALL_BITS))
    return Bitboard(attacks)


@final
class Reach:
    """What each kind of piece attacks from one square: side by side, as they are used together."""

    def __init__(self, square: Square) -> None:
        self.white_pawn: Final = leaps(square, [(-1, 1), (1, 1)])
        self.black_pawn: Final = leaps(square, [(-1, -1), (1, -1)])
        self.knight: Final = leaps(square, KNIGHT_STEPS)
        self.king: Final = leaps(square, KING_STEPS)
        # The four lines through the square, which are a slider's attacks on an empty board.
        self.diagonal: Final = line(square, ALONG_DIAGONAL, Bitboard(0))
        self.antidiagonal: Final = line(square, ALONG_ANTIDIAGONAL, Bitboard(0))
        self.rank: Final = line(square, ALONG_RANK, Bitboard(0))
        self.file: Final = line(square, ALONG_FILE, Bitboard(0))
        self.diagonals: Final = Bitboard(self.diagonal | self.antidiagonal)
        self.straights: Final = Bitboard(self.rank | self.file)
        self.file_number: Final[i64] = file_of(square)
        self.rank_number: Final[i64] = rank_of(square)

    def bishop(self, occupied: Bitboard) -> Bitboard:
        return Bitboard(
            attacks_across(self.diagonal, self.file_number, occupied)
            | attacks_across(self.antidiagonal, self.file_number, occupied)
        )

    def rook(self, occupied: Bitboard) -> Bitboard:
        return Bitboard(
            attacks_across(self.rank, self.file_number, occupied)
            | attacks_on_file(self.file, self.file_number, self.rank_number, occupied)
        )

    def attacks(self, piece: Piece, occupied: Bitboard) -> Bitboard:
        """The attacks of anything but a pawn."""
        if piece is KNIGHT:
            return self.knight
        if piece is BISHOP:
            return self.bishop(occupied)
        if piece is ROOK:
            return self.rook(occupied)
        if piece is KING:
            return self.king
        return Bitboard(self.bishop(occupied) | self.rook(occupied))


@final
class ReachBySquare:
    """A table that no bare number can index."""

    def __init__(self) -> None:
        self.reaches: Final = vec[Reach]([Reach(square) for square in Square])

    def __getitem__(self, square: Square) -> Reach:
        number: i64 = square
        return self.reaches[number]

    def of_first(self, squares: Bitboard) -> Reach:
        """That of a set's first square. Going by way of the `Square` takes two more reads."""
        return self.reaches[first_number(squares)]


REACH: Final = ReachBySquare()


def pawn_attacks(side: Side, square: Square) -> Bitboard:
    return REACH[square].white_pawn if side is WHITE else REACH[square].black_pawn


def piece_attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard:
    return REACH[square].attacks(piece, occupied)


def find_between(one: Square, other: Square) -> Bitboard:
    """Two sliders that face each other both attack exactly the squares between them."""
    for slider in (BISHOP, ROOK):
        attacks = piece_attacks(slider, one, bit(other))
        if attacks & bit(other):
            return Bitboard(attacks & piece_attacks(slider, other, bit(one)))
    return Bitboard(0)


BETWEEN: Final = vec[Bitboard]([find_between(one, other) for one in Square for other in Square])


def between(one: Square, other: Square) -> Bitboard:
    """The squares strictly between two others; none if they share no line."""
    row: i64 = one
    column: i64 = other
    return BETWEEN[64 * row + column]
