"""Sharing a move's time between the search and the endgame tables.

Probing every move can take longer than the whole move may. So a short search comes first. If it
finds a mate, the tables are not needed. If not, its move is the first that they check, and is there
to fall back on.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from pawnstar.search.limits import Limits
from pawnstar.thinking.clock import Clock
from pawnstar.thinking.glance import glance
from pawnstar.thinking.searcher import Searcher
from pawnstar.thinking.task import Report, Task

if TYPE_CHECKING:
    from pawnstar.interop.syzygy import Tablebase

SCOUTING_NODES: Final = 20_000
# Shares of the time, by which each step should be over.
SCOUTING_SHARE: Final = 0.3
PROBING_SHARE: Final = 0.6
# A move that is a little late is better than one that throws a win away.
MOST_LATENESS: Final = 0.05
MOST_LATENESS_ON_A_CLOCK: Final = 0.25  # of what is left on it


def consult(
    tablebase: "Tablebase", searcher: Searcher, task: Task, clock: Clock
) -> tuple[Task, int | None, Report | None]:
    """The task with only the best moves left, the tables' verdict, and a report to fall back on."""
    usual = min(clock.soft, clock.hard)
    nodes = min(SCOUTING_NODES, SCOUTING_NODES if task.limits.nodes is None else task.limits.nodes)
    scouting = replace(task, limits=Limits(nodes=nodes, depth=task.limits.depth), alone=True)
    report = searcher.run(scouting, clock.cut_to(SCOUTING_SHARE * usual))
    found = report.variations[0]
    if found.is_win() and task.search == "modern":
        return replace(task, promise=found), None, None

    lateness = MOST_LATENESS
    if task.limits.clock is not None:
        lateness = min(lateness, MOST_LATENESS_ON_A_CLOCK * task.limits.clock)
    probing, last_chance = clock.cut_to(PROBING_SHARE * usual), clock.cut_to(clock.hard + lateness)

    def is_late(has_good_move: bool) -> bool:
        if has_good_move:
            return probing.is_out_of_time() or clock.signals.stop.is_set()
        return last_chance.is_out_of_time()

    moves = [each.moves[0] for each in glance(task.board, task.moves, searcher.evaluator)]
    moves.sort(key=lambda move: move != found.moves[0])
    advice = tablebase.advise(task.board, moves, is_late)
    if advice is None:
        return task, None, report
    fallback = report if found.moves[0] in advice.moves else None
    return replace(task, moves=advice.moves), advice.verdict, fallback
