import re
import struct

import chess
import chess.polyglot
import pytest
from references import PROJECT
from uci_process import MATE_IN_ONE as M
from uci_process import UciProcess, remarks

from pawnstar.nnue.original.formats import psn1_bytes
from pawnstar.nnue.original.weights import Weights, layers_size

ENDING = "8/5pk1/8/8/8/2N5/5PK1/8 w - -"
# Every weight is zero, so the score is the output bias, scaled: 100.
CONSTANT_NET = psn1_bytes(Weights(1, bytes(layers_size(1)), 4080))


def test_the_options_and_their_usual_spellings(engine):
    lines = engine.ask("uci")
    assert [line.split()[:2] for line in lines[:2]] == [["id", "name"], ["id", "author"]]
    assert lines[-1] == "uciok"
    assert [re.match("option name (.*) type", line)[1] for line in lines[2:-1]] == [
        *("Hash", "Clear Hash", "Threads", "Ponder", "Move Overhead", "MultiPV", "OwnBook"),
        *("BookFile", "EvalFile", "Evaluator", "Search", "SyzygyPath", "Skill Level"),
        *("UCI_LimitStrength", "UCI_Elo", "UCI_Chess960", "UCI_ShowWDL", "UCI_AnalyseMode"),
        *("Without", "Debug Log File"),
    ]


def test_the_manual_has_every_command_and_option(engine):
    manual = (PROJECT / "docs" / "uci.md").read_text(encoding="utf-8")
    options = re.findall("option name (.*) type", "\n".join(engine.ask("uci")))
    commands = [line.split()[0] for line in engine.ask("help")]
    assert [name for name in options + commands if f"| `{name}" not in manual] == []


@pytest.mark.parametrize(
    "command", ["ucinewgame", "setoption name Clear Hash", "setoption name Hash value 4"]
)
def test_what_clears_the_table(engine, command):
    fresh = engine.go("depth 4", ENDING).last["nodes"]
    assert engine.go("depth 4", ENDING).last["nodes"] != fresh
    assert engine.ask(command) == []
    assert engine.go("depth 4", ENDING).last["nodes"] == fresh


def test_a_hash_that_does_not_fit_changes_nothing(engine):
    engine.go("depth 4", ENDING)
    second = engine.go("depth 4", ENDING).last["nodes"]
    engine.send("ucinewgame")
    engine.go("depth 4", ENDING)
    assert "does not fit in memory" in engine.set("Hash", 1 << 20)
    assert engine.go("depth 4", ENDING).last["nodes"] == second


def test_move_overhead_comes_off_the_clock(engine):
    engine.set("Move Overhead", 10_000)
    assert engine.go("wtime 9000 btime 9000").last["nodes"] == 0


def test_a_book_file_is_played_from_except_in_analysis(engine, tmp_path):
    path = tmp_path / "mon répertoire value 1.book"
    path.write_text("h2h4 a7a5\n")
    assert engine.set("BookFile", f'"{path}"') == f"info string book: {path}"
    assert engine.set("BookFile", path) == ""
    assert engine.go("depth 2").move != "h2h4"
    engine.set("OwnBook", "true")
    answer = engine.go("wtime 3600000")
    assert answer.move == answer.last["pv"][0] == "h2h4"
    assert "cannot read" in engine.set("BookFile", tmp_path / "missing")
    assert engine.go("wtime 3600000").move == "h2h4"
    for limits in "depth 2", "movetime 50":  # as a GUI analyses
        assert engine.go(limits).move != "h2h4"
    engine.set("UCI_AnalyseMode", "true")
    assert engine.go("wtime 3600000 depth 2").move != "h2h4"
    assert engine.set("BookFile", "<empty>").endswith("pawnstar.book")


