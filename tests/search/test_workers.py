"""Lazy SMP. The tests that look at processes from outside need Linux's /proc."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import chess
import pytest
from searches import new_player
from uci_process import PROGRAM, TIMEOUT, UciProcess, environment, wait_until

from pawnstar import Limits, Position
from pawnstar.core.flags import COMPILED, COUNTING
from pawnstar.core.score import MAX_DEPTH
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import board_of
from pawnstar.search.choice import SearchChoice
from pawnstar.search.messages import Request
from pawnstar.search.original.deepening import skips
from pawnstar.search.parallel import thread_pool
from pawnstar.search.parallel.shared_memory import SharedMemory
from pawnstar.thinking.clock import Signals

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
START_MOVES = {move.uci() for move in chess.Board().legal_moves}
TWO_THREADS = "".join(
    f"setoption name {name} value {value}\n"
    for name, value in {
        "Hash": 2,
        "OwnBook": "false",
        "Evaluator": "classical",
        "Threads": 2,
    }.items()
)


def status_of(process_id):
    """Its state's letter and its parent."""
    try:
        state, parent, *_ = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return "X", 0
    return state, int(parent)


def children_of(parent):
    ids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return [each for each in ids if status_of(each)[1] == parent]


def is_gone(process_id):
    """Its first thread shows as dead before the rest are, and only then is its parent told."""
    try:
        return status_of(process_id)[0] in "XZ" and len(os.listdir(f"/proc/{process_id}/task")) <= 1
    except OSError:
        return True


@pytest.fixture
def player():
    notes = []
    player = new_player(notify=notes.append)
    player.notes = notes
    yield player
    player.close()


def search_until(player, condition, position=None):
    """An endless search, which reports at least once a second."""
    signals = Signals()

    def look(_):
        if condition() or signals.elapsed() > TIMEOUT:
            signals.stop.set()

    result = player.think(position or Position(), Limits(), signals, 1, (), False, look, look)
    assert result.time < TIMEOUT
    return result


def test_workers_count_toward_the_nodes_and_their_limit(player):
    pool = player.pool
    pool.resize(1, 2)
    shuffled = Position("1r2k2r/8/8/8/8/8/8/1R2K1R1 w Gb -", chess960=True).play("Rb2", "Rh7")
    result = search_until(player, lambda: pool.workers.nodes() > 2000, shuffled)
    assert result.nodes > pool.search.nodes + 2000

    limit = result.nodes
    result = player.think(Position(), Limits(nodes=limit), Signals())
    assert pool.search.nodes <= limit <= result.nodes
    wait_until(lambda: all(map(pool.workers.is_idle, pool.workers.all)))
    assert player.think(Position(), Limits(nodes=0), Signals()).nodes == 0
    assert player.notes == []


@pytest.mark.skipif(not COUNTING, reason="the counters are compiled out")
def test_the_nodes_in_an_info_line_are_more_than_the_main_search_made():
    def workers_have_counted():
        answer = engine.go("nodes 50000" if COMPILED else "nodes 1000")
        (own,) = [row.split()[-1] for row in engine.ask("dbg") if "alpha beta calls" in row]
        return answer.last["nodes"] > int(own)

    with UciProcess() as engine:
        engine.ask(TWO_THREADS, "setoption name Search value original")
        wait_until(workers_have_counted)


@pytest.mark.parametrize("search", ["original", "modern"])
def test_a_worker_fills_the_table_that_the_main_search_reads(player, search):
    pool = player.pool
    pool.resize(1, 2)
    pool.choose(SearchChoice(search, "classical"))
    board = board_of(Position())
    pool.workers.begin_search(Request(board, legal_moves(board), Limits()), 1)
    pool.workers.dispatch()
    wait_until(lambda: pool.search.table.permille_full() > 0)
    assert pool.search.nodes == 0


