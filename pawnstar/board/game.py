"""Looking back along the chain of boards that is a game."""

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove


def rewind(board: Board, plies: int) -> tuple[Board, list[PackedMove]]:
    """The board up to `plies` earlier, and the moves that lead from it to this one."""
    moves: list[PackedMove] = []
    while len(moves) < plies and board.previous is not None:
        moves.append(board.last_move)
        board = board.previous
    return board, moves[::-1]
