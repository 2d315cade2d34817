"""The scripts behind the figures in docs/uci.md pass a sound engine, and can fail."""

import random
import shlex
from types import SimpleNamespace

import chess
import pytest
from uci_process import PROGRAM

import check_mates
import check_stopping

ENGINE = ["--engine", shlex.join(PROGRAM)]
LADDER = "7k/8/8/8/8/8/R7/1R2K3 w - -"  # mate in 2


@pytest.fixture(autouse=True)
def parity_net(monkeypatch):
    monkeypatch.setenv("PAWNSTAR_EVALFILE", "parity")


@pytest.mark.parametrize(
    ("clock", "mate", "line", "is_whole"),
    [
        (97, 2, "a2a7 h8g8 b1b8", True),
        (98, 2, "a2a7 h8g8 b1b8", False),
        (0, 1, "a2a7 h8g8 b1b8", False),
        (0, 2, "a2a7 h8g8 b1b7", False),
    ],
)
def test_a_whole_line(clock, mate, line, is_whole):
    moves = [chess.Move.from_uci(move) for move in line.split()]
    assert check_mates.is_whole(chess.Board(f"{LADDER} {clock} 90"), mate, moves) == is_whole


@pytest.mark.parametrize(("best", "status"), [(2, 0), (3, 1)])
def test_a_mate_shorter_than_the_best_known_is_a_fault(tmp_path, capsys, best, status):
    (tmp_path / "a.epd").write_text(f"{LADDER} bm #{best};\n{LADDER} dm 9;\n")
    assert check_mates.main([str(tmp_path / "a.epd"), "--nodes", "3000", *ENGINE]) == status
    printed = capsys.readouterr().out.splitlines()
    assert {"problems: 1", "mates found: 1", "moves played out: 1"} <= set(printed)
    assert ("too short: 0" in printed) == (status == 0)


def test_a_problem_with_no_mate_is_named(tmp_path, capsys):
    (tmp_path / "a.epd").write_text(f"\n{LADDER} bm Ra7;\n")
    assert check_mates.main([str(tmp_path / "a.epd")]) == 2
    assert "line 2: it gives no mate" in capsys.readouterr().err


def test_stopping(capsys):
    assert check_stopping.main(["--cycles", "20", *ENGINE]) == 0
    assert capsys.readouterr().out.startswith("20 searches, one bestmove each")


@pytest.mark.parametrize("moves", [[], ["e2e4", "e2e4"], ["e2e5"]])
def test_a_missing_doubled_or_illegal_bestmove_is_a_fault(moves):
    answers = {"readyok": [f"bestmove {move}" for move in moves], "info depth": []}
    engine = SimpleNamespace(ask=lambda *commands, until: answers[until])
    with pytest.raises(ValueError, match="the best moves"):
        check_stopping.cycle(engine, chess.Board(), random.Random(1))
