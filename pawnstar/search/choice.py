"""Building and running a search by its name. The one that is not asked for is not even imported."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.search.base import Search
from pawnstar.search.messages import Info, Request
from pawnstar.search.modern import deepening
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable

SearchName: TypeAlias = Literal["modern", "original"]
SEARCH_NAMES: Final[tuple[SearchName, ...]] = ("modern", "original")


@dataclass(frozen=True)
class SearchChoice:
    """All that makes a search. Unlike one, it can be sent to another process."""

    name: SearchName
    evaluator: EvaluatorChoice
    without: tuple[str, ...] = ()

    def build(self, table: TranspositionTable) -> Search:
        using = Techniques(self.name, self.without)
        if self.name == "modern":
            return ModernSearch(table, make_evaluator(self.evaluator), using)
        from pawnstar.search.original.alphabeta import OriginalSearch

        return OriginalSearch(table, make_evaluator(self.evaluator), using)


def deepen(search: Search, request: Request, poll: Callable[[], int]) -> Iterator[Info]:
    """Each answer is searched for when it is asked for. `poll` may raise to end the search."""
    search.begin(poll)
    if isinstance(search, ModernSearch):
        return deepening.deepen(search, request)
    from pawnstar.search.original import deepening as original

    return original.deepen(search, request)
