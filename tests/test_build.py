"""Which build is really running. A suite that imported the checkout would prove nothing."""

import importlib
import os
import subprocess
import sys
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

import pytest
import references

import pawnstar
from pawnstar.core.flags import COMPILED
from pawnstar.system import build

HOT_MODULES = ["board.board", "movegen.legal", "nnue.accumulator", "search.modern.negamax"]


def version(**variables):
    command = [sys.executable, "-m", "pawnstar", "--version"]
    return subprocess.check_output(command, env=os.environ | variables, text=True)


def test_the_build_is_the_expected_one():
    expected = os.environ.get("PAWNSTAR_EXPECTED_BUILD")
    if expected is None:
        pytest.skip("PAWNSTAR_EXPECTED_BUILD is set by tox")
    assert Path(pawnstar.__file__).parent != references.PROJECT / "pawnstar"
    assert COMPILED is (expected == "compiled")
    assert build.COMPILED_FOLDER.exists() is COMPILED


@pytest.mark.parametrize("name", HOT_MODULES)
def test_the_flag_agrees_with_the_loaders(name):
    loader = importlib.import_module(f"pawnstar.{name}").__spec__.loader
    assert isinstance(loader, ExtensionFileLoader) is COMPILED


def test_version_names_the_build():
    text = version()
    assert text.startswith(f"pawnstar {pawnstar.__version__}\n")
    assert f"compiled: {'yes' if COMPILED else 'no'}" in text
    assert "vector instructions: " in text


def test_the_source_of_any_install_can_be_run():
    assert "compiled: no" in version(PAWNSTAR_BUILD="interpreted")


@pytest.mark.parametrize(
    ("requires", "present", "usable"),
    [("", set(), True), ("avx2", {"avx", "avx2"}, True), ("avx2 avx512bw", {"avx2"}, False)],
)
def test_a_variant_needs_all_its_instructions(tmp_path, monkeypatch, requires, present, usable):
    (tmp_path / "requires").write_text(requires)
    monkeypatch.setattr(build, "instruction_sets", lambda: present)
    assert build.can_run(tmp_path) is usable
