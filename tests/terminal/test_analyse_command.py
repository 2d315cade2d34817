import gzip
import io
import json
import os
import re
import signal
import sys

import chess.pgn
import pytest

ANALYSE = ("analyse", "--depth", "2")
M = "7k/8/6K1/8/8/8/8/R7 w - -"
FOOL = '[Event "Café"]\n[White "A"]\n[Black "B"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
SUITE = f'{M} bm Ra8#; id "one";\n{M} am Ra8#;\n\n{M} bm #1;\n{M} bm Qh5;\n{M}\n'
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_fen_quoted_or_not(program):
    output, _ = program.run(*ANALYSE, M)
    assert output.splitlines()[1] == "    #1  1. Ra8#"
    assert len(output.splitlines()) == 4
    output, _ = program.run("analyze", *M.split(), "--nodes", "99", "--multipv", "1", "--json")
    (record,) = records(output)
    assert [(line["mate"], line["pv"]) for line in record["lines"]] == [(1, ["a1a8"])]


def test_a_technique_can_be_switched_off_in_the_workers(program):
    # Only a search of captures sees that the pawn is defended.
    words = ("analyse", "-", "--depth", "1", "--jobs", "2")
    typed = "4k3/8/4p3/3p4/8/8/8/3QK3 w - - am Qxd5;"
    assert "solved" in program.run(*words, typed=typed)[0]
    assert "MISSED" in program.run(*words, "--without", "quiescence", typed=typed)[0]


def test_a_finished_game(program):
    assert program.run(*ANALYSE, "R6k/8/6K1/8/8/8/8/8 b - -")[0] == "White wins by checkmate.\n"


def test_an_illegal_move_in_game_3_of_10(program):
    text = FOOL * 2 + FOOL.replace("g4", "Ke3") + FOOL * 7
    (program.folder / "in.pgn").write_text(text, encoding="utf-16")
    output, errors = program.run("analyse", "--depth", "1", "in.pgn", status=1)
    assert "game 3 (A - B, line 13): 2. Ke3 is illegal" in errors
    assert "9 games analysed; 1 could not be read" in errors
    assert errors.count("White: accuracy") == 9
    assert (output.count("Café"), output.count("[Annotator"), output.count("Ke3")) == (10, 9, 1)
    program.run("analyse", "--depth", "1", "in.pgn", "--jobs", "2", "-o", "out.pgn", status=1)
    assert (program.folder / "out.pgn").read_text(encoding="utf-8") == output


def test_games_as_json_from_a_pipe(program):
    output, errors = program.run(*ANALYSE, "-", "--json", "--ascii", typed=FOOL.replace("é", "e"))
    (game,) = records(output)
    blunder = game["moves"][2]
    assert (blunder["san"], blunder["judgement"], blunder["mate"]) == ("g4", "blunder", -1)
    assert game["accuracy"]["white"] < game["accuracy"]["black"]
    assert "1 blunder (B)" in errors
    assert errors.isascii()


def test_a_suite(program):
    output, errors = program.run(*ANALYSE, "-", typed=SUITE, status=1)
    assert re.findall("solved|MISSED", output) == ["solved", "MISSED", "solved"]
    assert output.splitlines()[-1].startswith("Solved 2 of 3 (66.7%). 1 position had no")
    assert "line 5: bm: Qh5 is illegal" in errors
    output, _ = program.run(*ANALYSE, "-", "--json", typed=SUITE, status=1)
    assert [(each["line"], each.get("solved")) for each in records(output)] == [
        *[(1, True), (2, False), (4, True), (5, None), (6, None)]
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.pgn"], "cannot read missing.pgn"),
        (["empty.pgn", "-o", "out.pgn"], "empty.pgn holds no games"),
        (["startpos", "-o", "in.pgn"], "left alone"),
        (["empty.epd"], "empty.epd holds no positions"),
        (["in.pgn.gz"], "packed with gzip"),
        (["base.cbh"], "not plain text"),
        (["in.pgn", "--without", "luck"], "no technique is called 'luck'"),
        (["in.pgn", "in.pgn"], "one file"),
        (["in.pgn", "-o", "./in.pgn"], "the file being analysed"),
        (["in.pgn", "-o", "no/out.pgn"], "no such folder"),
        (["7k/8/6K1/8/8/8/R7 w - -"], "a FEN has 8 ranks"),
    ],
)
def test_bad_input_is_named_and_harms_nothing(program, words, message):
    files = {"in.pgn": FOOL.encode(), "empty.pgn": b"", "empty.epd": b"\n"}
    files["in.pgn.gz"] = gzip.compress(FOOL.encode())
    files["base.cbh"] = b"\0\0,\0.\1 1. e4 [A"
    for name, content in files.items():
        (program.folder / name).write_bytes(content)
    assert message in program.run(*ANALYSE, *words, status=1)[1]
    assert {path.name: path.read_bytes() for path in program.folder.iterdir()} == files


