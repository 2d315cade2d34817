import io
import re
import signal
import sys

import chess.pgn
import pytest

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
    headers = saved(program)[0].headers
    assert f"{headers['Termination']}, {headers['Result']}" == ending


def test_a_flag_falls_while_the_player_thinks(program):
    program.start(*PLAY, "--clock", "0.02", "--save", "game.pgn")
    program.wait_for_text("game.pgn", "Black wins by time forfeit")
    assert saved(program)[0].headers["Result"] == "0-1"


def test_watching_needs_no_input(program):
    output, _ = program.run("play", "--depth", "2", "--watch", "--fen", ROOKS + " 92 60")
    game, moves = saved(program)
    assert output.count("Pawnstar plays") == len(moves) > 1
    assert game.end().board().result(claim_draw=True) == game.headers["Result"] != "*"


def test_resuming_keeps_the_side_level_and_clock(program):
    first = ("--colour", "black", "--level", "2", "--clock", "90+5", "--save", "a.pgn")
    program.run(*PLAY, *first, typed="Nf6\n")
    before = (program.folder / "a.pgn").read_bytes()
    output, _ = program.run(*PLAY, "--resume", "a.pgn", typed="Ng8\n")
    assert "Your move, as Black" in output
    assert (program.folder / "a.pgn").read_bytes() == before
    game, moves = saved(program, "pawnstar-*.pgn")
    assert (moves[:3], len(moves)) == (saved(program, "a.pgn")[1], 5)
    assert (game.headers["White"], game.headers["TimeControl"]) == ("Pawnstar level 2", "5400+5")
    program.run(*PLAY, "--resume", "a.pgn", "--save", "a.pgn", typed="Ng8\n")
    assert len(saved(program, "a.pgn")[1]) == 5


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
