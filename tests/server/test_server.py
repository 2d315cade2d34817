"""`pawnstar board`, by its requests."""

import io
import json
import os
import socket
from pathlib import Path

import chess.pgn
import pytest
from uci_process import run_program, wait_until

from pawnstar.server.playing import chess960_start

BRANCHES = """[White "<b>A"] [Black "B"]
1. e4 $1 { best } ( 1. d4 d5 ( 1... Nf6 2. c4 ) 2. c4 { gambit } ) 1... e5 2. Nf3 *"""


def saved_game(folder):
    (path,) = folder.glob("*.pgn")
    return chess.pgn.read_game(io.StringIO(path.read_text()))


def test_it_answers_only_its_own_page(start):
    board = start()
    assert board.url.hostname == "127.0.0.1"
    body, own = json.dumps({"action": "move", "move": "e4", "seen": 0}), board.url.netloc
    for route, headers in [
        ("/act", {}),
        (f"{board.url.path[:-2]}/act", {}),
        ("act", {"Host": f"example.org:{board.url.port}"}),
        ("act", {"Origin": "http://example.org"}),
        ("act", {"Origin": "null"}),
        ("act", {"Origin": f"http://127.0.0.1:{board.url.port + 1}"}),
    ]:
        assert board.request(route, body, **headers)[0] == 403
    assert board.request("/")[0] == 403
    assert board.wait_for("place")["steps"] == []
    assert board.request("act", body, Origin=f"http://{own}")[0] == 200
    assert board.request(board.url.path[:-1]) == (303, board.url.path)


def test_a_bad_request_is_named_and_changes_nothing(start, tmp_path):
    (tmp_path / "mine.pgn").write_text("1. d4 *")
    board = start("1. e4")
    before = board.wait_for("place")
    for body in ["", "[]", "[" * 100_000, b"\xff", '{"seen": 0}', '{"seen": -1}']:
        assert board.request("act", body)[0] == 400
    assert "4 MiB" in board.request("act", "", **{"Content-Length": "5000000"})[1]
    settings = {"threads": 1, "hash": 16, "lines": 1}
    for cause, action, details in [
        ("action is one of", "close", {}),
        ("illegal", "move", {"move": "e4"}),
        ("no text for move", "move", {"move": 5}),
        ("node is a whole number", "go", {"node": 2}),
        ("no game has begun", "resign", {}),
        ("neither a FEN nor a game", "paste", {"text": "mine.pgn"}),
        ("1 MiB", "paste", {"text": " " * 2**20 + "1. e4"}),
        ("5,000", "paste", {"text": "Nf3 Nf6 Ng1 Ng8 " * 1300}),
        ("1. e5 is illegal", "paste", {"text": "1. e5"}),
        ("rank", "paste", {"text": "8/8/8/8/8/8/K1k5 w"}),
        ("threads is a whole number", "settings", settings | {"threads": 10_000}),
    ]:
        assert cause in board.act(action, **details)
    assert "a clock needs" in board.new_game(clock="soon")
    assert board.request("../mine.pgn")[0] == board.request("mine.pgn")[0] == 404
    assert board.act("mode", to="analyse") is None and board.parts["place"] == before


def test_what_cannot_start_says_why(start, tmp_path):
    (tmp_path / "empty.pgn").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for cause, *arguments in [
            ("cannot listen on port", "--port", str(taken.getsockname()[1])),
            ("cannot read", str(tmp_path / "missing.pgn")),
            ("neither a FEN nor a game", str(tmp_path / "empty.pgn")),
            ("no Syzygy tables", "--syzygy", str(tmp_path)),
        ]:
            done = run_program("board", "--no-open", *arguments)
            assert (done.returncode, cause in done.stderr) == (1, True), done.stderr


