"""The owner of everything that outlasts one search: the table, the evaluator and the workers."""

from collections.abc import Callable, Collection
from typing import Final

from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.search.choice import Searches, SearchName
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.parallel.shared_memory import SharedMemory
from pawnstar.search.parallel.workers import Workers
from pawnstar.search.state import Equipment
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import WORDS_PER_MEGABYTE, TranspositionTable, private_table
from pawnstar.system.machine import available_megabytes, prefer_huge_pages
from pawnstar.thinking.clock import Clock
from pawnstar.thinking.promises import Promises
from pawnstar.thinking.supervisor import Supervisor
from pawnstar.thinking.task import Activity, Report, Task

DEFAULT_HASH: Final = 64
WORKER_MEGABYTES: Final = 80


class Searcher:
    """`notify` hears of anything that the user should know but that does not stop play."""

    def __init__(
        self,
        evaluator: EvaluatorChoice,
        megabytes: int = DEFAULT_HASH,
        notify: Callable[[str], None] = lambda message: None,
        original_type: type[OriginalSearch] = OriginalSearch,
    ) -> None:
        self.notify = notify
        self.choice = evaluator
        self.evaluator = make_evaluator(evaluator)
        self.table = private_table(0)
        self.without: tuple[str, ...] = ()
        self.searches = Searches(self.equipment(), original_type)
        self.last_search: SearchName = "modern"
        self.workers = Workers(notify)
        self.promises = Promises()
        self.shared: SharedMemory | None = None
        self.megabytes = self.threads = 0
        self.resize(megabytes, 1)

    def equipment(self) -> Equipment:
        return Equipment(self.table, self.evaluator, Techniques(self.without))

    def original(self) -> OriginalSearch:
        """The original search, equipped, for a look inside."""
        self.searches.original.equip(self.equipment())
        return self.searches.original

    def close(self) -> None:
        self.workers.end()
        self.table = private_table(0)
        self.searches.equip(self.equipment())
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
            self.table = private_table(megabytes)
        self.megabytes, self.threads = megabytes, threads
        self.start_workers()
        prefer_huge_pages()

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
            self.table = TranspositionTable(Words(size, self.shared.attach()[1]))

    def start_workers(self) -> None:
        if self.shared is not None:
            self.workers.start(self.threads - 1, self.shared, self.choice)

    def set_evaluator(self, choice: EvaluatorChoice) -> None:
        if choice != self.choice:
            self.choice, self.evaluator = choice, make_evaluator(choice)
            self.clear_table()
            self.start_workers()
            prefer_huge_pages()

    def set_without(self, names: Collection[str]) -> None:
        Techniques(names)  # checks them
        self.without = tuple(names)

    def clear_table(self) -> None:
        """And all else that earlier searches have left behind."""
        self.workers.forget()
        self.table.clear()
        self.searches.forget()
        self.promises.clear()

    def run(
        self,
        task: Task,
        clock: Clock,
        on_report: Callable[[Report], None] = lambda report: None,
        on_activity: Callable[[Activity], None] = lambda activity: None,
    ) -> Report:
        if task.search != self.last_search:
            self.clear_table()  # the two store mates differently, and only one stores evaluations
        self.last_search, equipment = task.search, self.equipment()
        if task.stand_in is not None:
            # Its scores must not mix with ours, and clearing a large table would cost time.
            equipment = Equipment(private_table(1), task.stand_in, equipment.using)
        equipment.table.start_search()
        try:
            if not task.alone and task.stand_in is None:
                generation = self.table.generation
                self.workers.begin_search(
                    task.search, task.board, task.moves, generation, self.without
                )
            return Supervisor(
                self.searches, equipment, self.workers, task, clock, on_report, on_activity
            ).run()
        finally:
            self.workers.end_search()
