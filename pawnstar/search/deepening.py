"""Iterative deepening: search one ply deeper each time, until a limit is reached.

Each iteration leaves the table, the history and the root's order ready for the next, which more
than pays for the repetition, and there is always a finished answer to fall back on.
"""

from collections.abc import Callable
from typing import Final

from pawnstar.core.score import INFINITY, MATE, MAX_DEPTH, is_mate, moves_to_mate
from pawnstar.core.words import Words
from pawnstar.search.alphabeta import AlphaBeta
from pawnstar.search.clock import Clock
from pawnstar.search.limits import is_depth_only, is_unbounded
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.search.root import ORDERING_DEPTH, Root, Variation
from pawnstar.search.task import Activity, Report, Task
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import WORDS_PER_MEGABYTE, TranspositionTable
from pawnstar.search.workers import Workers

ACTIVITY_INTERVAL: Final = 1.0
# How much deeper than a mate to look for a quicker one that the reductions hid.
MATE_MARGIN: Final = 4
EXHAUSTIVE: Final = ("null-move", "futility", "lmp", "lmr", "iir")
PROOF_MEGABYTES: Final = 16


class Deepening:
    """One search. `run` reports each improvement, and always the answer before it returns."""

    def __init__(
        self,
        search: AlphaBeta,
        workers: Workers,
        task: Task,
        clock: Clock,
        on_report: Callable[[Report], None],
        on_activity: Callable[[Activity], None],
    ) -> None:
        self.search, self.workers, self.task, self.clock = search, workers, task, clock
        self.on_report, self.on_activity = on_report, on_activity
        self.root = Root(search, task.board, task.moves)
        self.pacer = PollPacer()
        self.depth = ORDERING_DEPTH
        self.best: list[Variation] = []
        self.best_depth = 0
        self.next_activity = ACTIVITY_INTERVAL

    def run(self) -> Report:
        self.search.poll = self.poll
        try:
            self.deepen()
        except SearchStoppedError:
            if not self.best_depth:
                self.publish(self.best or self.root.glance(self.task.wanted), depth=1)
        return self.report()

    def deepen(self) -> None:
        limits, promise = self.task.limits, self.task.promise
        if promise is not None and promise.moves:
            self.best = [promise]
        last_depth = limits.depth or MAX_DEPTH
        if is_depth_only(limits) and last_depth > ORDERING_DEPTH:
            self.root.ordering_pass()
            first_depth = ORDERING_DEPTH + 1
        else:
            # The ordering pass costs thousands of nodes before it has a move to show.
            glanced = self.root.glance(self.task.wanted)
            self.best = glanced if glanced[0].is_win() else self.best or glanced
            first_depth = 1
        for self.depth in range(first_depth, last_depth + 1):
            before = self.best[0].moves[0] if self.best else None
            self.iterate()
            if promise is not None and self.best[0].score < promise.score and limits.mate is None:
                continue  # only a hard limit may end the search before it has found that again
            if self.is_settled():
                return
            if limits.mate is not None and self.depth >= depth_before_proof(limits.mate):
                self.prove_mate(limits.mate)
                return
            # Two plies give even a forced move a fair score, and a reply to ponder on.
            is_forced = len(self.task.moves) == 1 and self.depth >= 2
            self.clock.end_iteration(self.best[0].moves[0] != before, is_forced)

    def iterate(self) -> None:
        if self.task.wanted > 1:
            self.publish(self.root.iterate(self.depth, self.task.wanted), self.depth)
            return
        # A mate stays proved, whatever a later iteration overlooks. Only a quicker one is news.
        has_mate = self.task.true_mates and self.best and self.best[0].is_win()
        floor = self.best[0].score if has_mate else -INFINITY
        found = self.root.iterate(self.depth, 1, floor, self.improve)
        if self.best_depth < self.depth:
            self.publish(found or self.best, self.depth)

    def improve(self, variation: Variation) -> None:
        # That one move is mated says nothing of the position until the rest have been tried.
        if variation.is_win() or not (self.task.true_mates and is_mate(variation.score)):
            self.publish([variation], self.depth)

    def is_settled(self) -> bool:
        """Whether a mate has made more depth pointless."""
        limits, score = self.task.limits, self.best[0].score
        if not is_mate(score):
            return False
        if not self.task.true_mates:
            return True
        if limits.mate is not None:
            return score < 0 or moves_to_mate(score) <= limits.mate
        if is_depth_only(limits) or is_unbounded(limits) or self.task.wanted > 1:
            return False
        return self.depth >= MATE - abs(score) + MATE_MARGIN

    def prove_mate(self, moves: int) -> None:
        """Pruning can hide a mate, so look at everything before answering that there is none."""
        plies = 2 * moves - 1
        self.search.using = Techniques(EXHAUSTIVE)
        self.search.table = private_table(PROOF_MEGABYTES)  # free of what pruning has concluded
        # The mated side needs a ply too, in which to find that it has no move.
        self.root.iterate(plies + 1, 1, MATE - plies - 1, self.improve)

    def publish(self, variations: list[Variation], depth: int) -> None:
        self.best, self.best_depth = variations, depth
        self.on_report(self.report())

    def report(self) -> Report:
        elapsed = self.clock.signals.elapsed()
        return Report(self.best, self.best_depth, self.search.deepest_ply, self.nodes(), elapsed)

    def nodes(self) -> int:
        return self.search.nodes + self.workers.nodes()

    def poll(self) -> int:
        """Called from inside the search, about once a millisecond."""
        signals, limit, nodes = self.clock.signals, self.task.limits.nodes, self.nodes()
        is_spent = limit is not None and nodes >= limit
        if is_spent or signals.stop.is_set() or self.clock.is_out_of_time():
            raise SearchStoppedError
        self.workers.dispatch()
        if (elapsed := signals.elapsed()) >= self.next_activity:
            self.next_activity = elapsed + ACTIVITY_INTERVAL
            index = self.root.current_index
            move = self.root.moves[index]
            self.on_activity(Activity(self.depth, move, index + 1, nodes, elapsed))
        visits = self.pacer.next_interval()
        # A visit is at most one node, so this lands on the limit exactly, on any machine.
        return visits if limit is None else min(visits, limit - nodes)


def depth_before_proof(moves: int) -> int:
    """How far to trust the pruned search to find a mate. The shortest are cheaper to prove."""
    return 2 * moves + (MATE_MARGIN if moves > 2 else 0)


def private_table(megabytes: int) -> TranspositionTable:
    """With 0, a placeholder of one cell."""
    return TranspositionTable(Words(max(2, megabytes * WORDS_PER_MEGABYTE)))
