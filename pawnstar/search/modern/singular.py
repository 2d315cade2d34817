"""Singular extensions: where only one move holds, look deeper at that move.

If the table's move turns out badly there, nothing else will do, so the score depends on it alone.
The test is a search of all the other moves, at half the depth, against a bar a little below the
table's score. It finds forced lines of every kind, which is why checks need no extension of their
own. The test itself is dear, and so is only made far from the horizon.
"""

from typing import Final

from pawnstar.core.move import NO_MOVE, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import MATE_THRESHOLD, Depth, Value
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.remembering import table_says_at_least
from pawnstar.search.transposition import LOWER, entry_bound, entry_depth

LEFT_OUT: Final = -100  # in place of an extension, for the test itself
DEPTH_TRUSTED: Final = 3  # how much shallower than this node the table's entry may be
# Without these two limits, a forced line could feed on itself and never end.
MOST_DOUBLE_EXTENSIONS: Final = 8
LONGEST_LINE: Final = 2  # times the root's depth


def may_grow(node: ModernNode, root_depth: Depth) -> bool:
    return node.ply < LONGEST_LINE * root_depth


def may_be_singular(node: ModernNode, depth: Depth, root_depth: Depth) -> bool:
    return (
        depth >= CONSTANTS.singular_depth
        and node.table_move != NO_MOVE
        and entry_depth(node.entry) >= depth - DEPTH_TRUSTED
        and table_says_at_least(node, 1 - MATE_THRESHOLD)
        and node.table_score < MATE_THRESHOLD
        and may_grow(node, root_depth)
    )


def singular_bar(node: ModernNode, depth: Depth) -> Value:
    return node.table_score - share_of(depth, CONSTANTS.singular_margin_share)


def singular_extension(node: ModernNode, shortfall: Value) -> Depth:
    """Every other move fell short of the bar by this much. The more, the more plies."""
    if node.is_principal or node.double_extensions >= MOST_DOUBLE_EXTENSIONS:
        return 1
    if shortfall > CONSTANTS.triple_extension_margin and is_quiet(node.table_move):
        return 3
    return 1 + i64(shortfall > CONSTANTS.double_extension_margin)


def seems_singular(
    node: ModernNode, depth: Depth, root_depth: Depth, alpha: Value, expects_cut: bool
) -> bool:
    """Near the horizon, a guess in place of the test: the move once cut in a position this bad."""
    return (
        expects_cut
        and depth < CONSTANTS.singular_depth
        and not node.board.checkers
        and entry_bound(node.entry) == LOWER
        and node.evaluation + CONSTANTS.seeming_singular_margin <= alpha
        and may_grow(node, root_depth)
    )


def rivalled_extension(node: ModernNode, beta: Value, expects_cut: bool) -> Depth:
    """Another move is about as good. Where either would cut, the first needs less proof."""
    return i64(-2) if node.table_score >= beta or expects_cut else i64(0)
