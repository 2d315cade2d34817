"""Judging a move by the winning chances that it gave away, with Lichess's thresholds.

Pawns would be the wrong measure: dropping two matters in a level game, and not when nine ahead.
"""

from typing import Final

from pawnstar.analysis.positions import Advantage
from pawnstar.core.piece import WHITE, Side
from pawnstar.position import Position

LEAST_LOSS: Final = {"blunder": 0.15, "mistake": 0.1, "inaccuracy": 0.05}
# Allowing a mate or missing one is an error even in a decided game, if a lesser one: by the lead
# in pawns that was there before it was allowed, or is left after it was missed. Lichess's 7
# and 10 are raised, since Stockfish's scores flatten out in a won game and ours do not.
GREATEST_LEAD: Final = {"blunder": 10.0, "mistake": 12.5}
DECIDED: Final = 0.75  # a lead of three pawns
FEW_MEN: Final = 5
SHORT_MATE: Final = 3


def chances_for(side: Side, lead: Advantage) -> float:
    return lead.chances if side is WHITE else 1 - lead.chances


def lost(side: Side, best: Advantage, played: Advantage) -> float:
    return round(max(0.0, chances_for(side, best) - chances_for(side, played)), 4)


def judgement(side: Side, best: Advantage, played: Advantage) -> str | None:
    loss, pawns = lost(side, best, played), played.pawns if best.pawns is None else best.pawns
    is_about_mate = (best.mate is None) != (played.mate is None)
    if is_about_mate and pawns is not None and loss < LEAST_LOSS["blunder"]:
        allows = played.mate is not None and not chances_for(side, played)
        misses = best.mate is not None and chances_for(side, best)
        if allows or misses:
            grades = (name for name, most in GREATEST_LEAD.items() if abs(pawns) <= most)
            return next(grades, "inaccuracy")
    return next((name for name, least in LEAST_LOSS.items() if loss >= least), None)


def is_decided(position: Position, best: Advantage, played: Advantage) -> bool:
    """Whether this is an ending that one side wins, with either move.

    With few men a score says who wins, but not how soon, and it leaps when the mate comes in sight.
    """
    armies = [position.bitboard(side).bit_count() for side in Side]
    leads = [best.chances, played.chances]
    is_won = min(leads) >= DECIDED or max(leads) <= 1 - DECIDED
    return is_won and (sum(armies) <= FEW_MEN or min(armies) == 1)


def verdict(position: Position, best: Advantage, played: Advantage) -> tuple[float, str | None]:
    """A move's loss and its judgement."""
    side = position.side_to_move
    if not is_decided(position, best, played):
        return lost(side, best, played), judgement(side, best, played)
    misses_short_mate = played.mate is None and 0 < abs(best.mate or 0) <= SHORT_MATE
    return 0.0, "inaccuracy" if misses_short_mate and chances_for(side, best) else None
