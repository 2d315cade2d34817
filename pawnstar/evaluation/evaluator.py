"""What the search asks of an evaluation."""

from collections.abc import Callable
from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.score import Value, clamp_evaluation


class Evaluator:
    """Judges a board for the side to move, within ±MAX_EVALUATION.

    The score must depend on the position alone, because it is cached by key. Draws and the
    fifty-move clock are the search's business.
    """

    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.pawn_value: Value = 100  # each net has a scale of its own
        self.may_be_overruled = True  # by what the search knows of endings

    def score(self, board: Board) -> Value:
        raise NotImplementedError


@final
class FunctionEvaluator(Evaluator):
    """Lets the search, compiled or not, call an ordinary Python function."""

    def __init__(self, name: str, function: Callable[[Board], int]) -> None:
        super().__init__(name)
        self.function: Final = function
        self.may_be_overruled = False  # its author wants to see what it does

    def score(self, board: Board) -> Value:
        return clamp_evaluation(self.function(board))
