"""A move, packed into one integer so that making and comparing moves allocates nothing.

    bits    0-5     6-11    12-14  15-17     18-20      21-22  23-25
    hold    origin  target  piece  captured  promotion  kind   file of the castling rook

Two moves are equal only if every field is, so a move remembered from another position matches
only the same piece doing the same thing. Castling is the king's move to the c- or g-file.
"""

from typing import Final, NewType

from pawnstar.core.bitboard import bit
from pawnstar.core.man import Man, new_man
from pawnstar.core.native import i64
from pawnstar.core.piece import KING, PAWN, PIECES, Piece
from pawnstar.core.square import SQUARES, File, Square, file_of, rank_of, square_at

Move = NewType("Move", i64)

# No real move is zero, since its piece is never `NONE`. It also stands for passing the turn.
NO_MOVE: Final = Move(0)

MOVE_BITS: Final = 26
TARGET_SHIFT: Final = 6
KIND_MASK: Final = 3 << 21
DOUBLE_PUSH: Final = 1 << 21
CASTLING: Final = 2 << 21
EN_PASSANT: Final = 3 << 21


def new_move(piece: Piece, origin: Square, target: Square, kind: i64) -> Move:
    target_number: i64 = target
    return Move(leaving(piece, origin) | target_number << TARGET_SHIFT | kind)


def leaving(piece: Piece, origin: Square) -> Move:
    """The half of a move that is the same for all of one piece's targets."""
    piece_number: i64 = piece
    origin_number: i64 = origin
    return Move(piece_number << 12 | origin_number)


def capturing(move: Move, victim: Piece) -> Move:
    number: i64 = victim
    return Move(move | number << 15)


def promoting(move: Move, promotion: Piece) -> Move:
    number: i64 = promotion
    return Move(move | number << 18)


def castling_move(king: Square, rook: Square) -> Move:
    target = square_at(File.G if bit(rook) > bit(king) else File.C, rank_of(king))
    rook_file: i64 = file_of(rook)
    return Move(new_move(KING, king, target, CASTLING) | rook_file << 23)


def origin_of(move: Move) -> Square:
    return SQUARES[move & 63]


def target_of(move: Move) -> Square:
    return SQUARES[move >> TARGET_SHIFT & 63]


def piece_of(move: Move) -> Piece:
    return PIECES[move >> 12 & 7]


def captured_by(move: Move) -> Piece:
    return PIECES[move >> 15 & 7]


def promotion_of(move: Move) -> Piece:
    return PIECES[move >> 18 & 7]


def is_quiet(move: Move) -> bool:
    """Neither a capture nor a promotion. The other moves are called tactical."""
    return (move >> 15 & 63) == 0  # both fields at once


def is_capture(move: Move) -> bool:
    return (move >> 15 & 7) != 0


def is_promotion(move: Move) -> bool:
    return (move >> 18 & 7) != 0


def is_double_push(move: Move) -> bool:
    return move & KIND_MASK == DOUBLE_PUSH


def is_castling(move: Move) -> bool:
    return move & KIND_MASK == CASTLING


def is_en_passant(move: Move) -> bool:
    return move & KIND_MASK == EN_PASSANT


def victim_square(move: Move) -> Square:
    """Where the captured man stands: the target, or beside the origin for en passant."""
    if is_en_passant(move):
        return square_at(file_of(target_of(move)), rank_of(origin_of(move)))
    return target_of(move)


def skipped_square(double_push: Move) -> Square:
    return SQUARES[((double_push & 63) + (double_push >> TARGET_SHIFT & 63)) >> 1]


def departing_man(move: Move) -> Man:
    return Man((move >> 12 & 7) << 6 | move & 63)


def arriving_man(move: Move) -> Man:
    if is_promotion(move):
        return Man((move >> 18 & 7) << 6 | move >> TARGET_SHIFT & 63)
    return Man(piece_and_target(move))


def captured_man(move: Move) -> Man:
    if is_en_passant(move):
        return new_man(PAWN, victim_square(move))
    return Man((move >> 15 & 7) << 6 | move >> TARGET_SHIFT & 63)


def rook_origin(castling: Move) -> Square:
    return SQUARES[castling & 56 | castling >> 23]


def rook_target(castling: Move) -> Square:
    target = target_of(castling)
    return square_at(File.F if file_of(target) is File.G else File.D, rank_of(target))


def origin_and_target(move: Move) -> i64:
    """Both fields as one index, below 4096."""
    return move & 4095


def piece_and_target(move: Move) -> i64:
    """Both fields as one index, below 448."""
    return move >> TARGET_SHIFT & 511
