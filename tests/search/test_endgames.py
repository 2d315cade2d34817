"""The modern search's rules for endings, with no tables."""

import chess
import pytest

from pawnstar import Engine, Limits, Position, Side
from pawnstar.core.flags import COMPILED
from pawnstar.core.score import MATE_THRESHOLD
from pawnstar.notation.fen import parse_fen
from pawnstar.search.modern.endgames import with_knowledge

compiled_only = pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
LEAD = 1600


def reflections(fen):
    board = chess.Board(fen)
    for each in board, board.mirror():
        yield from (each, each.transform(chess.flip_horizontal))


@pytest.mark.parametrize(
    ("fen", "left"),
    [
        ("8/8/8/4k3/8/8/8/2NNK3 w", 0),
        ("8/8/8/4k3/p7/8/8/2NNK3 w", LEAD),  # the pawn spoils the stalemate
        ("8/8/8/4k3/p7/8/8/3BK3 w", 0),
        ("8/8/8/4k3/8/8/8/1B1BK3 w", 0),
        ("8/8/8/4k3/8/8/8/2BBK3 w", LEAD),
        ("k7/8/8/8/8/8/P7/K1B5 w", 0),
        ("k7/8/8/8/8/8/P7/KB6 w", LEAD),  # the right bishop
        ("8/8/8/k7/8/P7/P7/K7 w", 0),
        ("8/P7/8/k7/8/8/P7/K7 w", LEAD),  # one pawn is past
        ("4k1r1/8/8/1K6/6r1/8/5B2/7Q w", LEAD),
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/3BK3/8 w", LEAD // 16),
        ("8/8/3k4/p1p1p1p1/P1P1P1P1/8/2BK4/8 w", LEAD // 16),
        ("8/4k3/3p1p2/p1pPpPp1/P1P1P1P1/2P5/2BK4/8 w", LEAD // 16),
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/2B1K3/8 w", LEAD),  # the bishop can take a blocker
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/3NK3/8 w", LEAD),
        ("8/8/4k3/1p1p1p2/1P1P1P2/8/3BK3/8 w", LEAD),  # the king walks round
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/P2BK3/8 w", LEAD),  # a pawn can break
        ("8/8/3k4/3bb3/8/8/8/Q3K3 w", LEAD),
        ("8/8/4k3/8/8/4K3/4P3/8 w", LEAD // 16),
        ("8/8/4k3/8/4K3/8/4P3/8 w", LEAD),  # on a key square
        ("8/8/8/P7/8/5k2/8/7K w", LEAD),  # too far to catch
        ("K7/1Q6/8/8/8/8/2pk4/8 w", LEAD // 16),
        ("K7/1Q6/8/8/8/8/3pk3/8 w", LEAD),
        ("KR6/8/8/8/8/3pk3/8/8 w", LEAD // 16),
        ("1R6/8/8/8/8/3pk3/8/3K4 w", LEAD),
    ],
)
def test_what_is_left_of_a_lead(fen, left):
    for board in reflections(fen):
        assert with_knowledge(parse_fen(board.fen())[0], LEAD, 100) == left, board.fen()


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/2NNK3 w", "k7/8/8/8/8/8/P7/K1B5 w"])
@pytest.mark.parametrize("evaluator", ["nnue", "classical"])
def test_a_dead_draw_is_called_level(fen, evaluator):
    with Engine(evaluator=evaluator) as engine:
        result = engine.search(Position(fen), Limits(nodes=30_000 if COMPILED else 500))
        assert abs(result.score.centipawns) < 20


def test_the_rules_can_be_switched_off():
    with Engine(evaluator="classical", without=["endgames"]) as engine:
        result = engine.search(Position("8/8/8/4k3/8/8/8/2NNK3 w"), Limits(depth=2))
    assert result.score.centipawns > 500


@compiled_only
@pytest.mark.parametrize("men", ["8/8/8/4k3/8/8/8/KBN5", "8/8/3r4/4k3/8/8/8/KQ6"])
def test_the_hard_mates_are_given(men):
    position = Position(f"{men} w")
    with Engine(evaluator="classical") as hunter, Engine(evaluator="classical") as prey:
        while position.outcome() is None:
            engine, nodes = (
                (prey, 5000) if position.side_to_move is Side.BLACK else (hunter, 100_000)
            )
            position = position.play(engine.search(position, Limits(nodes=nodes)).best_move)
    assert str(position.outcome()) == "White wins by checkmate"


@compiled_only
@pytest.mark.parametrize("evaluator", ["nnue", "classical"])
def test_a_zugzwang_is_seen_to_win(evaluator):
    position = Position("8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w - -")
    with Engine(evaluator=evaluator) as engine:
        result = engine.search(position, Limits(nodes=1_000_000))
        assert position.san(result.best_move) == "Rf1"
        assert result.score.value > 100


def test_a_net_of_huge_scale_gives_no_false_mate():
    board = parse_fen("8/8/8/3k4/3r4/8/8/2Q1K3 w")[0]
    assert 0 < with_knowledge(board, LEAD, 10_000) < MATE_THRESHOLD


@compiled_only
def test_a_rook_traps_a_knight():
    position = Position("8/5n2/8/5K2/8/6k1/8/R7 w - - 0 60")
    with Engine() as engine:
        result = engine.search(position, Limits(nodes=3_000_000))
    assert position.san(result.best_move) in {"Ra6", "Rd1", "Rg1+"}  # those that win


@compiled_only
@pytest.mark.parametrize(
    ("fen", "least", "most"),
    [
        ("2k5/2p5/3r4/8/4K3/8/7Q/8 w", 0, 99),  # a fortress
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/3BK3/8 w", 0, 99),
        ("4k1r1/8/8/1K6/6r1/8/5B2/7Q w", 300, 1000),
    ],
)
def test_a_lead_shows_only_if_it_wins(fen, least, most):
    with Engine() as engine:
        assert least <= engine.search(Position(fen), Limits(nodes=300_000)).score.centipawns <= most
