"""From a score to the chances of a win, a draw and a loss.

The chance of a win is a logistic curve of the lead in pawns; a loss is the opponent's win, and a
draw is the rest. scripts/fit_outlook.py fits the two numbers to the engine's games against itself.
"""

import math
from typing import Final

from pawnstar.values import Score

EVEN_ODDS_LEAD: Final = 0.84  # pawns ahead at which half the games are won
SPREAD: Final = 0.64


def win_chance(
    pawns: float, even_odds_lead: float = EVEN_ODDS_LEAD, spread: float = SPREAD
) -> float:
    # The logistic curve, in the form that cannot overflow.
    return (1 + math.tanh((pawns - even_odds_lead) / (2 * spread))) / 2


def win_draw_loss(score: Score, pawn_value: int) -> tuple[int, int, int]:
    """In thousandths, for the side to move."""
    if score.mate is not None:
        return (1000, 0, 0) if score.value > 0 else (0, 0, 1000)
    win = round(1000 * win_chance(score.value / pawn_value))
    loss = round(1000 * win_chance(-score.value / pawn_value))
    return win, 1000 - win - loss, loss
