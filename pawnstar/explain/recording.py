"""Keeping what a watched search did: the top of its last iteration's tree, in bounded memory.

Only facts are kept here, and no boards. `reasons` puts them into words afterwards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import INFINITY, UNDECIDED
from pawnstar.search.node import Node
from pawnstar.search.original.watching import WatchedSearch
from pawnstar.search.transposition import Entry

MAX_VISITS: Final = 5_000


@dataclass(slots=True)
class Attempt:
    """One call of `try_move`, in the terms of the node that made it."""

    index: int
    depth: int
    alpha: int
    is_repeat: bool  # the same move has just been tried
    searches: int = 0


@dataclass(slots=True)
class Visit:
    """One search of one position. A move that is searched again has a visit for each time."""

    move: PackedMove
    depth: int
    alpha: int
    beta: int
    score: int = 0
    nodes: int = 0
    # How the parent came to it.
    attempt: Attempt | None = None  # None after a pass, and in quiescence
    is_second_search: bool = False
    priority: int = 0
    # What happened in it.
    entry: Entry | None = None
    final_depth: int | None = None  # once extended or reduced, if it got that far
    is_quiescent: bool = False
    is_game_over: bool = False
    is_answered_by_table: bool = False
    is_pruned: bool = False
    skipped_quiet_moves: bool = False
    last_attempt: Attempt | None = None
    scores: dict[PackedMove, int] = field(
        default_factory=dict
    )  # each move's last, in the order tried
    searches: int = 0  # of children, whether or not they are kept
    is_best: bool = False  # on the best line, which is known only when the search is over
    children: list[Visit] = field(default_factory=list)


class Recorder:
    """Keeps the visits along `line`, and all within `plies` of its end.

    When they pass `limit`, the deepest ply is given up whole, so what is left has no gaps.
    """

    def __init__(
        self, search: WatchedSearch, line: Sequence[PackedMove], plies: int, limit: int = MAX_VISITS
    ) -> None:
        self.search, self.line, self.limit = search, line, limit
        self.wanted_reach = len(line) + plies
        self.begin_iteration(0, -INFINITY)
        search.report_to(self)

    def begin_iteration(self, depth: int, alpha: int) -> None:
        self.root = Visit(NO_MOVE, depth, alpha, INFINITY)
        self.nodes_before: int = self.search.nodes
        self.reach = self.wanted_reach
        self.kept_by_ply = Counter[int]()
        # The visits under way, each with its ply and the node count when it began.
        self.path = [(self.root, 0, self.nodes_before)]

    @property
    def visit(self) -> Visit:
        return self.path[-1][0]

    def enter(self, node: Node, depth: int, alpha: int, beta: int, is_quiescent: bool) -> bool:
        visit, ply, _ = self.path[-1]
        move = node.board.last_move
        is_wanted = node.ply > len(self.line) or move == self.line[node.ply - 1]
        if node.ply > ply:
            parent, visit = visit, Visit(move, depth, alpha, beta)
            visit.priority = self.search.stack[ply].picker.priority
            parent.searches += 1
            if attempt := parent.last_attempt:
                visit.attempt, visit.is_second_search = attempt, attempt.searches > 0
                attempt.searches += 1
            if is_wanted and node.ply <= self.reach:
                self.keep(parent, visit, node.ply)
        if is_quiescent:
            visit.is_quiescent, visit.final_depth = True, depth
        elif visit.is_quiescent:
            visit.final_depth = None  # handed back in check, and not yet extended
        self.path.append((visit, node.ply, self.search.nodes))
        return is_wanted and node.ply <= self.reach

    def leave(self, score: int) -> None:
        visit, _, nodes_before = self.path.pop()
        visit.score, visit.nodes = score, self.search.nodes - nodes_before
        if self.visit is not visit:
            self.visit.scores[visit.move] = -score

    def keep(self, parent: Visit, visit: Visit, ply: int) -> None:
        parent.children.append(visit)
        self.kept_by_ply[ply] += 1
        if self.kept_by_ply.total() > self.limit:
            self.reach = max(self.kept_by_ply) - 1
            del self.kept_by_ply[self.reach + 1]
            trim(self.root, self.reach)

    def try_move(self, move: PackedMove, index: int, depth: int, alpha: int) -> None:
        if self.visit is self.root and depth != self.root.depth:
            self.begin_iteration(depth, alpha)
        visit = self.visit
        if visit.last_attempt is None:
            visit.final_depth = depth  # the first move is never reduced
        visit.last_attempt = Attempt(index, depth, alpha, is_repeat=move in visit.scores)

    def table_cutoff(self, entry: Entry, depth: int, score: int) -> None:
        self.visit.entry, self.visit.final_depth = entry, depth
        self.visit.is_answered_by_table = score != UNDECIDED

    def prune_node(self, depth: int, score: int) -> None:
        self.visit.final_depth, self.visit.is_pruned = depth, score != UNDECIDED

    def skip_quiet_moves(self) -> None:
        self.visit.skipped_quiet_moves = True

    def end_game(self) -> None:
        self.visit.is_game_over = True


def trim(visit: Visit, plies: int) -> None:
    if plies == 0:
        visit.children.clear()
    for child in visit.children:
        trim(child, plies - 1)
