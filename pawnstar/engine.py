"""The library's engine."""

from __future__ import annotations

import functools
import logging
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pawnstar.background import Analysis, Runner
from pawnstar.board.board import Board
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.nnue.original.weights import Weights
from pawnstar.notation.fen import parse_men
from pawnstar.position import AnyMove, AnyPosition, Position, as_position, board_of, pack
from pawnstar.search.choice import SEARCH_NAMES, SearchChoice, SearchName
from pawnstar.search.limits import MAX_HASH, MAX_LINES, MAX_THREADS, Limits
from pawnstar.search.messages import Info
from pawnstar.search.parallel.thread_pool import DEFAULT_HASH
from pawnstar.search.techniques import parse_names
from pawnstar.system import build
from pawnstar.system.checking import require_whole
from pawnstar.thinking.assets import Nets, load_book
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.levels import FULL_STRENGTH, MAX_ELO, MIN_ELO, level_for_elo
from pawnstar.thinking.player import Player
from pawnstar.thinking.user_evaluation import Evaluation, UserEvaluation
from pawnstar.thinking.wdl import in_centipawns, scaled, win_draw_loss
from pawnstar.values import Line, Result, Score, unpack

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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
    `syzygy` names folders of tables. `level` goes from 0, a beginner's opponent, to 20, or `elo`
    gives a rating instead. `seed` makes their errors and the book's choices repeatable.

    `search` is "modern", or "original", which matches the C++ node for node, and so calls some
    mates too short. `without` names its techniques to switch off.
    """

    def __init__(
        self,
        *,
        evaluator: Evaluation = "nnue",
        net: str | Path | None = None,
        hash_megabytes: int = DEFAULT_HASH,
        threads: int = 1,
        book: str | Path | bool = False,
        syzygy: str | Path | None = None,
        level: int = FULL_STRENGTH,
        without: Iterable[str] = (),
        search: SearchName = "modern",
        elo: int | None = None,
        seed: int | None = None,
    ) -> None:
        require_whole("hash_megabytes", hash_megabytes, 1, MAX_HASH)
        require_whole("threads", threads, 1, MAX_THREADS)
        require_whole("level", level, 0, FULL_STRENGTH)
        for name, path in (("net", net), ("book", book), ("syzygy", syzygy)):
            is_switch = name == "book" and isinstance(path, bool)
            if not (path is None or is_switch or isinstance(path, str | os.PathLike)):
                raise ValueError(f"{name} is a path, not {path!r}")
        names = technique_names(without)
        if search not in SEARCH_NAMES:
            raise ValueError(f'search is "modern" or "original", not {search!r}')
        if elo is not None:
            require_whole("elo", elo, MIN_ELO, MAX_ELO)
            if level != FULL_STRENGTH:
                raise ValueError("give a level or an elo, not both")
        if isinstance(seed, bool) or not isinstance(seed, int | None):
            raise ValueError(f"seed is a whole number, not {seed!r}")
        if callable(evaluator) and threads > 1:
            raise ValueError("an evaluation function runs in this process, so threads must be 1")
        warn_if_interpreted()
        self._busy = threading.Lock()
        self._closed = threading.Event()
        self._stop = threading.Event()
        choice = SearchChoice(search, choose_evaluator(evaluator, net, search), names)
        self._player = player = Player(choice, hash_megabytes, LOGGER.warning)
        self._free = weakref.finalize(self, player.close)
        player.level = level if elo is None else level_for_elo(elo)
        player.random.seed(seed)
        if book:
            player.book = load_book(None if book is True else book, LOGGER.info)
        if syzygy:
            player.set_tablebase(str(syzygy), LOGGER.info)
            if player.tablebase is None:
                raise ValueError(f"there are no Syzygy tables in {syzygy}")
        player.pool.resize(hash_megabytes, threads)

    def search(
        self,
        position: AnyPosition,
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
        run = self._runner(position, limits, multipv, moves)
        if on_progress is not None and not callable(on_progress):
            raise ValueError(f"on_progress is a function of a Result, not {on_progress!r}")
        if stop is not None and not hasattr(stop, "is_set"):
            raise ValueError(f"stop is a threading.Event, not {stop!r}")
        return run(on_progress, stop)

    def analyse(
        self,
        position: AnyPosition,
        limits: Limits,
        *,
        multipv: int = 1,
        moves: Iterable[AnyMove] = (),
    ) -> Analysis:
        """The same search in the background: loop over it, with `for` or `async for`."""
        return Analysis(self._runner(position, limits, multipv, moves))

    def stop(self) -> None:
        """End the search in progress, if any. Call it from another thread, or from a callback."""
        self._stop.set()

    def evaluate(self, position: AnyPosition) -> Score:
        """The evaluator's verdict for the side to move, with no search."""
        position = as_position(position)
        centipawns = self._use(lambda player: evaluation_of(player, position))
        return Score(centipawns, position.side_to_move)

    def evaluate_many(self, positions: Iterable[AnyPosition | str]) -> NDArray[np.int32]:
        """The centipawns of `evaluate` for each. FENs are the quickest to give."""
        import numpy as np  # slow to import

        if isinstance(positions, str) or not isinstance(positions, Iterable):
            raise ValueError(f"positions is a list or stream of FENs, not {positions!r}")
        return self._use(lambda player: np.array(evaluations_of(player, positions), np.int32))

    def new_game(self) -> None:
        """Forget earlier searches."""
        self._use(Player.new_game)

    def close(self) -> None:
        """End the workers and free the table. A search in progress first ends, as by `stop()`."""
        self._closed.set()
        self._free_if_closed()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _runner(
        self, given: AnyPosition, limits: Limits, multipv: int, moves: Iterable[AnyMove]
    ) -> Runner:
        """Check a search's arguments now, and give what runs it."""
        position = as_position(given)
        if not isinstance(limits, Limits):
            raise ValueError(f"limits are given as Limits(depth=10), say, not {limits!r}")
        require_whole("multipv", multipv, 1, MAX_LINES)
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            moves = [moves]
        only = [pack(position, move) for move in moves]

        def run(report: Callable[[Result], None] | None, stop: threading.Event | None) -> Result:
            def think(player: Player) -> Result:
                self._stop = Stop(self._closed, stop)
                player.set_position(position)
                evaluator = player.pool.search.evaluator

                def on_info(info: Info) -> None:
                    if report is not None:
                        report(result_of(info, position, evaluator))

                info = player.think(
                    position, limits, Signals(self._stop), multipv, only, True, on_info
                )
                return result_of(info, position, evaluator)

            return self._use(think)

        return run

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


