"""Root probing: sharing a move's time between the search and the endgame tables.

Probing every move can take longer than the whole move may. So a short search comes first. If it
finds a mate, the tables are not needed. If not, its move is the first that they check, and is there
to fall back on.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Final

from pawnstar.core.move import PackedMove
from pawnstar.core.score import TABLEBASE_WIN, is_mate
from pawnstar.search.base import Search
from pawnstar.search.limits import Limits
from pawnstar.search.messages import Info, Request, Variation
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.thinking.clock import Clock
from pawnstar.thinking.instant_move import rank_moves
from pawnstar.thinking.search_manager import SearchManager

if TYPE_CHECKING:
    from pawnstar.interop.syzygy import Rank, Tablebase

FIRST_SEARCH_NODES: Final = 20_000
# Shares of the time, by which each step should be over.
FIRST_SEARCH_SHARE: Final = 0.3
PROBING_SHARE: Final = 0.6
# A move that is a little late is better than one that throws a win away.
MOST_LATENESS: Final = 0.05
MOST_LATENESS_ON_A_CLOCK: Final = 0.25  # of what is left on it


@dataclass(frozen=True)
class RootProbe:
    """The request with only the best moves left, their ranks, and a result to fall back on."""

    request: Request
    ranks: "dict[PackedMove, Rank]" = field(default_factory=dict)
    fallback: Info | None = None

    def with_verdicts(self, variations: list[Variation]) -> list[Variation]:
        """In the tables' order. Only a mate is better than their word for a score."""
        if not self.ranks:
            return variations
        lines = []
        for line in variations:
            verdict = self.ranks[line.moves[0]].verdict
            if verdict is not None and not (is_mate(line.score) and line.score * verdict > 0):
                line = Variation(verdict * TABLEBASE_WIN, line.moves, is_certain=True)
            lines.append(line)
        return sorted(lines, key=self.standing, reverse=True)

    def standing(self, line: Variation) -> tuple[int, int]:
        return self.ranks[line.moves[0]].result, line.score


def probe_root(tablebase: "Tablebase", search: Search, request: Request, clock: Clock) -> RootProbe:
    usual, limits = min(clock.soft, clock.hard), request.limits
    nodes = FIRST_SEARCH_NODES if limits.nodes is None else min(FIRST_SEARCH_NODES, limits.nodes)
    short = replace(request, limits=Limits(nodes=nodes, depth=limits.depth), multipv=1)
    info = SearchManager(search, short, clock.cut_to(FIRST_SEARCH_SHARE * usual)).run()
    found = info.variations[0]
    # The original's mates can be false.
    if found.is_win() and request.multipv == 1 and isinstance(search, ModernSearch):
        return RootProbe(replace(request, known_mate=found))

    lateness = MOST_LATENESS
    if limits.clock is not None:
        lateness = min(lateness, MOST_LATENESS_ON_A_CLOCK * limits.clock)
    probing, last_chance = clock.cut_to(PROBING_SHARE * usual), clock.cut_to(clock.hard + lateness)

    def is_late(has_good_move: bool) -> bool:
        if has_good_move:
            return probing.is_out_of_time() or clock.signals.stop.is_set()
        return last_chance.is_out_of_time()

    moves = [each.moves[0] for each in rank_moves(request.board, request.moves, search.evaluator)]
    moves.sort(key=lambda move: move != found.moves[0])
    if not (ranks := tablebase.rank_moves(request.board, moves, request.multipv, is_late)):
        return RootProbe(request, fallback=info if request.multipv == 1 else None)
    order = sorted(ranks.values(), reverse=True)
    least = order[request.multipv - 1]
    best = [move for move in moves if ranks[move] >= least]
    # Where ranks are mixed, every move gets a line, or the search might leave out a win.
    multipv = request.multipv if least == order[0] else len(best)
    fallback = info if found.moves[0] in best and request.multipv == 1 else None
    return RootProbe(replace(request, moves=best, multipv=multipv), ranks, fallback)
