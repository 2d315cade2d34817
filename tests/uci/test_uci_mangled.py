"""Whatever is sent: no traceback, no hang, no illegal move, and one `bestmove` for each `go`."""

import random

import chess
import pytest
from mangling import mangle_text
from uci_process import MATE_IN_ONE as M

# Options that name files, or that could take all the memory, are left out.
COMMANDS = (
    "position startpos moves e2e4 d7d5 e4e5 f7f5 e5f6",
    "position fen r3k2r/1P4p1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 3 20 moves e1c1 g2h1q",
    f'position fen {M} bm Ra8#; id "my moves 1";',
    "go wtime 300 btime 300 winc 10 binc 10 movestogo 5",
    "go depth 2 nodes 100 movetime 20 mate 1 searchmoves a1a8 e2e4",
    "go ponder infinite",
    "go perft 1",
    "setoption name MultiPV value 2",
    "setoption name Skill Level value 3",
    "setoption name UCI_Chess960 value true",
    "setoption name Without value table,quiescence,extensions",
    *("ucinewgame", "ponderhit", "eval", "nnue", "bookmoves", "dbg", "uci"),
)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_commands(engine, seed):
    chance = random.Random(seed)
    for _ in range(250):
        command = chance.choice(COMMANDS)
        if chance.random() < 0.8:
            command = mangle_text(command, chance)
        *lines, shown = converse(engine, command)
        words = command.replace("\0", "").replace("\ufeff", "").lower().split()
        searches = 1 + (words[:1] == ["go"] and "perft" not in words)
        moves = [line.split()[1] for line in lines if line.startswith("bestmove")]
        assert len(moves) == searches, command
        assert all(line.isprintable() for line in lines), command
        for move in moves:
            assert move in allowed_moves(shown), command


def converse(engine, command):
    """The answers to the command and to a short search, and last the position."""
    lines = engine.ask(command, "stop")
    return lines + engine.go("nodes 20").lines + engine.ask("getboard")


def allowed_moves(shown):
    if shown.startswith("info string"):
        return {"0000"}
    board = chess.Board(shown, chess960=True)
    spellings = {board.uci(move, chess960=each) for move in board.legal_moves for each in (0, 1)}
    return spellings or {"0000"}
