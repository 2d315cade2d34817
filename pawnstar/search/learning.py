"""What the search learns at a node, for later nodes to use: the table, history and killers."""

from typing import Final

from pawnstar.core.move import Move, is_quiet
from pawnstar.core.score import INFINITY, Depth, Score, is_mate
from pawnstar.search.node import Node
from pawnstar.search.quiescence import Quiescence
from pawnstar.search.transposition import (
    LOWER,
    UPPER,
    Bound,
    Entry,
    entry_bound,
    entry_depth,
    entry_score,
    proves_mate,
)

UNDECIDED: Final = INFINITY + 1  # returned by a shortcut that did not settle the node


class Learning(Quiescence):
    def table_cutoff(
        self, node: Node, entry: Entry, depth: Depth, alpha: Score, beta: Score
    ) -> Score:
        """The stored score, if it was searched deeply enough and lies outside the window.

        An exact entry is not used so, because returning here would cut the best line short.
        """
        score, bound = entry_score(entry), entry_bound(entry)
        if self.true_mates and is_mate(score):
            # A mate is stored as a distance from its own position, and holds at any depth.
            score += -node.ply if score > 0 else node.ply
            if proves_mate(entry) and (score >= beta if score > 0 else score <= alpha):
                return score
        if entry_depth(entry) < depth:
            return UNDECIDED
        if bound == LOWER:
            self.counters.table_hit_cut_node += 1
            if score >= beta:
                self.counters.table_hit_cut_node_cutoffs += 1
                return score
        elif bound == UPPER:
            self.counters.table_hit_all_node += 1
            if score <= alpha:
                self.counters.table_hit_all_node_cutoffs += 1
                return score
        return UNDECIDED

    def store(self, node: Node, move: Move, score: Score, depth: Depth, bound: Bound) -> None:
        if self.true_mates and is_mate(score):
            score += node.ply if score > 0 else -node.ply
        if self.using.table:
            self.table.store(node.board.key, move, score, depth, bound)

    def cut_off(self, node: Node, move: Move, score: Score, depth: Depth) -> Score:
        """`move` reached beta. Remember it, here and as a move to try early in like positions."""
        self.store(node, move, score, depth, LOWER)
        self.reward(node, move)
        if is_quiet(move):
            picker = node.picker
            if self.using.history:
                self.history.set_countermove(node.previous, move)
            if move != picker.first_killer and self.using.killers:
                self.counters.killer_beta_cutoffs += 1
                picker.second_killer, picker.first_killer = picker.first_killer, move
        return score

    def raise_alpha(self, node: Node, move: Move) -> None:
        self.reward(node, move)
        node.adopt_line(move, self.child_of(node))

    def reward(self, node: Node, move: Move) -> None:
        if self.using.history:
            self.history.reward(node.board.side, node.previous, move)
