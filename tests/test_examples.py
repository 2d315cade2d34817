"""The programs in examples/, run as their first lines say."""

import subprocess
import sys

import chess
from references import PROJECT

from pawnstar import Engine

LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0\n"


def command(name, *arguments):
    return [sys.executable, PROJECT / "examples" / name, *arguments]


def lines_for_legals_mate(folder, name, *arguments):
    (folder / "games.pgn").write_text(LEGAL, encoding="utf-8-sig")
    output = subprocess.check_output(command(name, "games.pgn", *arguments), cwd=folder, text=True)
    return output.splitlines()


def test_the_bot_answers_each_move():
    board, pipes = chess.Board(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command("bot.py", "black", "1", "0"), text=True, **pipes) as bot:
        for _ in range(3):
            board.push(next(iter(board.legal_moves)))
            print(board.peek(), file=bot.stdin, flush=True)
            board.push_uci(bot.stdout.readline().strip())
    assert (board.ply(), bot.returncode) == (6, 0)


def test_the_puzzles_are_the_mating_attack(tmp_path):
    lines = lines_for_legals_mate(tmp_path, "puzzles.py", "1500")
    assert [line.partition(" bm ")[2] for line in lines][-2:] == ["Bxf7+;", "Nd5#;"]


def test_the_labels_are_from_whites_side(tmp_path):
    rows = [line.split(" | ") for line in lines_for_legals_mate(tmp_path, "label.py")]
    with Engine() as engine:
        scores = [engine.evaluate(chess.Board(fen)).to_chess().white().score() for fen, *_ in rows]
    assert len(rows) == 9 and [row[1:] for row in rows] == [[str(each), "1.0"] for each in scores]
