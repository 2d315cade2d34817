"""Pawnstar in Python: a port of Jonny Reckless's chess engine.

The names in `__all__` are the library. The modules behind them are to be read, and may change.
"""

from pawnstar.system import build

build.choose()  # before anything that might be compiled is imported

from pawnstar.background import Analysis
from pawnstar.core.piece import Piece, Side
from pawnstar.core.square import File, Rank, Square
from pawnstar.engine import Engine
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Line, Move, Outcome, Result, Score, Wdl

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Engine",
    "File",
    "Limits",
    "Line",
    "Move",
    "Outcome",
    "Piece",
    "Position",
    "Rank",
    "Result",
    "Score",
    "Side",
    "Square",
    "Wdl",
]
