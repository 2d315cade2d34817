"""What `analyse` does to the files that it reads and writes, when things go wrong too."""

import io
import signal
import sys

import chess.pgn
import pytest
from references import SAVED

from pawnstar.nnue.original.formats import psn1_bytes
from pawnstar.nnue.original.weights import Weights, layers_size
from pawnstar.thinking.assets import SHIPPED_NETS

ANALYSE = ("analyse", "--depth", "1")
FOOL = '[Event "Fool"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
QUICK = '[Event "Quick"]\n\n*\n\n'
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or limits")


def events(text):
    stream = io.StringIO(text)
    return [game.headers["Event"] for game in iter(lambda: chess.pgn.read_game(stream), None)]


@pytest.mark.parametrize(("name", "count"), [("loose-sign.epd", 1), ("nul-ends.epd", 2)])
def test_suites_as_they_are_really_saved(program, name, count):
    output, _ = program.run("analyse", "--depth", "3", str(SAVED / name))
    assert f"Solved {count} of {count} " in output


def test_text_that_is_not_utf_8_gets_one_notice_and_can_be_read_rightly(program):
    path = str(SAVED / "codepage.pgn")
    _, errors = program.run(*ANALYSE, path)
    (notice,) = [line for line in errors.splitlines() if "--encoding" in line]
    assert "line 5 is not UTF-8, so Windows-1252 is assumed" in notice
    output, errors = program.run(*ANALYSE, path, "--encoding", "cp1251")
    assert ('[White "Белые"]' in output, "Хороший ход" in output) == (True, True)
    assert "--encoding" not in errors
    assert "needs an encoding" in program.run(*ANALYSE, path, "--encoding", "hex", status=2)[1]


def test_a_stray_byte(program):
    path = str(SAVED / "stray-byte.pgn")
    assert "line 9 is not UTF-8" in program.run(*ANALYSE, path)[1]
    output, errors = program.run(*ANALYSE, path, "--encoding", "utf-8")
    assert "schön" in output
    assert "line 9 is not all utf-8" in errors


def test_a_bad_variation_is_named_and_the_main_line_is_annotated(program):
    output, errors = program.run(*ANALYSE, "-", typed="1. e4 (1. d4 Nd4) e5 *")
    assert "game 1 (line 1): the variation '(1. d4 Nd4)' is kept as a comment" in errors
    assert output.count("[%eval") == 2


@pytest.mark.parametrize("gap", [" ", "\n"], ids=["one line", "many lines"])
def test_a_game_over_the_limit_is_named_and_the_rest_are_done(program, gap):
    huge = '[Event "Huge"]\n\n1. e4 {' + ("x" * 999 + gap) * 1100 + "} e5 *\n\n"
    output, errors = program.run(*ANALYSE, "-", typed=FOOL + huge + FOOL, status=1)
    assert "game 2 (line 5) is over the limit of 1 MiB" in errors
    assert events(output) == ["Fool", "Fool"]
    (program.folder / "mine.pgn").write_text(huge)
    program.run(*ANALYSE, "-", "-o", "mine.pgn", typed=QUICK + huge, status=1)
    assert (program.folder / "mine.pgn").read_text() == huge


def test_a_line_of_a_suite_over_the_limit(program):
    line = "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8;"
    output, errors = program.run(*ANALYSE, "-", typed=f"{line * 40_000}\n{line}\n", status=1)
    assert "line 1: it is over the limit" in errors
    assert "Solved 1 of 1" in output


def interrupted(program, text, name, *words):
    """It is given `text` but no end of input, and Ctrl-C once the last game is in its journal."""
    process = program.start(*ANALYSE, "-", "-o", name, *words)
    process.stdin.write(text + "\n")
    process.stdin.flush()
    program.wait_for_text(f"{name}.resume", events(text)[-1])
    process.send_signal(signal.SIGINT)
    assert process.wait(120) == 130
    return process.stderr.read()


