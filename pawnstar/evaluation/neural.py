"""Evaluation by the neural network."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.core.score import Score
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

    def score(self, board: Board) -> Score:
        if board.side is WHITE:
            return self.network.fast_score(self.white.sums(board), self.black.sums(board))
        return self.network.fast_score(self.black.sums(board), self.white.sums(board))

    def exact_score(self, board: Board) -> Score:
        if board.side is WHITE:
            return self.network.exact_score(self.white.sums(board), self.black.sums(board))
        return self.network.exact_score(self.black.sums(board), self.white.sums(board))
