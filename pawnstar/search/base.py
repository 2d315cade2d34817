"""The interface of a search: what it owns, its progress, and how it is stopped and watched."""

from collections.abc import Callable
from typing import Final

from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.score import Depth, Ply, Value
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.node import Node
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable
from pawnstar.search.watcher import Watcher


def never_stop() -> int:
    """Any call of a Python function lets compiled code notice Ctrl-C."""
    return 1000


class Search:
    """Each has a table and an evaluator of its own, and scores in that evaluator's units."""

    watcher: Watcher

    def __init__(self, table: TranspositionTable, evaluator: Evaluator, using: Techniques) -> None:
        self.table = table
        self.evaluator: Final = evaluator
        self.using = using
        self.nodes: i64 = 0
        self.seldepth: Ply = 0  # the deepest ply reached
        # The root's move that is being searched, and its place in the order, from 1.
        self.root_move = NO_MOVE
        self.root_move_number: i64 = 0
        # Called now and then. It raises to end the search, or says how many steps may come first.
        self.poll: Callable[[], int] = never_stop
        self.steps_until_poll: i64 = 0
        self.watched_ply: Ply = -1  # the watcher hears of nothing deeper
        self.watcher_error: BaseException | None = None

    def begin(self, poll: Callable[[], int]) -> None:
        self.poll = poll
        self.nodes = self.seldepth = self.steps_until_poll = 0

    def new_game(self) -> None:
        self.table.clear()
        self.forget()

    def forget(self) -> None:
        """Forget what outlasts a search, the table apart."""

    def new_position(self) -> None:
        """Hear that another position has been set up."""

    def counts(self) -> dict[str, int]:
        """What the last search counted."""
        return {"nodes": self.nodes} if self.nodes else {}

    def clear_counts(self) -> None:
        self.nodes = 0

    def uci_pawn(self) -> Value:
        """The score that UCI shows as `cp 100`."""
        return self.evaluator.pawn_value

    def step(self) -> None:
        """Poll if it is time. A search does this before it counts a node."""
        self.steps_until_poll -= 1
        if self.steps_until_poll <= 0:
            self.steps_until_poll = self.poll()

    def visit(self, node: Node) -> None:
        """Begin a node, by forgetting the last line found at this ply."""
        self.seldepth = max(self.seldepth, node.ply)
        node.pv_length = 0

    # With no watcher, each of the rest costs one comparison.

    def watch(self, watcher: Watcher) -> None:
        self.watcher, self.watched_ply, self.watcher_error = watcher, 1, None

    def enter(self, node: Node, depth: Depth, alpha: Value, beta: Value) -> None:
        if node.ply <= self.watched_ply:
            self.watched_ply = node.ply + i64(self.watcher.enter(node, depth, alpha, beta))

    def leave(self, node: Node, score: Value) -> Value:
        if node.ply <= self.watched_ply:
            if self.watcher_error is not None:
                raise self.watcher_error
            self.watcher.leave(score)
        return score

    def note(self, node: Node, event: str, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0) -> None:
        if node.ply <= self.watched_ply:
            self.tell(node, event, a, b, c, d)

    def tell(self, node: Node, event: str, a: i64, b: i64, c: i64, d: i64) -> None:
        """An error waits for the next `leave`, so that the build can take a note never to fail."""
        try:
            self.watcher.note(node, event, (a, b, c, d))
        except BaseException as error:
            self.watcher_error = error
