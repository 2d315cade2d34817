"""An evaluator that errs on purpose, for the lower skill levels."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS
from pawnstar.core.native import i64, u64
from pawnstar.core.score import Value, clamp_evaluation
from pawnstar.evaluation.evaluator import Evaluator

MIXER: Final[u64] = 0x9E37_79B9_7F4A_7C15


@final
class NoisyEvaluator(Evaluator):
    """Adds an error of up to `spread` either way, small more often than large.

    The error is drawn from the key and the `seed`, so a position is misjudged consistently.
    """

    def __init__(self, sound: Evaluator, spread: Value, seed: u64) -> None:
        super().__init__(sound.name)
        self.pawn_value = sound.pawn_value
        self.may_be_overruled = sound.may_be_overruled
        self.sound: Final = sound
        self.spread: Final = spread
        self.seed: Final = seed

    def score(self, board: Board) -> Value:
        noise = (board.key ^ self.seed) * MIXER & ALL_BITS
        error = i64(noise >> 56) - i64(noise >> 48 & 255)
        return clamp_evaluation(self.sound.score(board) + error * self.spread // 255)
