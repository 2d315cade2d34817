"""Searching less deeply where a surprise is unlikely.

A reduced move that does surprise is searched again, so a wrong reduction costs only time, unless
the move's point lies beyond the reduced depth. Then a later iteration has to find it.
"""

import math
from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.core.native import i64, vec
from pawnstar.core.score import Depth, Value, is_mate
from pawnstar.movegen.move_list import CAPACITY
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, faded, share_of
from pawnstar.search.modern.modern_node import NO_EVALUATION, ModernNode
from pawnstar.search.modern.remembering import table_says_at_most
from pawnstar.search.transposition import entry_depth

# Times 32, so that the product of two is in 1024ths.
LOGARITHMS: Final = vec[i64]([round(32 * math.log(max(1, each))) for each in range(CAPACITY)])
MANY_CUTOFFS: Final = 3
DEEP_REDUCTION: Final = 3
DEEPEST_SAVING: Final = 11


def usual_reduction(move: PackedMove, number: i64, depth: Depth) -> i64:
    """In 1024ths of a ply: more for a later move, and more where there is depth to spare."""
    lateness = LOGARITHMS[depth] * LOGARITHMS[number]
    if is_quiet(move):
        return CONSTANTS.quiet_reduction + share_of(lateness, CONSTANTS.quiet_reduction_growth)
    return CONSTANTS.tactical_reduction + share_of(lateness, CONSTANTS.tactical_reduction_growth)


def late_move_reduction(
    node: ModernNode,
    child: ModernNode,
    number: i64,
    history: i64,
    depth: Depth,
    alpha: Value,
    expects_cut: bool,
) -> Depth:
    """The plies to take off the move that led to `child`: each sign counts for part of one.

    On the best line, a move with all the signs in its favour even gains a ply.
    """
    move = child.board.last_move
    reduction = usual_reduction(move, number, depth)
    reduction += reduction_by_table(node, depth, alpha, expects_cut)

    # Signs that this node matters little, or that its first move was the only hope.
    if not node.is_principal:
        reduction += CONSTANTS.reduction_off_the_line
    if expects_cut:
        reduction += CONSTANTS.reduction_if_cut_expected
    if not node.is_improving:
        reduction += CONSTANTS.reduction_unless_improving
    if child.cutoffs >= MANY_CUTOFFS:
        reduction += CONSTANTS.reduction_after_cutoffs

    # Signs that the node is delicate, or the move promising.
    if child.board.checkers:
        reduction -= CONSTANTS.reduction_for_check
    if move == node.killer:
        reduction -= CONSTANTS.reduction_for_killer
    reduction -= share_of(node.doubt, CONSTANTS.reduction_doubt_weight)
    reduction -= share_of(history, CONSTANTS.reduction_history_weight)

    # Where every move is expected to fail, the verdict counts for more, most near the horizon.
    if not (node.is_principal or expects_cut):
        reduction += faded(reduction, depth)
    if node.is_pawn_race:
        reduction = share_of(reduction, CONSTANTS.reduction_share_in_pawn_races)
    return max(reduction >> FRACTION_BITS, -i64(node.is_principal))


def reduction_by_table(node: ModernNode, depth: Depth, alpha: Value, expects_cut: bool) -> i64:
    """The signs that an earlier visit left. A node that once mattered is likely to again."""
    reduction: i64 = 0
    if not is_quiet(node.table_move):
        reduction += CONSTANTS.reduction_if_table_captures
    if table_says_at_most(node, alpha):
        reduction += CONSTANTS.reduction_if_table_fails
    if expects_cut and node.table_move == NO_MOVE:
        reduction += CONSTANTS.reduction_without_table_move
    if entry_depth(node.entry) >= depth:
        reduction -= CONSTANTS.reduction_if_table_is_deep
    if node.was_principal:
        reduction -= CONSTANTS.reduction_if_once_on_the_line
    return reduction


def second_look(score: Value, best_score: Value, depth: Depth) -> Depth:
    """A reduced move beat alpha. By how much it beat the best so far says how deep to check it."""
    if score > best_score + CONSTANTS.deeper_margin + 2 * depth:
        return depth + 1
    return depth - 1 if score < best_score + CONSTANTS.shallower_margin else depth


def depth_for_the_rest(depth: Depth, score: Value) -> Depth:
    """A move has raised alpha to this score. It is seldom bettered, so the rest get a ply less."""
    return depth - i64(2 < depth <= DEEPEST_SAVING and not is_mate(score))


def is_unexplored(node: ModernNode, depth: Depth, expects_cut: bool) -> bool:
    """A node that should have a best move, and has none in the table, is new and badly ordered.

    A ply less finds one cheaply. If the node matters, the next iteration will come back to it.
    """
    should_have_move = node.is_principal or expects_cut
    return node.table_move == NO_MOVE and should_have_move and depth >= CONSTANTS.missing_move_depth


def hindsight(parent: ModernNode, node: ModernNode, depth: Depth) -> Depth:
    """The parent reduced this move unseen. Now that it is evaluated, a ply more or less."""
    if node.evaluation == NO_EVALUATION or parent.evaluation == NO_EVALUATION:
        return 0
    lost_by_move = node.evaluation + parent.evaluation
    if node.reduced_by >= DEEP_REDUCTION and lost_by_move < 0:
        return 1
    if node.reduced_by > 0 and depth >= 2 and lost_by_move > CONSTANTS.hindsight_margin:
        return -1
    return 0
