"""What is known of endings, where an evaluator's guess can be overruled."""

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count


def has_only_mate_left(board: Board) -> bool:
    """With a bare king and no pawns, the stronger side has no way to restart the fifty moves."""
    return not board.pawns and (count(board.own) == 1 or count(board.enemy) == 1)
