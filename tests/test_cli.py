import re
import subprocess
import sys

import pytest
from uci_process import PROGRAM, TIMEOUT, environment, run_program

import pawnstar
from pawnstar.cli import COMMANDS, main
from pawnstar.core.flags import COMPILED


@pytest.fixture
def run(capsys):
    def run_in_process(*words):
        try:
            status = main(words)
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run_in_process


def test_help_names_every_command_and_variable(run):
    status, text, _ = run("--help")
    assert status == 0
    assert all(word in text for word in (*COMMANDS, "PAWNSTAR_EVALFILE", "PAWNSTAR_THREADS"))
    assert run("help") == (0, text, "")


@pytest.mark.parametrize("command", ["uci", "bench", "perft"])
def test_each_command_has_its_own_help(run, command):
    status, text, _ = run("help", command)
    assert (status, text.split()[:3]) == (0, ["usage:", "pawnstar", command])


def test_version_says_which_build_this_is(run):
    lines = run("--version")[1].splitlines()
    assert lines[0] == f"pawnstar {pawnstar.__version__}"
    assert lines[1].startswith("compiled: yes" if COMPILED else "compiled: no (")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["0"], 1),
        (["2"], 400),
        (["3", "--fen", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"], 2812),
        (["1", "--chess960", "--fen", "4k3/8/8/8/8/8/8/5K1R w H -"], 14),
    ],
)
def test_perft(run, words, total):
    status, text, errors = run("perft", *words)
    assert (status, text.splitlines()[-1], errors) == (0, f"Nodes searched: {total}", "")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["castle"], 2, "invalid choice"),
        (["perft"], 2, "depth"),
        (["perft", "64"], 2, "from 0 to 63"),
        (["bench", "²"], 2, "from 1 to 63"),
        (["perft", "1", "--fen", "8/8 w"], 1, "8 ranks"),
        (["perft", "1", "--fen", "4k3/8/8/8/8/8/8/5K1R w H -"], 1, "Chess960"),
        (["bench", "--eval", "classical", "--without", "luck"], 1, "no technique"),
        (["bench", "1", "--eval", "classical", "--without", "luck", "--without", "lmr"], 1, "luck"),
    ],
)
def test_a_mistake_is_named(run, words, status, cause):
    outcome = run(*words)
    assert outcome[0] == status
    assert cause in outcome[2]


def test_bench_ends_as_openbench_needs():
    done = run_program("bench", "1", PAWNSTAR_BENCH_DEBUG="1")
    assert (done.returncode, done.stderr) == (0, "")
    counts = re.findall(r"^### pos \d\d bm=\w+ nodes=(\d+)$", done.stdout, re.MULTILINE)
    assert len(counts) == 16
    assert re.fullmatch(rf"{sum(map(int, counts))} nodes \d+ nps", done.stdout.splitlines()[-1])


def test_bench_takes_constants_from_a_file(tmp_path):
    def bench(text):
        (path := tmp_path / "mine.toml").write_text(text)
        words = ["bench", "2", "--search", "modern", "--eval", "classical", "--constants"]
        done = run_program(*words, str(path))
        return done.stdout.splitlines()[-1].split()[0] if done.returncode == 0 else done.stderr

    assert int(bench("lmp_base = 20_000")) > int(bench(""))
    assert "no constant called 'luck'" in bench("luck = 3")
    assert "lmp_base is a whole number from 1" in bench("lmp_base = 0")


def test_uci_starts_without_importing_what_is_slow_and_optional():
    done = run_program("uci", script="uci\ngo depth 1\n", PYTHONPROFILEIMPORTTIME="1")
    assert "uciok\n" in done.stdout
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "pawnstar.thinking.book" in imported
    assert not imported & {"chess", "rich"}


def test_a_missing_net_named_by_the_variable_ends_the_engine():
    done = run_program(script="uci\n", PAWNSTAR_EVALFILE="missing.bin")
    assert done.returncode == 1
    assert "info string cannot read missing.bin" in done.stdout
    assert re.fullmatch(r"pawnstar: cannot read missing\.bin: .*\n", done.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
def test_output_that_cannot_be_written_is_an_error(redirection, cause):
    command = ["sh", "-c", f'"$@" perft 1 {redirection}', "sh", *PROGRAM]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT, env=environment()
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