def test_a_game_is_saved_after_every_move_and_goes_on_from_its_file(start, tmp_path):
    board = start()
    board.new_game("black", 3, "5+3")
    board.wait_for("game", lambda game: game["legal"])
    assert saved_game(tmp_path).headers["White"] == "Pawnstar level 3"
    board.act("play", move="Nf6")
    steps = board.wait_for("game", lambda game: len(game["steps"]) == 3)["steps"]
    board.process.kill()
    board.process.communicate()
    assert [move.uci() for move in saved_game(tmp_path).mainline_moves()] == [s[1] for s in steps]

    board = start(*tmp_path.glob("*.pgn"))
    game = board.wait_for("game")
    assert (board.parts["mode"], game["steps"], game["human"]) == ("play", steps, 1)
    assert board.wait_for("clocks")[0].startswith("5:0")
    board.act("take back")
    board.act("draw")
    assert "declines" in board.wait_for("notice")[1]
    board.act("resign")
    game = saved_game(tmp_path)
    assert (game.headers["Result"], game.end().ply()) == ("1-0", 1)
    assert "Saved in " in board.end() and board.process.returncode == 0


def test_a_flag_falls_with_nobody_moving(start, tmp_path):
    board = start()
    board.new_game(clock="0.02")
    assert "Black wins by time" in board.wait_for("game", lambda g: g["mover"] is None)["status"]
    assert board.act("play", move="e4") == "the game is over"


def test_variations_are_entered_added_to_and_written_back(start):
    def line(*ways):
        for to in ways:
            board.act("step", to=to)
        return board.parts["place"]["steps"][0][0]

    board = start()
    board.act("paste", text=BRANCHES)
    assert line("start", "forward", "down", "forward", "up", "end") == "2. c4"
    assert line("back") == "1... Nf6"
    for move in "c4", "e6":
        board.act("move", move=move)
    assert line("back", "back") == "1... Nf6" and board.act("move", move="Nf3") is None
    moves = " ".join(board.request("analysis.pgn")[1].split("\n\n")[1].split())
    assert moves == BRANCHES.split("\n")[1].replace("2. c4 )", "2. c4 ( 2. Nf3 ) 2... e6 )")
    assert line("back") == "1... Nf6" and board.act("delete") is None
    assert "Nf6" not in board.request("analysis.pgn")[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_game_of_a_file_can_be_chosen(start, tmp_path, encoding):
    text = '[White "Broken"]\r\n1. e5 *\r\n[White "Réti"]\r\n\r\n1. Nf3 *\r\n'
    (tmp_path / "games.pgn").write_bytes(text.encode(encoding))
    board = start("games.pgn")
    assert "e5 is illegal" in board.wait_for("notice")[1]
    assert board.parts["entries"]["titles"][1].startswith("Réti")
    board.act("choose", entry=1)
    assert board.parts["place"]["steps"][0][0] == "1. Nf3"


def test_the_lines_follow_the_board_and_the_tables_can_be_switched(start, data):
    board = start("--syzygy", data / "syzygy", "8/8/8/8/8/2k5/2P5/2K5 w")
    assert board.wait_for("lines")["lines"][0]["score"] == "0.00"
    board.act("settings", threads=1, hash=8, lines=2, tables=False, running=True)
    board.act("paste", text="7k/8/6K1/8/8/8/8/R7 w")
    lines = board.wait_for("lines", lambda shown: shown["lines"][0]["score"] == "#1")["lines"]
    assert (len(lines), lines[0]["line"][0][0]) == (2, "1. Ra8#")
    assert board.parts["settings"]["values"]["tables"] is False
    board.act("move", move="Ra8")
    assert board.wait_for("lines")["lines"][0]["score"] == "1-0"
    assert "nothing to search" in board.request(board.request("tree")[1])[1]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the workers in /proc")
def test_ctrl_c_ends_the_workers(start):
    board = start("startpos", "--threads", 2)
    board.wait_for("lines")
    tasks = Path(f"/proc/{board.process.pid}/task").glob("*/children")
    workers = [pid for path in tasks for pid in path.read_text().split()]
    board.end()
    assert workers and board.process.returncode == 0
    wait_until(lambda: not any(os.path.exists(f"/proc/{pid}/cwd") for pid in workers))


def test_chess960_starts_are_the_960():
    boards = [chess960_start().to_chess() for _ in range(200)]
    assert all(board.chess960_pos() is not None for board in boards)
    assert len({board.fen() for board in boards}) > 150
