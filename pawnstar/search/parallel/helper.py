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
from pawnstar.core.score import MAX_DEPTH
from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.notation.fen import parse_fen
from pawnstar.search.choice import Searches, SearchName
from pawnstar.search.findings import Question
from pawnstar.search.modern.tuning import IS_TUNING, set_constants
from pawnstar.search.parallel.shared_memory import (
    CURRENT_SEARCH,
    SharedMemory,
    finished_word,
    nodes_word,
)
from pawnstar.search.polling import PollPacer, SearchStoppedError
from pawnstar.search.state import Equipment
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable
from pawnstar.system.machine import prefer_huge_pages

READY: Final = 1  # the search number that a worker "finishes" by starting up


@dataclass(frozen=True)
class Setup:
    worker: int
    memory: SharedMemory
    evaluator: EvaluatorChoice


@dataclass(frozen=True)
class Job:
    number: int
    game: int
    search: SearchName
    fen: str
    played: list[PackedMove]  # since `fen`, so that repetitions are seen
    root_moves: list[PackedMove]
    generation: int
    without: tuple[str, ...]
    constants: dict[str, int]  # those that a tuner has changed


def skips(worker: int, depth: int) -> bool:
    """The original's workers leave out different depths, so as to run ahead and not in step.

    The modern search needs no such help: its histories and reductions soon send each its own way.
    """
    period = 2 + (worker - 1) // 2 % 3
    return depth > 1 and (depth + worker) % period == 0


class Helper:
    def __init__(self, setup: Setup) -> None:
        self.worker = setup.worker
        self.control, table = setup.memory.attach()
        self.table = TranspositionTable(Words(len(table) // WORD_SIZE, table))
        self.evaluator = make_evaluator(setup.evaluator)
        self.searches = Searches(Equipment(self.table, self.evaluator, Techniques(())))
        self.game = 0
        prefer_huge_pages()
        self.control[finished_word(self.worker)] = READY

    def work(self, job: Job) -> None:
        pacer = PollPacer()

        def poll() -> int:
            self.control[nodes_word(self.worker)] = self.searches.current.nodes
            if self.control[CURRENT_SEARCH] != job.number:
                raise SearchStoppedError
            return pacer.next_interval()

        board, _ = parse_fen(job.fen, chess960=True)
        for move in job.played:
            board = board.after(move)
        if job.game != self.game:
            self.searches.forget()
        if IS_TUNING:
            set_constants(job.constants)
        self.game, self.table.generation = job.game, job.generation
        depths = list(range(1, MAX_DEPTH + 1))
        if job.search == "original":
            depths = [depth for depth in depths if not skips(self.worker, depth)]
        question = Question(board, job.root_moves, depths)
        equipment = Equipment(self.table, self.evaluator, Techniques(job.without))
        with contextlib.suppress(SearchStoppedError):
            for _ in self.searches.deepen(job.search, question, equipment, poll):
                pass
        self.control[nodes_word(self.worker)] = self.searches.current.nodes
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
