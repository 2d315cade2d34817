"""Moves that wait their turn, by priority.

Most nodes try only a move or two, so the list is never sorted: each turn picks the best one left.
Ties stay in generated order.
"""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import PackedMove
from pawnstar.core.native import i32, i64, vec
from pawnstar.movegen.legal import Kinds, generate
from pawnstar.movegen.move_list import CAPACITY, MoveList

PLACE_BITS: Final = 9
LAST_PLACE: Final = CAPACITY - 1
TAKEN: Final = -1 << 31
FEW: Final = 3  # most positions have no more captures than this
MANY: Final = 64  # and hardly any has more moves


class MoveQueue:
    """After `fill`, each move must be given its `rank`, with a priority within ±4,000,000."""

    def __init__(self) -> None:
        self.generated: Final = MoveList()
        # Priority, then place in the list: one comparison orders the moves stably.
        self.ranks: Final = vec[i32]([0] * CAPACITY)
        self.best: i64 = TAKEN  # the greatest rank, once it has been looked for
        self.remaining: i64 = 0
        self.priority: i64 = 0  # of the move last picked

    def fill(self, board: Board, kinds: Kinds) -> None:
        if COMPILED:
            pad(self.ranks)
        generate(self.generated, board, kinds)
        self.best, self.remaining = TAKEN, self.generated.size

    def rank(self, place: i64, priority: i64) -> None:
        self.ranks[place] = i32(priority << PLACE_BITS | LAST_PLACE - place)

    def peek(self) -> PackedMove:
        """The best move; one must remain."""
        if self.best == TAKEN:
            self.best = best_rank(self.ranks, self.generated.size)
        return self.generated.moves[place_of(self.best)]

    def pick(self) -> PackedMove:
        """The same, taken out."""
        move = self.peek()
        self.priority = self.best >> PLACE_BITS
        self.drop(place_of(self.best))
        return move

    def is_waiting(self, place: i64) -> bool:
        return self.ranks[place] != TAKEN

    def drop(self, place: i64) -> None:
        self.ranks[place] = TAKEN
        self.best = TAKEN
        self.remaining -= 1


def place_of(rank: i64) -> i64:
    return LAST_PLACE - (rank & LAST_PLACE)


def best_rank(ranks: vec[i32], size: i64) -> i64:
    """The processor cannot guess where a loop will end, unless its length is always the same."""
    if not COMPILED:
        return i64(max(ranks[:size]))
    if size <= FEW:
        return greatest(ranks, FEW)
    return greatest(ranks, MANY) if size <= MANY else greatest(ranks, size)


def greatest(ranks: vec[i32], size: i64) -> i64:
    """The greatest of the first `size`. The assertions let it become vector instructions."""
    assert len(ranks) == CAPACITY
    assert size <= CAPACITY
    best: i32 = TAKEN
    for place in range(size):
        best = max(best, ranks[place])
    return i64(best)


def pad(ranks: vec[i32]) -> None:
    """So that `best_rank` finds nothing beyond the end of a list."""
    assert len(ranks) == CAPACITY
    for place in range(i64(MANY)):
        ranks[place] = TAKEN
