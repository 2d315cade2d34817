"""How the modern search uses the transposition table."""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.native import i64
from pawnstar.core.score import MATE, UNDECIDED, Depth, Value, is_mate
from pawnstar.search.draws import FIFTY_MOVES
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.transposition import (
    EXACT,
    LOWER,
    NO_BOUND,
    NO_ENTRY,
    UPPER,
    Bound,
    entry_bound,
    entry_depth,
    entry_is_principal,
    entry_move,
    entry_score,
    new_entry,
)

UNSEARCHED: Final = -1  # the depth of an entry that holds only an evaluation
DEPTH_SPARED: Final = 3  # an entry gives way, unless it is more than this much deeper
DEPTH_LOST_PER_SEARCH: Final = 4
# A key knows nothing of the fifty-move clock, so near the draw a stored score is not trusted.
LAST_TRUSTED_CLOCK: Final = 90


def recall(search: ModernSearch, node: ModernNode) -> None:
    entry = search.table.probe(node.key) if search.using.table else NO_ENTRY
    node.entry, node.table_move, node.table_score = entry, entry_move(entry), entry_score(entry)
    node.was_principal = node.is_principal or entry_is_principal(entry)
    if entry != NO_ENTRY and is_mate(node.table_score):
        if MATE - abs(node.table_score) > FIFTY_MOVES - node.board.fifty_move_clock:
            # The draw may come first. Only the move is still of use.
            node.entry = new_entry(node.table_move, 0, UNSEARCHED, NO_BOUND, node.was_principal)
        node.table_score += -node.ply if node.table_score > 0 else node.ply


def table_says_at_least(node: ModernNode, score: Value) -> bool:
    return entry_bound(node.entry) & LOWER != 0 and node.table_score >= score


def table_says_at_most(node: ModernNode, score: Value) -> bool:
    return entry_bound(node.entry) & UPPER != 0 and node.table_score <= score


def table_proves_mate(node: ModernNode) -> bool:
    """A bound on the wrong side, such as "at best mate in five", proves nothing."""
    side = LOWER if node.table_score > 0 else UPPER
    return entry_bound(node.entry) & side != 0 and is_mate(node.table_score)


def table_cutoff(node: ModernNode, depth: Depth, beta: Value) -> Value:
    """The stored score, if it answers this narrow window. A mate holds at any depth."""
    if (
        (table_says_at_least(node, beta) or table_says_at_most(node, beta - 1))
        and (entry_depth(node.entry) >= depth or is_decided_by_mate(node, beta))
        and node.board.fifty_move_clock < LAST_TRUSTED_CLOCK
    ):
        return node.table_score
    return UNDECIDED


def is_decided_by_mate(node: ModernNode, beta: Value) -> bool:
    return is_mate(node.table_score) and (node.table_score > 0) == (node.table_score >= beta)


def remember(
    search: ModernSearch,
    node: ModernNode,
    move: PackedMove,
    score: Value,
    depth: Depth,
    bound: Bound,
) -> None:
    """Store what a node found. If it found no best move, the one that the table had is kept."""
    table = search.table
    old = table.occupant(node.key)
    worth = entry_depth(old) - DEPTH_LOST_PER_SEARCH * table.age_of(old)
    if not search.using.table or (
        bound != EXACT and worth > depth + DEPTH_SPARED + 2 * i64(node.was_principal)
    ):
        return
    if is_mate(score):
        # As a distance from this position, a mate is right at whatever ply it is met again.
        score += node.ply if score > 0 else -node.ply
    kept = node.table_move if move == NO_MOVE else move
    entry = new_entry(kept, score, depth, bound, node.was_principal)
    table.write(node.key, entry, node.raw_evaluation)
