"""The library's engine."""

from __future__ import annotations

import functools
import logging
import math
import numbers
import os
import threading
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, TypeVar

from pawnstar.board.board import Board
from pawnstar.core.score import MAX_EVALUATION
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import AnyMove, Position, board_of, pack, position_of
from pawnstar.search.choice import SEARCH_CHOICES, SearchChoice
from pawnstar.search.limits import MAX_HASH, MAX_LINES, MAX_THREADS, Limits
from pawnstar.search.techniques import parse_names
from pawnstar.system import build
from pawnstar.system.checking import require_whole
from pawnstar.thinking.assets import load_book, load_net
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.levels import FULL_STRENGTH
from pawnstar.thinking.player import Player
from pawnstar.thinking.searcher import DEFAULT_HASH, Searcher
from pawnstar.values import Result, Score

LOGGER = logging.getLogger("pawnstar")

Answer = TypeVar("Answer")


class Stop(threading.Event):
    """Also set while any of the `others` is, which it only reads: they may be the caller's."""

    def __init__(self, *others: threading.Event | None) -> None:
        super().__init__()
        self.others = [other for other in others if other is not None]

    def is_set(self) -> bool:
        return super().is_set() or any(other.is_set() for other in self.others)


class Engine:
    """A chess engine with its own table, net and workers. Close it, or use it in a `with`.

    `evaluator` is "nnue", "classical", or your own function from a position to centipawns for the
    side to move. `net` is a file, or "parity". `book` is a file, or True for the shipped one.
    `syzygy` names folders of tables. `level` goes from 0, a beginner's opponent, to 20. `without`
    names search techniques to switch off.

    `search` is "modern", the stronger; "original", which matches the C++ node for node, and so
    calls some mates too short; or "auto", which is the original for a search by depth alone.
    `true_mates=True` means "modern".
    """

    def __init__(
        self,
        *,
        evaluator: Literal["nnue", "classical"] | Callable[[Position], float] = "nnue",
        net: str | Path | None = None,
        hash_megabytes: int = DEFAULT_HASH,
        threads: int = 1,
        book: str | Path | bool = False,
        syzygy: str | Path | None = None,
        level: int = FULL_STRENGTH,
        without: Iterable[str] = (),
        search: SearchChoice = "auto",
        true_mates: bool = False,
    ) -> None:
        require_whole("hash_megabytes", hash_megabytes, 1, MAX_HASH)
        require_whole("threads", threads, 1, MAX_THREADS)
        require_whole("level", level, 0, FULL_STRENGTH)
        for name, path in (("net", net), ("book", book), ("syzygy", syzygy)):
            is_switch = name == "book" and isinstance(path, bool)
            if not (path is None or is_switch or isinstance(path, str | os.PathLike)):
                raise ValueError(f"{name} is a path, not {path!r}")
        names = technique_names(without)
        if search not in SEARCH_CHOICES:
            raise ValueError(f'search is "auto", "original" or "modern", not {search!r}')
        if true_mates and search == "original":
            raise ValueError('true_mates needs the modern search, not search="original"')
        if callable(evaluator) and threads > 1:
            raise ValueError("an evaluation function runs in this process, so threads must be 1")
        warn_if_interpreted()
        self._busy = threading.Lock()
        self._closed = threading.Event()
        self._stop = threading.Event()
        self._chess960 = [False]  # shared with the evaluation function, which must not hold us
        choice = choose_evaluator(evaluator, net, self._chess960)
        self._player = player = Player(Searcher(choice, hash_megabytes, LOGGER.warning))
        self._free = weakref.finalize(self, player.close)
        player.level, player.search = level, "modern" if true_mates else search
        player.searcher.set_without(names)
        if book:
            player.book = load_book(None if book is True else book, LOGGER.info)
            player.use_book = True
        if syzygy:
            player.set_tablebase(str(syzygy), LOGGER.info)
            if player.tablebase is None:
                raise ValueError(f"there are no Syzygy tables in {syzygy}")
        player.searcher.resize(hash_megabytes, threads)

    def search(
        self,
        position: Position,
        limits: Limits,
        *,
        multipv: int = 1,
        moves: Iterable[AnyMove] = (),
        on_progress: Callable[[Result], None] | None = None,
        stop: threading.Event | None = None,
    ) -> Result:
        """Find the `multipv` best lines, among those that begin with `moves` if any are given.

        `on_progress` gets each improvement. Setting `stop`, or calling `stop()`, ends the search
        with the best found so far.
        """
        board_of(position)
        if not isinstance(limits, Limits):
            raise ValueError(f"limits are given as Limits(depth=10), say, not {limits!r}")
        require_whole("multipv", multipv, 1, MAX_LINES)
        if on_progress is not None and not callable(on_progress):
            raise ValueError(f"on_progress is a function of a Result, not {on_progress!r}")
        if stop is not None and not hasattr(stop, "is_set"):
            raise ValueError(f"stop is a threading.Event, not {stop!r}")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            moves = [moves]
        only = [pack(position, move) for move in moves]

        def think(player: Player) -> Result:
            self._stop = Stop(self._closed, stop)
            self._chess960[0] = position.chess960
            player.searcher.searches.original.cache.clear()
            report = on_progress or (lambda result: None)
            return player.think(position, limits, Signals(self._stop), multipv, only, report)

        return self._use(think)

    def stop(self) -> None:
        """End the search in progress, if any. Call it from another thread, or from a callback."""
        self._stop.set()

    def evaluate(self, position: Position) -> Score:
        """The evaluator's verdict for the side to move, with no search."""
        board = board_of(position)

        def score(player: Player) -> Score:
            self._chess960[0] = position.chess960
            return Score(player.searcher.evaluator.score(board))

        return self._use(score)

    @property
    def pawn_value(self) -> int:
        """What an extra pawn is worth to this evaluator. Divide centipawns by it to get pawns."""
        return self._player.searcher.evaluator.pawn_value

    def new_game(self) -> None:
        """Forget earlier searches, so that the next gives what a new engine would."""
        self._use(lambda player: player.searcher.clear_table())

    def close(self) -> None:
        """End the workers and free the table. A search in progress first ends, as by `stop()`."""
        self._closed.set()
        self._free_if_closed()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _use(self, work: Callable[[Player], Answer]) -> Answer:
        if self._busy.locked():
            raise ValueError("this engine is searching; make another to do two things at once")
        try:
            # Only in a `with` of the lock itself can Ctrl-C never leave it held.
            with self._busy:
                if self._closed.is_set():
                    raise ValueError("this engine is closed")
                return work(self._player)
        finally:
            self._free_if_closed()

    def _free_if_closed(self) -> None:
        """Whoever is last does it. To wait for a search could be to wait for its own callback."""
        if self._closed.is_set() and not self._busy.locked():
            self._free()


