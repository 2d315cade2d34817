import os
import re

import pytest
import references
from searches import new_search

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.core.score import INFINITY
from pawnstar.notation.fen import parse_fen
from pawnstar.search.original.original_node import LAST_PLY

WILD = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"


@pytest.mark.parametrize("search", ["original", "modern"])
def test_bratko_kopec(search):
    """PAWNSTAR_BK_DEPTH sets the depth. The shipped net has to play real chess to pass."""
    depth = int(os.environ.get("PAWNSTAR_BK_DEPTH") or (11 if COMPILED else 3))
    solved = 0
    with Engine(search=search) as engine:
        for line in references.lines("bratko-kopec.epd"):
            position = Position(line)
            best = {position.parse_move(text) for text in re.search("bm (.*?);", line)[1].split()}
            result = engine.search(position, Limits(depth=depth))
            position.play(*result.pv)  # raises if any move is illegal
            solved += result.best_move in best
    assert solved >= (12 if depth >= 10 else 5)


@pytest.mark.parametrize(
    ("method", "counter"), [("search", "max ply reached"), ("quiesce", "quiescent max ply")]
)
def test_the_last_ply_is_evaluated_whatever_the_depth(method, counter):
    search = new_search("original")
    board, _ = parse_fen(WILD)
    search.start(board)
    node = search.stack[LAST_PLY]
    node.board.copy(board)
    assert getattr(search, method)(node, 9, -INFINITY, INFINITY) == search.evaluator.score(board)
    assert search.counters.by_name()[counter] == 1


def test_a_search_that_runs_into_the_last_ply(parity_weights):
    search = new_search("original", parity_weights)
    node = search.start(parse_fen(WILD)[0])
    while node.ply < LAST_PLY - 2:
        search.child_of(node).board.copy(node.board)
        node = search.child_of(node)
    search.search(node, 5, -INFINITY, INFINITY)
    assert search.seldepth == LAST_PLY
    assert len(node.principal_variation()) == 2


def test_the_deepest_search_ends():
    with Engine(evaluator="classical", search="original") as engine:
        result = engine.search(Position("8/8/8/4k3/8/8/8/4KN2 w"), Limits(depth=63))
    assert (result.depth, result.score.value) == (63, 0)


@pytest.mark.parametrize(
    ("fen", "sound"),
    [
        ("rnb1kbnr/pppp1ppp/8/4p1q1/3P4/8/PPP1PPPP/RNBQKBNR w KQkq -", {"c1g5"}),
        ("6k1/5ppp/8/8/8/1p6/Q7/6K1 w", {"a2a8"}),
    ],
)
def test_a_sound_move_is_ready_before_the_first_node(fen, sound):
    with Engine(evaluator="classical") as engine:
        result = engine.search(Position(fen), Limits(nodes=0))
    assert result.nodes == 0
    assert str(result.best_move) in sound


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
@pytest.mark.parametrize(
    "men", ["8/8/8/4k3/8/8/8/KQ6", "8/8/8/4k3/8/8/8/KR6", "8/8/8/4k3/8/8/8/KBB5"]
)
def test_a_bare_king_is_mated(men):
    position = Position(f"{men} w - - 20 1")  # from here on, the original fades its scores
    with Engine() as engine:
        while position.outcome() is None:
            position = position.play(engine.search(position, Limits(nodes=100_000)).best_move)
    assert str(position.outcome()) == "White wins by checkmate"


@pytest.mark.parametrize(
    ("men", "search", "fades"),
    [
        ("8/8/8/4k3/8/8/8/KR6", "modern", False),
        ("8/8/8/4k3/8/8/8/KR6", "original", True),
        ("8/8/8/8/8/k7/P7/K6B", "modern", True),
        ("7n/8/8/4k3/8/8/8/KRR5", "modern", True),
    ],
)
def test_scores_fade_unless_only_a_mate_is_left_to_play_for(men, search, fades):
    def score(clock):
        with Engine(evaluator="classical", hash_megabytes=1, search=search) as engine:
            position = Position(f"{men} w - - {clock} 60")
            return engine.search(position, Limits(depth=4)).score

    assert (score(60) != score(0)) == fades
