"""A board in letters, from White's side."""

from pawnstar.board.board import Board
from pawnstar.core.square import File, Rank, square_at


def text_diagram(board: Board) -> str:
    rows = [" ".join(board.letter_on(square_at(file, rank)) for file in File) for rank in Rank]
    return "\n".join(reversed(rows))
