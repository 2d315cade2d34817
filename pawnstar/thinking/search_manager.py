"""Managing one search: passing on what it finds, and ending it at the first limit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final

from pawnstar.core.move import PackedMove
from pawnstar.core.score import MATE, is_mate, moves_to_mate
from pawnstar.search.base import Search
from pawnstar.search.choice import deepen
from pawnstar.search.limits import is_depth_only, is_unbounded
from pawnstar.search.messages import Info, Request, Variation
from pawnstar.search.modern.mate_search import find_mate, mate_search
from pawnstar.search.parallel.workers import Workers
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.thinking.clock import Clock
from pawnstar.thinking.instant_move import rank_moves

CURRENT_MOVE_INTERVAL: Final = 1.0
# How much deeper than a mate to look for a quicker one that the reductions hid.
MATE_MARGIN: Final = 4


@dataclass(frozen=True)
class CurrentMove:
    """What a long iteration is busy with."""

    depth: int
    move: PackedMove
    move_number: int
    nodes: int
    time: float


@dataclass
class SearchManager:
    """`run` reports each improvement, and always the answer before it returns."""

    search: Search
    request: Request
    clock: Clock
    workers: Workers | None = None
    on_info: Callable[[Info], None] = lambda info: None
    on_current_move: Callable[[CurrentMove], None] = lambda current: None

    def run(self) -> Info:
        self.pacer = PollPacer()
        self.best = Info([], 0)
        self.finished_depth = self.earlier_nodes = 0
        self.next_current_move = CURRENT_MOVE_INTERVAL
        self.search.table.start_search()
        try:
            if self.workers:
                self.workers.begin_search(self.request, self.search.table.generation)
            self.deepen()
            mate = self.request.limits.mate
            if mate is not None and self.finished_depth >= depth_before_proof(mate):
                self.prove_mate(mate)
        except SearchStoppedError:
            if not self.best.variations:
                self.publish(Info(self.without_searching(), depth=1))
        finally:
            answer = self.with_cost(self.best)
            if self.workers:
                self.workers.end_search()
        return answer

    def deepen(self) -> None:
        request = self.request
        mate, known = request.limits.mate, request.known_mate
        for info in deepen(self.search, request, self.poll):
            if self.is_news(info):
                self.publish(info)
            if not info.ends_iteration:
                continue
            self.finished_depth = info.depth
            if known is not None and info.variations[0].score < known.score and mate is None:
                continue  # only a hard limit may end the search before it has found that again
            if is_settled(request, info):
                return
            if mate is not None and info.depth >= depth_before_proof(mate):
                return
            self.clock.end_iteration(info, is_forced=len(request.moves) == 1)
            if self.clock.is_out_of_time():
                return

    def is_news(self, info: Info) -> bool:
        if info.ends_iteration:
            return (info.variations, info.depth) != (self.best.variations, self.best.depth)
        # Part of a first iteration, or of several lines, is worse than what it would replace.
        return info.depth > 1 and self.request.multipv == 1

    def prove_mate(self, moves: int) -> None:
        if is_settled(self.request, self.best):
            return
        self.earlier_nodes = self.search.nodes
        self.search = prover = mate_search(self.search.evaluator)
        prover.begin(self.poll)
        if mate := find_mate(prover, self.request, moves):
            self.publish(Info([mate], self.best.depth))

    def without_searching(self) -> list[Variation]:
        request, known = self.request, self.request.known_line()
        ranked = rank_moves(request.board, request.moves, self.search.evaluator)
        return [known] if known and not ranked[0].is_win() else ranked[: request.multipv]

    def publish(self, info: Info) -> None:
        self.best = self.with_cost(info)
        self.on_info(self.best)

    def with_cost(self, info: Info) -> Info:
        elapsed = self.clock.signals.elapsed()
        return replace(info, seldepth=self.search.seldepth, nodes=self.nodes(), time=elapsed)

    def nodes(self) -> int:
        helpers = self.workers.nodes() if self.workers else 0
        return self.earlier_nodes + self.search.nodes + helpers

    def poll(self) -> int:
        """Called from inside the search, about once a millisecond."""
        signals, limit, nodes = self.clock.signals, self.request.limits.nodes, self.nodes()
        is_spent = limit is not None and nodes >= limit
        if is_spent or signals.stop.is_set() or self.clock.is_out_of_time():
            raise SearchStoppedError
        if self.workers:
            self.workers.dispatch()
        search, elapsed = self.search, signals.elapsed()
        if elapsed >= self.next_current_move and search.nodes:
            self.next_current_move = elapsed + CURRENT_MOVE_INTERVAL
            move, number = search.root_move, search.root_move_number
            self.on_current_move(CurrentMove(self.finished_depth + 1, move, number, nodes, elapsed))
        steps = self.pacer.next_interval()
        # A step is at most one node, so this lands on the limit exactly, on any machine.
        return steps if limit is None else min(steps, limit - nodes)


def is_settled(request: Request, info: Info) -> bool:
    """Whether a mate makes more depth pointless."""
    limits, score = request.limits, info.variations[0].score
    if not is_mate(score):
        return False
    if limits.mate is not None:
        return score < 0 or moves_to_mate(score) <= limits.mate
    if is_depth_only(limits) or is_unbounded(limits) or request.multipv > 1:
        return False
    return info.depth >= MATE - abs(score) + MATE_MARGIN


def depth_before_proof(moves: int) -> int:
    """How far to trust the pruned search to find a mate. The shortest are cheaper to prove."""
    return 2 * moves + (MATE_MARGIN if moves > 2 else 0)
