"""The owner of everything that outlasts one search: the table, the evaluator and the workers."""

from collections.abc import Callable, Collection
from typing import Final

from pawnstar.core.words import WORD_SIZE, Words
from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.machine import available_megabytes, prefer_huge_pages
from pawnstar.search.alphabeta import AlphaBeta
from pawnstar.search.clock import Clock
from pawnstar.search.deepening import Deepening, private_table
from pawnstar.search.promises import Promises
from pawnstar.search.shared_memory import SharedMemory
from pawnstar.search.state import never_stop
from pawnstar.search.task import Activity, Report, Task
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import WORDS_PER_MEGABYTE, TranspositionTable
from pawnstar.search.workers import Workers

DEFAULT_HASH: Final = 64
WORKER_MEGABYTES: Final = 80


class Searcher:
    """`notify` hears of anything that the user should know but that does not stop play."""

    def __init__(
        self,
        evaluator: EvaluatorChoice,
        megabytes: int = DEFAULT_HASH,
        notify: Callable[[str], None] = lambda message: None,
        search_type: type[AlphaBeta] = AlphaBeta,
    ) -> None:
        self.notify = notify
        self.choice = evaluator
        self.evaluator = make_evaluator(evaluator)
        self.search = search_type(private_table(0), self.evaluator)
        self.workers = Workers(notify)
        self.promises = Promises()
        self.shared: SharedMemory | None = None
        self.without: tuple[str, ...] = ()
        self.megabytes = self.threads = 0
        self.resize(megabytes, 1)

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
            self.search.table = TranspositionTable(Words(size, self.shared.attach()[1]))

    def start_workers(self) -> None:
        if self.shared is not None:
            self.workers.start(self.threads - 1, self.shared, self.choice)

    def set_evaluator(self, choice: EvaluatorChoice) -> None:
        if choice != self.choice:
            self.choice, self.evaluator = choice, make_evaluator(choice)
            self.search.evaluator = self.evaluator
            self.search.cache.clear()
            self.clear_table()
            self.start_workers()
            prefer_huge_pages()

    def set_without(self, names: Collection[str]) -> None:
        self.search.using = Techniques(names)
        self.without = tuple(names)

    def clear_table(self) -> None:
        self.workers.wait_until_idle()
        self.search.table.clear()
        self.promises.clear()

    def run(
        self,
        task: Task,
        clock: Clock,
        on_report: Callable[[Report], None] = lambda report: None,
        on_activity: Callable[[Activity], None] = lambda activity: None,
        alone: bool = False,
        stand_in: Evaluator | None = None,
    ) -> Report:
        """Search `alone`, without the workers; or alone and with a `stand_in` for the evaluator."""
        search, table = self.search, self.search.table
        if task.true_mates != search.true_mates:
            self.clear_table()  # the two kinds of search store mate scores differently
        search.true_mates = task.true_mates
        try:
            if stand_in is not None:
                # Its scores must not mix with ours, and clearing a large table would cost time.
                search.evaluator, search.table = stand_in, private_table(1)
                search.cache.clear()
            search.table.start_search()
            if not alone and stand_in is None:
                self.workers.begin_search(task.board, task.moves, table.generation, self.without)
            return Deepening(search, self.workers, task, clock, on_report, on_activity).run()
        finally:
            self.workers.end_search()
            if stand_in is not None:
                search.cache.clear()
            search.evaluator, search.table = self.evaluator, table
            search.poll, search.using = never_stop, Techniques(self.without)
            search.is_fading = True