@functools.cache
def warn_if_interpreted() -> None:
    if build.reason and build.reason != build.ASKED_FOR:
        build.LOGGER.warning("pawnstar is %s", build.warning())


def technique_names(without: Iterable[str]) -> tuple[str, ...]:
    if isinstance(without, str):
        return parse_names(without)
    names = tuple(without) if isinstance(without, Iterable) else None
    if names is None or not all(isinstance(name, str) for name in names):
        raise ValueError(f"without is a list of techniques' names, not {without!r}")
    return names


def is_in_book(engine: Engine, position: Position, limits: Limits) -> bool:
    """For this package alone: whether such a search takes its move from the book."""
    return engine._player.book_move(position, legal_moves(board_of(position)), limits) is not None


def choose_evaluator(
    evaluator: str | Callable[[Position], float], net: str | Path | None, chess960: list[bool]
) -> EvaluatorChoice:
    if evaluator == "nnue":
        return load_net(net, LOGGER.info)
    if net is not None:
        raise ValueError('a net is used only by the evaluator "nnue"')
    if evaluator == "classical":
        return "classical"
    if not callable(evaluator):
        raise ValueError(f'evaluator is "nnue", "classical" or a function, not {evaluator!r}')

    def score(board: Board) -> int:
        # The search reuses its boards, so the function gets a copy that it may keep.
        copy = Board()
        copy.copy(board)
        copy.previous = None
        value = evaluator(position_of(copy, 1, chess960[0]))
        if not isinstance(value, numbers.Real) or math.isnan(value):
            raise ValueError(f"the evaluation function returned {value!r}, not a number")
        return round(max(-MAX_EVALUATION, min(float(value), MAX_EVALUATION)))

    return score
