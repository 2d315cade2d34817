"""Both searches, ready to run."""

from collections.abc import Callable, Iterator
from typing import Final, Literal, TypeAlias

from pawnstar.search.findings import Finding, Question, Variation
from pawnstar.search.modern import deepening as modern_deepening
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.original import deepening as original_deepening
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.state import Equipment, SearchState

SearchName: TypeAlias = Literal["original", "modern"]
SearchChoice: TypeAlias = Literal["auto", "original", "modern"]
SEARCH_CHOICES: Final[tuple[SearchChoice, ...]] = ("auto", "original", "modern")


class Searches:
    def __init__(
        self, equipment: Equipment, original_type: type[OriginalSearch] = OriginalSearch
    ) -> None:
        self.original = original_type(equipment)
        self.modern = ModernSearch(equipment)
        self.current: SearchState = self.modern

    def equip(self, equipment: Equipment) -> None:
        """Also lets go of the last table, which may be large."""
        self.original.equip(equipment)
        self.modern.equip(equipment)

    def forget(self) -> None:
        self.original.forget()
        self.modern.forget()

    def counts(self) -> dict[str, int]:
        """What the last search counted. The modern one counts only its nodes."""
        if self.current is self.original:
            return self.original.counters.by_name()
        return {"nodes": self.modern.nodes} if self.modern.nodes else {}

    def clear_counts(self) -> None:
        self.original.counters.clear()
        self.modern.nodes = 0

    def deepen(
        self, name: SearchName, question: Question, equipment: Equipment, poll: Callable[[], int]
    ) -> Iterator[Finding]:
        """Each finding is searched for when it is asked for. `poll` may raise to end the search."""
        if name == "original":
            self.begin(self.original, equipment, poll)
            return original_deepening.deepen(self.original, question)
        self.begin(self.modern, equipment, poll)
        return modern_deepening.deepen(self.modern, question)

    def find_mate(
        self, question: Question, moves: int, equipment: Equipment, poll: Callable[[], int]
    ) -> Variation | None:
        """Always by the modern search, since the original's mates can be too short."""
        self.begin(self.modern, equipment, poll)
        return modern_deepening.find_mate(self.modern, question, moves)

    def begin(self, search: SearchState, equipment: Equipment, poll: Callable[[], int]) -> None:
        self.current = search
        search.equip(equipment)
        search.begin(poll)
