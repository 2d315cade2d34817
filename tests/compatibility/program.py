"""A user's program, written against the first release. It changes only by CHANGELOG.md's steps.

It relies on nothing that a stronger search, another net or a corrected score would change.
"""

import json
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pawnstar import (
    Engine,
    File,
    Limits,
    Line,
    Move,
    Outcome,
    Piece,
    Position,
    Rank,
    Result,
    Score,
    Side,
    Square,
)
from pawnstar.analysis import analyse_games, analyse_positions

MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"
FOOLS_MATE = '[White "Fool"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'
JSON_KEYS = {
    "analyse fool.pgn": "game tags accuracy moves pgn error",
    "explain search": "depth score pv nodes pawn_value without notes root",
}


def positions():
    start = Position()
    after = start.play("e4", Move(Square.E7, Square.E5), Move.from_uci("g1f3"))
    assert after == Position.from_fen(after.fen(), chess960=False)
    assert (after.side_to_move, after.move_number, after.chess960) == (Side.BLACK, 2, False)
    assert after.piece_at(Square.F3) == (Side.WHITE, Piece.KNIGHT)
    assert next(iter(after.pieces())) == (Square.A1, Side.WHITE, Piece.ROOK)
    move = after.parse_move("Nc6")
    assert (move.origin, move.target, move.promotion) == (Square.B8, Square.C6, Piece.NONE)
    assert (after.san(move), str(move), move in after.legal_moves()) == ("Nc6", "b8c6", True)
    assert (start.perft(2), start.is_check(), start.outcome()) == (400, False, None)
    outcome = Position(MATE_IN_ONE).play("Ra8").outcome()
    assert (outcome, outcome.result) == (Outcome(Side.WHITE, "checkmate"), "1-0")
    assert (File.H, Rank.EIGHTH, str(Square.H8)) == (7, 7, "h8")
    assert pickle.loads(pickle.dumps(after)) == after
    try:
        start.play("e5")
    except ValueError:
        return
    raise AssertionError("an illegal move was played")


