"""Static exchange evaluation (SEE): what a move wins once all the recaptures are over.

Both sides capture on one square with their cheapest man, and either may stop. Pins and checks are
ignored, so the answer is a good guess, got without making a move.
"""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import BACK_RANKS, Bitboard, bit
from pawnstar.core.move import (
    PackedMove,
    captured_by,
    is_en_passant,
    is_promotion,
    origin_of,
    piece_of,
    promotion_of,
    target_of,
    victim_square,
)
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import PAWN, QUEEN, Piece, Side, opponent
from pawnstar.core.score import Value
from pawnstar.core.square import Square

# A king is worth so much that it never takes a defended man.
PIECE_VALUES: Final = vec[i64]([0, 100, 300, 300, 500, 900, 10_000])


def value_of(piece: Piece) -> Value:
    number: i64 = piece
    return PIECE_VALUES[number]


def exchange_reaches(board: Board, move: PackedMove, threshold: Value) -> bool:
    """Whether the move wins at least so much. That is often plain long before the fight ends."""
    if is_promotion(move) or is_en_passant(move):
        return static_exchange(board, move) >= threshold
    # What the side that took last has to spare, if the fight stops here.
    spare = value_of(captured_by(move)) - threshold
    if spare < 0:
        return False
    square, standing, side = target_of(move), piece_of(move), board.side
    occupied = Bitboard(board.occupied() & ~(bit(origin_of(move)) | bit(square)))
    while spare < value_of(standing):
        attackers = board.attackers(square, opponent(side), occupied)
        if not attackers:
            break
        spare, side = value_of(standing) - spare - 1, opponent(side)
        standing = board.cheapest_among(attackers)
        candidates = attackers & board.pieces(standing)
        occupied = Bitboard(occupied ^ (candidates & -candidates))
    return side is board.side


def static_exchange(board: Board, move: PackedMove) -> Value:
    gain = value_of(captured_by(move))
    standing = piece_of(move)
    if is_promotion(move):
        standing = promotion_of(move)
        gain += value_of(standing) - value_of(PAWN)
    gone = bit(origin_of(move)) | bit(target_of(move))
    if is_en_passant(move):
        gone |= bit(victim_square(move))
    occupied = Bitboard(board.occupied() & ~gone)
    return gain - best_reply(board, target_of(move), standing, opponent(board.side), occupied)


def best_reply(
    board: Board, square: Square, standing: Piece, side: Side, occupied: Bitboard
) -> Value:
    """What `side` gains by taking the man standing on `square`; zero if it had better not."""
    attackers = board.attackers(square, side, occupied)
    if not attackers:
        return 0
    capturer = board.cheapest_among(attackers)
    candidates = attackers & board.pieces(capturer)
    # Lifting the capturer (the lowest bit) off the board lets a slider behind it join in.
    occupied = Bitboard(occupied ^ (candidates & -candidates))
    if capturer is PAWN and bit(square) & BACK_RANKS:
        capturer = QUEEN
    loss = best_reply(board, square, capturer, opponent(side), occupied)
    return max(value_of(standing) - loss, i64(0))
