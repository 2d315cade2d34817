"""What either search carries about: what it has been lent to work with, and its progress."""

from collections.abc import Callable
from typing import Final, final

from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.score import Ply
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.node import Node
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable


def never_stop() -> int:
    """Any call of a Python function lets compiled code notice Ctrl-C."""
    return 1000


@final
class Equipment:
    """All that a search is lent. Each search is handed one, so nothing has to be put back."""

    def __init__(self, table: TranspositionTable, evaluator: Evaluator, using: Techniques) -> None:
        self.table: Final = table
        self.evaluator: Final = evaluator
        self.using: Final = using


class SearchState:
    def __init__(self, equipment: Equipment) -> None:
        self.table = equipment.table
        self.evaluator = equipment.evaluator
        self.using = equipment.using
        self.nodes: i64 = 0
        self.deepest_ply: Ply = 0
        # The root's move that is being searched, and its place in the order, from 1.
        self.root_move = NO_MOVE
        self.root_move_number: i64 = 0
        # Called now and then. It raises to end the search, or says how many steps may come first.
        self.poll: Callable[[], int] = never_stop
        self.steps_until_poll: i64 = 0

    def equip(self, equipment: Equipment) -> None:
        if equipment.evaluator is not self.evaluator:
            self.forget()
        self.table = equipment.table
        self.evaluator = equipment.evaluator
        self.using = equipment.using

    def begin(self, poll: Callable[[], int]) -> None:
        self.poll = poll
        self.nodes = self.deepest_ply = self.steps_until_poll = 0

    def forget(self) -> None:
        """Forget what outlasts a search, the table apart."""

    def step(self) -> None:
        """Poll if it is time. A search does this before it counts a node."""
        self.steps_until_poll -= 1
        if self.steps_until_poll <= 0:
            self.steps_until_poll = self.poll()

    def visit(self, node: Node) -> None:
        """Begin a node, by forgetting the last line found at this ply."""
        self.deepest_ply = max(self.deepest_ply, node.ply)
        node.line_length = 0
