"""Which of the two searches runs, and that each works wherever it is asked for."""

from dataclasses import replace

import pytest
from uci_process import UciProcess

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.position import board_of
from pawnstar.search.modern.tuning import DEFAULTS
from pawnstar.search.techniques import Techniques

NAMES = list(Techniques("modern").titles)
ENDING = Position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -")
WILD = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"


def found(limits, multipv=1, position=ENDING, **keywords):
    with Engine(evaluator="classical", hash_megabytes=1, **keywords) as engine:
        return replace(engine.search(position, limits, multipv=multipv), time=0)


@pytest.mark.parametrize("limits", [Limits(depth=4), Limits(nodes=300)])
def test_the_modern_search_runs_unless_the_original_is_named(limits):
    assert found(limits) == found(limits, search="modern") != found(limits, search="original")
    with pytest.raises(ValueError, match="not 'auto'"):
        Engine(search="auto")


def test_no_default_gives_a_false_mate():
    with Engine() as engine:
        position = Position("8/8/8/1k2K3/2R5/8/5R2/8 w - -")
        mate = engine.search(position, Limits(depth=7 if COMPILED else 5)).score.mate
    assert mate is None or mate >= 4


def test_a_switch_that_the_search_lacks_is_an_error():
    with pytest.raises(ValueError, match="'singular' is the modern search's"):
        Engine(evaluator="classical", search="original", without=["singular"])


@pytest.mark.parametrize("search", ["original", "modern"])
def test_each_works_with_threads_and_any_limit(search):
    with Engine(evaluator="classical", hash_megabytes=1, threads=2, search=search) as engine:
        for limits in Limits(nodes=500), Limits(time=0.05), Limits(clock=0.5), Limits(mate=1):
            assert engine.search(ENDING, limits).best_move in ENDING.legal_moves()


def test_a_new_game_forgets_all_that_the_modern_search_learned():
    limits = Limits(nodes=20_000 if COMPILED else 1000)
    with Engine(evaluator="classical", hash_megabytes=1) as engine:
        engine.search(Position(WILD), limits)
        engine.new_game()
        assert replace(engine.search(ENDING, limits), time=0) == found(limits)


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
@pytest.mark.parametrize("name", [name for name in NAMES if name != "endgames"])
def test_every_name_switches_something_off_in_the_modern_search(name):
    def nodes(depth, without):
        limits = Limits(depth=depth)
        return found(limits, 1, Position(WILD), search="modern", without=without).nodes

    # Some apply only far from the horizon, and seldom there.
    assert any(nodes(depth, [name]) != nodes(depth, []) for depth in (12, 16, 20))


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
def test_a_line_of_surprises_still_ends():
    # Without quiescence the score swings at every ply, and each swing earns a deeper second look.
    limits = Limits(depth=11, nodes=1_000_000)
    result = found(limits, 1, Position(WILD), without=["quiescence"])
    assert result.depth == 11
    assert result.nodes < limits.nodes / 2


def test_uci_runs_the_search_that_is_named():
    with UciProcess() as engine:
        usual = engine.go("depth 4", ENDING.fen()).last["nodes"]
        for name, is_usual in ("original", False), ("modern", True):
            assert engine.set("Search", name) == ""
            assert (engine.go("depth 4", ENDING.fen()).last["nodes"] == usual) == is_usual
        assert "no option" in engine.set("rfp_per_ply", 20)


def test_with_tuning_on_every_constant_is_an_option_that_takes_effect():
    with UciProcess(PAWNSTAR_TUNE="1") as engine:
        declared = "\n".join(engine.ask("uci"))
        for name, value in DEFAULTS.items():
            assert f"option name {name} type spin default {value} " in declared

        def nodes(margin):
            assert engine.set("rfp_per_ply", margin) == ""
            engine.ask("ucinewgame")
            return engine.go("depth 5", ENDING.fen()).last["nodes"]

        usual = nodes(DEFAULTS["rfp_per_ply"])
        assert nodes(1) != usual == nodes(DEFAULTS["rfp_per_ply"])


def test_a_chess960_key_says_which_rook_may_castle():
    men = "5k2/ppp3pp/8/8/8/8/PPP3PP/RR2K3 b"
    with Engine(evaluator="classical") as engine:
        for rights, depth in ("B", 9 if COMPILED else 4), ("A", 7 if COMPILED else 3):
            position = Position(f"{men} {rights} -", chess960=True)
            position.play(*engine.search(position, Limits(depth=depth)).pv)
    assert len({board_of(Position(f"{men} {each} -", chess960=True)).key for each in "AB"}) == 2