def test_a_polyglot_book_castles_onto_the_rook_and_is_checked(engine, tmp_path):
    castling, barred = "4k3/8/8/8/8/8/8/R3K3 w Q -", "4k3/8/8/8/8/8/3r4/R3K3 w Q -"
    keys = sorted(chess.polyglot.zobrist_hash(chess.Board(fen)) for fen in (castling, barred))
    path = tmp_path / "castle.bin"
    path.write_bytes(b"".join(struct.pack(">QHHI", key, chess.E1 << 6, 1, 0) for key in keys))
    engine.set("BookFile", path)
    engine.set("OwnBook", "true")
    assert engine.go("wtime 3600000", castling).move == "e1c1"
    assert engine.go("depth 2", barred).move == "e1d2"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "cannot read"),
        (CONSTANT_NET[:-1], "cut short"),
        (CONSTANT_NET[32:], "stamp_net"),
        (CONSTANT_NET[:10] + b"\0\2" + CONSTANT_NET[12:], "hidden size 512"),
    ],
    ids=["missing", "short", "raw", "shape"],
)
def test_a_bad_net_leaves_the_one_in_use(engine, tmp_path, contents, cause):
    good, bad = tmp_path / "réseau 1.bin", tmp_path / "bad.bin"
    good.write_bytes(CONSTANT_NET)
    if contents:
        bad.write_bytes(contents)
    assert engine.set("EvalFile", good) == f"info string net: {good}"
    assert cause in engine.set("EvalFile", bad)
    assert engine.ask("nnue", "eval") == ["nnue 100", "evaluation 100 (nnue)"]


def test_the_classical_evaluator(engine):
    before = engine.ask(f"position fen {M}", "nnue", "eval")
    engine.set("Evaluator", "Classical")
    network, evaluation = engine.ask("nnue", "eval")
    assert network == before[0]
    assert evaluation.endswith("(classical)")
    assert evaluation.split()[1] != before[1].split()[1]


@pytest.mark.parametrize(
    "options", [{"Skill Level": 0}, {"UCI_LimitStrength": "true", "UCI_Elo": 0}]
)
def test_weak_play_is_short_and_leaves_no_trace(engine, options):
    fresh = engine.go("depth 4", ENDING).last
    engine.send("ucinewgame")
    for name, value in options.items():
        engine.set(name, value)
    weak = engine.go("movetime 3600000", ENDING)
    assert chess.Move.from_uci(weak.move) in chess.Board(ENDING).legal_moves
    engine.set("Skill Level", 20)
    engine.set("UCI_LimitStrength", "false")
    after = engine.go("depth 4").last
    assert (after["nodes"], after["score"]) == (fresh["nodes"], fresh["score"])


def test_wdl_adds_up(engine):
    engine.set("UCI_ShowWDL", "true")
    chances = re.search(r"wdl (\d+) (\d+) (\d+)", engine.go("depth 2").last["line"]).groups()
    assert sum(map(int, chances)) == 1000
    assert " wdl 1000 0 0 " in engine.go("depth 1", M).last["line"]


def test_without_switches_techniques_off(engine):
    usual = engine.go("depth 4", ENDING).last["nodes"]
    assert engine.ask("ucinewgame", "setoption name Without value LMP, futility") == []
    assert engine.go("depth 4", ENDING).last["nodes"] > usual


def test_the_debug_log_has_both_sides_of_the_conversation(engine, tmp_path):
    path = tmp_path / "débogage 1.log"
    path.write_text("earlier\n")
    engine.send(f"setoption name Debug Log File value {path}")
    engine.ask()
    assert "a folder" in engine.set("Debug Log File", tmp_path)
    engine.ask(f"position fen {M}", "getboard")
    engine.set("Debug Log File", "<empty>")
    engine.ask("help")
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines[0] == "earlier"
    assert lines.index("> getboard") < lines.index(f"< {M} 0 1")
    assert "> help" not in lines


def test_the_environment_sets_the_default_threads():
    with UciProcess(PAWNSTAR_THREADS="2") as engine:
        assert "option name Threads type spin default 2 min 1 max 256" in engine.ask("uci")
        assert "net: the parity net" in remarks(engine.greeting)
