import random
import sys

import chess.syzygy
import pytest

import check_endings
from fit_scale import slope


def test_noise_on_both_sides_does_not_flatten_the_slope():
    chance = random.Random(1)
    truths = [chance.uniform(-400, 400) for _ in range(2000)]
    pairs = [(3 * (each + chance.gauss(0, 100)), each + chance.gauss(0, 100)) for each in truths]
    assert slope(pairs) == pytest.approx(3, rel=0.03)


def test_the_endings_are_what_the_tables_say(data, monkeypatch, capsys):
    folder = str(data / "syzygy")

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["check_endings.py", folder, "--count", "3", *words])
        return check_endings.main(), *capsys.readouterr()

    won = run("--won", "--kinds", "KRvKN")[1].splitlines()
    with chess.syzygy.open_tablebase(folder) as tables:
        assert [tables.probe_wdl(chess.Board(each)) for each in won] == [2, 2, 2]
    ours = f"{sys.executable} -m pawnstar"
    status, printed, _ = run("--kinds", "KNNvK", "--engine", ours, "--other", ours)
    assert (status, printed.splitlines()[-1]) == (0, "0 of 3 drawn positions show over a pawn")
    blind = f"{ours} uci --eval classical"
    many = ["--kinds", "KRvKN", "--count", "20", "--nodes", "1", "--engine", blind]
    printed = run(*many, "--other", blind)[1]
    *_, wins, thrown, theirs = printed.splitlines()[1].split()
    assert wins == "20" and 0 < int(thrown) == int(theirs)
    assert "not a kind of ending" in run("--kinds", "rook")[2]
