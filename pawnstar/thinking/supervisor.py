"""Watching over one search: passing on what it finds, and ending it at the first limit."""

from collections.abc import Callable
from typing import Final

from pawnstar.core.score import MAX_DEPTH
from pawnstar.search.choice import Searches
from pawnstar.search.findings import Finding, Question, Variation
from pawnstar.search.parallel.workers import Workers
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.search.state import Equipment
from pawnstar.thinking.clock import Clock
from pawnstar.thinking.glance import glance
from pawnstar.thinking.mates import depth_before_proof, is_settled, proof_equipment
from pawnstar.thinking.task import Activity, Report, Task

ACTIVITY_INTERVAL: Final = 1.0


class Supervisor:
    """`run` reports each improvement, and always the answer before it returns."""

    def __init__(
        self,
        searches: Searches,
        equipment: Equipment,
        workers: Workers,
        task: Task,
        clock: Clock,
        on_report: Callable[[Report], None],
        on_activity: Callable[[Activity], None],
    ) -> None:
        self.searches, self.equipment, self.workers = searches, equipment, workers
        self.task, self.clock = task, clock
        self.on_report, self.on_activity = on_report, on_activity
        known = task.promise if task.promise and task.promise.moves else None
        depths = range(1, (task.limits.depth or MAX_DEPTH) + 1)
        self.question = Question(task.board, task.moves, depths, task.wanted, known)
        self.pacer = PollPacer()
        self.best: list[Variation] = []
        self.best_depth = self.finished_depth = self.earlier_nodes = 0
        self.next_activity = ACTIVITY_INTERVAL

    def run(self) -> Report:
        try:
            self.deepen()
            mate = self.task.limits.mate
            if mate is not None and self.finished_depth >= depth_before_proof(mate):
                self.prove_mate(mate)
        except SearchStoppedError:
            if not self.best:
                self.publish(self.without_searching(), depth=1)
        return self.report()

    def deepen(self) -> None:
        task, mate = self.task, self.task.limits.mate
        for finding in self.searches.deepen(task.search, self.question, self.equipment, self.poll):
            if self.is_news(finding):
                self.publish(finding.variations, finding.depth)
            if not finding.ends_iteration:
                continue
            self.finished_depth, score = finding.depth, finding.variations[0].score
            if task.promise is not None and score < task.promise.score and mate is None:
                continue  # only a hard limit may end the search before it has found that again
            if is_settled(task, score, finding.depth):
                return
            if mate is not None and finding.depth >= depth_before_proof(mate):
                return
            self.clock.end_iteration(finding, is_forced=len(task.moves) == 1)
            if self.clock.is_out_of_time():
                return

    def is_news(self, finding: Finding) -> bool:
        if finding.ends_iteration:
            return (finding.variations, finding.depth) != (self.best, self.best_depth)
        # Part of a first iteration, or of several lines, is worse than what it would replace.
        return finding.depth > 1 and self.task.wanted == 1

    def prove_mate(self, moves: int) -> None:
        if is_settled(self.task, self.best[0].score, self.best_depth):
            return
        self.earlier_nodes, equipment = self.searches.current.nodes, proof_equipment(self.equipment)
        if mate := self.searches.find_mate(self.question, moves, equipment, self.poll):
            self.publish([mate], self.best_depth)

    def without_searching(self) -> list[Variation]:
        task, known = self.task, self.question.known
        glanced = glance(task.board, task.moves, self.equipment.evaluator)[: task.wanted]
        return [known] if known and not glanced[0].is_win() else glanced

    def publish(self, variations: list[Variation], depth: int) -> None:
        self.best, self.best_depth = variations, depth
        self.on_report(self.report())

    def report(self) -> Report:
        deepest, elapsed = self.searches.current.deepest_ply, self.clock.signals.elapsed()
        return Report(self.best, self.best_depth, deepest, self.nodes(), elapsed)

    def nodes(self) -> int:
        return self.earlier_nodes + self.searches.current.nodes + self.workers.nodes()

    def poll(self) -> int:
        """Called from inside the search, about once a millisecond."""
        signals, limit, nodes = self.clock.signals, self.task.limits.nodes, self.nodes()
        is_spent = limit is not None and nodes >= limit
        if is_spent or signals.stop.is_set() or self.clock.is_out_of_time():
            raise SearchStoppedError
        self.workers.dispatch()
        search, elapsed = self.searches.current, signals.elapsed()
        if elapsed >= self.next_activity and search.nodes:
            self.next_activity = elapsed + ACTIVITY_INTERVAL
            move, number = search.root_move, search.root_move_number
            self.on_activity(Activity(self.finished_depth + 1, move, number, nodes, elapsed))
        steps = self.pacer.next_interval()
        # A step is at most one node, so this lands on the limit exactly, on any machine.
        return steps if limit is None else min(steps, limit - nodes)