@posix_only
def test_an_old_file_waits_for_a_finished_run_which_goes_on_from_the_last(program):
    path, text = program.folder / "mine.pgn", FOOL + QUICK + FOOL.replace("Fool", "Last")
    path.write_text(old := program.run(*ANALYSE, "-", typed=FOOL)[0])
    errors = interrupted(program, FOOL, "mine.pgn")
    assert "mine.pgn is left as it was" in errors
    assert "go on from mine.pgn.resume" in errors
    assert "Game 1" not in interrupted(program, FOOL + QUICK, "mine.pgn")
    assert path.read_text() == old
    with (program.folder / "mine.pgn.resume").open("a") as journal:
        journal.write('\n0123 ["as a crash would leave it')
    _, errors = program.run(*ANALYSE, "-", "-o", "mine.pgn", "--jobs", "2", typed=text)
    assert (errors.count("Game "), "3 games analysed" in errors) == (1, True)
    assert path.read_text() == program.run(*ANALYSE, "-", typed=text)[0]
    assert list(program.folder.iterdir()) == [path]


@posix_only
def test_other_settings_take_nothing_from_the_journal(program):
    interrupted(program, FOOL, "out.pgn")
    assert "Game 1" in program.run("analyse", "--depth", "2", "-", "-o", "out.pgn", typed=FOOL)[1]


def test_someone_elses_file_is_not_taken_for_the_journal(program):
    (program.folder / "out.pgn.resume").write_text("Curriculum vitae")
    assert "left alone" in program.run(*ANALYSE, "-", "-o", "out.pgn", typed=FOOL, status=1)[1]
    assert (program.folder / "out.pgn.resume").read_text() == "Curriculum vitae"


@posix_only
@pytest.mark.parametrize("is_redirected", [False, True])
def test_a_full_disk_leaves_whole_games(program, is_redirected):
    path = program.folder / "out.pgn"
    whole = program.run(*ANALYSE, "-", typed=FOOL)[0]
    with path.open("w") as file:
        words, streams = ([], {"stdout": file}) if is_redirected else (["-o", "out.pgn"], {})
        room = program.disk_of(len(whole) * 7 // 2)
        _, errors = program.run(*ANALYSE, "-", *words, typed=FOOL * 9, status=1, **room, **streams)
    assert "too large" in errors
    assert path.read_text() in (whole * 2, whole * 3)


@pytest.mark.parametrize(
    ("typed", "message"),
    [(QUICK * 501, "over 500 games"), ("8/8/8/8/8/8/8/K1k5 w", "reviews games")],
    ids=["many", "epd"],
)
def test_what_a_page_cannot_hold_is_refused_at_once(program, typed, message):
    assert message in program.run(*ANALYSE, "-", "-o", "a.html", typed=typed, status=1)[1]
    assert not list(program.folder.iterdir())


def test_the_search_can_be_chosen(program):
    words = ("analyse", "startpos", "--depth", "5", "--multipv", "1")
    usual, modern, original = (
        program.run(*words, *flag)[0]
        for flag in ([], *(["--search", name] for name in ("modern", "original")))
    )
    assert usual == modern != original


@pytest.mark.parametrize("between", ["", "Round 2, played in the hall\n\n", "% mine\n"])
def test_a_file_of_games_is_not_replaced_even_through_a_pipe(program, between):
    (path := program.folder / "a.pgn").write_text(text := FOOL + between + FOOL)
    assert "left alone" in program.run(*ANALYSE, "-", "-o", "a.pgn", typed=text, status=1)[1]
    assert path.read_text() == text


def test_a_review_is_not_replaced_by_nothing(program):
    (path := program.folder / "good.pgn").write_text(
        old := program.run(*ANALYSE, "-", typed=FOOL)[0]
    )
    program.run(*ANALYSE, "-", "-o", "good.pgn", typed="1. e4 e4 *\n", status=1)
    assert path.read_text() == old


def test_a_net_in_the_working_folder_is_not_taken(program):
    words = ("analyse", "startpos", "--depth", "2", "--eval", "nnue")
    usual = program.run(*words)
    (program.folder / "nnue").mkdir()
    for name in SHIPPED_NETS.values():
        (program.folder / name).write_bytes(psn1_bytes(Weights(1, bytes(layers_size(1)), 0)))
    assert program.run(*words) == usual


def test_moves_in_place_of_a_file(program):
    fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2"
    assert program.run(*ANALYSE, "1. e4 c5")[0] == program.run(*ANALYSE, fen)[0]


@posix_only
def test_endless_zeros_are_refused(program):
    assert "not plain text" in program.run(*ANALYSE, "/dev/zero", status=1)[1]
