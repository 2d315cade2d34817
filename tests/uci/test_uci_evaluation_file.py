"""`uci --eval mine.py` and `bench --eval mine.py`."""

import pytest
from uci_process import UciProcess, remarks, run_program, scored_infos, wait_until

PAWN_ENDING = "4k3/8/8/8/8/8/4P3/4K3 w"
SOURCE = """\
import time
from pathlib import Path

def evaluate(position):
    print("chatter")
    if len(list(position.pieces())) == 4:
        return 1 / 0
    if (flag := Path(__file__).with_name("wait")).exists():
        flag.rename(flag.with_name("waiting"))
        while flag.with_name("waiting").exists():
            time.sleep(0.01)
    return 960 if position.chess960 else 77
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "mine.py").write_text(SOURCE, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def mine(folder):
    with UciProcess(folder, ["uci", "--eval", "mine.py"], PAWNSTAR_THREADS="2") as engine:
        yield engine
        engine.errors.seek(0)
        assert set(engine.errors.read().split()) <= {b"chatter"}
        engine.errors.truncate(0)


def test_the_file_is_the_evaluator_until_another_is_chosen(mine):
    declaration = (
        "option name Evaluator type combo default custom var nnue var classical var custom"
    )
    assert declaration in mine.ask("uci")
    assert mine.go("depth 1", PAWN_ENDING).last["score"] == "cp -77"
    mine.set("Evaluator", "classical")
    assert mine.ask("eval")[0].endswith("(classical)")
    mine.set("Evaluator", "custom")
    mine.set("UCI_Chess960", "true")
    assert mine.ask("eval") == ["evaluation 960 (custom)"]
    mine.set("UCI_Chess960", "false")


def test_more_threads_are_refused_and_play_goes_on(mine):
    refusal = "Threads is unchanged: an engine started with an evaluation file uses one thread"
    assert refusal in remarks(mine.greeting)
    assert refusal in remarks(mine.ask("setoption name Threads value 4"))
    assert mine.go("depth 2", PAWN_ENDING).move.startswith("e")


def test_an_error_names_its_line(mine):
    answer = mine.go("depth 2", "4k3/4p3/8/8/8/8/4P3/4K3 w")
    assert "mine.py, line 7: ZeroDivisionError" in answer.remarks
    assert answer.move == "0000"


def test_the_gui_is_answered_while_the_function_runs(mine, folder):
    (folder / "wait").touch()
    mine.send("ucinewgame", f"position fen {PAWN_ENDING}", "go depth 1")
    wait_until((folder / "waiting").exists)
    assert mine.ask() == []  # which waits for readyok
    (folder / "waiting").unlink()
    assert mine.answer().move.startswith("e")


def test_bench(folder):
    done = run_program("bench", "1", "--eval", str(folder / "mine.py"))
    assert "cp -77" in {info["score"] for info in scored_infos(done.stdout.splitlines())}
    assert (done.returncode, "chatter" in done.stdout) == (0, False)


@pytest.mark.parametrize("command", ["uci", "bench"])
def test_a_missing_file_is_named(command):
    done = run_program(command, "--eval", "gone.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert "gone.py" in done.stderr and "Traceback" not in done.stderr
