"""Proving a mate, or that there is none, by the modern search with nothing pruned."""

from typing import Final

from pawnstar.core.score import INFINITY, MATE
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.messages import Request, Variation
from pawnstar.search.modern.deepening import Aspiration
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import private_table

MEGABYTES: Final = 16
# These hide no mate. Any other technique might.
SAFE: Final = "ordering killers history pvs continuations threats table extensions quiescence"


def mate_search(evaluator: Evaluator) -> ModernSearch:
    """With a table of its own, free of what the pruning has concluded."""
    without = set(Techniques("modern").titles) - set(SAFE.split())
    return ModernSearch(private_table(MEGABYTES), evaluator, Techniques("modern", without))


def find_mate(search: ModernSearch, request: Request, moves: int) -> Variation | None:
    """A mate in at most so many moves. Asking for nothing less makes the search far smaller."""
    search.start(request.board)
    aspiration = Aspiration(search, request.moves)
    aspiration.search_window(2 * moves - 1, MATE - 2 * moves, INFINITY)
    return aspiration.leader
