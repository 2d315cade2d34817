"""What each technique saves: the same searches again, with one switched off at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from rich.text import Text

from pawnstar.core.move import PackedMove
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.choice import SearchName
from pawnstar.search.limits import Limits
from pawnstar.search.techniques import NAMES, ORIGINAL_NAMES
from pawnstar.thinking.clock import Clock, Signals
from pawnstar.thinking.searcher import Searcher
from pawnstar.thinking.task import Task

BASELINE: Final = "nothing"
TITLES: Final = {
    "ordering": "move ordering",
    "killers": "killer moves",
    "history": "history and countermoves",
    "pvs": "principal variation search",
    "table": "the transposition table",
    "null-move": "null-move pruning",
    "futility": "reverse futility pruning",
    "lmp": "late-move pruning",
    "lmr": "late-move reductions",
    "iir": "internal iterative reduction",
    "extensions": "extensions",
    "quiescence": "quiescence search",
    "aspiration": "aspiration windows",
    "continuations": "continuation histories",
    "threats": "threats and checks",
    "improving": "the improving flag",
    "razoring": "razoring",
    "probcut": "ProbCut",
    "move-futility": "futility of single moves",
    "history-pruning": "history pruning",
    "see-pruning": "pruning by exchange",
    "singular": "singular extensions",
    "correction": "correction histories",
    "repetition": "upcoming repetition",
    "endgames": "rules for endings",
}


@dataclass(frozen=True)
class Trial:
    nodes: int
    best_move: PackedMove


def measure(
    searcher: Searcher,
    search: SearchName,
    positions: Sequence[Position],
    depth: int,
    seconds: float,
    on_trial: Callable[[str], None] = lambda status: None,
) -> list[dict[str, Trial]]:
    """Each position's trials, by what was switched off, for as many as `seconds` allow.

    A position counts only once all of its trials are done, so the totals always compare.
    """
    already_off, names = searcher.without, NAMES if search == "modern" else ORIGINAL_NAMES
    # The deadline is the clock's alone. The search must see only a depth, as it does in `bench`.
    limits, clock = Limits(depth=depth), Clock(Limits(time=seconds), 0, Signals())
    finished: list[dict[str, Trial]] = []
    try:
        for number, position in enumerate(positions, start=1):
            board, trials = board_of(position), {}
            if not (moves := legal_moves(board)):
                raise ValueError(f"there is nothing to search: {position.outcome()}")
            for name in (BASELINE, *(name for name in names if name not in already_off)):
                on_trial(f"position {number} of {len(positions)}, without {name}")
                searcher.set_without(already_off if name == BASELINE else (*already_off, name))
                searcher.clear_table()
                report = searcher.run(Task(search, board, moves, limits), clock)
                if clock.is_out_of_time():
                    return finished
                trials[name] = Trial(report.nodes, report.variations[0].moves[0])
            finished.append(trials)
    finally:
        searcher.set_without(already_off)
    return finished


def savings_lines(finished: list[dict[str, Trial]]) -> Iterator[Text]:
    yield Text(f"{'without':<46}{'nodes':>13}{'times':>8}{'same move':>11}", "underline")
    baseline = sum(trials[BASELINE].nodes for trials in finished)
    for name in finished[0]:
        nodes = sum(trials[name].nodes for trials in finished)
        same = sum(trials[name].best_move == trials[BASELINE].best_move for trials in finished)
        yield Text.assemble(
            (f"{name:<16}", "bold"),
            f"{TITLES.get(name, ''):<30}{nodes:>13,}{nodes / baseline:>8.2f}",
            f"{f'{same}/{len(finished)}':>11}",
        )
