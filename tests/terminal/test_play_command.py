import io
import re
import signal
import sys

import chess.pgn
import pytest
from references import SAVED

PLAY = ("play", "--depth", "1")
ROOKS = "4k3/8/8/8/8/8/8/RR2K3 w - -"
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"
SHUFFLE = "7k/4K2p/7P/8/8/8/8/R7 w - -"  # Black can only go to g8 and back
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


def saved(program, pattern="*.pgn"):
    (path,) = program.folder.glob(pattern)
    game = chess.pgn.read_game(io.StringIO(path.read_text(encoding="utf-8")))
    assert not game.errors
    return game, [move.uci() for move in game.mainline_moves()]


def test_every_command_through_a_pipe(program):
    typed = "\ufeffhelp\r\nundo\nmoves\nNd4\nhlep\x1b[2J\n\nhint\n"
    typed += "e4\nUNDO\nfen\nflip\nd2d4\nresign\ne3\n"
    output, _ = program.run(*PLAY, typed=typed)
    for expected in (
        "save [FILE]",
        "You have no move to take back",
        "Na3 Nc3 Nf3 Nh3 a3 a4",
        "Nd4 is illegal",
        "is not a move, such as e4 or Nf3. Type help",
        "Hint: ",
        "Took back e4",
        chess.STARTING_FEN,
        "h  g  f  e  d  c  b  a",
        "Pawnstar plays 1... ",
        "Black wins by resignation",
        "The game is over",
    ):
        assert expected in output
    assert "\x1b" not in output
    game, moves = saved(program)
    assert (moves[0], len(moves), game.headers["Result"]) == ("d2d4", 2, "0-1")


def test_quitting_at_once_leaves_no_file(program):
    program.run(*PLAY, typed="quit\ne4\n")
    assert not list(program.folder.iterdir())


@pytest.mark.parametrize(
    ("fen", "typed", "ending"),
    [
        (MATE_IN_ONE, "Ra8", "White wins by checkmate, 1-0"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "Draw by stalemate, 1/2-1/2"),
        ("7k/8/8/8/8/8/r7/KN6 w - -", "Kxa2", "Draw by insufficient material, 1/2-1/2"),
        (MATE_IN_ONE + " 99 80", "Ra2", "Draw by fifty-move rule, 1/2-1/2"),
        (SHUFFLE, "Rb1\nRa1\nRb1\nRa1", "Draw by threefold repetition, 1/2-1/2"),
    ],
)
def test_endings_are_named_and_saved(program, fen, typed, ending):
    output, _ = program.run(*PLAY, "--fen", fen, typed=typed)
    assert ending in output
    game = saved(program)[0]
    assert " ".join(str(game).split()).endswith("{ " + ending.replace(",", ". }"))
    assert (game.headers["Termination"], game.headers["SetUp"]) == ("normal", "1")


def test_a_flag_falls_while_the_player_thinks(program):
    program.start(*PLAY, "--clock", "0.02", "--save", "game.pgn")
    program.wait_for_text("game.pgn", "Black wins by time forfeit")
    assert saved(program)[0].headers["Result"] == "0-1"
    assert saved(program)[0].headers["Termination"] == "time forfeit"


def test_watching_needs_no_input(program):
    output, _ = program.run("play", "--depth", "2", "--watch", "--fen", ROOKS + " 92 60")
    game, moves = saved(program)
    assert output.count("Pawnstar plays") == len(moves) > 1
    assert game.end().board().result(claim_draw=True) == game.headers["Result"] != "*"


def test_resuming_keeps_the_side_level_and_clock(program):
    first = ("--colour", "black", "--level", "2", "--clock", "90+5", "--save", "a.pgn")
    program.run(*PLAY, *first, typed="Nf6\n")
    before = saved(program)[1]
    output, _ = program.run(*PLAY, "--resume", "a.pgn", typed="Ng8\n")
    assert "Your move, as Black" in output
    game, moves = saved(program)  # which is still the only file
    assert (moves[:3], len(moves)) == (before, 5)
    assert (game.headers["White"], game.headers["TimeControl"]) == ("Pawnstar level 2", "5400+5")
    program.run(*PLAY, "--resume", "a.pgn", "--save", "a.pgn", typed="undo\n")
    assert len(saved(program)[1]) == 3


def test_saving_under_a_name_leaves_one_file(program):
    program.run(*PLAY, typed="e4\nsave mine.pgn\nKe2\n")
    assert [path.name for path in program.folder.iterdir()] == ["mine.pgn"]