def result_of(info: Info, position: Position, evaluator: Evaluator) -> Result:
    lines = tuple(
        Line(
            Score(in_centipawns(each, evaluator.pawn_value), position.side_to_move),
            tuple(unpack(move, position.chess960) for move in each.moves),
        )
        for each in info.variations
    )
    wdl = win_draw_loss(info.variations[0], evaluator.pawn_value, board_of(position))
    return Result(lines, info.depth, info.seldepth, info.nodes, info.time, wdl)


def evaluation_of(player: Player, position: Position) -> int:
    player.set_position(position)
    return centipawns_of(player.pool.search.evaluator, board_of(position))


def evaluations_of(player: Player, positions: Iterable[AnyPosition | str]) -> list[int]:
    evaluator, scores = player.pool.search.evaluator, list[int]()
    needs_whole_fen = isinstance(player.pool.choice.evaluator, UserEvaluation)
    for each in positions:
        try:
            if not isinstance(each, str):
                scores.append(evaluation_of(player, as_position(each)))
            elif needs_whole_fen:
                scores.append(evaluation_of(player, Position(each)))
            else:
                scores.append(centipawns_of(evaluator, parse_men(each)))
        except ValueError as error:
            raise ValueError(f"position {len(scores) + 1:,}: {error}") from error
    return scores


def centipawns_of(evaluator: Evaluator, board: Board) -> int:
    return scaled(evaluator.score(board), evaluator.pawn_value)


# The rest is for this package alone.


def is_in_book(engine: Engine, position: Position, limits: Limits) -> bool:
    """Whether such a search takes its move from the book."""
    return bool(engine._player.book_moves(position, legal_moves(board_of(position)), limits))


def is_weakened(engine: Engine) -> bool:
    return engine._player.level < FULL_STRENGTH


@contextmanager
def full_strength(engine: Engine) -> Iterator[None]:
    player = engine._player
    level, player.level = player.level, FULL_STRENGTH
    try:
        yield
    finally:
        player.level = level


def choose_evaluator(
    evaluator: Evaluation, net: str | Path | None, search: SearchName
) -> EvaluatorChoice:
    if evaluator == "nnue":
        nets = Nets(LOGGER.info)
        nets.choose(net)
        if net and search == "original" and not isinstance(nets.of("modern"), Weights):
            LOGGER.warning("%s is for the modern search alone: the original keeps its own", net)
        return nets.of(search)
    if net is not None:
        raise ValueError('a net is used only by the evaluator "nnue"')
    if evaluator == "classical":
        return "classical"
    if not callable(evaluator):
        raise ValueError(f'evaluator is "nnue", "classical" or a function, not {evaluator!r}')
    return UserEvaluation(evaluator)