def test_workers_do_not_walk_in_step():
    depths = range(1, MAX_DEPTH + 1)
    patterns = {tuple(skips(worker, depth) for depth in depths) for worker in range(1, 7)}
    assert len(patterns) == 6
    assert all(pattern.count(False) >= MAX_DEPTH // 2 for pattern in patterns)


def test_without_shared_memory_one_thread_goes_on(player, monkeypatch):
    def refuse(size):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SharedMemory, "create", refuse)
    player.pool.resize(2, 2)
    assert player.notes == [
        "shared memory cannot hold Hash 2 (No space left on device); going on with one thread"
    ]
    assert player.think(Position(), Limits(nodes=100), Signals()).nodes == 100


def test_a_worker_that_cannot_start_is_reported(player, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    player.pool.resize(2, 3)
    assert "only 1 of 3 threads could start" in player.notes[0]
    assert player.think(Position(), Limits(nodes=100), Signals()).nodes == 100


def test_too_many_threads_for_the_memory_are_refused(player, monkeypatch):
    monkeypatch.setattr(thread_pool, "available_megabytes", lambda: 1000)
    with pytest.raises(ValueError, match="Threads 256 does not fit"):
        player.pool.resize(1, 256)
    assert player.pool.threads == 1


@linux_only
def test_what_the_system_refuses_costs_the_engine_nothing():
    import resource

    with UciProcess() as engine:
        # Shared memory counts as a file.
        resource.prlimit(engine.process.pid, resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
        assert "going on with one thread" in engine.set("Threads", 2)
        assert children_of(engine.process.pid) == []
        engine.set("Threads", 1)
        size = int(Path(f"/proc/{engine.process.pid}/statm").read_text().split()[0])
        limit = size * resource.getpagesize() + (200 << 20)
        resource.prlimit(engine.process.pid, resource.RLIMIT_AS, (limit, limit))
        assert "does not fit in memory" in engine.set("Hash", 500)
        assert engine.go("nodes 100").move in START_MOVES


@linux_only
def test_a_stalled_or_killed_worker_costs_only_speed():
    with UciProcess() as engine:
        engine.ask(TWO_THREADS)
        (worker,) = children_of(engine.process.pid)
        engine.ask(TWO_THREADS, "ucinewgame")
        assert children_of(engine.process.pid) == [worker], "the same options started it again"

        os.kill(worker, signal.SIGSTOP)
        try:
            for _ in range(600 if COMPILED else 10):  # 600 is more orders than a pipe would hold
                assert engine.go("nodes 2").move in START_MOVES
            assert engine.ask("ucinewgame") == []
            engine.send("go infinite")
            engine.read_until("info depth")
        finally:
            os.kill(worker, signal.SIGKILL)
        wait_until(lambda: is_gone(worker))
        engine.send("stop")
        assert engine.answer().move in START_MOVES
        answer = engine.go("depth 2")
        assert answer.move in START_MOVES
        assert "a worker has died" in answer.remarks

        engine.set("Threads", 2)
        assert len(children_of(engine.process.pid)) == 1, "asking again did not replace it"


ENDINGS = {
    "quit": lambda process: process.stdin.write(b"quit\n"),
    "end of input": lambda process: process.stdin.close(),
    "closed output": lambda process: process.stdout.close(),
    "SIGINT": lambda process: process.send_signal(signal.SIGINT),
    "SIGKILL": lambda process: process.kill(),
}


@linux_only
@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_left_however_the_engine_ends(ending, tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell starts its background jobs with SIGINT ignored, and children inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(PROGRAM, bufsize=0, cwd=tmp_path, env=environment(), **pipes)
    signal.signal(signal.SIGINT, before)
    with process:
        try:
            process.stdin.write(f"{TWO_THREADS}go infinite\n".encode())
            assert any(line.startswith(b"info depth  3") for line in process.stdout)
            (worker,) = children_of(process.pid)
            maps = Path(f"/proc/{worker}/maps").read_text().splitlines()
            shared = [line for line in maps if " rw-s " in line]
            assert shared
            assert all(line.endswith("(deleted)") for line in shared), "it would outlive them"
            ENDINGS[ending](process)
            process.wait(TIMEOUT)
        finally:
            process.kill()
        wait_until(lambda: is_gone(worker))
        assert process.stderr.read() == b""
