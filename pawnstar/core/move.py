"""A move, packed into one integer so that making and comparing moves allocates nothing.

    bits    0-5     6-11    12-14  15-17     18-20      21-22  23-25
    hold    origin  target  piece  captured  promotion  kind   file of the castling rook

Two moves are equal only if every field is, so a move remembered from another position matches
only the same piece doing the same thing. Castling is the king's move to the c- or g-file.
"""

from typing import Final, NewType

from pawnstar.core.bitboard import Bitboard, bit
from pawnstar.core.flags import COMPILED
from pawnstar.core.man import Man, new_man, numbered_man
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import KING, PAWN, PIECE_LETTERS, PIECES, Piece
from pawnstar.core.square import SQUARES, File, Square, file_of, rank_of, square_at, square_name

PackedMove = NewType("PackedMove", i64)

# No real move is zero, since its piece is never `NONE`. It also stands for passing the turn.
NO_MOVE: Final = PackedMove(0)

TARGET_SHIFT: Final = 6
PIECE_SHIFT: Final = 12
CAPTURED_SHIFT: Final = 15
PROMOTION_SHIFT: Final = 18
KIND_SHIFT: Final = 21
ROOK_FILE_SHIFT: Final = 23
MOVE_BITS: Final = 26

SQUARE_MASK: Final = 63
RANK_MASK: Final = 56  # the part of a square's number that is its rank
PIECE_MASK: Final = 7
CAPTURED_FIELD: Final = PIECE_MASK << CAPTURED_SHIFT
PROMOTION_FIELD: Final = PIECE_MASK << PROMOTION_SHIFT
KIND_FIELD: Final = 3 << KIND_SHIFT
MOVE_MASK: Final[i64] = (1 << MOVE_BITS) - 1

DOUBLE_PUSH: Final = 1 << KIND_SHIFT
CASTLING: Final = 2 << KIND_SHIFT
EN_PASSANT: Final = 3 << KIND_SHIFT

# How many values `origin_and_target` and `piece_and_target` can take.
ORIGINS_AND_TARGETS: Final = 64 * 64
PIECES_AND_TARGETS: Final = 7 * 64


def new_move(piece: Piece, origin: Square, target: Square, kind: i64) -> PackedMove:
    square_number: i64 = target
    return PackedMove(leaving(piece, origin) | square_number << TARGET_SHIFT | kind)


def leaving(piece: Piece, origin: Square) -> PackedMove:
    """The half of a move that is the same for all of one piece's targets."""
    number: i64 = piece
    square_number: i64 = origin
    return PackedMove(number << PIECE_SHIFT | square_number)


def capturing(move: PackedMove, victim: Piece) -> PackedMove:
    number: i64 = victim
    return PackedMove(move | number << CAPTURED_SHIFT)


def promoting(move: PackedMove, promotion: Piece) -> PackedMove:
    number: i64 = promotion
    return PackedMove(move | number << PROMOTION_SHIFT)


def castling_move(king: Square, rook: Square) -> PackedMove:
    target = square_at(File.G if bit(rook) > bit(king) else File.C, rank_of(king))
    rook_file: i64 = file_of(rook)
    return PackedMove(new_move(KING, king, target, CASTLING) | rook_file << ROOK_FILE_SHIFT)


def origin_number(move: PackedMove) -> i64:
    return move & SQUARE_MASK


def target_number(move: PackedMove) -> i64:
    return move >> TARGET_SHIFT & SQUARE_MASK


def piece_number(move: PackedMove) -> i64:
    return move >> PIECE_SHIFT & PIECE_MASK


def captured_number(move: PackedMove) -> i64:
    return move >> CAPTURED_SHIFT & PIECE_MASK


def origin_bit(move: PackedMove) -> Bitboard:
    return Bitboard(1 << u64(origin_number(move)))


def target_bit(move: PackedMove) -> Bitboard:
    return Bitboard(1 << u64(target_number(move)))


def origin_of(move: PackedMove) -> Square:
    return SQUARES[origin_number(move)]


def target_of(move: PackedMove) -> Square:
    return SQUARES[target_number(move)]


def piece_of(move: PackedMove) -> Piece:
    return PIECES[piece_number(move)]


def captured_by(move: PackedMove) -> Piece:
    return PIECES[captured_number(move)]


def promotion_of(move: PackedMove) -> Piece:
    return PIECES[move >> PROMOTION_SHIFT & PIECE_MASK]


def is_quiet(move: PackedMove) -> bool:
    """Neither a capture nor a promotion. The other moves are called tactical."""
    return move & (CAPTURED_FIELD | PROMOTION_FIELD) == 0


def is_capture(move: PackedMove) -> bool:
    return move & CAPTURED_FIELD != 0


def is_promotion(move: PackedMove) -> bool:
    return move & PROMOTION_FIELD != 0


def is_double_push(move: PackedMove) -> bool:
    return move & KIND_FIELD == DOUBLE_PUSH


def is_castling(move: PackedMove) -> bool:
    return move & KIND_FIELD == CASTLING


def is_en_passant(move: PackedMove) -> bool:
    return move & KIND_FIELD == EN_PASSANT


def victim_square(move: PackedMove) -> Square:
    """Where the captured man stands: the target, or beside the origin for en passant."""
    if is_en_passant(move):
        return square_at(file_of(target_of(move)), rank_of(origin_of(move)))
    return target_of(move)


def skipped_square(double_push: PackedMove) -> Square:
    return SQUARES[(origin_number(double_push) + target_number(double_push)) >> 1]


def departing_man(move: PackedMove) -> Man:
    return numbered_man(piece_number(move), origin_number(move))


def arriving_man(move: PackedMove) -> Man:
    if is_promotion(move):
        return numbered_man(move >> PROMOTION_SHIFT & PIECE_MASK, target_number(move))
    return Man(piece_and_target(move))


def captured_man(move: PackedMove) -> Man:
    if is_en_passant(move):
        return new_man(PAWN, victim_square(move))
    return numbered_man(captured_number(move), target_number(move))


def rook_origin(castling: PackedMove) -> Square:
    return SQUARES[castling & RANK_MASK | castling >> ROOK_FILE_SHIFT]


def rook_target(castling: PackedMove) -> Square:
    target = target_of(castling)
    return square_at(File.F if file_of(target) is File.G else File.D, rank_of(target))


def origin_and_target(move: PackedMove) -> i64:
    """Both fields as one index."""
    return move & ((1 << PIECE_SHIFT) - 1)


def piece_and_target(move: PackedMove) -> i64:
    """Both fields as one index."""
    return (move & ((1 << CAPTURED_SHIFT) - 1)) >> TARGET_SHIFT


def describe(move: PackedMove) -> str:
    """For a debugger: Nd5-c7, Nc7xa8, e7-e8=Q."""
    if move == NO_MOVE:
        return "NO_MOVE"
    letters = PIECE_LETTERS.upper()
    piece = "" if piece_of(move) is PAWN else letters[piece_of(move)]
    link = "x" if is_capture(move) else "-"
    promotion = "=" + letters[promotion_of(move)] if is_promotion(move) else ""
    return piece + square_name(origin_of(move)) + link + square_name(target_of(move)) + promotion


if not COMPILED:
    # Only the source can be stepped through, and there a move is an integer that shows as a move.
    readable = type("PackedMove", (int,), {"__slots__": (), "__repr__": describe})
    globals().update(PackedMove=readable, NO_MOVE=readable(NO_MOVE))
