"""The three kinds of `pawnstar analyse`. Each returns the exit status."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Final

from rich.console import Group
from rich.live import Live
from rich.text import Text

from pawnstar.analysis.bulk import Recipe, Report, Unit, stream
from pawnstar.analysis.games import analyse_game
from pawnstar.analysis.pool import local_pool
from pawnstar.analysis.positions import report_on
from pawnstar.analysis.suites import Unreadable, attempt
from pawnstar.engine import Engine
from pawnstar.interop.epd import problem_lines
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.system.text import counted
from pawnstar.terminal import records
from pawnstar.terminal.board import BoardPicture
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.terminal.summary import game_summary
from pawnstar.values import Result

UNITS_PER_JOB: Final = 4  # enough that a long game does not leave the other jobs idle


@dataclass(frozen=True)
class Analysis:
    recipe: Recipe
    limits: Limits
    multipv: int
    jobs: int
    chess960: bool
    as_json: bool
    output: Output
    progress: Progress

    def position(self, position: Position) -> int:
        terminal = self.progress.terminal
        board = BoardPicture(terminal, position, position.side_to_move).rows()
        is_watched = terminal.can_redraw and not self.as_json
        live = Live(console=terminal, transient=True, redirect_stdout=False, redirect_stderr=False)
        latest: list[Result] = []

        def picture() -> Group:
            lines = records.position_text(report_on(position, latest[0], pawn)) if latest else []
            return Group(*(Text(line, no_wrap=True, overflow="crop") for line in lines))

        def remember(result: Result) -> None:
            latest[:] = [result]
            if is_watched:
                live.update(picture())

        if is_watched:
            self.progress.print(*board, Text())
        with self.recipe.make() as engine:
            pawn = engine.pawn_value
            try:
                with live if is_watched else nullcontext():
                    search = partial(engine.search, multipv=self.multipv, on_progress=remember)
                    latest[:] = [search(position, self.limits)]
            finally:
                if latest:  # an interrupted search still tells what it found
                    report = report_on(position, latest[0], pawn)
                    text = "".join(f"{line}\n" for line in records.position_text(report))
                    self.write(records.position_record(report), text)
        return 0

    def games(self, lines: Iterable[str], name: str) -> int:
        def on_move(game: int, done: int, total: int) -> None:
            self.progress.show(f"game {game}: {done} of {total} moves")

        work = partial(
            analyse_game,
            limits=self.limits,
            multipv=self.multipv,
            chess960=self.chess960,
            on_move=on_move if self.jobs == 1 else None,
        )
        done = faults = 0
        try:
            with self.reports(work, split_games(lines, self.progress.warn)) as reports:
                for report in reports:
                    self.write(records.game_record(report), report.pgn)
                    if report.error:
                        faults += 1
                        self.progress.warn(report.error)
                    else:
                        done += 1
                        self.progress.print(*game_summary(report, self.progress.terminal))
                    self.progress.show(f"game {report.number + 1}")
        finally:
            if done or faults:
                copied = f"; {faults} could not be read, and went out unchanged" if faults else ""
                self.progress.print(Text(f"{counted(done, 'game')} analysed{copied}."))
        if not done + faults:
            raise ValueError(f"{name} holds no games")
        return 1 if faults else 0

    def suite(self, lines: Iterable[str], name: str) -> int:
        work = partial(attempt, limits=self.limits, multipv=self.multipv, chess960=self.chess960)
        tally: Counter[bool | None] = Counter()
        faults = 0
        try:
            with self.reports(work, problem_lines(lines)) as reports:
                for each in reports:
                    if isinstance(each, Unreadable):
                        faults += 1
                        self.progress.warn(each.error)
                        self.write({"line": each.line, "error": each.error}, "")
                    else:
                        tally[each.solved] += 1
                        self.write(records.attempt_record(each), records.attempt_text(each))
                    self.progress.show(suite_score(tally, faults))
        finally:
            if tally and self.as_json:
                self.progress.print(Text(suite_score(tally, faults)))
            elif tally:
                self.write({}, suite_score(tally, faults) + "\n")
        if not tally:
            raise ValueError(f"{name} holds no positions")
        return 1 if faults else 0

    @contextmanager
    def reports(
        self, work: Callable[[Engine, Unit], Report], units: Iterable[Unit]
    ) -> Iterator[Iterator[Report]]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a job is meant to be one core
        window = UNITS_PER_JOB * self.jobs
        self.progress.show("analysing")
        with (
            local_pool(self.jobs) as pool,
            closing(stream(work, units, self.recipe, pool, window)) as reports,
        ):
            yield reports

    def write(self, record: dict[str, object], text: str) -> None:
        self.progress.clear()
        if text := records.as_json(record) if self.as_json else text:
            self.output.write(text)


def suite_score(tally: Counter[bool | None], faults: int) -> str:
    parts = []
    if tasks := tally[True] + tally[False]:
        parts.append(f"Solved {tally[True]:,} of {tasks:,} ({tally[True] / tasks:.1%}).")
    if tally[None]:
        parts.append(f"{counted(tally[None], 'position')} had no bm, am or dm to score.")
    if faults:
        parts.append(f"{counted(faults, 'line')} could not be read.")
    return " ".join(parts)
