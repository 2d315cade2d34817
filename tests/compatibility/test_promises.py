"""A program written against a release keeps working, and what it stored opens whole."""

import copy
import json
import lzma
import pickle
import re
import shutil
from pathlib import Path

import chess.pgn
import keepsakes
import pytest
import references

import pawnstar

HERE = Path(__file__).parent
STORED = HERE / "stored"
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
# What is gone on purpose, each with an upgrade step.
BREAKS = ("true_mates", "pawn_value", "auto")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(pawnstar.__file__).parents[1]))


def test_the_program_still_passes():
    assert keepsakes.run(HERE / "program.py") == "all is well\n"


def test_every_call_flag_and_option_is_still_there():
    then = "".join(path.read_text("utf-8") for path in STORED.glob("surface*.txt")).splitlines()
    now = keepsakes.run(HERE / "surface.py", references.PROJECT).splitlines()
    changelog = (references.PROJECT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert all(name in changelog for name in BREAKS)
    then = [re.sub(r"^match\b", "pawnstar match", line) for line in then]
    assert not [line for line in set(then) - set(now) if not any(name in line for name in BREAKS)]


def within(found, expected):
    """`found`, without the fields that have been added since."""
    if isinstance(expected, dict):
        return {key: within(found[key], each) for key, each in expected.items()}
    if isinstance(expected, list):
        return [within(*pair) for pair in zip(found, expected, strict=True)]
    return found


def test_pickles_of_every_value():
    values = pickle.loads((STORED / "values.pickle").read_bytes())
    assert within(keepsakes.described(values), EXPECTED["values"]) == EXPECTED["values"]
    for value in values:
        assert copy.deepcopy(value) == value
        for name in dir(type(value)):
            if isinstance(getattr(type(value), name, None), property):
                getattr(value, name)  # it may need a field that the old pickle lacks


def test_a_net():
    Path("net.bin").write_bytes(lzma.decompress((STORED / "net.bin.xz").read_bytes()))
    assert keepsakes.net_scores("net.bin") == EXPECTED["net"]


def test_a_text_book():
    assert keepsakes.book_moves(STORED / "repertoire.book") == EXPECTED["book"]


def test_a_saved_game_goes_on_with_its_moves_and_clocks():
    def read(path):
        with open(path, encoding="utf-8") as file:
            game = chess.pgn.read_game(file)
        return game.headers, [(node.move, node.clock()) for node in game.mainline()]

    shutil.copy(STORED / "game.pgn", "game.pgn")
    keepsakes.run("-m", "pawnstar", *keepsakes.PLAY, "--resume", "game.pgn", typed="Nf6\nquit\n")
    (old_tags, before), (tags, after) = read(STORED / "game.pgn"), read("game.pgn")
    assert (after[:-2], len(before)) == (before, 5)
    assert after[-2][1] == pytest.approx(before[-2][1] + 30, abs=25)
    for name in ("White", "Black", "Date", "TimeControl"):
        assert tags[name] == old_tags[name]


@pytest.mark.skipif(not shutil.which("pawnstar"), reason="the match's engine is not on the PATH")
def test_a_match_resumes_with_its_games():
    shutil.copytree(STORED / "match", "match")
    keepsakes.run("-m", "pawnstar", "match", *keepsakes.MATCH, "--games", "4", "--out", "match")
    old, new = (Path(each, "games.pgn").read_text("utf-8") for each in (STORED / "match", "match"))
    assert new.startswith(old)
    assert (old.count("[Result "), new.count("[Result ")) == (2, 4)


@pytest.mark.skipif(not shutil.which("pawnstar"), reason="the tuned engine is not on the PATH")
def test_a_tuning_resumes_with_its_values():
    shutil.copytree(STORED / "tuning", "tuning")
    flags = ("--nodes", "30", "--only", "^futility", "--rate", "1000", "--out", "tuning")
    before = json.loads(Path("tuning/tuning.json").read_text("utf-8"))
    assert "from game 5" in keepsakes.run(
        "-m", "pawnstar", "tune", "pawnstar", *flags, "--games", "6"
    )
    after = json.loads(Path("tuning/tuning.json").read_text("utf-8"))
    assert (after["pairs"], len(after["constants"])) == (3, len(before["constants"]))
    assert (
        after["constants"]["rfp_per_ply"]["start"]
        == before["constants"]["futility_per_ply"]["start"]
    )
