"""What the searcher is asked, and what it answers."""

from dataclasses import dataclass

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.choice import SearchName
from pawnstar.search.findings import Variation
from pawnstar.search.limits import Limits


@dataclass(frozen=True)
class Task:
    search: SearchName
    board: Board
    moves: list[PackedMove]  # the root moves to choose from, at least one
    limits: Limits
    wanted: int = 1  # how many variations
    promise: Variation | None = None  # a mate that is known to be here
    alone: bool = False  # without the workers
    stand_in: Evaluator | None = None  # for the usual evaluator; it searches alone too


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
    move: PackedMove
    move_number: int
    nodes: int
    time: float
