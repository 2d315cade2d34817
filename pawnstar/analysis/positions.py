"""A search's result as people read it: in pawns, from White's side, and in SAN."""

import math
from dataclasses import dataclass
from typing import Final

from pawnstar.core.piece import WHITE, Side
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import line_words
from pawnstar.position import AnyPosition, Position, as_position
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Result, Score

# The slope of the logistic curve that Lichess fitted to people's games. It is gentler than the
# engine's own in wdl.py, since people do not always win when two pawns up.
LOG_ODDS_A_PAWN: Final = 0.368208


@dataclass(frozen=True)
class Advantage:
    """White's lead: in `pawns`, or else as the moves to `mate`, negative if Black gives it.

    `chances` is the share of the point that White can expect, from 0 to 1. On a board that is
    already checkmate, `mate` is 0 and `chances` tells who gave it.
    """

    pawns: float | None
    mate: int | None
    chances: float

    def __str__(self) -> str:
        if self.pawns is not None:
            return f"{self.pawns:+.2f}" if self.pawns else "0.00"
        if self.mate:
            return f"#{self.mate}"
        return "1-0" if self.chances else "0-1"


def advantage(score: Score, mover: Side) -> Advantage:
    if mover is not WHITE:
        score = -score
    if score.mate is not None:
        return Advantage(None, score.mate, float(score.value > 0))
    pawns = round(score.value / 100, 2) or 0.0  # never minus zero
    return Advantage(pawns, None, round(chances_at(pawns), 4))


def chances_at(pawns: float) -> float:
    return (1 + math.tanh(LOG_ODDS_A_PAWN * pawns / 2)) / 2


@dataclass(frozen=True)
class LineReport:
    """A line of play. `san` is its text, with move numbers."""

    advantage: Advantage
    pv: tuple[Move, ...]
    san: str


@dataclass(frozen=True)
class PositionReport:
    """The best lines in a position, the best first."""

    position: Position
    lines: tuple[LineReport, ...]
    depth: int
    nodes: int


def line_report(position: Position, lead: Advantage, pv: tuple[Move, ...]) -> LineReport:
    return LineReport(lead, pv, " ".join(line_words(position, pv)))


def report_on(position: Position, result: Result) -> PositionReport:
    lines = tuple(
        line_report(position, advantage(line.score, position.side_to_move), line.pv)
        for line in result.lines
    )
    return PositionReport(position, lines, result.depth, result.nodes)


def analyse_position(
    engine: Engine, position: AnyPosition, limits: Limits, multipv: int
) -> PositionReport:
    position = as_position(position)
    return report_on(position, engine.search(position, limits, multipv=multipv))
