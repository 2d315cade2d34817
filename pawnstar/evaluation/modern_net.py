"""Evaluation by the modern net."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count
from pawnstar.core.native import vec
from pawnstar.core.piece import WHITE
from pawnstar.core.score import Value
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.nnue.modern.architecture import OUTPUT_BUCKETS, output_bucket
from pawnstar.nnue.modern.layers import Activations, LayerStack
from pawnstar.nnue.modern.psn2 import ModernWeights
from pawnstar.nnue.modern.transformer import Transformer


@final
class ModernNetEvaluator(Evaluator):
    def __init__(self, weights: ModernWeights) -> None:
        super().__init__("nnue")
        self.transformer: Final = Transformer(weights)
        self.stacks: Final = vec[LayerStack](
            [LayerStack(weights, bucket) for bucket in range(OUTPUT_BUCKETS)]
        )
        self.activations: Final = Activations(weights.width)

    def score(self, board: Board) -> Value:
        level = self.transformer.up_to_date(board)
        stack = self.stacks[output_bucket(count(board.occupied()))]
        if board.side is WHITE:
            return self.activations.propagate(level.white_sums, level.black_sums, stack)
        return self.activations.propagate(level.black_sums, level.white_sums, stack)
