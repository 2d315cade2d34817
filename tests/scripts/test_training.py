"""A tiny run of scripts/train_net.py from end to end, and what can be asked of its data."""

import os
import shutil
import subprocess
import sys
import time
from xml.etree import ElementTree

import chess
import pytest

pytest.importorskip("numba", reason="the trainer needs Numba, from the optional group `train`")

import numpy as np

import train_net
from pawnstar.nnue.formats import read_net
from training import boards, checkpoint, model
from training.dataset import split
from training.folder import Folder
from training.labels import label
from training.loss import loss_and_slopes
from training.stockfish import Stockfish, find_stockfish
from training.teacher import export_teacher

DATA = ["--shards", "3", "--games", "4"]
TRAIN = ["--samples", "61440", "--batch", "512", "--rate", "0.002"]


@pytest.fixture(scope="module")
def teacher():
    program = find_stockfish()
    if program is None:
        pytest.skip("Stockfish is not installed")
    with Stockfish(program) as stockfish:
        if "Stockfish 15.1" not in stockfish.ask("uci"):
            pytest.skip("the teacher must be Stockfish 15.1")
        return export_teacher(stockfish)


@pytest.fixture(scope="module")
def run(teacher, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("run"))
    assert train_net.main(["data", str(folder.root), *DATA]) == 0
    assert train_net.main(["train", str(folder.root), *TRAIN]) == 0
    return folder


@pytest.fixture
def copy(run, tmp_path):
    return Folder(shutil.copytree(run.root, tmp_path / "copy"))


def test_the_loss_falls(run):
    trained = model.Model(0)
    history = checkpoint.restore(run.checkpoint, trained)
    assert history[-1].training < history[0].training / 2
    assert history[-1].held_out < 0.7 * model.Model(1).loss(split(run, 1)[1].sample())
    curves = ElementTree.parse(run.picture).findall("{*}polyline")
    assert [len(curve.get("points").split()) for curve in curves] == [len(history)] * 2


def test_engine_and_trainer_agree_as_do_teacher_and_stockfish(run, capsys):
    assert train_net.main(["check", str(run.root)]) == 0
    assert capsys.readouterr().out.count(": agree") == 2


def test_check_notices_a_changed_net(copy, capsys):
    copy.net.write_bytes(copy.net.read_bytes()[:-2] + (5000).to_bytes(2, "little"))
    assert train_net.main(["check", str(copy.root)]) == 1
    assert "engine against trainer: DISAGREE" in capsys.readouterr().out


def test_training_resumes_after_a_kill_with_the_same_result(run, copy):
    copy.checkpoint.unlink()
    command = ["train", str(copy.root), *TRAIN]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, train_net.__file__, *command], env=environment) as child:
        while not copy.checkpoint.exists() and child.poll() is None:
            time.sleep(0.01)
        child.kill()
    assert copy.checkpoint.exists()
    assert copy.net.read_bytes() != run.net.read_bytes()
    assert train_net.main([*command, "--cores", "2"]) == 0
    assert copy.net.read_bytes() == run.net.read_bytes()
    assert copy.picture.read_bytes() == run.picture.read_bytes()


def test_training_can_start_from_a_net(run, copy):
    trained = model.Model(0)
    trained.start_from(read_net(run.net))
    assert trained.weights() == read_net(run.net)

    for path in copy.checkpoint, copy.root / "train.json":
        path.unlink()
    command = ["train", str(copy.root), "--samples", "512", "--batch", "512"]
    assert train_net.main([*command, "--start-from", str(run.net)]) == 0
    before, after = (checkpoint.restore(each.checkpoint, trained)[-1] for each in (run, copy))
    assert after.held_out == pytest.approx(before.held_out, rel=0.1)


def test_missing_shards_are_made_again_the_same(run, copy):
    for path in (copy.games(2), copy.positions(2), copy.positions(1)):
        path.unlink()
    assert train_net.main(["data", str(copy.root), *DATA, "--part", "1/2"]) == 0
    assert not copy.positions(1).exists()
    assert train_net.main(["data", str(copy.root), *DATA, "--part", "2/2"]) == 0
    for shard in (1, 2):
        assert copy.positions(shard).read_bytes() == run.positions(shard).read_bytes()


