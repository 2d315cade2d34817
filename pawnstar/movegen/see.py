"""Static exchange evaluation (SEE): what a move wins once all the recaptures are over.

Both sides capture on one square with their cheapest man, and either may stop. Pins and checks are
ignored, so the answer is a good guess, got without making a move.
"""

from typing import Final

from pawnstar.board.attacks import REACH
from pawnstar.board.board import Board
from pawnstar.core.bitboard import BACK_RANKS, Bitboard, bit, only_first
from pawnstar.core.move import (
    PackedMove,
    captured_number,
    is_en_passant,
    is_promotion,
    origin_bit,
    piece_number,
    piece_of,
    promotion_of,
    target_bit,
    victim_square,
)
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import PAWN, QUEEN, Piece, Side, opponent
from pawnstar.core.score import Value

# A king is worth so much that it never takes a defended man.
PIECE_VALUES: Final = vec[i64]([0, 100, 300, 300, 500, 900, 10_000])


def value_of(piece: Piece) -> Value:
    number: i64 = piece
    return PIECE_VALUES[number]


def victim_value(move: PackedMove) -> Value:
    return PIECE_VALUES[captured_number(move)]


def see_ge(board: Board, move: PackedMove, threshold: Value) -> bool:
    """Whether SEE is greater than or equal to this. That is often plain before the fight ends."""
    if is_promotion(move) or is_en_passant(move):
        return static_exchange(board, move) >= threshold
    # What the side that took last has to spare, if the fight stops here.
    spare = victim_value(move) - threshold
    if spare < 0:
        return False
    target, at_stake, side = target_bit(move), PIECE_VALUES[piece_number(move)], board.side
    occupied = Bitboard(board.occupied() & ~(origin_bit(move) | target))
    while spare < at_stake:
        attackers = board.men_within(REACH.of_first(target), opponent(side), occupied)
        if not attackers:
            break
        capturer, side = board.cheapest_among(attackers), opponent(side)
        spare, at_stake = at_stake - spare - 1, value_of(capturer)
        occupied = without_one(board, occupied, attackers, capturer)
    return side is board.side


def static_exchange(board: Board, move: PackedMove) -> Value:
    gain, standing = victim_value(move), piece_of(move)
    if is_promotion(move):
        standing = promotion_of(move)
        gain += value_of(standing) - value_of(PAWN)
    gone = origin_bit(move) | target_bit(move)
    if is_en_passant(move):
        gone |= bit(victim_square(move))
    occupied = Bitboard(board.occupied() & ~gone)
    return gain - best_reply(board, target_bit(move), standing, opponent(board.side), occupied)


def best_reply(
    board: Board, target: Bitboard, standing: Piece, side: Side, occupied: Bitboard
) -> Value:
    """What `side` gains by taking the man standing on `target`; zero if it had better not."""
    attackers = board.men_within(REACH.of_first(target), side, occupied)
    if not attackers:
        return 0
    capturer = board.cheapest_among(attackers)
    occupied = without_one(board, occupied, attackers, capturer)
    if capturer is PAWN and target & BACK_RANKS:
        capturer = QUEEN
    loss = best_reply(board, target, capturer, opponent(side), occupied)
    return max(value_of(standing) - loss, i64(0))


def without_one(board: Board, occupied: Bitboard, attackers: Bitboard, piece: Piece) -> Bitboard:
    """Lifting the capturer off the board lets a slider behind it join in."""
    return Bitboard(occupied ^ only_first(Bitboard(attackers & board.pieces(piece))))
