"""A worker process of Lazy SMP.

It searches the same root as the main process, and its results are never read. All its help comes
through the shared table, where the main search finds positions already searched.

Orders arrive pickled on standard input, from the parent alone. When that pipe closes, because the
parent has ended in whatever way, so does this process.
"""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
from dataclasses import dataclass
from typing import BinaryIO, Final

from pawnstar.core.move import PackedMove
from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.notation.fen import parse_fen
from pawnstar.search.choice import SearchChoice, deepen
from pawnstar.search.limits import Limits
from pawnstar.search.messages import Request
from pawnstar.search.modern.tuning import IS_TUNING, set_constants
from pawnstar.search.parallel.shared_memory import (
    CURRENT_SEARCH,
    SharedMemory,
    finished_word,
    nodes_word,
)
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.search.transposition import TranspositionTable
from pawnstar.system.machine import prefer_huge_pages

READY: Final = 1  # the search number that a worker "finishes" by starting up


@dataclass(frozen=True)
class Setup:
    worker: int
    memory: SharedMemory
    search: SearchChoice


@dataclass(frozen=True)
class Job:
    number: int
    game: int
    fen: str
    played: list[PackedMove]  # since `fen`, so that repetitions are seen
    root_moves: list[PackedMove]
    generation: int
    constants: dict[str, int]  # those that a tuner has changed


class Helper:
    def __init__(self, setup: Setup) -> None:
        self.worker = setup.worker
        self.control, table = setup.memory.attach()
        words = Words(len(table) // WORD_SIZE, table)
        self.search = setup.search.build(TranspositionTable(words))
        self.game = 0
        prefer_huge_pages()
        self.control[finished_word(self.worker)] = READY

    def work(self, job: Job) -> None:
        pacer = PollPacer()

        def poll() -> int:
            self.control[nodes_word(self.worker)] = self.search.nodes
            if self.control[CURRENT_SEARCH] != job.number:
                raise SearchStoppedError
            return pacer.next_interval()

        board, _ = parse_fen(job.fen, chess960=True)
        for move in job.played:
            board = board.after(move)
        if job.game != self.game:
            self.search.forget()
        if IS_TUNING:
            set_constants(job.constants)
        self.game, self.search.table.generation = job.game, job.generation
        request = Request(board, job.root_moves, Limits(), thread=self.worker)
        with contextlib.suppress(SearchStoppedError):
            for _ in deepen(self.search, request, poll):
                pass
        self.control[nodes_word(self.worker)] = self.search.nodes
        self.control[finished_word(self.worker)] = job.number


def listen(pipe: BinaryIO, orders: "queue.SimpleQueue[Setup | Job]") -> None:
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    orders: queue.SimpleQueue[Setup | Job] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(sys.stdin.buffer, orders), daemon=True).start()
    setup = orders.get()
    assert isinstance(setup, Setup)
    helper = Helper(setup)
    while isinstance(job := orders.get(), Job):
        helper.work(job)
