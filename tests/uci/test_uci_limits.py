"""That each limit ends a search. When it does so is tested with a fake clock, in test_clock."""

import chess
import pytest
from uci_process import MATE_IN_ONE as M

from pawnstar.core.flags import COMPILED

START_MOVES = {move.uci() for move in chess.Board().legal_moves}
AN_HOUR = 3_600_000
WILD = "7n/BBP2P1P/8/P1PpK3/P5RR/5k2/Pn2NPN1/3Q2b1 w - d6"  # c5d6 mates


@pytest.mark.parametrize(
    "limits",
    [
        "wtime 5000 btime -40000",
        "wtime 100",
        "btime 100",
        "binc 10 movestogo 30 btime 500 winc 10 wtime 500",
        "wtime 400 btime 400 winc 3000 binc 3000 movestogo 1",
        "wtime 400 btime 400 movestogo 0",
        f"wtime 400 btime {1000 * AN_HOUR}",
        "movetime 200",
        f"movetime {AN_HOUR} nodes 50",
        f"wtime {100 * AN_HOUR} depth 2",
        "depth 60 movetime 50",
    ],
)
def test_the_first_limit_ends_the_search(engine, limits):
    answer = engine.go(limits)
    assert answer.move in START_MOVES
    assert (answer.last["pv"][0], answer.remarks) == (answer.move, "")
    assert engine.ask("getboard") == [chess.STARTING_FEN]


@pytest.mark.parametrize(
    "limits",
    [
        *(f"wtime {time} btime {AN_HOUR} winc {AN_HOUR}" for time in (1, 0, -5)),
        *("movetime 0", "movetime -1", "nodes 1", "nodes 0"),
    ],
)
def test_zero_never_means_unlimited(engine, limits):
    answer = engine.go(limits, chess.STARTING_FEN)
    assert answer.last["pv"][0] == answer.move in START_MOVES
    assert answer.last["nodes"] <= 1
    wild = engine.go(limits, WILD)
    assert (wild.move, wild.last["score"]) == ("c5d6", "mate 1")


@pytest.mark.parametrize(("name", "value"), [("Skill Level", 0), ("MultiPV", 3), ("Hash", 4)])
@pytest.mark.parametrize("limits", ["movetime 0", "movetime 300", "depth 30"])
def test_a_mate_in_one_is_never_missed(engine, name, value, limits):
    engine.set(name, value)
    engine.send(f"position fen {WILD}", f"go {limits}", *["stop"] * ("depth" in limits))
    assert engine.answer().move == "c5d6"


@pytest.mark.parametrize(("asked", "depth"), [(0, 1), (1, 1), (2, 2), (3, 3), (4, 4)])
def test_shallow_depths_are_reported(engine, asked, depth):
    assert engine.go(f"depth {asked}").last["depth"] == depth


def test_a_node_limit_is_exact_and_repeatable(engine):
    first = engine.go("nodes 500").last
    engine.send("ucinewgame")
    second = engine.go("nodes 500").last
    assert first["nodes"] == second["nodes"] == 500
    assert (first["score"], first["pv"]) == (second["score"], second["pv"])


def test_go_mate_ends_by_itself(engine):
    assert engine.go("mate 2", "7k/8/8/8/8/8/R7/1R2K3 w - -").last["score"] == "mate 2"
    assert engine.go("mate 2", "6k1/R7/1R6/8/8/8/8/K7 b - -").last["score"] == "mate -1"
    assert "cp" in engine.go("mate 1", "7k/7p/8/8/8/8/P7/K7 w - -").last["score"]


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
def test_only_the_bit_exact_search_calls_a_mate_too_short(engine):
    """The example in docs/uci.md."""
    fen = "8/2K2R2/8/8/1k6/8/4R3/8 w - -"
    engine.set("Evaluator", "classical")
    engine.set("Search", "original")
    assert engine.go("depth 6", fen).last["score"] == "mate 3"
    engine.set("Search", "modern")
    assert engine.go("mate 3").last["score"] != "mate 3"
    assert engine.go("mate 4").last["score"] == "mate 4"
    for name, value in (("OwnBook", "true"), ("MultiPV", 2)):
        engine.set(name, value)
        assert engine.go("depth 6").last.get("mate", 4) >= 4
        engine.set("OwnBook", "false")


def test_searchmoves(engine):
    assert engine.go("depth 3 searchmoves a1b1 a1c1", M).move in ("a1b1", "a1c1")
    assert engine.go("searchmoves a1h8 nonsense a1b1 depth 4").move == "a1b1"
    answer = engine.go("depth 1 searchmoves a1h8")
    assert answer.move == "a1a8"
    assert "none of the searchmoves" in answer.remarks


def test_the_book_obeys_searchmoves(engine):
    engine.set("OwnBook", "true")
    for move in ("d2d4", "h2h4"):
        assert engine.go(f"wtime 500 searchmoves {move}").move == move


@pytest.mark.parametrize("depth", [2, 5])
def test_multipv_gives_as_many_lines_as_there_are_moves(engine, depth):
    engine.set("MultiPV", 8)
    answer = engine.go(f"depth {depth}", "k7/8/8/8/8/6r1/8/K7 w - -")
    lines = answer.infos[-3:]
    assert [(each["multipv"], each["depth"]) for each in lines] == [(n, depth) for n in (1, 2, 3)]
    assert {each["pv"][0] for each in lines} == {"a1a2", "a1b1", "a1b2"}
    assert [each["cp"] for each in lines] == sorted((each["cp"] for each in lines), reverse=True)
    assert answer.move == lines[0]["pv"][0]


def test_a_long_search_shows_what_it_is_doing(engine):
    engine.send("go infinite")
    while " score " in (line := engine.read_until("info depth")[-1]):
        pass
    words = line.split()
    assert words[words.index("currmove") + 1] in START_MOVES
    assert 1 <= int(words[words.index("currmovenumber") + 1]) <= 20
    engine.send("stop")
    engine.answer()
