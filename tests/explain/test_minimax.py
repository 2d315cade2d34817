"""With its gambles switched off, the search is only a quicker way to minimax's answer."""

import pytest
from pawnstar.search.counters import Counters

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.core.score import DRAW, mated_at
from pawnstar.evaluation.classical import ClassicalEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import board_of
from pawnstar.search.draws import is_draw
from pawnstar.search.techniques import LOSSLESS, LOSSY

EVALUATOR, COUNTERS = ClassicalEvaluator(), Counters()
# Each with a depth for the compiled build, and one for the interpreted.
CASES = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4, 3),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 3),  # checks, pins and en passant
    ("8/1P3k2/8/8/8/5K2/6p1/8 w - -", 5, 4),  # promotions, and draws by material
    ("7k/8/5K2/8/8/8/8/1R6 w - -", 4, 4),  # a mate in two, among stalemates
]


def minimax(board, depth, ply=0):
    """The score for the side to move, and the nodes that it took."""
    if is_draw(board, COUNTERS):
        return DRAW, 1
    if depth == 0:
        return EVALUATOR.score(board), 1
    results = [minimax(board.after(move), depth - 1, ply + 1) for move in legal_moves(board)]
    if not results:
        return mated_at(ply) if board.checkers else DRAW, 1
    return max(-score for score, _ in results), 1 + sum(nodes for _, nodes in results)


def alpha_beta(position, depth, without):
    with Engine(evaluator="classical", hash_megabytes=1, without=without) as engine:
        # A second limit, never reached, spares it the original's costly first pass.
        result = engine.search(position, Limits(depth=depth, nodes=10**9))
    return result.score.value, result.nodes


@pytest.mark.parametrize(("fen", "deep", "shallow"), CASES)
def test_alpha_beta_gives_the_score_of_minimax_on_a_fraction_of_its_nodes(fen, deep, shallow):
    position, depth = Position(fen), deep if COMPILED else shallow
    score, nodes = minimax(board_of(position), depth)
    found, fewer = alpha_beta(position, depth, LOSSY)
    assert found == score
    assert fewer < nodes / 2
    for name in LOSSLESS:
        assert alpha_beta(position, depth, (*LOSSY, name))[0] == score


def test_a_gamble_can_change_the_score():
    position = Position("6k1/p4pp1/2p4p/3r4/n7/7P/5PP1/3Q2K1 w")
    assert alpha_beta(position, 1, ())[0] != minimax(board_of(position), 1)[0]
