"""The root: one pass over its moves at a given depth.

The root is not an ordinary node. It keeps its own move list, sorted by each move's last score, and
never touches the table or the history.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.move import Move
from pawnstar.core.score import DRAW, INFINITY, MATE_THRESHOLD, mated_at
from pawnstar.movegen.legal import generate
from pawnstar.search.alphabeta import AlphaBeta

ORDERING_DEPTH: Final = 3


@dataclass(frozen=True)
class Variation:
    score: int
    moves: tuple[Move, ...]

    def is_win(self) -> bool:
        return self.score >= MATE_THRESHOLD


class Root:
    def __init__(self, search: AlphaBeta, board: Board, moves: list[Move]) -> None:
        self.search = search
        self.node = search.start(board)
        self.child = search.child_of(self.node)
        self.moves = list(moves)
        self.scores = dict.fromkeys(moves, 0)
        self.current_index = 0

    def glance(self, wanted: int) -> list[Variation]:
        """Rank the moves in bounded time, so that a sensible one is ready however soon we stop.

        Even a one-ply search can take long in a wild position. This sees a mate in one, and a
        piece left hanging, and nothing more.
        """
        board, picker = self.child.board, self.child.picker
        for move in self.moves:
            board.play(self.node.board, move)
            generate(picker.generated, board, quiet=True)
            if picker.generated.size == 0:
                self.scores[move] = -mated_at(1) if board.checkers else DRAW
            else:
                self.scores[move] = -self.search.glance(self.child)
        best = sorted(self.moves, key=lambda move: -self.scores[move])[:wanted]
        return [Variation(self.scores[move], (move,)) for move in best]

    def ordering_pass(self) -> None:
        """How the original begins: a shallow score for every move, with alpha never raised."""
        for index, move in enumerate(self.moves):
            self.current_index = index
            self.try_move(move, index, ORDERING_DEPTH, -INFINITY)

    def iterate(
        self,
        depth: int,
        wanted: int = 1,
        floor: int = -INFINITY,
        on_best: Callable[[Variation], None] = lambda variation: None,
    ) -> list[Variation]:
        """The `wanted` best variations that score above `floor`, the best first."""
        self.sort()
        best: list[Variation] = []
        for index, move in enumerate(self.moves):
            self.current_index = index
            # A move has to beat the worst variation kept. Until there are enough, any will do.
            alpha = best[-1].score if len(best) == wanted else floor
            score = self.try_move(move, index if index >= wanted else 0, depth, alpha)
            if score > alpha:
                variation = Variation(score, (move, *self.child.principal_variation()))
                best = sorted([*best, variation], key=lambda each: -each.score)[:wanted]
                if best[0] is variation:
                    on_best(variation)
        return best

    def try_move(self, move: Move, index: int, depth: int, alpha: int) -> int:
        self.scores[move] = self.search.try_move(self.node, move, index, depth, alpha, INFINITY)
        return self.scores[move]

    def sort(self) -> None:
        if self.search.using.ordering:
            self.moves.sort(key=lambda move: -self.scores[move])
