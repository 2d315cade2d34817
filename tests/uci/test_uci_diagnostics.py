import re

import chess
import pytest
from uci_process import MATE_IN_ONE as M
from uci_process import UciProcess, remarks

from pawnstar.core.flags import COUNTING
from pawnstar.evaluation.choice import make_evaluator
from pawnstar.notation.fen import parse_fen

HEADING, FOOTING = "*" * 21 + " DEBUGX " + "*" * 21, "*" * 50


def test_eval_fades_with_the_clock_and_nnue_does_not(engine, parity_weights):
    score = make_evaluator(parity_weights).score(parse_fen(M)[0])
    for clock, seen in ((0, score), (60, score // 2), (100, 0)):
        lines = engine.ask(f"position fen {M} {clock} 90", "eval", "nnue")
        assert lines == [f"evaluation {seen} (nnue)", f"nnue {score}"]


@pytest.mark.skipif(not COUNTING, reason="the counters are compiled out")
@pytest.mark.parametrize(("search", "row"), [("original", "alpha beta calls"), ("modern", "nodes")])
def test_dbg_and_dbgclear(engine, search, row):
    engine.set("Search", search)
    nodes = engine.go("nodes 300").last["nodes"]
    heading, *rows, footing = engine.ask("dbg")
    assert (heading, footing) == (HEADING, FOOTING)
    assert rows == sorted(rows)
    assert f"{row:40}{nodes:10}" in rows
    assert engine.ask("dbgclear", "dbg") == [HEADING, FOOTING]


def test_bookmoves_and_freebook(engine, tmp_path):
    path = tmp_path / "small.book"
    path.write_text("g2g4?\nd2d4\ne2e4 e7e5\ne2e4 c7c5\n")
    table = ["MOVE   COUNT", "e2e4       2", "d2d4       1", "g2g4       0  ? never played"]
    engine.set("BookFile", path)
    assert engine.ask("bookmoves") == table
    assert engine.ask("freebook", "bookmoves") == table[:1]
    engine.set("BookFile", path)
    assert engine.ask("bookmoves") == table


def test_help_lists_commands_that_exist(engine):
    names = [line.split()[0] for line in engine.ask("help")]
    assert {"uci", "go", "quit", "eval", "nnue", "getboard", "dbg", "bench"} <= set(names)
    harmless = [name for name in names if name not in ("isready", "go", "quit", "bench")]
    assert "unknown" not in remarks(engine.ask(*harmless, "debug on", "register later"))


def test_bench_ignores_the_options_that_would_change_its_count(engine):
    def nodes():
        return re.fullmatch(r"(\d+) nodes \d+ nps", engine.ask("bench 1")[-1])[1]

    usual = nodes()
    for name, value in {"OwnBook": "true", "MultiPV": 3, "Skill Level": 1}.items():
        engine.set(name, value)
    engine.go("depth 1", M)
    assert nodes() == usual
    assert engine.ask("getboard") == [f"{M} 0 1"]


def test_perft_counts_each_move(engine):
    assert engine.perft(2, chess.STARTING_FEN) == {
        move.uci(): 20 for move in chess.Board().legal_moves
    }


@pytest.mark.skipif(not COUNTING, reason="the counters are compiled out")
def test_the_first_search_finds_what_eval_left_in_the_cache():
    def hits(*commands):
        with UciProcess() as engine:
            engine.ask("setoption name Search value original", "setoption name OwnBook value false")
            engine.ask("position fen 8/8/4k3/8/4K3/8/4R3/8 w - -", *commands)
            engine.go("depth 8")
            return next(
                int(row.split()[-1]) for row in engine.ask("dbg") if "eval hash hits" in row
            )

    assert hits("eval") == hits() + 1
