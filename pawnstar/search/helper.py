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

from pawnstar.core.move import Move
from pawnstar.core.score import MAX_DEPTH
from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.machine import prefer_huge_pages
from pawnstar.notation.fen import parse_fen
from pawnstar.search.alphabeta import AlphaBeta
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.search.root import Root
from pawnstar.search.shared_memory import CURRENT_SEARCH, SharedMemory, finished_word, nodes_word
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable

READY: Final = 1  # the search number that a worker "finishes" by starting up


@dataclass(frozen=True)
class Setup:
    worker: int
    memory: SharedMemory
    evaluator: EvaluatorChoice


@dataclass(frozen=True)
class Job:
    number: int
    fen: str
    played: list[Move]  # since `fen`, so that repetitions are seen
    root_moves: list[Move]
    generation: int
    without: tuple[str, ...]


def skips(worker: int, depth: int) -> bool:
    """Workers leave out different depths, so that they run ahead rather than in step."""
    period = 2 + (worker - 1) // 2 % 3
    return depth > 1 and (depth + worker) % period == 0


class Helper:
    def __init__(self, setup: Setup) -> None:
        self.worker = setup.worker
        self.control, table = setup.memory.attach()
        words = Words(len(table) // WORD_SIZE, table)
        self.search = AlphaBeta(TranspositionTable(words), make_evaluator(setup.evaluator))
        self.search.true_mates = True
        prefer_huge_pages()
        self.control[finished_word(self.worker)] = READY

    def work(self, job: Job) -> None:
        search, pacer = self.search, PollPacer()

        def poll() -> int:
            self.control[nodes_word(self.worker)] = search.nodes
            if self.control[CURRENT_SEARCH] != job.number:
                raise SearchStoppedError
            return pacer.next_interval()

        board, _ = parse_fen(job.fen, chess960=True)
        for move in job.played:
            board = board.after(move)
        search.table.generation = job.generation
        search.using = Techniques(job.without)
        search.poll = poll
        root = Root(search, board, job.root_moves)
        with contextlib.suppress(SearchStoppedError):
            for depth in range(1, MAX_DEPTH + 1):
                if not skips(self.worker, depth):
                    root.iterate(depth)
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
