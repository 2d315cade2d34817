"""From a score to centipawns, and the WDL model: the chances of a win, a draw and a loss.

The chance of a win is a logistic curve of the lead in pawns; a loss is the opponent's win, and a
draw is the rest. The curve depends on the material, since with few men less is left to chance.
scripts/fit_wdl.py fits it to the engine's games against itself.
"""

import math
from typing import Final, NamedTuple

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, count
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from pawnstar.core.score import TABLEBASE_WIN, is_mate
from pawnstar.movegen.endings import cannot_mate
from pawnstar.search.messages import Variation
from pawnstar.values import Wdl

POINTS: Final = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9}
FULL_MATERIAL: Final = 78


class Curve(NamedTuple):
    even_odds_lead: float  # pawns ahead at which half the games are won
    spread: float


BARE_CURVE: Final = Curve(1.64, 0.36)  # with no material, and with all; between, in proportion
FULL_CURVE: Final = Curve(0.73, 0.6)


def in_centipawns(line: Variation, pawn_value: int) -> int:
    return line.score if is_mate(line.score) or line.is_certain else scaled(line.score, pawn_value)


def scaled(score: int, pawn_value: int) -> int:
    """From an evaluator's own units to centipawns. One that gives those keeps its whole range."""
    if pawn_value == 100:
        return score
    return max(1 - TABLEBASE_WIN, min(round(100 * score / pawn_value), TABLEBASE_WIN - 1))


def material_of(board: Board) -> int:
    return sum(points * count(board.pieces(piece)) for piece, points in POINTS.items())


def win_chance(
    pawns: float, material: int, bare: Curve = BARE_CURVE, full: Curve = FULL_CURVE
) -> float:
    share = min(material / FULL_MATERIAL, 1)
    lead = bare.even_odds_lead + share * (full.even_odds_lead - bare.even_odds_lead)
    spread = bare.spread + share * (full.spread - bare.spread)
    # The logistic curve, in the form that cannot overflow.
    return (1 + math.tanh((pawns - lead) / (2 * spread))) / 2


def win_draw_loss(line: Variation, pawn_value: int, board: Board) -> Wdl:
    score = line.score
    if cannot_mate(board):
        return Wdl(0, 1000, 0)
    if line.is_certain or is_mate(score):
        return Wdl(1000 * (score > 0), 1000 * (score == 0), 1000 * (score < 0))
    material = material_of(board)

    def thousandths(men: Bitboard, lead: int) -> int:
        is_bare = count(men) == 1
        return 0 if is_bare else round(1000 * win_chance(lead / pawn_value, material))

    win, loss = thousandths(board.own, score), thousandths(board.enemy, -score)
    return Wdl(win, 1000 - win - loss, loss)
