"""Making an evaluator from a description that can be sent to another process."""

from collections.abc import Callable
from typing import Final, Literal, TypeAlias

from pawnstar.board.board import Board
from pawnstar.evaluation.classical import ClassicalEvaluator
from pawnstar.evaluation.evaluator import Evaluator, FunctionEvaluator
from pawnstar.evaluation.neural import NeuralEvaluator
from pawnstar.nnue.weights import Weights
from pawnstar.notation.fen import parse_fen

EvaluatorChoice: TypeAlias = Weights | Literal["classical"] | Callable[[Board], int]

# Quiet middlegames in which White is a pawn up, each in another part of the board.
PAWN_UP: Final = (
    "r2q1rk1/1pp2ppp/2npbn2/4p3/4P3/2NPBN2/PPP2PPP/R2Q1RK1",
    "r2q1rk1/pp3ppp/2npbn2/4p3/4P3/2NPBN2/PPP2PPP/R2Q1RK1",
    "2rq1rk1/pp2bppp/4pn2/8/3P4/4PN2/PP2BPPP/2RQ1RK1",
    "3r1rk1/pp3pp1/2p2n2/8/8/2P2N2/PP3PPP/3R1RK1",
)


def make_evaluator(choice: EvaluatorChoice) -> Evaluator:
    if callable(choice):
        return FunctionEvaluator("custom", choice)
    if choice == "classical":
        return ClassicalEvaluator()
    evaluator = NeuralEvaluator(choice)
    evaluator.pawn_value = measure_pawn(evaluator)
    return evaluator


def measure_pawn(evaluator: Evaluator) -> int:
    """What the evaluator gives for an extra pawn. Asking with each side to move cancels tempo."""
    total = 0
    for men in PAWN_UP:
        total += evaluator.score(parse_fen(f"{men} w")[0])
        total -= evaluator.score(parse_fen(f"{men} b")[0])
    measured = total // (2 * len(PAWN_UP))
    return measured if measured > 0 else evaluator.pawn_value