def test_positions_have_two_kings_and_no_check(run):
    for squares in split(run, 1)[0].batch(0, 2048)["squares"]:
        board = chess.Board(boards.to_fen(squares))
        assert board.kings.bit_count() == 2
        assert not board.is_check() and not board.was_into_check()
        assert not board.pawns & chess.BB_BACKRANKS


def test_gradients_match_the_chain_rule_written_plainly(run, monkeypatch):
    records = split(run, 1)[0].batch(0, 1024)
    net = model.Model(3)
    net.bias.values[:] = np.linspace(-0.2, 1.1, 64)  # So that both clips come into play.

    inputs = np.zeros((2, len(records), 5, 768), np.float32)
    for index, squares in enumerate(records["squares"]):
        board = chess.Board(boards.to_fen(squares))
        for side, view in enumerate((board, board.mirror())):
            if chess.square_file(view.king(chess.WHITE)) >= 4:
                view = view.transform(chess.flip_horizontal)
            rank, file = divmod(view.king(chess.WHITE), 8)
            for square, man in view.piece_map().items():
                feature = 384 * (not man.color) + 64 * (man.piece_type - 1) + square
                inputs[side, index, [file // 2 + 2 * (rank // 4), model.SHARED], feature] = 1
    inputs = inputs.reshape(2, len(records), -1)
    rows = net.rows.values.transpose(1, 2, 0, 3).reshape(-1, 1024)
    weights = net.output_weights.values.transpose(1, 0, 2).reshape(2, 1, 1024)
    active = ((inputs @ np.rint(255 * rows) + np.rint(255 * net.bias.values.ravel())) / 255).clip(
        0, 1
    )
    outputs = (active**2 * weights).sum(axis=(0, 2))
    slopes = loss_and_slopes(outputs, records["label"], inputs[0].sum(axis=1) / 2)[1][:, None]
    by_unit = slopes * 2 * active * (active < 1) * weights

    found = []
    monkeypatch.setattr(model, "descend", lambda _, gradients, *__: found.append(gradients.copy()))
    net.learn(model.batch_of(records), 0.001, 1, output_layer=True)
    *tiles, bias, output_weights, _ = found
    for ours, plain in (
        (np.concatenate(tiles, axis=2), (inputs.swapaxes(1, 2) @ by_unit).sum(axis=0)),
        (bias, by_unit.sum(axis=(0, 1))),
        (output_weights.transpose(1, 0, 2), (slopes * active**2).sum(axis=1)),
    ):
        assert np.linalg.norm(ours.ravel() - plain.ravel()) < 0.01 * np.linalg.norm(plain)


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
    scores = [label(teacher, *boards.from_fen(f"{each} w")) for each in placements]
    assert min(np.diff(scores)) >= 50


@pytest.mark.parametrize("army", ["KB6", "KNN5", "KB1B4"])
def test_armies_that_cannot_mate_are_labelled_drawn(teacher, army):
    assert label(teacher, *boards.from_fen(f"8/8/8/4k3/8/8/8/{army} w")) == 0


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
    score = label(teacher, *boards.from_fen(f"{placement} w"))
    assert score > 1500 if is_won else abs(score) <= 300


def test_faults_are_named(copy, tmp_path, capsys):
    def error(*arguments):
        assert train_net.main([*map(str, arguments)]) == 2
        return capsys.readouterr().err

    assert "run `data` first" in error("train", tmp_path / "nothing")
    assert "cannot find" in error("data", copy.root, "--stockfish", tmp_path / "nothing")
    assert "seed 1, not 2" in error("data", copy.root, *DATA, "--seed", 2)
    assert "batch 512, not 256" in error("train", copy.root, *TRAIN, "--batch", 256)
    copy.checkpoint.write_bytes(copy.checkpoint.read_bytes()[:1000])
    assert "checkpoint.npz is damaged" in error("train", copy.root, *TRAIN)
