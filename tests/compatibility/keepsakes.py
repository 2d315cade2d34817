"""What users keep, and how to look at each. Run by commit c38d121, this wrote the folder `stored`.

Usage: keepsakes.py CHECKOUT FOLDER. Those files stand for users' own, and are never written again.
Commit 11935a5 added a surface, and a tuning and a training that were each stopped halfway.
"""

import dataclasses
import enum
import json
import lzma
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pawnstar import Engine, File, Limits, Move, Piece, Position, Rank, Side, Square
from pawnstar.analysis import analyse_games, analyse_positions

FENS = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
]
BOOK = """\
# A user's repertoire
1. e2e4 c7c5 2.g1f3 d7d6    # twice, to be played more often
e2e4 c7c5 b1c3
d2d4 g8f6
g2g4? d7d5
"""
PLAY = ("play", "--depth", "1", "--eval", "classical")
MATCH = ("pawnstar", "pawnstar", "--depth", "1", "--option", "Evaluator=classical", "--quiet")


def run(*words, typed="", folder=None):
    command = [sys.executable, *map(str, words)]
    return subprocess.check_output(command, input=typed, cwd=folder, encoding="utf-8")


def described(value):
    """What the value holds, as JSON."""
    if isinstance(value, Position):
        repeats = [str(move) for move in value.legal_moves() if value.play(move).outcome()]
        return {"fen": value.fen(), "chess960": value.chess960, "endings": repeats}
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if dataclasses.is_dataclass(value):
        fields = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
        return described({"type": type(value).__name__, **fields})
    if isinstance(value, dict):
        return {key: described(each) for key, each in value.items()}
    return [described(each) for each in value] if isinstance(value, list | tuple) else value


def net_scores(net):
    typed = f"setoption name EvalFile value {net}\n"
    typed += "".join(f"position fen {fen}\nnnue\n" for fen in FENS)
    answer = run("-m", "pawnstar", typed=typed).splitlines()
    return [line for line in answer if line.startswith("nnue ")]


def book_moves(book):
    typed = f"setoption name BookFile value {book}\n"
    for moves in ("", "e2e4 c7c5", "g2g4"):
        typed += f"position startpos moves {moves}\nbookmoves\n"
    answer = run("-m", "pawnstar", typed=typed).splitlines()
    return [line for line in answer if not line.startswith("info ")]


def values():
    shuffled = Position("4k3/8/8/8/8/8/8/5K1R w H -", chess960=True)
    repeating = Position().play("Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1")
    with Engine(evaluator="classical") as engine:
        result = engine.search(Position(FENS[2]), Limits(depth=2), multipv=2)
    pgn = ['[White "Fool"]', "", "1. f3 e5 2. g4 Qh4# 0-1", "", "1. e4 e4 *"]
    return [
        *(shuffled, repeating, repeating.play("Ng8").outcome(), Move.from_uci("e7e8q"), result),
        *(Square.E4, Piece.QUEEN, Side.BLACK, File.A, Rank.FIRST),
        Limits(depth=3, nodes=9, mate=2, time=1.5, clock=60.0, increment=0.5, moves_to_go=7),
        *analyse_games(pgn, Limits(depth=2), evaluator="classical"),
        *analyse_positions([shuffled], Limits(depth=2), evaluator="classical"),
    ]


def write_net(checkout, work, folder):
    """Its weights repeat, so that it packs into a few kilobytes."""
    count = 8 * 768 * 1024 + 3 * 1024 + 1
    pattern = b"".join(
        (n * n % 1031 % 47 - 22).to_bytes(2, "little", signed=True) for n in range(1031)
    )
    (work / "raw").write_bytes((pattern * (count // 1031 + 1))[: 2 * count])
    run(checkout / "scripts" / "stamp_net.py", work / "raw", work / "net.bin")
    (folder / "net.bin.xz").write_bytes(lzma.compress((work / "net.bin").read_bytes()))


def write(checkout, folder, work):
    folder.mkdir()
    kept = values()
    (folder / "values.pickle").write_bytes(pickle.dumps(kept))
    (folder / "repertoire.book").write_text(BOOK, encoding="utf-8")
    write_net(checkout, work, folder)
    game = ("--clock", "90+30", "--level", "7", "--colour", "black", "--save", folder / "game.pgn")
    run("-m", "pawnstar", *PLAY, *game, typed="h6\na6\nquit\n")
    run(checkout / "scripts" / "match.py", *MATCH, "--games", "2", "--out", work / "match")
    shutil.copytree(work / "match", folder / "match", ignore=shutil.ignore_patterns(".lock"))
    expected = {
        "values": described(kept),
        "net": net_scores(work / "net.bin"),
        "book": book_moves(folder / "repertoire.book"),
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")
    surface = run(Path(__file__).with_name("surface.py"), checkout)
    (folder / "surface.txt").write_text(surface, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        write(Path(sys.argv[1]), Path(sys.argv[2]), Path(work))
