"""What each technique saves: the same searches again, with one switched off at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from rich.text import Text

from pawnstar.core.move import PackedMove
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.limits import Limits
from pawnstar.search.messages import Request
from pawnstar.search.parallel.thread_pool import ThreadPool
from pawnstar.search.techniques import Techniques
from pawnstar.thinking.clock import Clock, Signals
from pawnstar.thinking.search_manager import SearchManager

BASELINE: Final = "nothing"


@dataclass(frozen=True)
class Trial:
    nodes: int
    best_move: PackedMove


def measure(
    pool: ThreadPool,
    positions: Sequence[Position],
    depth: int,
    seconds: float,
    on_trial: Callable[[str], None] = lambda status: None,
) -> list[dict[str, Trial]]:
    """Each position's trials, by what was switched off, for as many as `seconds` allow.

    A position counts only once all of its trials are done, so the totals always compare.
    """
    search, already_off = pool.search, pool.choice.without
    names = [name for name in search.using.titles if name not in already_off]
    # The deadline is the clock's alone. The search must see only a depth, as it does in `bench`.
    limits, clock = Limits(depth=depth), Clock(Limits(time=seconds), 0, Signals())
    finished: list[dict[str, Trial]] = []
    for number, position in enumerate(positions, start=1):
        board, trials = board_of(position), {}
        if not (moves := legal_moves(board)):
            raise ValueError(f"there is nothing to search: {position.outcome()}")
        for name in (BASELINE, *names):
            on_trial(f"position {number} of {len(positions)}, without {name}")
            without = already_off if name == BASELINE else (*already_off, name)
            search.using = Techniques(pool.choice.name, without)
            search.new_game()
            info = SearchManager(search, Request(board, moves, limits), clock).run()
            if clock.is_out_of_time():
                return finished
            trials[name] = Trial(info.nodes, info.variations[0].moves[0])
        finished.append(trials)
    return finished


def savings_lines(finished: list[dict[str, Trial]]) -> Iterator[Text]:
    yield Text(f"{'without':<46}{'nodes':>13}{'times':>8}{'same move':>11}", "underline")
    titles = Techniques("modern").titles
    baseline = sum(trials[BASELINE].nodes for trials in finished)
    for name in finished[0]:
        nodes = sum(trials[name].nodes for trials in finished)
        same = sum(trials[name].best_move == trials[BASELINE].best_move for trials in finished)
        yield Text.assemble(
            (f"{name:<16}", "bold"),
            f"{titles.get(name, ''):<30}{nodes:>13,}{nodes / baseline:>8.2f}",
            f"{f'{same}/{len(finished)}':>11}",
        )
