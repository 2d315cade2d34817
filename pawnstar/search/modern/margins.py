"""Bets that settle a whole node from its evaluation, before any move has had a full search.

Each is made only in a narrow window, never in check, and never when beta is a mate, about which an
evaluation says nothing.
"""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, count
from pawnstar.core.move import NO_MOVE, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import MAX_PLY, Depth, Value, is_mate
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, faded, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.remembering import table_says_at_least
from pawnstar.search.transposition import entry_depth

PROBCUT_REDUCTION: Final = 4
DEEPEST_PASS_IN_A_PAWN_RACE: Final = 6


def halfway(score: Value, beta: Value) -> Value:
    """What a bet returns. A lead that was never searched is partly wishful, so it claims half."""
    return score if is_mate(score) or is_mate(beta) else (score + beta) >> 1


def tempered(score: Value, beta: Value, depth: Depth) -> Value:
    """The same for a cutoff, which claims the more of its lead the deeper it was searched."""
    return score if is_mate(score) or is_mate(beta) else score - faded(score - beta, depth)


def depth_at_stake(node: ModernNode, depth: Depth) -> Depth:
    """The depth that sets a margin. In a pawn race, a few plies can turn any evaluation round."""
    return min(2 * depth, i64(MAX_PLY)) if node.is_pawn_race else depth


def is_far_ahead(node: ModernNode, depth: Depth, beta: Value) -> bool:
    """Reverse futility: so far above beta that a shallow search will not bring it down.

    It misses a threat that needs a quiet move to carry out. So the lead must be greater where the
    evaluation has needed correcting, and may be less where things are going our way.
    """
    depth = depth_at_stake(node, depth)
    margin = CONSTANTS.futility_per_ply * depth + share_of(
        node.doubt, CONSTANTS.futility_doubt_weight
    )
    if node.is_improving:
        margin -= CONSTANTS.futility_if_improving
    if node.has_gained:
        margin -= CONSTANTS.futility_if_gained
    if node.was_principal:
        margin += CONSTANTS.futility_if_once_on_the_line
    return (
        depth <= CONSTANTS.futility_depth
        and node.estimate - max(margin, CONSTANTS.least_futility) >= beta
    )


def is_far_behind(node: ModernNode, depth: Depth, alpha: Value) -> bool:
    """Razoring: so far below alpha that only a capture could help, so ask quiescence.

    It misses the quiet move that justifies a sacrifice, until the depth outgrows the margin.
    """
    margin = CONSTANTS.razoring_base + CONSTANTS.razoring_per_square_ply * depth * depth
    return depth <= CONSTANTS.razoring_depth and node.estimate + margin <= alpha


def pieces_of_mover(board: Board) -> i64:
    return count(Bitboard(board.own & ~(board.pawns | board.kings)))


def may_pass(node: ModernNode, depth: Depth, beta: Value, expects_cut: bool) -> bool:
    """Null move: if we reach beta even after passing, some real move surely does.

    That fails in zugzwang, where any move is worse than none, which is the rule with only pawns,
    and common with a piece each. Two passes in a row would only search one position less deeply.
    Where no move is expected to reach beta, a pass seldom does; nor where it took a capture.
    """
    return (
        expects_cut
        and depth >= CONSTANTS.null_move_depth
        and node.estimate >= beta
        and node.evaluation + CONSTANTS.null_move_per_ply * depth >= beta + CONSTANTS.null_move_base
        and node.board.last_move != NO_MOVE
        and (is_quiet(node.table_move) or not table_says_at_least(node, beta))
        and pieces_of_mover(node.board) > 0
        and not (node.is_pawn_race and depth > DEEPEST_PASS_IN_A_PAWN_RACE)
    )


def depth_after_pass(depth: Depth) -> Depth:
    """A greater lead earns no greater reduction, as that is just what a sacrifice looks like."""
    reduction = CONSTANTS.null_move_reduction + CONSTANTS.null_move_reduction_per_ply * depth
    return depth - (reduction >> FRACTION_BITS)


def may_be_zugzwang(node: ModernNode, depth: Depth) -> bool:
    """Whether a pass needs a real move to confirm it: with one piece, or much at stake."""
    return depth >= CONSTANTS.null_move_verifying_depth or pieces_of_mover(node.board) == 1


def table_clears_bar(node: ModernNode, depth: Depth, beta: Value) -> bool:
    """ProbCut: a shallow search that was well above beta would reach beta in a deep one.

    It fails on a bait that is punished only beyond the shallow search. So it is made only on what
    the table has already: looking for such a capture as well hid too many sacrifices.
    """
    is_deep_enough = entry_depth(node.entry) >= depth - PROBCUT_REDUCTION
    return is_deep_enough and table_says_at_least(node, beta + CONSTANTS.probcut_margin)
