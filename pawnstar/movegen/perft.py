"""Perft counts the legal move sequences of a given length. One wrong rule changes the count."""

from collections.abc import Callable
from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64, vec
from pawnstar.core.score import MAX_DEPTH, Depth
from pawnstar.movegen.legal import EVERY_KIND, generate
from pawnstar.movegen.move_list import MoveList


@final
class Perft:
    """`poll` is called every few milliseconds, and may raise to abandon the count."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self.poll: Final = poll
        self.poll_depth: Final[Depth] = 3 if COMPILED else 2
        self.children: Final = vec[Board]([Board() for _ in range(MAX_DEPTH + 1)])
        self.move_lists: Final = vec[MoveList]([MoveList() for _ in range(MAX_DEPTH + 1)])

    def count(self, board: Board, depth: Depth) -> i64:
        if depth == 0:
            return 1
        moves = self.move_lists[depth]
        generate(moves, board, EVERY_KIND)
        if depth == 1:
            # Every generated move is legal, so the last ply need not be played.
            return moves.size
        if depth == self.poll_depth:
            self.poll()
        child = self.children[depth]
        total: i64 = 0
        for index in range(moves.size):
            child.play(board, moves.moves[index])
            total += self.count(child, depth - 1)
        return total
