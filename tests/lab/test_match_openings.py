"""A match with no file of openings never repeats one, and a saved match keeps those it had."""

import hashlib
import json
from contextlib import closing
from dataclasses import asdict
from itertools import islice

import chess
import pytest

from pawnstar.cli import make_parser
from pawnstar.lab.match.arguments import settings_and_plan
from pawnstar.lab.match.journal import Journal
from pawnstar.lab.match.random_openings import offshoots
from pawnstar.lab.match.records import Conduct, GameRecord
from pawnstar.lab.match.runner import Match

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def parsed(*flags):
    return settings_and_plan(make_parser("match").parse_args(["match", "one", "other", *flags]))


def boards_of(*flags, journal=None):
    settings, plan = parsed(*flags)
    return [each.board(settings.chess960) for each in Match(settings, plan, journal).openings]


def digest(boards):
    return hashlib.sha256(" ".join(board.fen() for board in boards).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("flags", "stock"), [([], 442), (["--chess960"], 960)])
def test_offshoots_are_new_and_leave_nothing_to_take(flags, stock):
    boards = boards_of("--games", "2600", *flags)
    assert len({board.epd() for board in boards}) == 1300
    for board in boards[stock:]:
        assert board.is_valid() and not board.is_check()
        for move in board.generate_legal_captures():
            if not board.is_en_passant(move) and board.piece_type_at(move.from_square) in VALUES:
                taker, victim = map(board.piece_type_at, (move.from_square, move.to_square))
                assert VALUES[victim] <= VALUES[taker], board.fen()


def test_one_line_alone_never_runs_out():
    found = [moves for _, moves in islice(offshoots([(chess.STARTING_FEN, ())], False, 1), 600)]
    assert len(set(found)) == 600
    assert {len(moves) for moves in found} == {2, 4}


def test_the_offshoots_are_on_record():
    """Saved matches rely on this. Other offshoots would need another fingerprint."""
    assert digest(boards_of("--games", "1200")) == "20be0e04ed5f64c4"


@pytest.mark.parametrize(
    ("flags", "fingerprint", "openings"),
    [
        ([], "4ec5f71c4d3bdd16", "200045399288b656"),
        (["--chess960"], "024c845d4c5d6040", "04e0408f011b2d21"),
    ],
)
def test_a_match_saved_without_offshoots_keeps_its_openings(flags, fingerprint, openings, tmp_path):
    """The fingerprints and the digests are those of commit c38d121."""
    settings, _ = parsed(*flags)
    heading = asdict(settings) | {"openings_fingerprint": fingerprint}
    game = asdict(GameRecord(1, 0, 1, "repetition", None, [Conduct(), Conduct()]))
    lines = f"{json.dumps(heading)}\n{json.dumps(game)}\n"
    (tmp_path / "journal.jsonl").write_text(lines, encoding="utf-8")
    with closing(Journal(tmp_path)) as journal:
        for _ in range(2):  # resuming rewrites the journal
            assert digest(boards_of("--games", "4000", *flags, journal=journal)) == openings
