"""Switches for the searches' techniques, so that each one's worth can be measured."""

from collections.abc import Collection
from typing import Final, final


@final
class Techniques:
    """All that one `search` has, less those named in `without`. A new switch is one more line."""

    def __init__(self, search: str, without: Collection[str] = ()) -> None:
        switches = Switches(search, without)
        both, modern = switches.of_both, switches.of_modern
        # Alone, these change only how many nodes it takes to find a score.
        self.ordering: Final = both("ordering", "move ordering")
        self.killers: Final = both("killers", "killer moves")
        self.history: Final = both("history", "history heuristic")
        self.pvs: Final = both("pvs", "principal variation search")
        self.continuations: Final = modern("continuations", "continuation history")
        self.threats: Final = modern("threats", "threats in move ordering")
        # These also change which positions are looked at, and so the score.
        self.table: Final = both("table", "transposition table")
        self.null_move: Final = both("null-move", "null move pruning")
        self.futility: Final = both("futility", "reverse futility pruning")
        self.lmp: Final = both("lmp", "late move pruning")
        self.lmr: Final = both("lmr", "late move reductions")
        # It reduces where the table has nothing, which without a table would be everywhere.
        self.iir: Final = both("iir", "internal iterative reduction") and self.table
        self.extensions: Final = both("extensions", "extensions")
        self.quiescence: Final = both("quiescence", "quiescence search")
        self.aspiration: Final = modern("aspiration", "aspiration windows")
        self.improving: Final = modern("improving", "improving heuristic")
        self.razoring: Final = modern("razoring", "razoring")
        self.probcut: Final = modern("probcut", "ProbCut")
        self.move_futility: Final = modern("move-futility", "futility and delta pruning")
        self.history_pruning: Final = modern("history-pruning", "history pruning")
        self.see_pruning: Final = modern("see-pruning", "SEE pruning")
        self.singular: Final = modern("singular", "singular extensions") and self.extensions
        self.correction: Final = modern("correction", "correction history")
        self.repetition: Final = modern("repetition", "upcoming repetition")
        self.endgames: Final = modern("endgames", "endgame knowledge")
        self.titles: Final = switches.checked_titles()


@final
class Switches:
    """Says whether each switch is on, and collects the names that the search knows."""

    def __init__(self, search: str, without: Collection[str]) -> None:
        self.search, self.without = search, without
        self.titles: dict[str, str] = {}
        self.lacking: list[str] = []

    def of_both(self, name: str, title: str) -> bool:
        self.titles[name] = title
        return name not in self.without

    def of_modern(self, name: str, title: str) -> bool:
        if self.search == "modern":
            return self.of_both(name, title)
        self.lacking.append(name)
        return False

    def checked_titles(self) -> dict[str, str]:
        for name in self.without:
            if name not in self.titles:
                cause = f"no technique is called {name!r}"
                if name in self.lacking:
                    cause = f"{name!r} is the modern search's, and this is the {self.search}"
                raise ValueError(f"{cause}; choose from {', '.join(self.titles)}")
        return self.titles


def parse_names(text: str) -> tuple[str, ...]:
    """A list as people type it: `null-move,lmr`, or with spaces. `Techniques` checks the names."""
    return tuple(text.lower().replace("_", "-").replace(",", " ").split())
