"""The watchers: one keeps part of a search's last iteration, and one finds a technique in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, TypeAlias

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import INFINITY
from pawnstar.explain.narrator import Narrator
from pawnstar.explain.visits import Visit
from pawnstar.search.node import Node

MAX_VISITS: Final = 5_000
PLACES_FOUND: Final = 5

Path: TypeAlias = tuple[PackedMove, ...]


class Recorder:
    """Keeps the visits along `lines`, and all within `plies` of the end of one.

    When they pass `limit`, the deepest ply is given up whole, so what is left has no gaps.
    Iterations before `first_depth` are passed over.
    """

    def __init__(
        self,
        narrator: Narrator,
        lines: Sequence[Path],
        plies: int,
        first_depth: int = 0,
        limit: int = MAX_VISITS,
    ) -> None:
        self.narrator, self.search = narrator, narrator.search
        self.lines, self.plies, self.first_depth, self.limit = lines, plies, first_depth, limit
        self.wanted_reach = max(map(len, lines), default=0) + plies
        self.begin_iteration(0)
        self.search.watch(self)

    def begin_iteration(self, depth: int) -> None:
        self.root = Visit(NO_MOVE, depth, -INFINITY, INFINITY, is_kept=depth >= self.first_depth)
        self.nodes_before = int(self.search.nodes)
        self.reach = self.wanted_reach
        self.kept_by_ply = Counter[int]()
        # The visits under way, each with its node, its path, and the node count before it.
        self.stack: list[tuple[Visit, Node | None, Path, int]] = [(self.root, None, (), 0)]
        self.nodes_seen = self.nodes_before

    def is_wanted(self, path: Path) -> bool:
        return len(path) <= self.reach and any(
            path[: len(line)] == line[: len(path)] and len(path) <= len(line) + self.plies
            for line in self.lines
        )

    def enter(self, node: Node, depth: int, alpha: int, beta: int) -> bool:
        parent, _, path, _ = self.stack[-1]
        move = node.board.last_move
        path = (*path, move)
        visit = Visit(move, depth, alpha, beta, parent.is_kept and self.is_wanted(path))
        if visit.is_kept:
            visit.order = None if move == NO_MOVE else self.narrator.order(parent, node)
            visit.reasons += filter(None, [parent.side_search, *parent.for_next_child])
            visit.reasons += self.narrator.arrival(parent, visit, node.board)
            self.keep(parent, visit, node.ply)
        parent.for_next_child, parent.last_child = [], visit
        parent.searches += 1
        before = self.nodes_seen if self.narrator.COUNTS_MOVES else self.search.nodes
        self.stack.append((visit, node, path, before))
        self.nodes_seen = self.search.nodes
        return visit.is_kept

    def leave(self, score: int) -> None:
        visit, node, _, nodes_before = self.stack.pop()
        self.nodes_seen = self.search.nodes
        visit.score, visit.nodes = score, self.nodes_seen - nodes_before
        if visit.is_kept and node is not None:
            visit.reasons += self.narrator.outcome(visit, node.board)
        self.stack[-1][0].scores[visit.move] = -score

    def note(self, node: Node, event: str, numbers: tuple[int, ...]) -> None:
        if event == "iteration":
            self.begin_iteration(numbers[0])
        visit, _, path, _ = self.stack[-1]
        self.nodes_seen = self.search.nodes if node.ply == len(path) else self.nodes_seen
        if visit.is_kept and (reason := self.narrator.tell(visit, node, event, numbers)):
            (visit.reasons if node.ply == len(path) else visit.for_next_child).append(reason)

    def keep(self, parent: Visit, visit: Visit, ply: int) -> None:
        parent.children.append(visit)
        self.kept_by_ply[ply] += 1
        if self.kept_by_ply.total() > self.limit:
            self.reach = max(self.kept_by_ply) - 1
            del self.kept_by_ply[self.reach + 1]
            trim(self.root, self.reach)


def trim(visit: Visit, plies: int) -> None:
    if plies == 0:
        visit.children.clear()
    for child in visit.children:
        trim(child, plies - 1)


class Finder:
    """Finds the places below `line`, nearest the root, where a technique fired."""

    def __init__(self, narrator: Narrator, technique: str, line: Path, first_depth: int) -> None:
        if technique not in narrator.EVENTS:
            names = ", ".join(narrator.EVENTS)
            raise ValueError(f"{technique!r} is not a decision to be found; choose from {names}")
        self.narrator, self.technique, self.line = narrator, technique, line
        self.events, self.first_depth = narrator.EVENTS[technique], first_depth
        self.places: list[Path] = []
        self.deepest = INFINITY  # of the places still of interest
        self.visits = [Visit(NO_MOVE, 0, -INFINITY, INFINITY, is_kept=False)]
        self.is_about_next = False  # the last find is of the child that is to be entered
        narrator.search.watch(self)

    def enter(self, node: Node, depth: int, alpha: int, beta: int) -> bool:
        move = node.board.last_move
        is_on_line = node.ply > len(self.line) or move == self.line[node.ply - 1]
        is_wanted = self.visits[-1].is_kept and is_on_line and node.ply <= self.deepest
        self.visits.append(Visit(move, depth, alpha, beta, is_wanted))
        if self.is_about_next:
            self.is_about_next = False
            self.add_place()
        return is_wanted

    def leave(self, score: int) -> None:
        move = self.visits.pop().move
        self.visits[-1].scores[move] = -score

    def note(self, node: Node, event: str, numbers: tuple[int, ...]) -> None:
        if event == "iteration":
            self.places, self.deepest = [], INFINITY
            is_wanted = numbers[0] >= self.first_depth
            self.visits = [Visit(NO_MOVE, 0, -INFINITY, INFINITY, is_wanted)]
        visit = self.visits[-1]
        if not (event in self.events and visit.is_kept and node.ply <= self.deepest):
            return
        reason = self.narrator.tell(visit, node, event, numbers)
        if reason is None or reason.technique != self.technique:
            return
        if node.ply < len(self.visits):
            self.add_place()
        else:
            self.is_about_next = True

    def add_place(self) -> None:
        path = tuple(visit.move for visit in self.visits[1:])
        if path[: len(self.line)] == self.line and path not in self.places:
            self.places = sorted([*self.places, path], key=len)[:PLACES_FOUND]
            if len(self.places) == PLACES_FOUND:
                self.deepest = len(self.places[-1]) - 1
