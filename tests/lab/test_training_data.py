"""The teacher, the labels and the shards that the trainer makes for itself."""

import os
import re
import shutil
import subprocess

import chess
import pytest
import references

pytest.importorskip("numba", reason="the trainer needs Numba, from the optional group `train`")

import numpy as np
from training_boards import boards_of

from pawnstar.cli import main
from pawnstar.lab.train.data.labels import amended_labels
from pawnstar.lab.train.data.making import labeller
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.records import RECORD, UNITS_PER_PAWN, boards_in, to_fen

STOCKFISH = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def ask(*commands):
    return subprocess.check_output([STOCKFISH], input="\n".join(commands) + "\n", text=True)


@pytest.fixture(scope="module")
def teacher():
    if STOCKFISH is None or "Stockfish 15.1" not in ask("uci"):
        pytest.skip("Stockfish 15.1 is not installed")
    return labeller(STOCKFISH)


def label(teacher, placement):
    boards = boards_of([f"{placement} w"])
    return amended_labels(boards, teacher(boards))[0]


def test_our_copy_of_the_teacher_agrees_with_stockfish(teacher):
    fens = [row["fen"] for row in references.positions() if not chess.Board(row["fen"]).is_check()]
    boards = boards_of(fens[:100])
    answers = ask(*(f"position fen {to_fen(board)}\neval" for board in boards))
    pawns = [float(each) for each in re.findall(r"(?m)^NNUE evaluation +(\S+)", answers)]
    assert teacher(boards) / UNITS_PER_PAWN == pytest.approx(np.array(pawns), abs=0.011)


def test_shards_are_sound_and_are_made_again_the_same(teacher, tmp_path):
    flags = ["--teacher", STOCKFISH, "--shards", "2", "--games", "4", "--cores", "1"]
    assert main(["train", str(tmp_path), *flags, "--data-only"]) == 0
    data = (path := Folder(tmp_path).shard(1)).read_bytes()
    path.unlink()
    assert main(["train", str(tmp_path), "--data-only"]) == 0
    assert path.read_bytes() == data
    for squares in boards_in(np.frombuffer(data, RECORD)[:2000]):
        board = chess.Board(to_fen(squares))
        assert board.kings.bit_count() == 2
        assert not board.is_check() and not board.was_into_check()
        assert not board.pawns & chess.BB_BACKRANKS


@pytest.mark.parametrize(
    "placements",
    [
        # Their king goes to the edge, ours follows, and theirs goes to the corner.
        [
            "8/8/8/4k3/8/8/8/KR6",
            "4k3/8/8/8/8/8/8/KR6",
            "4k3/8/4K3/8/8/8/8/1R6",
            "7k/8/7K/8/8/8/8/1R6",
        ],
        ["8/8/8/4k3/8/8/8/KBB5", "4k3/8/8/8/8/8/8/KBB5", "4k3/8/4K3/8/8/8/8/1BB5"],
        # A pawn advances and promotes.
        ["7k/8/8/8/8/1P6/8/K7", "7k/1P6/8/8/8/8/8/K7", "8/1Q6/7k/8/8/8/8/K7"],
        # The last defender falls, and more material is still better.
        ["8/6p1/8/4k3/8/8/8/KQ6", "8/8/8/4k3/8/8/8/KQ6", "8/8/8/4k3/8/8/8/KQR5"],
    ],
)
def test_labels_show_progress_in_won_endings(teacher, placements):
    scores = [label(teacher, each) for each in placements]
    assert min(np.diff(scores)) >= 50


@pytest.mark.parametrize("army", ["KB6", "KNN5", "KB1B4"])
def test_armies_that_cannot_mate_are_labelled_drawn(teacher, army):
    assert label(teacher, f"8/8/8/4k3/8/8/8/{army}") == 0


@pytest.mark.parametrize(
    ("placement", "is_won"),
    [
        ("7k/8/8/7P/8/8/8/KB6", False),  # The bishop is not of the corner's colour.
        ("7k/8/8/7P/8/8/8/K1B5", True),
        ("8/7p/8/4k3/8/8/8/KNN5", False),
        ("8/8/2b5/4k3/8/8/8/KR6", False),
        ("8/8/2r5/4k3/8/8/8/KRN5", False),
        ("8/8/2r5/4k3/8/8/8/KQ6", True),
    ],
)
def test_only_endings_that_are_won_are_labelled_so(teacher, placement, is_won):
    score = label(teacher, placement)
    assert score > 1500 if is_won else abs(score) <= 300
