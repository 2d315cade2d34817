import json
import random
import shutil
import sys

import pytest
import references

from pawnstar.cli import main
from pawnstar.commands.tune import CONSTANTS
from pawnstar.lab.tune.spsa import Constant, learn, new_trial


def test_noisy_games_lead_to_the_best_values():
    best = {"margin": 140, "depth": 3}
    constants = {"margin": Constant(100, 1, 800, 100), "depth": Constant(5, 1, 40, 5)}
    chance, pairs = random.Random(1), 4000

    def flaw(values):
        return sum((values[name] / best[name] - 1) ** 2 for name in best)

    for pair in range(pairs):
        trial = new_trial(constants, chance)
        winning = 0.5 + (flaw(trial.second) - flaw(trial.first)) / 2
        lead = sum(1 if chance.random() < winning else -1 for _ in range(2))
        learn(constants, trial, lead, 0.01, pair / pairs)
    assert {name: each.value for name, each in constants.items()} == pytest.approx(best, rel=0.1)


def test_a_run_resumes_and_writes_its_values(tmp_path, capsys):
    source = shutil.copy(references.PROJECT / CONSTANTS, tmp_path)
    words = ["tune", f"{sys.executable} -m pawnstar", "--out", str(tmp_path), "--nodes", "30"]
    words += ["--only", "^rfp|^clock", "--rate", "1000", "--option", "rfp_per_ply=500"]
    assert main([*words, "--games", "2"]) == 0
    assert main([*words, "--games", "6", "--write", source]) == 0
    assert "from game 3" in capsys.readouterr().out
    state = json.loads((tmp_path / "tuning.json").read_text())
    assert state["pairs"] == 3
    assert all(name.startswith("rfp") for name in state["constants"])
    margin = state["constants"]["rfp_per_ply"]
    assert margin["start"] == 500
    assert (
        f" rfp_per_ply: i64 = {round(margin['value'])}\n" in (tmp_path / "constants.py").read_text()
    )

    assert main([*words, "--only", "31", "--out", str(tmp_path / "other")]) == 2
    assert "no constant to tune" in capsys.readouterr().err
    for changed, cause in (("--nodes", "nodes was 30"), ("--only", "only was")):
        assert main([*words, changed, "31"]) == 2
        assert cause in capsys.readouterr().err
    (tmp_path / "tuning.json").write_text(json.dumps(state, indent=1)[:-9])
    assert main(words) == 2
    assert "damaged" in capsys.readouterr().err
