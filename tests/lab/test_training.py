"""Small runs of `pawnstar train` from end to end, on a user's own data."""

import random
import shutil
import subprocess
import sys
import tarfile
import time
from xml.etree import ElementTree

import chess
import pytest
import references
from uci_process import PROGRAM, environment

pytest.importorskip("numba", reason="the trainer needs Numba, from the optional group `train`")

import numpy as np

from pawnstar import Engine, Position
from pawnstar.cli import main
from pawnstar.lab.train import checkpoint
from pawnstar.lab.train.dataset import split
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.modern.model import ModernModel
from pawnstar.lab.train.original.model import OriginalModel
from pawnstar.lab.train.records import RECORD, boards_in, to_fen
from pawnstar.lab.train.schedule import loss_on
from pawnstar.nnue.files import read_net

TRAIN = ["--samples", "204800", "--batch", "512", "--width", "128", "--cores", "1"]
WORTH = [0, 40, 120, 120, 200, 360, 0]


def train(*words):
    return main(["train", *map(str, words)])


def lines(games):
    """Scored by material alone."""
    chance = random.Random(1)
    for _ in range(games):
        board = chess.Board()
        while board.ply() < 100 and (moves := [*board.legal_moves]):
            board.push(chance.choice(moves))
            men = board.piece_map().values()
            score = sum(WORTH[man.piece_type] * (1 if man.color else -1) for man in men)
            if not board.is_check():
                yield f"{board.fen()} | {score} | {0.5 + np.sign(score) / 2}\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("run"))
    (data := tmp_path_factory.mktemp("data") / "data.txt").write_text("".join(lines(300)))
    assert train(folder.root, "--data", data, *TRAIN) == 0
    return folder


@pytest.fixture
def copy(run, tmp_path):
    return Folder(shutil.copytree(run.root, tmp_path / "copy"))


def test_the_loss_falls_and_the_engine_plays_with_the_net(run):
    history = checkpoint.restore(run.checkpoint, ModernModel(128, 0))
    assert history[-1].training < history[0].training / 2
    assert history[-1].held_out < 0.5 * loss_on(ModernModel(128, 1), split(run, 1)[1].sample())
    assert ElementTree.parse(run.plot).getroot().tag.endswith("svg")
    assert read_net(run.net).width == 128
    odds = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
    with Engine(net=run.net, hash_megabytes=1) as engine:
        white, black = engine.evaluate_many([f"{odds} w", f"{odds} b"])
        assert black < engine.evaluate(Position()).centipawns < white


def test_training_resumes_after_a_kill_with_the_same_result(run, copy):
    copy.checkpoint.unlink()
    command = [*PROGRAM, "train", copy.root, "--cores", "1"]
    with subprocess.Popen(command, env=environment()) as child:
        while not copy.checkpoint.exists() and child.poll() is None:
            time.sleep(0.01)
        child.kill()
    assert copy.checkpoint.exists()
    assert copy.net.read_bytes() != run.net.read_bytes()
    assert train(copy.root, "--cores", 2) == 0
    assert copy.net.read_bytes() == run.net.read_bytes()
    assert copy.plot.read_bytes() == run.plot.read_bytes()


def test_training_can_start_from_a_net_and_use_another_runs_data(run, tmp_path):
    trained = ModernModel(128, 0)
    trained.start_from(read_net(run.net))
    assert trained.net_bytes() == run.net.read_bytes()
    assert train(tmp_path, "--data", run.root, "--start-from", run.net, "--samples", 512) == 0
    before, after = (
        checkpoint.restore(each.checkpoint, trained)[-1] for each in (run, Folder(tmp_path))
    )
    assert after.held_out == pytest.approx(before.held_out, rel=0.1)


def test_a_run_of_an_earlier_release_resumes_and_its_shards_train_a_modern_net(tmp_path):
    old = Folder(tmp_path / "old")
    with tarfile.open(references.PROJECT / "tests/compatibility/stored/training.tar.xz") as stored:
        stored.extractall(old.root, filter="data")
    assert train(old.root) == 0
    first, second = checkpoint.restore(old.checkpoint, OriginalModel(0))
    # As that release finished it.
    assert [*first, *second] == pytest.approx(
        [20, 0.754195, 0.431543, 40, 0.718065, 0.431579], 1e-4
    )
    assert train(tmp_path / "new", "--data", old.root, "--samples", 512) == 0


def imported(folder, data, *flags):
    (path := folder / "data").write_bytes(data)
    shutil.rmtree(folder / "run", ignore_errors=True)
    assert train(folder / "run", "--data", path, "--data-only", *flags) == 0
    records = np.concatenate(
        [np.fromfile(each, RECORD) for each in Folder(folder / "run").shards()]
    )
    return sorted(zip(map(to_fen, boards_in(records)), records["label"].tolist(), strict=True))


def test_lines_are_from_whites_side_however_they_were_saved(tmp_path, capsys):
    text = "8/5k2/8/8/1q6/8/P7/K7 b - - 0 1 | -100 | 0.0\n" * 20
    expected = [("k7/p7/8/1Q6/8/8/5K2/8 w - - 0 1", 361)] * 20
    for data in (
        text.encode(),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-8-sig"),
    ):
        assert imported(tmp_path, data, "--wdl", 0) == expected
    assert imported(tmp_path, text.encode())[0][1] > 361
    bad = "nonsense\n8/8 w | 1 | 1\n" + text.replace("-100", "nan", 1) + text[: len(text) // 20]
    assert imported(tmp_path, bad.encode(), "--wdl", 0) == expected
    errors = capsys.readouterr().err
    assert all(words in errors for words in ("line 1:", "line 2:", "line 3:", "be read: 3"))


def test_both_kinds_of_evaluation_in_pgn(tmp_path):
    review = "1. e4 {[%eval 1.00]} e5 {[%eval 2.00]} *\n\n" * 10
    match = "1. e4 {book} e5 {-1.00/9 0.1s} 2. a3 {+2.00/9 0.1s} *\n\n" * 10
    found = imported(tmp_path, review.encode())
    assert sorted({label for _, label in found}) == [-361, 722]
    assert imported(tmp_path, match.encode()) == found


def test_faults_are_named(copy, tmp_path, capsys):
    def error(*words):
        try:
            assert train(*words) == 2
        except SystemExit as stop:
            assert stop.code == 2
        return capsys.readouterr().err

    assert "cannot find" in error(tmp_path / "a", "--teacher", tmp_path / "nothing")
    assert "cannot read" in error(tmp_path / "b", "--data", tmp_path / "nothing")
    assert "a multiple of 64" in error(tmp_path / "c", "--width", 100)
    assert "width 128, not 256" in error(copy.root, "--width", 256)
    (tmp_path / "net.bin").write_bytes(b"PSN1 of my own")
    assert "left alone" in error(tmp_path, "--data", copy.root)
    copy.checkpoint.write_bytes(copy.checkpoint.read_bytes()[:1000])
    assert "checkpoint.npz is damaged" in error(copy.root)


def test_a_missing_extra_is_named(tmp_path):
    program = "import sys; sys.modules['numba'] = None; from pawnstar.cli import main; exit(main())"
    command = [sys.executable, "-c", program, "train", tmp_path]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == 2 and "the extra called train" in done.stderr
