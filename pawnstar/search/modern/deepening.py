"""Iterative deepening, with aspiration windows.

An iteration's score is usually close to the last one's, and a narrow window around that cuts far
more than a wide one. When the score falls outside, the window is widened and the search repeated,
which is what the bet costs when it fails.
"""

from collections.abc import Iterator
from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import INFINITY, MATE_THRESHOLD, is_mate
from pawnstar.search.messages import Info, Request, Variation
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.negamax import search_root
from pawnstar.search.polling import SearchStoppedError

MOST_PLIES_SPARED: Final = 3


def deepen(search: ModernSearch, request: Request) -> Iterator[Info]:
    search.start(request.board)
    best = [known] if (known := request.known_line()) else []
    for depth in request.depths():
        search.note(search.stack[0], "iteration", depth)
        found: list[Variation] = []
        while len(found) < request.multipv:
            taken = {variation.moves[0] for variation in found}
            expected = next((each for each in best if each.moves[0] not in taken), None)
            aspiration = Aspiration(search, [move for move in request.moves if move not in taken])
            try:
                found.append(aspiration.run(depth, expected))
            except SearchStoppedError:
                if request.multipv == 1 and (better := aspiration.better_than(expected)):
                    yield Info([better], depth, ends_iteration=False)
                raise
        best = sorted(found, key=lambda variation: -variation.score)
        effort = int(search.root.nodes_spent_on(best[0].moves[0])) / int(search.nodes)
        yield Info(best, depth, effort=effort)


class Aspiration:
    """The search for one variation at one depth, among `moves`."""

    def __init__(self, search: ModernSearch, moves: list[PackedMove]) -> None:
        self.search = search
        search.root.allow(moves)
        self.leader: Variation | None = None  # the last to beat alpha

    def run(self, depth: int, expected: Variation | None) -> Variation:
        self.leader = expected
        if expected is not None and expected.is_win():
            # A mate stays proved, whatever this iteration overlooks. Only a quicker one is news.
            self.search_window(depth, expected.score, INFINITY)
            return self.leader or expected

        width, alpha, beta = CONSTANTS.aspiration_window, -INFINITY, INFINITY
        if expected and depth >= CONSTANTS.aspiration_depth and self.search.using.aspiration:
            width += expected.score**2 // CONSTANTS.aspiration_score_scale  # great leads swing more
            alpha, beta = below(expected.score, width), above(expected.score, width)
        spared = 0
        while not alpha < (score := self.search_window(max(1, depth - spared), alpha, beta)) < beta:
            if score <= alpha:
                alpha, beta, spared = below(score, width), above(alpha, width), 0
            else:
                # Good news needs less proof than bad: the move would be played in any case.
                beta, spared = above(score, width), min(spared + 1, MOST_PLIES_SPARED)
            width += 1 + share_of(width, CONSTANTS.aspiration_growth_share)
        assert self.leader is not None
        return self.leader

    def search_window(self, depth: int, alpha: int, beta: int) -> int:
        search, node = self.search, self.search.stack[0]
        first_move = self.leader.moves[0] if self.leader else NO_MOVE
        try:
            search.note(node, "aspiration", depth, alpha, beta)
            return search_root(search, first_move, depth, alpha, beta)
        finally:
            if moves := tuple(node.principal_variation()):
                score = search.root.best_score
                # Beyond the window, neither the score nor the line is to be relied on.
                self.leader = (
                    Variation(score, moves) if score < beta else Variation(beta, moves[:1])
                )

    def better_than(self, expected: Variation | None) -> Variation | None:
        """What an unfinished iteration has to show: a new best move, or a quicker mate."""
        leader = self.leader
        if leader is None or expected is None or leader is expected:
            return None
        # That one move is mated says nothing of the position until the rest have been tried.
        is_new = leader.moves[0] != expected.moves[0] and not is_mate(leader.score)
        return leader if is_new or leader.is_win() else None


def below(score: int, width: int) -> int:
    """A window has no edge among the mates, where a few points are many moves."""
    return -INFINITY if is_mate(score) or score - width <= -MATE_THRESHOLD else score - width


def above(score: int, width: int) -> int:
    return -below(-score, width)
