"""Making an evaluator from a description that can be sent to another process."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from pawnstar.board.board import Board
from pawnstar.evaluation.classical import ClassicalEvaluator
from pawnstar.evaluation.evaluator import Evaluator, FunctionEvaluator
from pawnstar.evaluation.modern_net import ModernNetEvaluator
from pawnstar.evaluation.original_net import OriginalNetEvaluator
from pawnstar.evaluation.scale import measure_pawn
from pawnstar.nnue.files import Net
from pawnstar.nnue.original.weights import Weights

EvaluatorChoice: TypeAlias = Net | Literal["classical"] | Callable[[Board], int]


def make_evaluator(choice: EvaluatorChoice) -> Evaluator:
    if callable(choice):
        return FunctionEvaluator("custom", choice)
    if choice == "classical":
        return ClassicalEvaluator()
    net = (
        OriginalNetEvaluator(choice) if isinstance(choice, Weights) else ModernNetEvaluator(choice)
    )
    net.pawn_value = measure_pawn(net)
    return net