def test_a_finished_game_of_the_first_release_goes_on_in_a_new_file(program):
    before = (SAVED / "played-c38d121.pgn").read_bytes()
    (program.folder / "old.pgn").write_bytes(before)
    program.run(*PLAY, "--resume", "old.pgn", typed="a3\n")
    game, moves = saved(program, "pawnstar-*.pgn")
    assert (len(moves), game.headers["Black"]) == (4, "Pawnstar level 3")
    assert (program.folder / "old.pgn").read_bytes() == before


@pytest.mark.parametrize(("tag", "increment"), [("40/5400+30:1800+30", 30), ("classical", 0)])
def test_the_clocks_of_a_tournament_game_go_on(program, tag, increment):
    text = (SAVED / "resume-stages.pgn").read_text().replace("40/5400+30:1800+30", tag)
    (program.folder / "club.pgn").write_text(text)
    output, _ = program.run(*PLAY, "--resume", "club.pgn", typed="Nf3\n")
    assert "1:28:00" in output
    assert ("go on with no increment" in output) == (not increment)
    game, _ = saved(program, "pawnstar-*.pgn")
    assert game.headers["TimeControl"] == tag
    assert 5320 + increment < list(game.mainline())[2].clock() <= 5340 + increment
    assert (program.folder / "club.pgn").read_text() == text


def test_a_rating_is_played_at_and_resumed(program):
    words = ("play", "--depth", "60", "--fen", ROOKS)  # only a level's nodes end such a search
    program.run(*words, "--elo", "900", "--save", "a.pgn", typed="Kd2\n")
    program.run(*words[:3], "--resume", "a.pgn", typed="Kd3\n")
    game, moves = saved(program)
    assert (game.headers["Black"], len(moves)) == ("Pawnstar Elo 900", 4)


@pytest.mark.parametrize(
    ("colour", "answer", "result"),
    [("white", "Draw by agreement", "1/2-1/2"), ("black", "declines the draw", "*")],
)
def test_a_draw_is_accepted_only_by_the_side_that_needs_one(program, colour, answer, result):
    output, _ = program.run(*PLAY, "--fen", ROOKS, "--colour", colour, typed="draw\n")
    assert answer in output
    assert saved(program)[0].headers["Result"] == result


def test_the_opinion_can_be_hidden_and_the_opening_is_named(program):
    output, _ = program.run(*PLAY, "--hide-opinion", typed="b4\nopinion\n")
    hidden, _, shown = output.partition("opinion is shown")
    opinion = re.compile(r"\d\.\d\d|█|book|depth")
    assert (bool(opinion.search(hidden)), bool(opinion.search(shown))) == (False, True)
    assert "Polish Opening" in hidden
    assert saved(program)[0].headers["Opening"] == "Polish Opening"


def test_review_makes_a_page_beside_the_game_and_replaces_only_its_own(program):
    (program.folder / "a.html").write_text("mine")
    typed = "review\nRa2\nreview\nundo\nRa8\nreview\n"
    output, _ = program.run(*PLAY, "--fen", MATE_IN_ONE, "--save", "a.pgn", typed=typed)
    assert "no moves to review" in output
    assert output.count("The review is in a-2.html") == 2
    assert '"Result":"1-0"' in (program.folder / "a-2.html").read_text(encoding="utf-8")
    assert (program.folder / "a.html").read_text() == "mine"


@posix_only
def test_a_full_disk_leaves_no_empty_file(program):
    output, _ = program.run(*PLAY, typed="e4\n", status=1, **program.disk_of(50))
    assert "could not be saved, so here it is" in output
    assert not list(program.folder.iterdir())


def test_a_book_move_is_called_one(program):
    output, _ = program.run(*PLAY, "--colour", "black", typed="h5\nRh7\n")
    assert re.findall(r"Pawnstar plays .*, (\w+)", output)[::2] == ["book", "depth"]


def test_chess960(program):
    program.run(*PLAY, "--fen", "4k3/p7/8/8/8/8/8/5K1R w H -", typed="O-O\n")
    assert saved(program)[1][0] == "f1h1"


def test_no_file_is_overwritten_unasked(program):
    old = program.folder / "old.pgn"
    old.write_text("1. e4 *\n\n1. d4 *\n")
    assert "exists already" in program.run(*PLAY, "--save", "old.pgn", status=1)[1]
    _, errors = program.run(*PLAY, "--resume", "old.pgn", "--save", "old.pgn", status=1)
    assert "other games" in errors
    output, _ = program.run(*PLAY, typed="save old.pgn\nsave no/a.pgn\nsave my game.pgn\ne4\n")
    assert "old.pgn exists already" in output
    assert "no such folder" in output
    assert old.read_text() == "1. e4 *\n\n1. d4 *\n"
    assert saved(program, "my game.pgn")[1][0] == "e2e4"


