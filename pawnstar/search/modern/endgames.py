"""What is known of endings, where an evaluator's guess is overruled.

An evaluator counts what each side has. With few men that misleads in two ways: some leads cannot
be turned into a win at all, and some wins are so long that no search sees a gain on the way. Each
rule has exceptions, which are short and sharp, so the search finds those for itself.
"""

from typing import Final

from pawnstar.board.attacks import between
from pawnstar.board.board import Board
from pawnstar.core.bitboard import FILE_A, FILE_H, LIGHT_SQUARES, Bitboard, bit, count, first_square
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import WHITE, Side, opponent
from pawnstar.core.score import DRAW, Value, clamp_evaluation, divide_toward_zero
from pawnstar.core.square import SQUARES, Square
from pawnstar.search.modern.blockade import is_blockaded
from pawnstar.search.modern.geometry import (
    distance,
    file_number,
    from_centre,
    gap,
    ranks_to_go,
    toward_corner,
)

MOST_MEN: Final = 7  # with more, only a blockade is known
DRAWISH: Final = 16  # divides a score. What is left keeps the leader trying
STALEMATING_FILES: Final[u64] = 0xA5A5_A5A5_A5A5_A5A5  # a, c, f and h


def with_knowledge(board: Board, evaluation: Value, pawn_value: Value) -> Value:
    """The evaluation, for the side to move, once the rules have had their say."""
    leader = board.side if evaluation > 0 else opponent(board.side)
    if is_blockaded(board, leader):
        return divide_toward_zero(evaluation, DRAWISH)
    if count(board.occupied()) > MOST_MEN:
        return evaluation
    if hundredths := hunt(board, board.side) - hunt(board, opponent(board.side)):
        return clamp_evaluation(divide_toward_zero(hundredths * pawn_value, 100))
    if cannot_force_mate(board, leader) or is_corner_held(board, leader):
        return DRAW
    if is_lone_pawn_held(board, leader) or is_pawn_worth_a_piece(board, leader):
        return divide_toward_zero(evaluation, DRAWISH)
    return evaluation


# Leads that do not win.


def cannot_force_mate(board: Board, leader: Side) -> bool:
    """Not a lone knight, nor bishops of one colour. Two knights stalemate first, if they can."""
    men = board.men(leader) & ~board.kings
    if men & ~board.knights == 0:
        return count(Bitboard(men)) <= 2 - i64(board.pawns != 0)
    return men & ~board.bishops == 0 and (men & LIGHT_SQUARES == 0 or men & ~LIGHT_SQUARES == 0)


def is_corner_held(board: Board, leader: Side) -> bool:
    """A king in front of a rook's pawn is never dislodged, but by a bishop of the corner's hue."""
    men = board.men(leader) & ~board.kings
    pawns = men & board.pawns
    if not pawns or (pawns & ~FILE_A and pawns & ~FILE_H):
        return False
    corner = promotion_square(first_square(Bitboard(pawns)), leader)
    other_colour: u64 = ~LIGHT_SQUARES if bit(corner) & LIGHT_SQUARES else LIGHT_SQUARES
    if men & ~pawns & ~(board.bishops & other_colour):
        return False
    king = board.king(opponent(leader))
    is_in_front = file_number(king) == file_number(corner) and not between(king, corner) & pawns
    return is_in_front or distance(king, corner) <= 1


def is_lone_pawn_held(board: Board, leader: Side) -> bool:
    """A pawn that can be caught needs its king on a key square: two ranks ahead, later one."""
    if count(board.occupied()) != 3 or not board.pawns & board.men(leader):
        return False
    pawn, king = first_square(board.pawns), board.king(leader)
    steps = ranks_to_go(pawn, leader)
    head_start = i64(board.side is not leader)
    chase = distance(board.king(opponent(leader)), promotion_square(pawn, leader)) - head_start
    if chase > min(steps, i64(5)):
        return False
    is_ahead = ranks_to_go(king, leader) <= max(steps - 2, min(steps - 1, i64(2)))
    is_near = gap(file_number(king), file_number(pawn)) <= 1
    return not (is_ahead and is_near) or board.pawns & (FILE_A | FILE_H) != 0


def is_pawn_worth_a_piece(board: Board, leader: Side) -> bool:
    """A far advanced pawn, with its king beside it and the leader's away, costs a rook.

    A queen wins by forcing the king in front of the pawn, again and again. On a rook's or a
    bishop's file, one step from promoting, that ends in stalemate.
    """
    defender = opponent(leader)
    if count(board.occupied()) != 4 or not board.pawns & board.men(defender):
        return False
    pawn = first_square(board.pawns)
    steps, escort = ranks_to_go(pawn, defender), distance(board.king(defender), pawn)
    if board.queens & board.men(leader):
        return steps == 1 and board.pawns & STALEMATING_FILES != 0 and escort <= 2
    away = distance(board.king(leader), promotion_square(pawn, defender))
    return board.rooks & board.men(leader) != 0 and away > steps and escort <= 1


# Wins that need a plan.


def hunt(board: Board, hunter: Side) -> i64:
    """In hundredths of a pawn, how near the three hardest common wins are. Zero for any other."""
    if board.pawns or count(board.occupied()) != 4:
        return 0
    men, king, prey = board.men(hunter), board.king(hunter), board.king(opponent(hunter))
    closeness = 7 - distance(king, prey)
    if men & board.bishops and men & board.knights:
        # Mate can be forced only in a corner that the bishop can reach.
        is_light = board.bishops & LIGHT_SQUARES != 0
        return 400 + 70 * toward_corner(prey, is_light) + 8 * closeness
    if men & board.queens and board.rooks & ~men:
        # Hemmed in at the edge, the defender must let the rook stray, and it is lost to a fork.
        return 400 + 15 * from_centre(prey) + 12 * closeness
    if men & board.rooks and board.knights & ~men:
        # Mostly a draw, unless the knight is cut off from its king, and trapped.
        apart = distance(prey, first_square(board.knights))
        return 10 + 5 * from_centre(prey) + 8 * apart
    return 0


def has_only_mate_left(board: Board) -> bool:
    """With no pawns and next to nothing to capture, the fifty moves cannot be restarted."""
    if board.pawns:
        return False
    return count(board.occupied()) <= 4 or count(board.own) == 1 or count(board.enemy) == 1


def promotion_square(pawn: Square, owner: Side) -> Square:
    return SQUARES[file_number(pawn) + 56 * i64(owner is WHITE)]
