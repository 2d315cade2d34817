"""How the modern search probes the transposition table (TT), and stores in it."""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.native import i64, u64
from pawnstar.core.score import MATE, Depth, Value, is_mate
from pawnstar.search.draws import FIFTY_MOVES
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.transposition import (
    EXACT,
    LOWER,
    NO_BOUND,
    NO_ENTRY,
    UPPER,
    Bound,
    TranspositionTable,
    entry_bound,
    entry_depth,
    entry_is_pv,
    entry_move,
    entry_score,
    new_entry,
)

UNSEARCHED: Final = -1  # the depth of an entry that holds only an evaluation
DEPTH_SPARED: Final = 3  # a position's entry gives way, unless it is more than this much deeper
DEPTH_LOST_PER_SEARCH: Final = 4
# A score depends on the fifty-move clock. So once that has run a while, a position has a new key
# every eight plies. Near the draw even that is too coarse, and a stored score is not trusted.
FIRST_KEYED_CLOCK: Final = 14
CLOCK_BAND_BITS: Final = 3
# A prefetch ignores the clock. It still finds the cell, if the table's size is a power of two.
CLOCK_KEY_SHIFT: Final = 40
LAST_TRUSTED_CLOCK: Final = 90


def probe(search: ModernSearch, node: ModernNode) -> None:
    table, key = search.table, node.key ^ clock_key(node.board.fifty_move_clock)
    node.tt_key = key
    cell = table.cell_of(key)
    node.tt_cell = cell = cell ^ i64(table.holds(cell ^ 1, key))
    entry = table.read(cell, key) if search.using.table else NO_ENTRY
    node.tt_entry, node.tt_move, node.tt_score = entry, entry_move(entry), entry_score(entry)
    node.tt_pv = node.pv_node or entry_is_pv(entry)
    if entry != NO_ENTRY and is_mate(node.tt_score):
        if MATE - abs(node.tt_score) > FIFTY_MOVES - node.board.fifty_move_clock:
            # The draw may come first. Only the move is still of use.
            node.tt_entry = new_entry(node.tt_move, 0, UNSEARCHED, NO_BOUND, node.tt_pv)
        node.tt_score += -node.ply if node.tt_score > 0 else node.ply


def clock_key(clock: i64) -> u64:
    band = ((clock - FIRST_KEYED_CLOCK) >> CLOCK_BAND_BITS) + 1
    return u64(max(band, i64(0))) << CLOCK_KEY_SHIFT


def depth_of(node: ModernNode) -> Depth:
    return entry_depth(node.tt_entry)


def says_at_least(node: ModernNode, score: Value) -> bool:
    return entry_bound(node.tt_entry) & LOWER != 0 and node.tt_score >= score


def says_at_most(node: ModernNode, score: Value) -> bool:
    return entry_bound(node.tt_entry) & UPPER != 0 and node.tt_score <= score


def proves_mate(node: ModernNode) -> bool:
    """A bound on the wrong side, such as "at best mate in five", proves nothing."""
    side = LOWER if node.tt_score > 0 else UPPER
    return entry_bound(node.tt_entry) & side != 0 and is_mate(node.tt_score)


def cuts_off(node: ModernNode, depth: Depth, beta: Value) -> bool:
    """Whether the stored score answers this null window. A mate holds at any depth."""
    return (
        (says_at_least(node, beta) or says_at_most(node, beta - 1))
        and (depth_of(node) >= depth or is_decided_by_mate(node, beta))
        and node.board.fifty_move_clock < LAST_TRUSTED_CLOCK
    )


def is_decided_by_mate(node: ModernNode, beta: Value) -> bool:
    return is_mate(node.tt_score) and (node.tt_score > 0) == (node.tt_score >= beta)


def store(
    search: ModernSearch,
    node: ModernNode,
    move: PackedMove,
    score: Value,
    depth: Depth,
    bound: Bound,
) -> None:
    """Store what a node found. If it found no best move, the one that the TT had is kept."""
    table, cell = search.table, node.tt_cell
    if not search.using.table:
        return
    if not table.holds(cell, node.tt_key):
        node.tt_cell = cell = cell ^ i64(worth(table, cell ^ 1) < worth(table, cell))
    elif bound != EXACT and worth(table, cell) > depth + DEPTH_SPARED + 2 * i64(node.tt_pv):
        return
    if is_mate(score):
        # As a distance from this position, a mate is right at whatever ply it is met again.
        score += node.ply if score > 0 else -node.ply
    kept = node.tt_move if move == NO_MOVE else move
    table.store(cell, node.tt_key, new_entry(kept, score, depth, bound, node.tt_pv), node.raw_eval)


def worth(table: TranspositionTable, cell: i64) -> Depth:
    """Of the two entries in a cluster, the shallower or older one gives way to a new position."""
    entry = table.occupant(cell)
    return entry_depth(entry) - DEPTH_LOST_PER_SEARCH * table.age_of(entry)
