import os
import subprocess
import sys

import chess
import pytest
from uci_process import MATE_IN_ONE as M
from uci_process import PROGRAM, TIMEOUT, Answer, UciProcess, environment, run_program

START_MOVES = {move.uci() for move in chess.Board().legal_moves}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")


def best_moves(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def test_isready_is_answered_during_a_search(engine):
    engine.send("go infinite")
    lines = [line for _ in range(100) for line in engine.ask()]
    engine.send(*["isready"] * 100)
    lines += [line for _ in range(100) for line in engine.read_until("readyok")[:-1]]
    assert all(line.startswith("info depth") and "readyok" not in line for line in lines)
    engine.read_until("info depth")
    engine.send("stop")
    assert engine.answer().move in START_MOVES


@pytest.mark.parametrize(
    ("limits", "release"),
    [
        ("infinite depth 2", "stop"),
        ("ponder wtime 900 btime 900 depth 2", "stop"),
        ("ponder wtime 900 btime 900 depth 2", "ponderhit"),
    ],
)
@pytest.mark.parametrize("fen", [M, chess.STARTING_FEN, "R6k/8/6K1/8/8/8/8/8 b - -", "refused"])
def test_the_answer_is_held_back(engine, fen, limits, release):
    engine.set("OwnBook", "true")
    engine.ask(f"position fen {fen}")
    engine.send(f"go {limits}")
    lines = engine.read_until(("info depth  2", "info depth 0", "info string"))
    lines += [line for _ in range(20) for line in engine.ask()]
    assert best_moves(lines) == []
    engine.send(release)
    moves = {M: {"a1a8"}, chess.STARTING_FEN: START_MOVES}.get(fen, {"0000"})
    assert engine.answer().move in moves


def test_an_infinite_search_that_runs_out_of_depth_still_waits(engine):
    engine.send(f"position fen {M}", "go infinite")
    assert best_moves(engine.read_until("info depth 63") + engine.ask("ponderhit")) == []
    engine.send("stop")
    assert engine.answer().move == "a1a8"


def test_ponderhit_starts_the_clock(engine):
    engine.send("go ponder wtime 0 btime 0")
    assert best_moves(engine.read_until("info depth  3")) == []
    engine.send("ponderhit")
    assert engine.answer().move in START_MOVES


def test_a_ponder_miss_in_one_write(engine):
    for _ in range(20):
        engine.send(
            *("position startpos", "go ponder wtime 9000 btime 9000", "stop"),
            *(f"position fen {M}", "go depth 3"),
        )
        first, second = engine.answer(), engine.answer()
        assert first.last["pv"][0] == first.move in START_MOVES
        assert (second.move, second.last["depth"]) == ("a1a8", 3)


def test_stop_and_ponderhit_do_nothing_while_idle(engine):
    assert engine.ask("stop", "ponderhit") == []
    engine.send("stop", "ponderhit", "go depth 3")
    assert engine.answer().last["depth"] == 3
    engine.send("ponderhit", "go ponder movetime 0")
    assert best_moves(engine.read_until("info depth  3")) == []
    engine.send("stop")
    engine.answer()


def test_commands_wait_their_turn(engine):
    engine.send("go infinite", f"position fen {M}", "setoption name MultiPV value 2", "go depth 2")
    assert best_moves(engine.read_until("info depth  2") + engine.ask("getboard")) == []
    engine.send("stop")
    first, second = engine.answer(), engine.answer()
    assert first.move in START_MOVES
    assert "multipv" not in first.last
    assert (second.move, second.last["multipv"]) == ("a1a8", 2)
    assert engine.ask() == [f"{M} 0 1"]


def test_readyok_after_stop_follows_the_move(engine):
    for _ in range(200):
        assert len(best_moves(engine.ask("go infinite", "stop"))) == 1


@pytest.mark.parametrize("job", ["go perft 30", "bench 40"])
def test_stop_ends_perft_and_bench(engine, job):
    assert engine.ask(job, "stop")[-1].endswith(" stopped")


def test_at_the_end_of_input_only_unbounded_searches_are_cut_short():
    script = "setoption name OwnBook value false\ngo infinite\ngo\ngo ponder\ngo depth 4"
    done = run_program(script=script)
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr, len(best_moves(lines))) == (0, "", 4)
    assert Answer(lines).last["depth"] == 4


def test_a_script_that_ends_in_quit_gets_its_answers():
    done = run_program(
        script="setoption name OwnBook value false\nbench 1\ngo depth 4\nquit\nuci\n"
    )
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert sum(line.endswith(" nps") for line in lines) == 1
    assert lines[-1].startswith("bestmove")
    assert Answer(lines).last["depth"] == 4


def test_quit_ends_a_search_that_is_under_way():
    with UciProcess() as engine:
        engine.send("setoption name OwnBook value false", "go depth 60")
        while "currmove" not in engine.read_until("info depth")[-1]:
            pass
        engine.send("quit")
        assert engine.process.wait(TIMEOUT) == 0


@posix_only
def test_pipes_that_do_not_block(tmp_path):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with subprocess.Popen(
        PROGRAM, stdin=reading, stdout=subprocess.PIPE, cwd=tmp_path, env=environment()
    ) as process:
        os.close(reading)
        with open(writing, "wb", buffering=0) as pipe:
            for _ in range(20):
                pipe.write(b"isready\n")
                assert b"readyok\n" in process.stdout
