"""Lazy SMP, from the main process's side: start the workers, hand out searches, count nodes.

They are processes because CPython runs one thread at a time. The main search never waits for one,
so a worker that dies or stalls costs only its share of the speed.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Final

from pawnstar.board.game import rewind
from pawnstar.notation.fen import format_fen
from pawnstar.search.choice import SearchChoice
from pawnstar.search.draws import FIFTY_MOVES
from pawnstar.search.messages import Request
from pawnstar.search.modern.tuning import changed_constants
from pawnstar.search.parallel.helper import READY, Job, Setup
from pawnstar.search.parallel.shared_memory import (
    CURRENT_SEARCH,
    SharedMemory,
    finished_word,
    nodes_word,
)
from pawnstar.system import build

START_TIMEOUT: Final = 60.0
# The parent's path, in its order, so that the worker imports the very same package.
WORKER_PROGRAM: Final = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from pawnstar.search.parallel.helper import main; main()"
)


class Worker:
    def __init__(self, number: int, memory: SharedMemory) -> None:
        self.number = number
        self.last_job = READY
        self.process = subprocess.Popen(
            [sys.executable, "-c", WORKER_PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=memory.inherited_descriptors(),
            env={**os.environ, "PAWNSTAR_BUILD": build.chosen, "OPENBLAS_NUM_THREADS": "1"},
        )

    def send(self, order: Setup | Job) -> None:
        assert self.process.stdin is not None
        # A broken pipe means that the worker is dead, which `is_alive` will tell.
        with contextlib.suppress(OSError):
            self.process.stdin.write(pickle.dumps(order))
            self.process.stdin.flush()

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def end(self) -> None:
        assert self.process.stdin is not None
        self.process.kill()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        self.process.wait()


class Workers:
    """The workers beyond the main process; at first, none."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.all: list[Worker] = []
        self.waiting: list[Worker] = []  # not yet given the current job
        self.working: list[Worker] = []
        self.control = memoryview(bytes(8)).cast("Q")
        self.job: Job | None = None
        self.job_number = READY
        self.game = 0

    def start(self, count: int, memory: SharedMemory, search: SearchChoice) -> None:
        """Replace any workers with `count` new ones, and wait until they are ready to search."""
        self.end()
        self.control, _ = memory.attach()
        for number in range(1, count + 1):
            self.control[finished_word(number)] = 0
            try:
                self.all.append(Worker(number, memory))
            except OSError as error:
                self.notify(f"only {number} of {count + 1} threads could start: {error.strerror}")
                break
        for worker in self.all:
            worker.send(Setup(worker.number, memory, search))
        deadline = time.perf_counter() + START_TIMEOUT
        for worker in self.all:
            while not self.is_idle(worker) and worker.is_alive() and time.perf_counter() < deadline:
                time.sleep(0.002)
        self.bury_the_dead()

    def end(self) -> None:
        for worker in self.all:
            worker.end()
        self.all, self.waiting, self.working = [], [], []
        self.control = memoryview(bytes(8)).cast("Q")

    def begin_search(self, request: Request, generation: int) -> None:
        self.bury_the_dead()
        if not self.all:
            return
        start, played = rewind(request.board, min(request.board.reversible_plies, FIFTY_MOVES))
        self.job_number += 1
        self.job = Job(
            self.job_number,
            self.game,
            format_fen(start, 1),
            played,
            request.moves,
            generation,
            changed_constants(),
        )
        self.control[CURRENT_SEARCH] = self.job_number
        self.waiting = list(self.all)

    def dispatch(self) -> None:
        """Give the job to each worker that is free. Writing to one that is not could block."""
        if self.job is None or not self.waiting:
            return
        for worker in [each for each in self.waiting if self.is_idle(each)]:
            self.control[nodes_word(worker.number)] = 0
            worker.send(self.job)  # first, or after a Ctrl-C it might seem busy for ever
            worker.last_job = self.job.number
            self.waiting.remove(worker)
            self.working.append(worker)

    def end_search(self) -> None:
        if self.job is not None:
            self.control[CURRENT_SEARCH] = 0
        self.job, self.waiting, self.working = None, [], []

    def forget(self) -> None:
        """Begin a new game. This lets the last writes to the table land, before it is cleared."""
        self.game += 1
        deadline = time.perf_counter() + 0.1
        while time.perf_counter() < deadline and not all(map(self.is_idle, self.all)):
            time.sleep(0.001)

    def nodes(self) -> int:
        return sum(self.control[nodes_word(worker.number)] for worker in self.working)

    def is_idle(self, worker: Worker) -> bool:
        return self.control[finished_word(worker.number)] >= worker.last_job

    def bury_the_dead(self) -> None:
        for worker in [each for each in self.all if not each.is_alive()]:
            worker.end()
            self.all.remove(worker)
            self.notify(f"a worker has died; going on with {len(self.all) + 1} of the threads")
