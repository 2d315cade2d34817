"""Evaluation by the neural network."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.core.score import Value
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.nnue.accumulator import Accumulator
from pawnstar.nnue.network import Network
from pawnstar.nnue.weights import Weights


@final
class NeuralEvaluator(Evaluator):
    def __init__(self, weights: Weights) -> None:
        super().__init__("nnue")
        self.network: Final = Network(weights)
        self.white: Final = Accumulator(self.network, WHITE)
        self.black: Final = Accumulator(self.network, BLACK)

    def score(self, board: Board) -> Value:
        white, black = self.white.up_to_date(board), self.black.up_to_date(board)
        return self.network.fast_score(white.output + black.output)

    def exact_score(self, board: Board) -> Value:
        """With nothing rounded, for checking a trainer."""
        white, black = self.white.up_to_date(board), self.black.up_to_date(board)
        mover, waiter = (white, black) if board.side is WHITE else (black, white)
        return self.network.exact_score(mover.sums, waiter.sums)
