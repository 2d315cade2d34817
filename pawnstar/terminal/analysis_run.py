"""The three kinds of `pawnstar analyse`. Each returns the exit status."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Final, Generic

from rich.console import Group
from rich.live import Live
from rich.text import Text

from pawnstar.analysis.bulk import Recipe, Report, Unit, stream
from pawnstar.analysis.games import GameReport
from pawnstar.analysis.pool import local_pool
from pawnstar.analysis.positions import report_on
from pawnstar.analysis.review import Reviewer
from pawnstar.analysis.suites import Attempt, Unreadable, attempt
from pawnstar.engine import Engine
from pawnstar.interop.epd import problem_lines
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.pages.review import MAX_GAMES, review_heading
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.system.text import counted, printable
from pawnstar.terminal import records
from pawnstar.terminal.board import BoardPicture
from pawnstar.terminal.journal import Entry, Journal
from pawnstar.terminal.old_output import OldOutput
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.terminal.summary import game_summary
from pawnstar.values import Result

UNITS_PER_JOB: Final = 4  # enough that a long game does not leave the other jobs idle
FAULTS: Final = ("unread", "left out")
MOST_STRAY_MOVES: Final = 2  # at the end of a game, as a board with sensors leaves them


@dataclass(frozen=True)
class AnalysisRun:
    recipe: Recipe
    limits: Limits
    multipv: int
    jobs: int
    chess960: bool
    form: records.Form
    output: Output
    old_output: OldOutput
    journal: Journal
    progress: Progress
    leaving: ExitStack = field(default_factory=ExitStack)

    def run(self, job: Callable[[], int]) -> int:
        """Only a job that comes to its end replaces an old file, and has no need of a journal."""
        try:
            with self.leaving:
                status = job()
            self.output.finish()
        except BaseException:
            if self.output.replaces and self.output.file:
                self.progress.warn(f"{self.output.path} is left as it was")
            if self.journal.has_work():
                self.progress.warn(f"the same command will go on from {self.journal.path}")
            raise
        finally:
            self.output.close()
        self.journal.discard()
        return status

    def position(self, position: Position) -> int:
        terminal = self.progress.terminal
        board = BoardPicture(terminal, position, position.side_to_move).rows()
        is_watched = terminal.can_redraw and self.form != "json"
        live = Live(console=terminal, transient=True, redirect_stdout=False, redirect_stderr=False)
        latest: list[Result] = []

        def picture() -> Group:
            lines = records.position_text(report_on(position, latest[0])) if latest else []
            return Group(*(Text(line, no_wrap=True, overflow="crop") for line in lines))

        def keep(result: Result) -> None:
            latest[:] = [result]
            if is_watched:
                live.update(picture())

        if is_watched:
            self.progress.print(*board, Text())
        with self.recipe.make() as engine:
            try:
                with live if is_watched else nullcontext():
                    search = partial(engine.search, multipv=self.multipv, on_progress=keep)
                    latest[:] = [search(position, self.limits)]
            except BaseException:
                if self.output.replaces:  # so the lines below will not be kept
                    self.progress.terminal.print(picture())
                raise
            finally:
                if latest:  # an interrupted search still tells what it found
                    report = report_on(position, latest[0])
                    text = "".join(f"{line}\n" for line in records.position_text(report))
                    self.write(self.either(records.position_record(report), text))
        return 0

    def games(self, lines: Iterable[str], name: str) -> int:
        def on_search(game: int, stage: str) -> None:
            self.progress.show(f"game {game}: {stage}")

        def entry_of(written: tuple[GameReport, str, int]) -> Entry:
            report, text, unplayed = written
            for notice in (*report.notices, *filter(None, [report.error])):
                self.progress.warn(notice)
            if report.error:
                return Entry(text, "unread" if report.pgn else "left out")
            self.progress.print(*game_summary(report, self.progress.terminal))
            return Entry(text, "cut short" if unplayed > MOST_STRAY_MOVES else "done")

        listener = on_search if self.jobs == 1 else None
        reviewer = Reviewer(self.limits, self.multipv, self.chess960, listener)
        work = partial(records.written_game, reviewer, self.form)
        heading, games = "", split_games(lines, self.progress.warn)
        if self.form == "page":
            heading, first_games = review_heading(), list(islice(games, MAX_GAMES + 1))
            if len(first_games) > MAX_GAMES:
                raise ValueError(f"{name} has over {MAX_GAMES} games, which is too many for a page")
            games = iter(first_games)
        tally: Counter[str] = Counter()
        try:
            for entry in self.entries(work, games, entry_of):
                self.write(entry.text if tally else heading + entry.text)
                tally[entry.tally] += 1
                self.old_output.unread.discard(entry.text)
                self.progress.show(f"game {tally.total() + 1}")
        finally:
            if tally:
                self.progress.print(Text(games_done(tally)))
        if not tally:
            raise ValueError(f"{name} holds no games")
        if self.output.replaces and not tally["done"] + tally["cut short"]:
            raise ValueError(f"no game in {name} could be read")
        if self.old_output.unread:
            raise ValueError(f"{self.output.path} holds an unread game that {name} lacks")
        return 1 if tally["done"] < tally.total() else 0

    def suite(self, lines: Iterable[str], name: str) -> int:
        def entry_of(each: Attempt | Unreadable) -> Entry:
            if isinstance(each, Unreadable):
                self.progress.warn(each.error)
                return Entry(self.either({"line": each.line, "error": each.error}, ""), "unread")
            text = self.either(records.attempt_record(each), records.attempt_text(each))
            return Entry(text, {True: "solved", False: "missed", None: "done"}[each.solved])

        work = partial(attempt, limits=self.limits, multipv=self.multipv, chess960=self.chess960)
        tally: Counter[str] = Counter()
        try:
            for entry in self.entries(work, problem_lines(lines), entry_of):
                self.write(entry.text)
                tally[entry.tally] += 1
                self.progress.show(suite_score(tally))
        finally:
            if tally.total() > tally["unread"] and self.form == "json":
                self.progress.print(Text(suite_score(tally)))
            elif tally.total() > tally["unread"]:
                self.write(suite_score(tally) + "\n")
        if tally.total() == tally["unread"]:
            raise ValueError(f"{name} holds no positions")
        return 1 if tally["unread"] else 0

    def entries(
        self,
        work: Callable[[Engine, Unit], Report],
        units: Iterable[Unit],
        entry_of: Callable[[Report], Entry],
    ) -> Iterator[Entry]:
        """One for each unit, in order: from an interrupted run's journal, or else new."""
        keys: deque[bytes] = deque()

        def tasks() -> Iterator[Unit | Entry]:
            for unit in units:
                keys.append(self.journal.key(unit))
                yield self.journal.find(keys[-1]) or unit

        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a job is meant to be one core
        self.progress.show("analysing")
        pool = self.leaving.enter_context(local_pool(self.jobs))
        results = stream(UnlessDone(work), tasks(), self.recipe, pool, UNITS_PER_JOB * self.jobs)
        is_resumed = False
        for result in self.leaving.enter_context(closing(results)):
            key = keys.popleft()
            if isinstance(result, Entry):
                if not is_resumed:
                    self.progress.print(Text(f"Going on from {printable(str(self.journal.path))}."))
                is_resumed = True
                yield result
                continue
            entry = entry_of(result)
            if entry.tally not in FAULTS:  # those cost nothing, and should be named again
                self.journal.add(key, entry)
            yield entry

    def either(self, record: dict[str, object], text: str) -> str:
        return records.as_json(record) if self.form == "json" else text

    def write(self, text: str) -> None:
        self.progress.clear()
        if text:
            self.output.write(text)


