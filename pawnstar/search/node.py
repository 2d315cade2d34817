"""What the search keeps for each ply. Made once and reused, so that searching allocates nothing."""

from __future__ import annotations

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.move import NO_MOVE, Move
from pawnstar.core.native import i64, vec
from pawnstar.core.score import MAX_PLY, Ply
from pawnstar.search.ordering import MovePicker


@final
class Node:
    def __init__(self, ply: Ply) -> None:
        board = Board()
        board.ply = ply
        self.ply: Final = ply
        self.board: Final = board
        self.picker: Final = MovePicker()
        # The move that history is kept under: the last one, unless it was null or in quiescence.
        self.previous = NO_MOVE
        # The principal variation from here, last move first, so that a parent appends its own.
        self.line: Final = vec[Move]([Move(0)] * (MAX_PLY + 1))
        self.line_length: i64 = 0

    def adopt_line(self, move: Move, child: Node) -> None:
        """The best play from here is now `move`, and then the child's."""
        for index in range(child.line_length):
            self.line[index] = child.line[index]
        self.line[child.line_length] = move
        self.line_length = child.line_length + 1

    def principal_variation(self) -> list[Move]:
        return [self.line[self.line_length - 1 - index] for index in range(self.line_length)]