def test_an_evaluation_file_reaches_the_workers_and_may_print(program):
    (program.folder / "mine.py").write_text("def evaluate(p):\n    print('hm')\n    return 42\n")
    words = (*ANALYSE, "-", "--eval", "mine.py", "--jobs", "2", "--json")
    output, errors = program.run(*words, typed="4k3/p7/8/8/8/8/P7/4K3 w - -\n")
    assert records(output)[0]["lines"][0]["pawns"] == 0.42
    assert "hm" in errors


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        ("def evaluate(p):\n    return 1 / 0", 1, "mine.py, line 2: ZeroDivisionError"),
        ("def evaluate(p)", 2, "SyntaxError"),
        ("def score(p): return 0", 2, "must define a function evaluate"),
    ],
)
def test_a_faulty_evaluation_file(program, source, status, message):
    (program.folder / "mine.py").write_text(source)
    assert message in program.run(*ANALYSE, "startpos", "--eval", "mine.py", status=status)[1]


@posix_only
@pytest.mark.parametrize(
    ("name", "jobs", "status"),
    [("SIGINT", "1", 130), ("SIGINT", "2", 130), ("SIGTERM", "2", 143), ("SIGKILL", "2", -9)],
)
def test_an_interrupted_run_keeps_what_it_finished(program, name, jobs, status):
    # A game with no moves is finished at once. At this depth, the others never are.
    (program.folder / "in.pgn").write_text('[Event "Quick"]\n*\n\n' + FOOL * 3, encoding="utf-8")
    words = ("analyse", "in.pgn", "--depth", "60", "--jobs", jobs, "-o", "out.pgn")
    process = program.start(*words, start_new_session=True)
    program.wait_for_text("out.pgn", "Quick")
    send = os.killpg if name == "SIGINT" else os.kill  # a terminal signals the workers too
    send(process.pid, getattr(signal, name))
    _, errors = process.communicate(timeout=120)  # the pipes close only when every worker is gone
    assert (process.returncode, "Traceback" in errors) == (status, False)
    kept = io.StringIO((program.folder / "out.pgn").read_text())
    assert chess.pgn.read_game(kept).headers["Event"] == "Quick"
    assert chess.pgn.read_game(kept) is None


@posix_only
def test_lines_update_live_and_ctrl_c_leaves_the_last(program, window):
    process = window.start("analyse", "startpos", "--depth", "60", "-o", "best.txt")
    program.wait_for(lambda: len(set(re.findall(r"Depth (\d+)", window.text()))) > 1)
    process.send_signal(signal.SIGINT)
    program.wait_for(lambda: window.text() and process.poll() is not None)
    assert process.returncode == 130
    assert (program.folder / "best.txt").read_text().count("  1. ") == 3


def test_a_closed_pipe_is_no_error_to_speak_of(program):
    process = program.start(*ANALYSE, "-")
    process.stdout.close()
    process.stdin.write(FOOL)
    process.stdin.close()
    assert process.wait(120) == 1
    assert "pipe" not in process.stderr.read().lower()
