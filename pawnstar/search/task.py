"""What one search is asked, and what it answers."""

from dataclasses import dataclass

from pawnstar.board.board import Board
from pawnstar.core.move import Move
from pawnstar.search.limits import Limits
from pawnstar.search.root import Variation


@dataclass(frozen=True)
class Task:
    board: Board
    moves: list[Move]  # the root moves to choose from, at least one
    limits: Limits
    wanted: int = 1  # how many variations
    true_mates: bool = True
    promise: Variation | None = None  # a mate that is known to be here


@dataclass(frozen=True)
class Report:
    variations: list[Variation]
    depth: int
    selective_depth: int
    nodes: int
    time: float


@dataclass(frozen=True)
class Activity:
    """What a long iteration is busy with."""

    depth: int
    move: Move
    move_number: int
    nodes: int
    time: float
