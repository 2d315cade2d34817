"""Moves that wait their turn, by priority.

Most nodes try only a move or two, so the list is never sorted: each turn picks the best one left.
Ties stay in generated order.
"""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import MOVE_BITS, MOVE_MASK, PackedMove
from pawnstar.core.native import i64, vec
from pawnstar.movegen.legal import Kinds, generate
from pawnstar.movegen.move_list import CAPACITY, MoveList

PLACE_BITS: Final = 10
PLACE_MASK: Final = (1 << PLACE_BITS) - 1
PRIORITY_SHIFT: Final[i64] = MOVE_BITS + PLACE_BITS
TAKEN: Final = -1 << 60


class MoveQueue:
    """After `fill`, each move must be given its `rank`."""

    def __init__(self) -> None:
        self.generated: Final = MoveList()
        # Priority, then place in the list, then the move: one comparison orders them stably.
        self.ranked: Final = vec[i64]([0] * CAPACITY)
        self.remaining: i64 = 0
        self.priority: i64 = 0  # of the move last picked

    def fill(self, board: Board, kinds: Kinds) -> None:
        generate(self.generated, board, kinds)
        self.remaining = self.generated.size

    def rank(self, place: i64, move: PackedMove, priority: i64) -> None:
        self.ranked[place] = priority << PRIORITY_SHIFT | (CAPACITY - place) << MOVE_BITS | move

    def pick(self) -> PackedMove:
        """Take out the best move; one must remain."""
        best = greatest(self.ranked, self.generated.size)
        self.drop(CAPACITY - (best >> MOVE_BITS & PLACE_MASK))
        self.priority = best >> PRIORITY_SHIFT
        return PackedMove(best & MOVE_MASK)

    def peek(self) -> PackedMove:
        """The move that `pick` would give."""
        return PackedMove(greatest(self.ranked, self.generated.size) & MOVE_MASK)

    def is_waiting(self, place: i64) -> bool:
        return self.ranked[place] != TAKEN

    def drop(self, place: i64) -> None:
        self.ranked[place] = TAKEN
        self.remaining -= 1


def greatest(numbers: vec[i64], size: i64) -> i64:
    """The greatest of the first `size`. The assertions let it become vector instructions."""
    if not COMPILED:
        return max(numbers[:size])
    assert len(numbers) == CAPACITY
    assert size <= CAPACITY
    best: i64 = TAKEN
    for place in range(size):
        best = max(best, numbers[place])
    return best
