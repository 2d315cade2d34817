"""Each reason in the reviews of whole games, replayed by python-chess on the line beside it."""

import re
from collections import Counter
from itertools import islice

import chess
import pytest
from references import PROJECT

from pawnstar import Limits, Position
from pawnstar.analysis import analyse_games
from pawnstar.core.flags import COMPILED

KINDS = {"pawn": "pawn", "knight": "minor", "bishop": "minor", "rook": "rook", "queen": "queen"}
POINTS = {"pawn": 1, "minor": 3, "rook": 5, "queen": 9}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}


def lead(board, colour):
    men = Counter()
    for man in board.piece_map().values():
        if kind := KINDS.get(chess.piece_name(man.piece_type)):
            men[kind] += 1 if man.color == colour else -1
    return men


def named(words):
    men = Counter()
    for count, name in re.findall(rf"(\w+) ({'|'.join(KINDS)})", words):
        men[KINDS[name]] += COUNTS.get(count) or int(count)
    return men


def holds(reason, board, line):
    mover, end = board.turn, board.copy()
    for move in line:
        end.push_uci(str(move))
    if found := re.fullmatch(r"(Allows|Misses) mate in (\d+)", reason):
        allows = found[1] == "Allows"
        plies = 2 * int(found[2]) - (not allows)
        return end.is_checkmate() and (end.turn == mover) == allows and len(line) == plies
    if reason.startswith("Allows a draw"):
        return end.outcome(claim_draw=True).winner is None

    winner = mover if reason.startswith("Misses") else not mover
    gained = lead(end, winner)
    gained.subtract(lead(board, winner))
    text = reason.replace("the exchange", "a rook for a knight").removesuffix(" to a fork")
    won, _, given = text.partition(" for ")
    claimed = named(won)
    claimed.subtract(named(given))
    if "pawn" not in claimed:  # spare pawns go unsaid
        gained["pawn"] = min(gained["pawn"], 0)
    return gained == claimed and sum(POINTS[kind] * gained[kind] for kind in gained) > 0


def checked(games):
    """Each reason that a line can bear out, and whether its line does."""
    for game in games:
        position = Position(game.tags.get("FEN", Position().fen()))
        for move in game.moves:
            if move.reason and move.reason != "Misses a win":
                line = move.reason_line.pv
                is_its_own = (line[0] == move.move) != move.reason.startswith("Misses")
                is_true = is_its_own and holds(move.reason, position.to_chess(), line)
                yield move.reason, position.fen(), is_true
            position = position.play(move.move)


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
def test_reasons_hold():
    games = analyse_games(PROJECT / "tests/reference/weak-games.pgn", Limits(nodes=500))
    reasons = list(checked(islice(games, 12)))
    assert len(reasons) > 30
    assert [each for each in reasons if not each[-1]] == []


def test_a_false_reason_is_caught():
    board = chess.Board("r3k3/8/8/3N4/8/8/7P/4K3 w")
    assert holds("Misses winning a rook", board, ["d5c7", "e8d7", "c7a8"])
    assert not holds("Misses winning a rook", board, ["d5c7", "e8d7"])
    assert not holds("Misses winning the exchange", board, ["d5c7", "e8d7", "c7a8"])
