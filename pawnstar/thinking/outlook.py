"""From a score to centipawns, and to the chances of a win, a draw and a loss.

The chance of a win is a logistic curve of the lead in pawns; a loss is the opponent's win, and a
draw is the rest. The curve depends on the material, since with few men less is left to chance.
scripts/fit_outlook.py fits it to the engine's games against itself.
"""

import math
from typing import Final, NamedTuple

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, count
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from pawnstar.movegen.endings import cannot_mate
from pawnstar.movegen.legal import legal_moves
from pawnstar.values import Score

TABLEBASE_WIN: Final = 20_000  # on every scale
POINTS: Final = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9}
FULL_MATERIAL: Final = 78


class Curve(NamedTuple):
    even_odds_lead: float  # pawns ahead at which half the games are won
    spread: float


BARE_CURVE: Final = Curve(1.7, 0.42)  # with no material, and with all; between, in proportion
FULL_CURVE: Final = Curve(0.82, 0.52)


def in_centipawns(score: Score, pawn_value: int) -> Score:
    """On the scale that GUIs expect, from the evaluator's own."""
    if score.mate is not None or abs(score.value) == TABLEBASE_WIN:
        return score
    most = TABLEBASE_WIN - 1
    return Score(max(-most, min(round(100 * score.value / pawn_value), most)))


def material_of(board: Board) -> int:
    return sum(points * count(board.pieces(piece)) for piece, points in POINTS.items())


def win_chance(
    pawns: float, material: int, bare: Curve = BARE_CURVE, full: Curve = FULL_CURVE
) -> float:
    share = min(material / FULL_MATERIAL, 1)
    lead, spread = (low + share * (high - low) for low, high in zip(bare, full, strict=True))
    # The logistic curve, in the form that cannot overflow.
    return (1 + math.tanh((pawns - lead) / (2 * spread))) / 2


def win_draw_loss(
    score: Score, pawn_value: int, board: Board, is_certain: bool = False
) -> tuple[int, int, int]:
    """In thousandths, for the side to move. `is_certain` is for a tablebase's verdict."""
    if cannot_mate(board):
        return 0, 1000, 0
    if is_certain or score.mate is not None or not legal_moves(board):
        return 1000 * (score.value > 0), 1000 * (score.value == 0), 1000 * (score.value < 0)

    def thousandths(men: Bitboard, lead: int) -> int:
        is_bare = count(men) == 1
        return 0 if is_bare else round(1000 * win_chance(lead / pawn_value, material_of(board)))

    win, loss = thousandths(board.own, score.value), thousandths(board.enemy, -score.value)
    return win, 1000 - win - loss, loss
