"""A sensible move with no search, for when there is no time even for one ply.

It sees a mate in one, and a piece left hanging, and nothing more.
"""

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove, is_quiet
from pawnstar.core.piece import PAWN
from pawnstar.core.score import DRAW, clamp_evaluation, mated_at
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.see import static_exchange, value_of
from pawnstar.search.messages import Variation


def rank_moves(board: Board, moves: list[PackedMove], evaluator: Evaluator) -> list[Variation]:
    """Every move, the best first."""
    variations = [Variation(-guess(board.after(move), evaluator), (move,)) for move in moves]
    return sorted(variations, key=lambda variation: -variation.score)


def guess(board: Board, evaluator: Evaluator) -> int:
    """The evaluation, plus the best exchange."""
    if reason := ending(board):
        return mated_at(1) if reason == "checkmate" else DRAW
    gains = [static_exchange(board, move) for move in legal_moves(board) if not is_quiet(move)]
    threat = max([0, *gains]) * evaluator.pawn_value // value_of(PAWN)
    return clamp_evaluation(evaluator.score(board) + threat)
