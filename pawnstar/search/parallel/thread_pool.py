"""The main thread's search, the workers that help it, and the table that they share."""

from collections.abc import Callable
from typing import Final

from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.search.choice import SearchChoice
from pawnstar.search.parallel.shared_memory import SharedMemory
from pawnstar.search.parallel.workers import Workers
from pawnstar.search.transposition import WORDS_PER_MEGABYTE, TranspositionTable, private_table
from pawnstar.system.machine import available_megabytes, prefer_huge_pages

DEFAULT_HASH: Final = 64
WORKER_MEGABYTES: Final = 80


class ThreadPool:
    """`notify` hears of anything that the user should know but that does not stop play."""

    def __init__(self, choice: SearchChoice, megabytes: int, notify: Callable[[str], None]) -> None:
        self.choice, self.notify = choice, notify
        self.search = choice.build(private_table(0))
        self.workers = Workers(notify)
        self.shared: SharedMemory | None = None
        self.megabytes = self.threads = 0
        self.resize(megabytes, 1)

    def choose(self, choice: SearchChoice) -> None:
        """Put another search in this one's place. It takes over the table's memory, emptied."""
        if choice != self.choice:
            self.search, self.choice = choice.build(self.search.table), choice
            self.new_game()
            self.start_workers()

    def new_game(self) -> None:
        self.workers.forget()
        self.search.new_game()

    def close(self) -> None:
        self.workers.end()
        self.search.table = private_table(0)
        if self.shared is not None:
            self.shared.close()
        self.shared, self.megabytes, self.threads = None, 0, 0

    def resize(self, megabytes: int, threads: int) -> None:
        """Set the table's size and the number of threads. A refusal leaves both as they were."""
        # Asking for the same again does nothing, unless there are workers to bring back.
        if megabytes == self.megabytes and threads == self.threads == len(self.workers.all) + 1:
            return
        needed = megabytes - self.megabytes + WORKER_MEGABYTES * (threads - max(self.threads, 1))
        if needed > (available := available_megabytes()):
            raise ValueError(
                f"Hash {megabytes} with Threads {threads} does not fit in memory: "
                f"it needs {needed} MB more, and {available} MB is free"
            )
        before = self.megabytes, self.threads
        self.close()
        try:
            self.allocate(megabytes, threads)
        except (MemoryError, OSError):
            self.close()
            self.allocate(*before)
            raise ValueError(f"Hash {megabytes} does not fit in memory") from None

    def allocate(self, megabytes: int, threads: int) -> None:
        if threads > 1:
            self.share_table(megabytes)
        if self.shared is None:
            self.search.table = private_table(megabytes)
        self.megabytes, self.threads = megabytes, threads
        self.start_workers()

    def share_table(self, megabytes: int) -> None:
        size = megabytes * WORDS_PER_MEGABYTE
        try:
            self.shared = SharedMemory.create(size * WORD_SIZE)
        except OSError as error:
            self.notify(
                f"shared memory cannot hold Hash {megabytes} ({error.strerror}); "
                "going on with one thread"
            )
        else:
            self.search.table = TranspositionTable(Words(size, self.shared.attach()[1]))

    def start_workers(self) -> None:
        if self.shared is not None:
            self.workers.start(self.threads - 1, self.shared, self.choice)
        prefer_huge_pages()