def searches():
    mate = Position(MATE_IN_ONE)
    with Engine(net="parity", search="original") as engine:
        result = engine.search(Position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"), Limits(depth=5))
        assert (str(result.best_move), result.nodes) == ("b4f4", 4604)
        assert result.depth == 5 <= result.selective_depth and result.time >= 0
        assert engine.evaluate(Position()).centipawns < 10_000
        engine.new_game()
    settings = {
        "hash_megabytes": 1,
        "threads": 2,
        "book": True,
        "syzygy": None,
        "level": 20,
    }
    engine = Engine(evaluator="classical", without=["null-move", "lmr"], **settings)
    for limits in (
        Limits(depth=2),
        Limits(nodes=500),
        Limits(mate=1),
        Limits(time=60.0, depth=2),
        Limits(clock=600.0, increment=1.0, moves_to_go=5, depth=2),
    ):
        result = engine.search(mate, limits, multipv=2, moves=["Ra8", Move.from_uci("a1a2")])
        assert (str(result.best_move), result.score.mate, str(result.score)) == (
            "a1a8",
            1,
            "mate 1",
        )
        assert result.score.centipawns is None and result.lines[1].score < result.score
    assert result == Result(
        result.lines, result.depth, result.selective_depth, result.nodes, result.time
    )
    assert result.lines[0] == Line(Score(result.score.value), result.pv)
    stop = threading.Event()
    assert engine.search(Position(), Limits(), on_progress=lambda _: stop.set(), stop=stop).pv
    assert engine.search(Position(), Limits(), on_progress=lambda _: engine.stop()).pv
    engine.close()
    with Engine(evaluator=lambda position: 7) as engine:
        assert engine.evaluate(Position()).centipawns == 7


def analysis():
    with ThreadPoolExecutor(1) as pool:
        settings = {
            "executor": pool,
            "evaluator": "classical",
            "net": None,
            "multipv": 1,
            "window": 4,
        }
        (game,) = analyse_games(FOOLS_MATE.splitlines(), Limits(depth=2), **settings)
        (report,) = analyse_positions([Position(MATE_IN_ONE)], Limits(depth=2), **settings)
    move = game.moves[2]
    assert (game.number, game.tags["White"], game.error) == (1, "Fool", None)
    assert (move.number, move.side, move.san, str(move.move)) == (2, Side.WHITE, "g4", "g2g4")
    assert (str(move.judgement), move.advantage.mate, move.loss > 0) == ("blunder", -1, True)
    assert game.accuracy(Side.WHITE) < game.accuracy(Side.BLACK) and "Qh4#" in game.pgn
    line = report.lines[0]
    assert (line.san, line.advantage.mate, line.advantage.pawns) == ("1. Ra8#", 1, None)
    assert report.position == Position(MATE_IN_ONE) and report.nodes > 0


def run(words, *more, typed="", **variables):
    command = [sys.executable, "-m", "pawnstar", *words.split(), *more]
    return subprocess.check_output(
        command, input=typed, encoding="utf-8", env=os.environ | variables
    )


def commands():
    assert run("perft 2 --chess960 --fen", Position().fen()).split()[-1] == "400"
    nodes, word, _, _ = run("bench 1 --eval classical --without lmr").splitlines()[-1].split()
    assert (nodes.isdigit(), word) == (True, "nodes")
    assert "compiled: no" in run("--version", PAWNSTAR_BUILD="interpreted")

    playing = "play --colour white --level 3 --clock 5+3 --depth 1 --eval classical --ascii"
    run(playing, "--fen", MATE_IN_ONE, "--save", "won.pgn", typed="Ra8\n")
    assert '[Result "1-0"]' in Path("won.pgn").read_text(encoding="utf-8")
    Path("fool.pgn").write_text(FOOLS_MATE, encoding="utf-8")
    run("analyse fool.pgn --depth 2 --jobs 1 --eval classical --output notes.pgn")
    assert "[%eval #-1]" in Path("notes.pgn").read_text(encoding="utf-8")
    for words, keys in JSON_KEYS.items():
        found = json.loads(run(f"{words} --depth 2 --eval classical --json"))
        assert set(keys.split()) <= set(found), (words, " ".join(found))


def uci():
    settings = {
        "Hash": 2,
        "Threads": 1,
        "Ponder": "true",
        "Move Overhead": 10,
        "MultiPV": 2,
        "OwnBook": "false",
        "Evaluator": "classical",
        "UCI_Elo": 2585,
        "UCI_LimitStrength": "false",
        "Skill Level": 20,
        "UCI_Chess960": "false",
        "UCI_ShowWDL": "true",
        "UCI_AnalyseMode": "true",
        "Without": "lmr,futility",
        "Debug Log File": "uci.log",
    }
    typed = "uci\n" + "".join(f"setoption name {n} value {v}\n" for n, v in settings.items())
    typed += f"setoption name Clear Hash\nucinewgame\nposition fen {MATE_IN_ONE}\nisready\n"
    typed += "getboard\neval\nnnue\ndbg\ndbgclear\nbookmoves\nfreebook\ngo perft 1\n"
    typed += "go depth 2 searchmoves a1a8 a1a2\n"
    answer = run("uci", typed=typed, PAWNSTAR_EVALFILE="parity", PAWNSTAR_THREADS="2")
    lines = answer.splitlines()
    assert "option name Threads type spin default 2 min 1 max 256" in lines
    assert {"uciok", "readyok", f"{MATE_IN_ONE} 0 1", "a1a8: 1", "bestmove a1a8"} <= set(lines)
    for words in ("parity", "score mate 1 wdl 1000 0 0", "multipv 2"):
        assert words in " ".join(answer.split())
    assert any(line.startswith("evaluation ") for line in lines)
    assert "unknown" not in answer.lower()
    assert "bestmove" in Path("uci.log").read_text(encoding="utf-8")


if __name__ == "__main__":
    for part in (positions, searches, analysis, commands, uci):
        part()
    print("all is well")