def test_a_game_that_cannot_be_saved_is_printed(program):
    folder = program.folder / "soon-gone"
    folder.mkdir()
    process = program.start(*PLAY, "--save", "soon-gone/game.pgn")
    process.stdout.readline()
    folder.rmdir()
    output, _ = process.communicate("e4\n", timeout=120)
    assert (output.count("not being saved"), process.returncode) == (1, 1)
    assert "\n1. e4 " in output.partition("[Event ")[2]


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_while_the_engine_thinks_loses_no_move(program, name, status):
    process = program.start("play", "--depth", "60", "--fen", ROOKS, "--save", "game.pgn")
    process.stdin.write("Kd2\n")
    process.stdin.flush()
    program.wait_for_text("game.pgn", "Kd2")
    process.send_signal(getattr(signal, name))
    assert (process.wait(120), process.stderr.read()) == (status, "")
    assert saved(program)[1][0] == "e1d2"


def test_an_evaluation_file_chooses_the_move(program):
    (program.folder / "mine.py").write_text(
        "from pawnstar import Square\n"
        "def evaluate(position):\n"
        "    return -500 if position.piece_at(Square.H1) else 0\n"
    )
    fen = "4k3/p7/8/8/8/8/8/6K1 w - -"
    output, _ = program.run(*PLAY, "--eval", "mine.py", "--fen", fen, "--colour", "black")
    assert "Pawnstar plays 1. Kh1 (+5.00" in output


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--elo", "5000"], 2, "needs a whole number from"),
        (["--clock", "soon"], 2, "as in 5+3"),
        (["--fen", "8/8/8/8/8/8/8/8 w"], 1, "no kings"),
        (["--without", "luck"], 1, "no technique is called 'luck'"),
        (["--resume", "missing.pgn"], 1, "cannot read missing.pgn"),
    ],
)
def test_bad_flags(program, words, status, message):
    assert message in program.run(*PLAY, *words, status=status)[1]


def test_the_screen_shows_the_search_live_and_hears_quit(program, window):
    process = window.start("play", "--depth", "60", "--fen", "4k3/pp6/8/8/8/8/PP6/4K3 w - -")
    window.expect("Your move")
    window.type("a3\n")
    window.expect("Black is thinking")
    program.wait_for(lambda: len(set(re.findall(r"depth (\d+)", window.text()))) > 1)
    window.type("a4\nqiut\n")  # neither may hold up what follows
    window.expect("Next: a4")
    window.expect("'qiut' is not a move")
    window.type("quit\n")
    window.expect("Saved in")
    assert process.wait(120) == 0
    assert "♚" in window.text()
    assert max(map(int, re.findall(r"\x1b\[(\d+);1H", window.text()))) == 23
    assert saved(program)[1] == ["a2a3"]


def test_the_screen_without_colour_or_unicode(program, window):
    plain = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    process = window.start(*PLAY, "--fen", MATE_IN_ONE, environment=plain)
    window.expect("Your move")
    process.send_signal(signal.SIGCONT)  # as after Ctrl-Z and fg
    program.wait_for(lambda: window.text().count("\x1b[J> ") == 2)
    window.type("Ra8\n")
    window.expect("checkmate")
    window.type("\x04")
    window.expect("Saved in")
    assert process.wait(120) == 0
    assert window.text().isascii()
    assert "[R]" in window.text()
    assert "!k!" in window.text()
    assert set(re.findall(r"\x1b\[([\d;]*)m", window.text())) <= {"0", "1", "2"}


def test_a_file_that_changes_under_a_game_is_left_alone(program):
    program.run(*PLAY, "--save", "a.pgn", typed="e4\n")
    process = program.start(*PLAY, "--resume", "a.pgn")
    process.stdin.write("a3\n")
    process.stdin.flush()
    program.wait_for_text("a.pgn", "2. a3 ")
    program.wait_for(lambda: len(saved(program, "a.pgn")[1]) == 4)
    with (path := program.folder / "a.pgn").open("a") as file:
        file.write("1. d4 *\n")
    both = path.read_text()
    assert "goes on in a-2.pgn" in process.communicate("h3\n", timeout=120)[0]
    assert (path.read_text(), len(saved(program, "a-2.pgn")[1])) == (both, 6)


def test_a_resumed_file_keeps_its_percent_lines(program):
    program.run(*PLAY, "--save", "a.pgn", typed="e4\n")
    (path := program.folder / "a.pgn").write_text(text := "% mine\n" + path.read_text())
    program.run(*PLAY, "--resume", "a.pgn", typed="a3\n")
    assert (path.read_text(), len(saved(program, "pawnstar-*.pgn")[1])) == (text, 4)
