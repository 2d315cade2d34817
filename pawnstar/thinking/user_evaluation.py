"""Letting a search call a user's own function of a `Position`."""

import math
import numbers
from collections.abc import Callable
from typing import Literal, TypeAlias

from pawnstar.board.board import Board
from pawnstar.core.score import MAX_EVALUATION
from pawnstar.position import Position, position_of

Evaluation: TypeAlias = Literal["nnue", "classical"] | Callable[[Position], float]


class UserEvaluation:
    def __init__(self, function: Callable[[Position], float], chess960: bool = False) -> None:
        self.function = function
        self.chess960 = chess960  # a board does not say, so whoever starts a search sets this

    def __call__(self, board: Board) -> int:
        # The search reuses its boards, so the function gets a copy that it may keep.
        copy = Board()
        copy.copy(board)
        copy.previous = None
        value = self.function(position_of(copy, 1, self.chess960))
        if not isinstance(value, numbers.Real) or math.isnan(value):
            raise ValueError(f"the evaluation function returned {value!r}, not a number")
        return round(max(-MAX_EVALUATION, min(float(value), MAX_EVALUATION)))
