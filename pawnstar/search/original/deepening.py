"""Iterative deepening: search one ply deeper each time.

Each iteration leaves the table, the history and the root's order ready for the next, which more
than pays for the repetition, and there is always a finished answer to fall back on.

The root is not an ordinary node. It keeps its own move list, sorted by each move's last score, and
never touches the table or the history.
"""

from collections.abc import Iterator
from typing import Final

from pawnstar.core.move import PackedMove
from pawnstar.core.score import INFINITY, is_mate
from pawnstar.search.base import Search
from pawnstar.search.messages import Info, Request, Variation
from pawnstar.search.original.alphabeta import OriginalSearch

ORDERING_DEPTH: Final = 3


def deepen(search: Search, request: Request) -> Iterator[Info]:
    assert isinstance(search, OriginalSearch)
    root = Root(search, request)
    depths = [depth for depth in request.depths() if not skips(request.thread, depth)]
    if depths[-1] > ORDERING_DEPTH:
        root.ordering_pass()
        depths = [depth for depth in depths if depth > ORDERING_DEPTH]
    for depth in depths:
        for best in root.iterate(depth):
            yield Info(best, depth, ends_iteration=False)
        yield Info(best, depth)
        if is_mate(best[0].score):
            return


def skips(thread: int, depth: int) -> bool:
    """Helper threads leave out different depths, so as to run ahead and not in step."""
    period = 2 + (thread - 1) // 2 % 3
    return thread > 0 and depth > 1 and (depth + thread) % period == 0


class Root:
    def __init__(self, search: OriginalSearch, request: Request) -> None:
        self.search, self.multipv = search, request.multipv
        self.node = search.start(request.board)
        self.child = search.child_of(self.node)
        self.moves = list(request.moves)
        self.scores = dict.fromkeys(self.moves, 0)

    def ordering_pass(self) -> None:
        """A shallow score for every move, with alpha never raised."""
        for index, move in enumerate(self.moves):
            self.try_move(move, index, ORDERING_DEPTH, -INFINITY)

    def iterate(self, depth: int) -> Iterator[list[Variation]]:
        """One pass over the moves. Gives the best variations each time that they change."""
        self.search.note(self.node, "iteration", depth)
        if self.search.using.ordering:
            self.moves.sort(key=lambda move: -self.scores[move])
        best: list[Variation] = []
        for index, move in enumerate(self.moves):
            # A move has to beat the worst variation kept. Until there are enough, any will do.
            alpha = best[-1].score if index >= self.multipv else -INFINITY
            score = self.try_move(move, index, depth, alpha)
            if score > alpha:
                variation = Variation(score, (move, *self.child.principal_variation()))
                best = sorted([*best, variation], key=lambda each: -each.score)[: self.multipv]
                yield best

    def try_move(self, move: PackedMove, index: int, depth: int, alpha: int) -> int:
        search = self.search
        search.root_move, search.root_move_number = move, index + 1
        place = max(0, index + 1 - self.multipv)  # every variation wanted is searched like a first
        self.scores[move] = search.try_move(self.node, move, place, depth, alpha, INFINITY)
        return self.scores[move]
