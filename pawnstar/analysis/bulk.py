"""Streaming units of work through an executor, and their reports back in order.

Each unit starts from an empty table, so by depth or nodes its report is the same wherever and
whenever it runs. Only a window of units is ever in flight, so memory does not grow with the input.
"""

import os
import threading
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

from pawnstar.analysis.games import GameReport
from pawnstar.analysis.positions import PositionReport, analyse_position
from pawnstar.analysis.review import Reviewer
from pawnstar.engine import LOGGER, Engine
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.position import AnyPosition
from pawnstar.search.choice import SearchName
from pawnstar.search.limits import MAX_LINES, Limits, is_unbounded
from pawnstar.system.checking import require_whole
from pawnstar.system.decoding import Decoding, read_lines
from pawnstar.thinking.user_evaluation import Evaluation

HASH_MEGABYTES: Final = 32
DEFAULT_WINDOW: Final = 64
MAX_WINDOW: Final = 1_000_000
WORKER: Final = threading.local()

Unit = TypeVar("Unit")
Report = TypeVar("Report")


@dataclass(frozen=True)
class Recipe:
    """How to make the engine of one run. Unlike an engine, it can be sent to a worker."""

    evaluator: Evaluation
    net: str | Path | None = None
    without: tuple[str, ...] = ()
    search: SearchName = "modern"
    threads: int = 1
    syzygy: str | None = None
    run: uuid.UUID = field(default_factory=uuid.uuid4)

    def make(self) -> Engine:
        return Engine(
            evaluator=self.evaluator,
            net=self.net,
            hash_megabytes=HASH_MEGABYTES,
            without=self.without,
            search=self.search,
            threads=self.threads,
            syzygy=self.syzygy,
        )


def analyse_games(
    pgn: str | Path | Iterable[str],
    limits: Limits,
    *,
    executor: Executor | None = None,
    evaluator: Evaluation = "nnue",
    net: str | Path | None = None,
    multipv: int = 1,
    window: int = DEFAULT_WINDOW,
) -> Iterator[GameReport]:
    """Annotate the games in a file, or in lines of PGN. `limits` are for each first search."""
    check_settings(limits, executor, multipv, window)
    if isinstance(pgn, str) and "\n" in pgn:
        raise ValueError("a string is taken for a file's name; give PGN as text.splitlines()")
    if not isinstance(pgn, os.PathLike | Iterable):
        raise ValueError(f"pgn is a file's name or its lines, not {type(pgn).__name__}")
    decoding = Decoding(notify=LOGGER.warning, clips=True)
    lines = read_lines(pgn, decoding) if isinstance(pgn, str | os.PathLike) else text_only(pgn)
    games = split_games(lines, LOGGER.warning)
    return stream(Reviewer(limits, multipv).report, games, Recipe(evaluator, net), executor, window)


def analyse_positions(
    positions: Iterable[AnyPosition],
    limits: Limits,
    *,
    executor: Executor | None = None,
    evaluator: Evaluation = "nnue",
    net: str | Path | None = None,
    multipv: int = 1,
    window: int = DEFAULT_WINDOW,
) -> Iterator[PositionReport]:
    """Find the `multipv` best lines in each position."""
    check_settings(limits, executor, multipv, window)
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise ValueError(f"positions is a list or stream of Position, not {positions!r}")
    work = partial(analyse_position, limits=limits, multipv=multipv)
    return stream(work, positions, Recipe(evaluator, net), executor, window)


def check_settings(limits: Limits, executor: Executor | None, multipv: int, window: int) -> None:
    if not isinstance(limits, Limits) or is_unbounded(limits):
        raise ValueError("each search needs a limit, such as Limits(depth=10)")
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError(f"executor is a concurrent.futures.Executor, not {executor!r}")
    require_whole("multipv", multipv, 1, MAX_LINES)
    require_whole("window", window, 1, MAX_WINDOW)


def text_only(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if not isinstance(line, str):
            raise ValueError(f"a line of PGN is a string, not {type(line).__name__}")
        yield from line.removesuffix("\n").split("\n")


def stream(
    work: Callable[[Engine, Unit], Report],
    units: Iterable[Unit],
    recipe: Recipe,
    executor: Executor | None,
    window: int,
) -> Generator[Report, None, None]:
    if executor is None:
        with recipe.make() as engine:
            for unit in units:
                engine.new_game()
                yield work(engine, unit)
        return
    pending: deque[Future[Report]] = deque()
    remaining = iter(units)
    try:
        while True:
            try:
                unit = next(remaining)
            except StopIteration:
                break
            except ValueError:
                # What was read before the fault is still finished, as without an executor.
                yield from drained(pending)
                raise
            pending.append(executor.submit(perform, work, recipe, unit))
            while pending and (len(pending) >= window or pending[0].done()):
                yield pending.popleft().result()
        yield from drained(pending)
    finally:
        for future in pending:
            future.cancel()


def drained(pending: deque[Future[Report]]) -> Iterator[Report]:
    while pending:
        yield pending.popleft().result()


def perform(work: Callable[[Engine, Unit], Report], recipe: Recipe, unit: Unit) -> Report:
    """Runs on a worker. Each of its threads keeps one engine, as loading a net takes a while."""
    if getattr(WORKER, "run", None) != recipe.run:
        WORKER.engine, WORKER.run = recipe.make(), recipe.run
    WORKER.engine.new_game()
    return work(WORKER.engine, unit)
