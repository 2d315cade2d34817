"""Switches for the searches' techniques, so that each one's worth can be measured."""

from collections.abc import Collection
from typing import Final, final

# Alone, these change only how many nodes it takes to find a score. But the pruning leans on them.
LOSSLESS: Final = ("ordering", "killers", "history", "pvs")
# These also change which positions are looked at, and so the score.
LOSSY: Final = ("table", "null-move", "futility", "lmp", "lmr", "iir", "extensions", "quiescence")
# The original has none of the rest.
MODERN_LOSSLESS: Final = ("continuations", "threats")
MODERN_LOSSY: Final = (
    "aspiration",
    "improving",
    "razoring",
    "probcut",
    "move-futility",
    "history-pruning",
    "see-pruning",
    "singular",
    "correction",
    "repetition",
    "endgames",
)
ORIGINAL_NAMES: Final = LOSSLESS + LOSSY
MODERN_NAMES: Final = MODERN_LOSSLESS + MODERN_LOSSY
NAMES: Final = ORIGINAL_NAMES + MODERN_NAMES


@final
class Techniques:
    def __init__(self, without: Collection[str]) -> None:
        for name in without:
            if name not in NAMES:
                raise ValueError(f"no technique is called {name!r}; choose from {', '.join(NAMES)}")
        self.ordering: Final = "ordering" not in without
        self.killers: Final = "killers" not in without
        self.history: Final = "history" not in without
        self.scouting: Final = "pvs" not in without
        self.table: Final = "table" not in without
        self.null_move: Final = "null-move" not in without
        self.reverse_futility: Final = "futility" not in without
        self.late_move_pruning: Final = "lmp" not in without
        self.late_move_reductions: Final = "lmr" not in without
        # It reduces where the table has nothing, which without a table would be everywhere.
        self.iterative_reduction: Final = "iir" not in without and "table" not in without
        self.extensions: Final = "extensions" not in without
        self.quiescence: Final = "quiescence" not in without

        self.aspiration: Final = "aspiration" not in without
        self.continuations: Final = "continuations" not in without
        self.threats: Final = "threats" not in without
        self.improving: Final = "improving" not in without
        self.razoring: Final = "razoring" not in without
        self.probcut: Final = "probcut" not in without
        self.move_futility: Final = "move-futility" not in without
        self.history_pruning: Final = "history-pruning" not in without
        self.exchange_pruning: Final = "see-pruning" not in without
        self.singular: Final = "singular" not in without and "extensions" not in without
        self.correction: Final = "correction" not in without
        self.upcoming_repetition: Final = "repetition" not in without
        self.endgames: Final = "endgames" not in without


def parse_names(text: str) -> tuple[str, ...]:
    """A list as people type it: `null-move,lmr`, or with spaces. `Techniques` checks the names."""
    return tuple(text.lower().replace("_", "-").replace(",", " ").split())
