"""What either search is asked, and what it answers as it goes deeper."""

from collections.abc import Sequence
from dataclasses import dataclass

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.core.score import MATE_THRESHOLD


@dataclass(frozen=True)
class Variation:
    score: int
    moves: tuple[PackedMove, ...]

    def is_win(self) -> bool:
        return self.score >= MATE_THRESHOLD


@dataclass(frozen=True)
class Question:
    board: Board
    moves: list[PackedMove]  # the root moves to choose from, at least one
    depths: Sequence[int]
    wanted: int = 1  # how many variations
    known: Variation | None = None  # a mate that an earlier search has proved


@dataclass(frozen=True)
class Finding:
    variations: list[Variation]  # the best first
    depth: int
    ends_iteration: bool
    effort: float | None = None  # the best move's share of the nodes, if the search knows it