@dataclass(frozen=True)
class UnlessDone(Generic[Unit, Report]):
    """The work, for a worker, which hands an entry of the journal straight back."""

    work: Callable[[Engine, Unit], Report]

    def __call__(self, engine: Engine, task: Unit | Entry) -> Report | Entry:
        return task if isinstance(task, Entry) else self.work(engine, task)


def games_done(tally: Counter[str]) -> str:
    parts = [f"{counted(tally['done'] + tally['cut short'], 'game')} analysed"]
    if tally["cut short"]:
        parts.append(f"{tally['cut short']:,} only as far as a move that could not be played")
    if tally["unread"]:
        parts.append(f"{tally['unread']:,} could not be read, and went out unchanged")
    if tally["left out"]:
        parts.append(f"{tally['left out']:,} left out")
    return "; ".join(parts) + "."


def suite_score(tally: Counter[str]) -> str:
    parts = []
    if tasks := tally["solved"] + tally["missed"]:
        parts.append(f"Solved {tally['solved']:,} of {tasks:,} ({tally['solved'] / tasks:.1%}).")
    if tally["done"]:
        parts.append(f"{counted(tally['done'], 'position')} had no bm, am or dm to score.")
    if tally["unread"]:
        parts.append(f"{counted(tally['unread'], 'line')} could not be read.")
    return " ".join(parts)
