"""With its gambles switched off, either search is only a quicker way to minimax's answer."""

import pytest
from searches import exact_and_lossy

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.core.score import DRAW, mated_at
from pawnstar.evaluation.classical import ClassicalEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import board_of
from pawnstar.search.draws import is_material_draw

EVALUATOR = ClassicalEvaluator()
# Each with a depth for the compiled build, and one for the interpreted.
CASES = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4, 3),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 3),  # checks, pins and en passant
    ("8/1P3k2/8/8/8/5K2/6p1/8 w - -", 5, 4),  # promotions, and draws by material
    ("7k/8/5K2/8/8/8/8/1R6 w - -", 4, 4),  # a mate in two, among stalemates
]


def minimax(board, depth, search, ply=0):
    """The score for the side to move, and the nodes that it took."""
    if is_material_draw(board):
        return DRAW, 1
    if depth <= 0 and not (board.checkers and search == "modern"):  # it never evaluates in check
        return EVALUATOR.score(board), 1
    results = [
        minimax(board.after(move), depth - 1, search, ply + 1) for move in legal_moves(board)
    ]
    if not results:
        return mated_at(ply) if board.checkers else DRAW, 1
    return max(-score for score, _ in results), 1 + sum(nodes for _, nodes in results)


def alpha_beta(search, position, depth, without):
    with Engine(evaluator="classical", hash_megabytes=1, without=without, search=search) as engine:
        result = engine.search(position, Limits(depth=depth))
    return result.score.value, result.nodes


@pytest.mark.parametrize(("fen", "deep", "shallow"), CASES)
def test_alpha_beta_gives_the_score_of_minimax_on_a_fraction_of_its_nodes(fen, deep, shallow):
    position, depth = Position(fen), deep if COMPILED else shallow
    for search in "original", "modern":
        lossless, lossy = exact_and_lossy(search)
        score, nodes = minimax(board_of(position), depth, search)
        found, fewer = alpha_beta(search, position, depth, lossy)
        assert found == score, search
        assert fewer < nodes * 3 / 4, search
        for name in lossless:
            assert alpha_beta(search, position, depth, (*lossy, name))[0] == score, (search, name)


@pytest.mark.parametrize("search", ["original", "modern"])
def test_a_gamble_can_change_the_score(search):
    position = Position("6k1/p4pp1/2p4p/3r4/n7/7P/5PP1/3Q2K1 w")
    assert alpha_beta(search, position, 1, ())[0] != minimax(board_of(position), 1, search)[0]
