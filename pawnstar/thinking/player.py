"""Choosing a move: the book, then the tablebase, then the search, at the strength asked for.

Both the library and UCI drive this.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.core.score import DRAW, mated_at
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.choice import SearchChoice
from pawnstar.search.limits import Limits, is_unbounded
from pawnstar.search.messages import Info, Request, Variation
from pawnstar.search.parallel.thread_pool import DEFAULT_HASH, ThreadPool
from pawnstar.thinking.announced_mates import AnnouncedMates
from pawnstar.thinking.book import Book
from pawnstar.thinking.clock import Clock, Signals
from pawnstar.thinking.levels import FULL_STRENGTH, handicapped
from pawnstar.thinking.root_probing import RootProbe, probe_root
from pawnstar.thinking.search_manager import CurrentMove, SearchManager
from pawnstar.thinking.user_evaluation import UserEvaluation

if TYPE_CHECKING:
    from pawnstar.interop.syzygy import Tablebase

SHORTEST_THREEFOLD: Final = 8  # plies


class Player:
    """`notify` hears of anything that the user should know but that does not stop play."""

    def __init__(
        self,
        choice: SearchChoice,
        megabytes: int = DEFAULT_HASH,
        notify: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.notify = notify
        self.pool = ThreadPool(choice, megabytes, notify)
        self.mates = AnnouncedMates()
        self.book: Book | None = None
        self.tablebase: Tablebase | None = None
        self.level: float = FULL_STRENGTH
        self.move_overhead = 0.0
        self.random = random.Random()

    def set_tablebase(self, folders: str, notify: Callable[[str], None]) -> None:
        if self.tablebase is not None:
            self.tablebase.close()
            self.tablebase = None
        if folders:
            from pawnstar.interop.syzygy import Tablebase  # needs python-chess, which is slow

            tablebase = Tablebase(folders, notify)
            self.tablebase = tablebase if tablebase.size else None

    def new_game(self) -> None:
        self.pool.new_game()
        self.mates.clear()

    def set_position(self, position: Position) -> None:
        """Hear of a new position, before any search of it."""
        self.pool.search.new_position()
        if isinstance(self.pool.choice.evaluator, UserEvaluation):
            self.pool.choice.evaluator.chess960 = position.chess960

    def close(self) -> None:
        self.set_tablebase("", self.notify)
        self.pool.close()

    def think(
        self,
        position: Position,
        limits: Limits,
        signals: Signals,
        multipv: int = 1,
        only: Sequence[PackedMove] = (),
        use_book: bool = True,
        on_info: Callable[[Info], None] = lambda info: None,
        on_current_move: Callable[[CurrentMove], None] = lambda current: None,
    ) -> Info:
        """The `multipv` best lines that begin with a move of `only`, or any if it is empty."""
        board = board_of(position)
        if not (legal := legal_moves(board)):
            score = mated_at(0) if board.checkers else DRAW
            on_info(info := Info([Variation(score, (), True)], 0, time=signals.elapsed()))
            return info

        clock = Clock(limits, self.move_overhead, signals)
        moves = [move for move in legal if move in only] or legal
        if use_book and multipv == 1 and (weights := self.book_moves(position, moves, limits)):
            # It is searched all the same, for a true score.
            moves = self.random.choices(list(weights), list(weights.values()))
        request = Request(board, moves, limits, min(multipv, len(moves)))
        search, is_modern = self.pool.search, self.pool.choice.name == "modern"
        is_full_strength = self.level >= FULL_STRENGTH
        if not is_full_strength:
            search, request = handicapped(search, request, self.level, self.random)
        keeps_mates = is_modern and is_full_strength and multipv == 1 and moves == legal
        if keeps_mates and (owed := self.mates.owed(board)):
            request = replace(request, known_mate=owed)
        probe = RootProbe(request)
        # The tables lead to the next capture or pawn move, which may not be the way to mate.
        if self.tablebase and is_full_strength and not limits.mate and self.tablebase.covers(board):
            probe = probe_root(self.tablebase, search, request, clock)

        def amended(info: Info) -> Info:
            lines = probe.with_verdicts(info.variations)[:multipv]
            if is_modern or probe.ranks:
                lines = [until_game_ends(board, line) for line in lines]
            return info if lines == info.variations else replace(info, variations=lines)

        workers = self.pool.workers if is_full_strength and self.pool.workers.all else None
        info = SearchManager(
            search,
            probe.request,
            clock,
            workers,
            lambda new: on_info(amended(new)),
            on_current_move,
        ).run()
        if probe.fallback and probe.fallback.depth > info.depth and not info.variations[0].is_win():
            on_info(amended(info := replace(probe.fallback, time=info.time)))
        if keeps_mates and info.variations[0].is_win():
            self.mates.add(board, info.variations[0])
        return amended(info)

    def book_moves(
        self, position: Position, moves: list[PackedMove], limits: Limits
    ) -> dict[PackedMove, int]:
        """Those of `moves` that the book plays, with their weights."""
        if self.book is None or is_unbounded(limits) or limits.mate or position.chess960:
            return {}
        try:
            weights = self.book.moves(board_of(position))
        except ValueError as error:
            self.notify(str(error))
            return {}
        return {move: weights[move] for move in moves if weights.get(move)}


def until_game_ends(board: Board, variation: Variation) -> Variation:
    if board.fifty_move_clock + len(variation.moves) < SHORTEST_THREEFOLD:
        return variation
    for length, move in enumerate(variation.moves, start=1):
        board = board.after(move)
        if board.fifty_move_clock >= SHORTEST_THREEFOLD and ending(board):
            return replace(variation, moves=variation.moves[:length])
    return variation
