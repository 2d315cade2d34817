"""What a search keeps for each ply. Made once and reused, so that searching allocates nothing."""

from __future__ import annotations

from typing import Final

from pawnstar.board.board import Board
from pawnstar.board.game import rewind
from pawnstar.core.move import PackedMove, describe
from pawnstar.core.native import i64, vec
from pawnstar.core.score import MAX_PLY, Ply


class Node:
    """A position, and the best line found from it. Each search adds what else it needs."""

    def __init__(self, ply: Ply) -> None:
        board = Board()
        board.ply = ply
        self.ply: Final = ply
        self.board: Final = board
        # The principal variation from here, last move first, so that a parent appends its own.
        self.pv: Final = vec[PackedMove]([PackedMove(0)] * (MAX_PLY + 1))
        self.pv_length: i64 = 0

    def update_pv(self, move: PackedMove, child: Node) -> None:
        """The best play from here is now `move`, and then the child's."""
        for index in range(child.pv_length):
            self.pv[index] = child.pv[index]
        self.pv[child.pv_length] = move
        self.pv_length = child.pv_length + 1

    def principal_variation(self) -> list[PackedMove]:
        return [self.pv[self.pv_length - 1 - index] for index in range(self.pv_length)]

    def __repr__(self) -> str:
        _, moves = rewind(self.board, self.ply)
        place = " ".join(["after", *map(describe, moves)]) if moves else "at the root"
        return f"<Node {place}: {self.board.placement()}>"
