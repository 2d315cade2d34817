"""What a search is asked, and what it answers as it goes deeper. Scores are in its own units."""

from dataclasses import dataclass

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.core.score import MATE_THRESHOLD, MAX_DEPTH
from pawnstar.search.limits import Limits


@dataclass(frozen=True)
class Variation:
    score: int
    moves: tuple[PackedMove, ...]
    is_certain: bool = False  # by the endgame tables

    def is_win(self) -> bool:
        return self.score >= MATE_THRESHOLD


@dataclass(frozen=True)
class Request:
    board: Board
    moves: list[PackedMove]  # the root moves to choose from, at least one
    limits: Limits
    multipv: int = 1
    known_mate: Variation | None = None  # proved by an earlier search; its moves may be lost
    thread: int = 0  # 0 for the main one

    def depths(self) -> range:
        return range(1, (self.limits.depth or MAX_DEPTH) + 1)

    def known_line(self) -> Variation | None:
        return self.known_mate if self.known_mate and self.known_mate.moves else None


@dataclass(frozen=True)
class Info:
    """The best lines so far, as in UCI's `info`. The `SearchManager` fills in what they cost."""

    variations: list[Variation]  # the best first
    depth: int
    ends_iteration: bool = True
    effort: float | None = None  # the best move's share of the nodes, if the search knows it
    seldepth: int = 0
    nodes: int = 0
    time: float = 0.0
