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
from pawnstar.system.processor import AVX2_LEVEL, instruction_sets

HOT_MODULES = ["board.board", "movegen.legal", "nnue.original.accumulator", "search.modern.negamax"]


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


def run_on(instructions, program, **variables):
    """As if the install had been moved to a processor with just these."""
    pretending = f"""
import builtins, io
real = builtins.open
builtins.open = lambda name, *rest, **named: (
    io.StringIO("flags : {" ".join(instructions)}")
    if name == "/proc/cpuinfo" else real(name, *rest, **named)
)
"""
    command = [sys.executable, "-c", pretending + program]
    environment = os.environ | {"PAWNSTAR_BUILD": ""} | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@pytest.mark.skipif(not COMPILED or not instruction_sets() >= AVX2_LEVEL, reason="needs AVX2")
@pytest.mark.skipif(sys.platform != "linux", reason="pretends through /proc/cpuinfo")
@pytest.mark.parametrize(("instructions", "variant"), [(AVX2_LEVEL, "avx2"), ((), "baseline")])
def test_an_install_moved_to_another_processor_is_still_compiled(instructions, variant):
    program = """
from pawnstar import Engine, Limits, Position, build
result = Engine(net="parity").search(Position(), Limits(depth=6))
print(build.chosen, result.nodes, result.score)"""
    with pawnstar.Engine(net="parity") as engine:
        result = engine.search(pawnstar.Position(), pawnstar.Limits(depth=6))
    done = run_on(instructions, program)
    assert (done.stdout, done.stderr) == (f"{variant} {result.nodes} {result.score}\n", "")


@pytest.mark.parametrize(("wish", "warnings"), [("", 1), ("interpreted", 0)])
def test_the_library_warns_once_if_it_is_interpreted_unasked(wish, warnings):
    program = """
import sys
sys.modules["librt"] = None
from pawnstar import Engine
for _ in range(2):
    Engine(evaluator="classical", hash_megabytes=1)"""
    assert run_on((), program, PAWNSTAR_BUILD=wish).stderr.count("running interpreted") == warnings


@pytest.mark.parametrize("has_avx2", [False, True])
def test_outside_linux_numpy_says_what_the_processor_has(monkeypatch, has_avx2):
    features = importlib.import_module("numpy._core._multiarray_umath").__cpu_features__
    assert "AVX2" in features
    monkeypatch.setitem(features, "AVX2", has_avx2)
    monkeypatch.setattr(sys, "platform", "win32")
    assert instruction_sets() == (AVX2_LEVEL if has_avx2 else set())
