"""One figure for how well a side played: Lichess's accuracy, and the average centipawn loss.

Each takes the lead at the start and after every move, a side, and the plies that it played.
"""

import math
from statistics import fmean, harmonic_mean, pstdev
from typing import Final

from pawnstar.analysis.positions import Advantage, chances_at
from pawnstar.core.piece import WHITE, Side

GREATEST_LEAD: Final = 10.0  # in pawns; a mate counts as this too
NARROWEST_WINDOW: Final = 2
WIDEST_WINDOW: Final = 8
LEAST_WEIGHT: Final = 0.5
GREATEST_WEIGHT: Final = 12.0


def pawns_for(side: Side, lead: Advantage) -> float:
    pawns = GREATEST_LEAD * (2 * lead.chances - 1) if lead.pawns is None else lead.pawns
    return max(-GREATEST_LEAD, min(pawns if side is WHITE else -pawns, GREATEST_LEAD))


def move_accuracy(percent_lost: float) -> float:
    """The last point is Lichess's allowance for an imperfect analysis."""
    return max(0.0, min(103.1668 * math.exp(-0.04354 * percent_lost) - 3.1669 + 1, 100.0))


def game_accuracy(leads: list[Advantage], side: Side, plies: list[int]) -> float | None:
    """Midway between two means. One weighs sharp moments more, and the other bad moves."""
    if not plies:
        return None
    percents = [100 * chances_at(pawns_for(side, lead)) for lead in leads]
    marks = [move_accuracy(percents[ply] - percents[ply + 1]) for ply in plies]
    window = max(NARROWEST_WINDOW, min((len(leads) - 1) // 10, WIDEST_WINDOW))
    swings = [pstdev(percents[max(0, ply + 2 - window) :][:window]) for ply in plies]
    weights = [max(LEAST_WEIGHT, min(swing, GREATEST_WEIGHT)) for swing in swings]
    return round((fmean(marks, weights) + harmonic_mean(max(1.0, mark) for mark in marks)) / 2, 1)


def average_loss(leads: list[Advantage], side: Side, plies: list[int]) -> int | None:
    losses = [pawns_for(side, leads[ply]) - pawns_for(side, leads[ply + 1]) for ply in plies]
    return round(100 * fmean(max(0.0, loss) for loss in losses)) if losses else None
