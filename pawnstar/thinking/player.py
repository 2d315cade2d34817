"""Choosing a move: the book, then the tablebase, then the search, at the strength asked for.

Both the library and UCI drive this. It chooses between the two searches, and turns their findings
into the library's values.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.core.score import DRAW, is_mate, mated_at
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.evaluation.misjudging import MisjudgingEvaluator
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.choice import SearchChoice, SearchName
from pawnstar.search.findings import Variation
from pawnstar.search.limits import Limits, is_depth_only, is_unbounded
from pawnstar.search.original.deepening import ORDERING_DEPTH
from pawnstar.search.techniques import MODERN_NAMES
from pawnstar.thinking.book import Book
from pawnstar.thinking.clock import Clock, Signals
from pawnstar.thinking.consulting import consult
from pawnstar.thinking.levels import FULL_STRENGTH, handicap
from pawnstar.thinking.outlook import TABLEBASE_WIN
from pawnstar.thinking.searcher import Searcher
from pawnstar.thinking.task import Activity, Report, Task
from pawnstar.values import Line, Result, Score, unpack

if TYPE_CHECKING:
    from pawnstar.interop.syzygy import Tablebase


class Player:
    def __init__(self, searcher: Searcher) -> None:
        self.searcher = searcher
        self.book: Book | None = None
        self.use_book = False
        self.is_analysing = False
        self.tablebase: Tablebase | None = None
        self.verdict: int | None = None  # the tablebase's, on the position being thought about
        self.level: float = FULL_STRENGTH
        self.move_overhead = 0.0
        self.search: SearchChoice = "auto"
        self.on_exact_search: Callable[[], None] = lambda: None  # when "auto" picks the original
        self.random = random.Random()

    def set_tablebase(self, folders: str, notify: Callable[[str], None]) -> None:
        if self.tablebase is not None:
            self.tablebase.close()
            self.tablebase = None
        if folders:
            from pawnstar.interop.syzygy import Tablebase  # needs python-chess, which is slow

            tablebase = Tablebase(folders, notify)
            self.tablebase = tablebase if tablebase.size else None

    def close(self) -> None:
        self.set_tablebase("", self.searcher.notify)
        self.searcher.close()

    def think(
        self,
        position: Position,
        limits: Limits,
        signals: Signals,
        wanted: int = 1,
        only: Sequence[PackedMove] = (),
        on_progress: Callable[[Result], None] = lambda result: None,
        on_activity: Callable[[Activity], None] = lambda activity: None,
    ) -> Result:
        """The `wanted` best lines that begin with a move of `only`, or with any if it is empty."""
        board, self.verdict = board_of(position), None
        legal = legal_moves(board)
        if not legal:
            score = Score(mated_at(0) if board.checkers else DRAW)
            result = Result((Line(score, ()),), 0, 0, 0, signals.elapsed())
            on_progress(result)
            return result

        clock = Clock(limits, self.move_overhead, signals)
        moves = [move for move in legal if move in only] or legal
        is_restricted, tablebase = moves != legal, None
        if wanted == 1 and (book_move := self.book_move(position, moves, limits)):
            moves = [book_move]  # searched all the same, for a true score
        elif wanted == 1:
            tablebase = self.tablebase_for(board, limits)
        is_plain = wanted == 1 and not is_restricted and tablebase is None and len(moves) > 1
        search = self.choose_search(is_plain and self.is_under_contract(position, limits))

        limits, stand_in = self.weaken(limits)
        task = Task(search, board, moves, limits, min(wanted, len(moves)), stand_in=stand_in)
        may_promise = search == "modern" and stand_in is None and wanted == 1 and moves == legal
        if may_promise:
            task = replace(task, promise=self.searcher.promises.owed(board))
        fallback = None
        if tablebase is not None:
            task, self.verdict, fallback = consult(tablebase, self.searcher, task, clock)

        def convert(report: Report) -> Result:
            if search == "modern" or self.verdict is not None:
                variations = [amended(board, each, self.verdict) for each in report.variations]
                report = replace(report, variations=variations)
            return as_result(report, position.chess960)

        report = self.searcher.run(
            task, clock, lambda report: on_progress(convert(report)), on_activity
        )
        if fallback and fallback.depth > report.depth and not report.variations[0].is_win():
            report = replace(fallback, time=report.time)
            on_progress(convert(report))
        if may_promise and report.variations[0].is_win():
            self.searcher.promises.make(board, report.variations[0])
        return convert(report)

    def choose_search(self, is_under_contract: bool) -> SearchName:
        if self.search != "auto":
            return self.search
        if not is_under_contract:
            return "modern"
        self.on_exact_search()
        return "original"

    def is_under_contract(self, position: Position, limits: Limits) -> bool:
        return (
            is_depth_only(limits)
            and (limits.depth or 0) > ORDERING_DEPTH
            and self.searcher.threads == 1
            and self.level >= FULL_STRENGTH
            and not (self.use_book or position.chess960)
            and set(self.searcher.without).isdisjoint(MODERN_NAMES)
        )

    def book_move(
        self, position: Position, moves: list[PackedMove], limits: Limits
    ) -> PackedMove | None:
        is_game = not (self.is_analysing or is_unbounded(limits) or limits.mate)
        if self.book is None or not self.use_book or not is_game or position.chess960:
            return None
        try:
            weights = self.book.moves(board_of(position))
        except ValueError as error:
            self.searcher.notify(str(error))
            return None
        playable = [move for move in moves if weights.get(move)]
        if not playable:
            return None
        return self.random.choices(playable, [weights[move] for move in playable])[0]

    def tablebase_for(self, board: Board, limits: Limits) -> "Tablebase | None":
        # The tables lead to the next capture or pawn move, which may not be the way to mate.
        if self.tablebase is None or self.level < FULL_STRENGTH or limits.mate:
            return None
        return self.tablebase if self.tablebase.covers(board) else None

    def weaken(self, limits: Limits) -> tuple[Limits, Evaluator | None]:
        """This level's limits, and its evaluator if that is not the usual one."""
        weakness, evaluator = handicap(self.level), self.searcher.evaluator
        if weakness is None:
            return limits, None
        spread = round(weakness.error_in_pawns * int(evaluator.pawn_value))
        nodes = weakness.nodes if limits.nodes is None else min(limits.nodes, weakness.nodes)
        seed = self.random.getrandbits(64)
        return replace(limits, nodes=nodes), MisjudgingEvaluator(evaluator, spread, seed)


def amended(board: Board, variation: Variation, verdict: int | None) -> Variation:
    """End the line where the game would end, and let a tablebase's verdict overrule the score."""
    score = variation.score
    if verdict is not None and not (is_mate(score) and score * verdict > 0):
        score = verdict * TABLEBASE_WIN
    for length, move in enumerate(variation.moves, start=1):
        board = board.after(move)
        may_be_drawn = board.reversible_plies >= 8 or board.fifty_move_clock >= 100
        if may_be_drawn and ending(board):
            return Variation(score, variation.moves[:length])
    return Variation(score, variation.moves)


def as_result(report: Report, chess960: bool) -> Result:
    lines = tuple(
        Line(Score(each.score), tuple(unpack(move, chess960) for move in each.moves))
        for each in report.variations
    )
    return Result(lines, report.depth, report.selective_depth, report.nodes, report.time)
