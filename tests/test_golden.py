"""Every line on record, printed again by the installed program."""

import os
import subprocess
import sys

import pytest
import references

from pawnstar.core.flags import COMPILED
from transcripts import first_difference, normalised

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow for the interpreted build")


def run(*arguments, net="parity", commands="", before="", **variables):
    program = f"import sys; {before}from pawnstar.cli import main; sys.exit(main())"
    environment = os.environ | {"PAWNSTAR_EVALFILE": str(net), "PAWNSTAR_BENCH_DEBUG": "1"}
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        input=commands,
        env=environment | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return normalised(done.stdout)


def assert_same(expected, found):
    assert expected
    assert first_difference(expected, found) is None


def test_bench_even_without_librt():
    hide_librt = "sys.modules['librt'] = None; "
    expected = references.lines("bench-parity-depth4.txt")
    assert "compiled: no" in " ".join(run("--version", before=hide_librt))
    assert_same(expected, run("bench", "4", before=hide_librt))


@compiled_only
@pytest.mark.parametrize("depth", [4, 6, 10, 13])
def test_bench(depth):
    assert_same(references.lines(f"bench-parity-depth{depth}.txt"), run("bench", str(depth)))


@compiled_only
def test_bench_with_a_net_of_the_original(data):
    found = run("bench", net=data / "pawnstar-v8.bin")
    assert_same(references.lines("bench-v8-depth13.txt"), found)


def test_bench_with_the_shipped_net():
    depth = 10 if COMPILED else 4
    found = run("bench", str(depth), net="")
    assert_same(references.lines(f"bench-shipped-depth{depth}.txt"), found)


@pytest.mark.parametrize(
    ("net", "depth"), [("parity", 7), pytest.param("shipped", 13, marks=compiled_only)]
)
def test_the_modern_bench(net, depth):
    """After a change that is meant to move it: tox -e bench -- --record"""
    found = run("bench", str(depth), "--search", "modern", net=net.replace("shipped", ""))
    assert_same(references.lines(f"bench-modern-{net}-depth{depth}.txt"), found)


@pytest.mark.parametrize("name", ["searches-pitfalls.txt", "searches-parity.txt"])
def test_conversation(name):
    transcript = references.lines(name)
    commands = "setoption name Search value original\n"
    commands += "".join(line[2:] + "\n" for line in transcript if line.startswith("> "))
    assert_same([line for line in transcript if not line.startswith("> ")], run(commands=commands))


def test_a_difference_is_named_by_its_line():
    assert first_difference(["a", "b"], ["a", "c"]).startswith("line 2 differs")
    assert "(nothing more)" in first_difference(["a", "b"], ["a"])
