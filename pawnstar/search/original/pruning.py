"""The gambles by which the search sees deeper: when to skip a move, or search it less.

Each is used only in a null window, and never in check.
"""

from typing import Final

from pawnstar.core.bitboard import count
from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.score import MATE, Depth, Value
from pawnstar.search.original.original_node import LAST_PLY, OriginalNode

FUTILITY_MARGIN: Final = 80  # for each ply of depth
NULL_MOVE_REDUCTION: Final = 4  # the pass itself, and three plies more


def is_null_window(alpha: Value, beta: Value) -> bool:
    """A window with no inside asks only whether the score reaches beta. Most nodes have one."""
    return beta == alpha + 1


def reverse_futility_applies(evaluation: Value, beta: Value, depth: Depth) -> bool:
    """Reverse futility: so far above beta that a shallow search will not bring it down.

    Material says nothing about a mate, so a beta that means one is left out.
    """
    return (
        depth <= 7
        and -MATE + LAST_PLY < beta < MATE - LAST_PLY
        and evaluation - FUTILITY_MARGIN * depth >= beta
    )


def null_move_applies(node: OriginalNode, evaluation: Value, beta: Value) -> bool:
    """Null move: if we reach beta even after passing, some real move surely does.

    That fails in zugzwang, where any move is worse than none, which is likeliest with few men.
    Two passes in a row would only search the same position less deeply.
    """
    return evaluation >= beta and node.prior_move != NO_MOVE and count(node.board.own) > 3


def lmp_applies(index: i64, depth: Depth) -> bool:
    """Late move pruning (LMP): near the horizon, a quiet move this late is rarely best."""
    return depth <= 8 and index >= 3 + depth * depth


def late_move_reduction(index: i64, depth: Depth) -> Depth:
    """LMR: the later a move comes, the less depth it gets. A surprise is searched again."""
    if depth <= 2 or index <= 3:
        return 0
    if depth == 3 or index <= 6:
        return 1
    if index <= 12:
        return 2
    return 3
