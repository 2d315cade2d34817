"""Making an evaluator from a description that can be sent to another process."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from pawnstar.board.board import Board
from pawnstar.evaluation.classical import ClassicalEvaluator
from pawnstar.evaluation.evaluator import Evaluator, FunctionEvaluator
from pawnstar.evaluation.neural import NeuralEvaluator
from pawnstar.evaluation.scale import measure_pawn
from pawnstar.nnue.weights import Weights

EvaluatorChoice: TypeAlias = Weights | Literal["classical"] | Callable[[Board], int]


def make_evaluator(choice: EvaluatorChoice) -> Evaluator:
    if callable(choice):
        return FunctionEvaluator("custom", choice)
    if choice == "classical":
        return ClassicalEvaluator()
    evaluator = NeuralEvaluator(choice)
    evaluator.pawn_value = measure_pawn(evaluator)
    return evaluator
