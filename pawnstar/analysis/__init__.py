"""Analysis in bulk, in this process or through any `concurrent.futures.Executor`.

The names in `__all__` are public, and docs/library.md describes them.
"""

from pawnstar.analysis.bulk import analyse_games, analyse_positions
from pawnstar.analysis.games import GameReport, MoveReport
from pawnstar.analysis.positions import Advantage, LineReport, PositionReport

__all__ = [
    "Advantage",
    "GameReport",
    "LineReport",
    "MoveReport",
    "PositionReport",
    "analyse_games",
    "analyse_positions",
]
