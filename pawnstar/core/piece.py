"""The two sides and the six kinds of piece."""

from typing import Final

from pawnstar.core.named import Colour, NamedOrNone
from pawnstar.core.native import vec


class Side(Colour):
    """White or Black."""

    WHITE = 0
    BLACK = 1


class Piece(NamedOrNone):
    """A kind of man, of either side."""

    NONE = 0
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6


WHITE: Final = Side.WHITE
BLACK: Final = Side.BLACK

NO_PIECE: Final = Piece.NONE
PAWN: Final = Piece.PAWN
KNIGHT: Final = Piece.KNIGHT
BISHOP: Final = Piece.BISHOP
ROOK: Final = Piece.ROOK
QUEEN: Final = Piece.QUEEN
KING: Final = Piece.KING

# Indexing is a hundred times quicker than calling `Piece(number)`.
PIECES: Final = vec[Piece](Piece)
REAL_PIECES: Final = vec[Piece]([PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING])
PIECE_LETTERS: Final = ".pnbrqk"


def opponent(side: Side) -> Side:
    return BLACK if side is WHITE else WHITE
