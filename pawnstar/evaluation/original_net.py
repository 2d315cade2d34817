"""Evaluation by a net of the original's shape."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.core.score import Value
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.nnue.original.accumulator import AccumulatorStack
from pawnstar.nnue.original.network import Network
from pawnstar.nnue.original.weights import Weights


@final
class OriginalNetEvaluator(Evaluator):
    def __init__(self, weights: Weights) -> None:
        super().__init__("nnue")
        self.network: Final = Network(weights)
        self.white: Final = AccumulatorStack(self.network, WHITE)
        self.black: Final = AccumulatorStack(self.network, BLACK)

    def score(self, board: Board) -> Value:
        white, black = self.white.up_to_date(board), self.black.up_to_date(board)
        return self.network.fast_score(white.output + black.output)

    def exact_score(self, board: Board) -> Value:
        """With nothing rounded, for checking a trainer."""
        white, black = self.white.up_to_date(board), self.black.up_to_date(board)
        us, them = (white, black) if board.side is WHITE else (black, white)
        return self.network.exact_score(us.sums, them.sums)
