"""Move ordering. Alpha-beta saves the most when the best move is tried first.

After the table's move, which the search tries itself, come: captures and promotions that do not
lose material, the best exchange first; the two killers, which refuted a sibling position; the
countermove; other quiet moves by their history; and last the captures that lose. Ties stay in
generated order.

Most nodes try only a move or two, so the list is never sorted: each turn picks the best one left.
"""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import MOVE_BITS, NO_MOVE, Move, is_quiet
from pawnstar.core.native import i64, vec
from pawnstar.movegen.legal import generate
from pawnstar.movegen.move_list import CAPACITY, MoveList
from pawnstar.movegen.see import static_exchange
from pawnstar.search.history import History
from pawnstar.search.techniques import Techniques

GOOD_CAPTURE: Final = 1 << 20
FIRST_KILLER: Final = (1 << 19) + 1
SECOND_KILLER: Final = 1 << 19
COUNTERMOVE: Final = (1 << 19) - 1
BEST_HISTORY: Final = (1 << 19) - 2

MOVE_MASK: Final[i64] = (1 << MOVE_BITS) - 1
PLACE_BITS: Final = 10
PLACE_MASK: Final = (1 << PLACE_BITS) - 1
PRIORITY_SHIFT: Final[i64] = MOVE_BITS + PLACE_BITS
TAKEN: Final = -1 << 60


@final
class MovePicker:
    """The moves of one ply. Priorities are fixed by `prepare`, before any move is searched."""

    def __init__(self) -> None:
        self.generated: Final = MoveList()
        # Priority, then place in the list, then the move: one comparison orders them stably.
        self.ranked: Final = vec[i64]([0] * CAPACITY)
        self.remaining: i64 = 0
        self.priority: i64 = 0  # of the move last picked; negative if it loses material
        # One picker serves every node of its ply, so these come from siblings and cousins.
        self.first_killer = NO_MOVE
        self.second_killer = NO_MOVE

    def prepare(self, board: Board, previous: Move, history: History, using: Techniques) -> None:
        generate(self.generated, board, quiet=True)
        moves, ranked, side = self.generated.moves, self.ranked, board.side
        countermove = history.countermove(previous)
        self.remaining = self.generated.size
        for place in range(self.generated.size):
            move = moves[place]
            if not using.ordering:
                priority: i64 = 0
            elif not is_quiet(move):
                priority = tactical_priority(board, move)
            elif move == self.first_killer:
                priority = FIRST_KILLER
            elif move == self.second_killer:
                priority = SECOND_KILLER
            elif move == countermove:
                priority = COUNTERMOVE
            else:
                priority = min(history.merit(side, previous, move), i64(BEST_HISTORY))
            ranked[place] = rank(priority, place, move)

    def prepare_tactical(self, board: Board) -> None:
        generate(self.generated, board, quiet=False)
        self.remaining = self.generated.size
        for place in range(self.generated.size):
            move = self.generated.moves[place]
            self.ranked[place] = rank(tactical_priority(board, move), place, move)

    def pick(self) -> Move:
        """Take out the best move; one must remain."""
        best = greatest(self.ranked, self.generated.size)
        self.ranked[CAPACITY - (best >> MOVE_BITS & PLACE_MASK)] = TAKEN
        self.remaining -= 1
        self.priority = best >> PRIORITY_SHIFT
        return Move(best & MOVE_MASK)

    def drop_quiet_moves(self, tried: Move) -> tuple[i64, i64]:
        """Leave only tactical moves. Says how many went and, for a counter, how many untried."""
        ranked = self.ranked
        dropped = untried = i64(0)
        for place in range(self.generated.size):
            if ranked[place] != TAKEN and is_quiet(Move(ranked[place] & MOVE_MASK)):
                dropped += 1
                untried += i64(ranked[place] & MOVE_MASK != tried)
                ranked[place] = TAKEN
        self.remaining -= dropped
        return dropped, untried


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


def tactical_priority(board: Board, move: Move) -> i64:
    gain = static_exchange(board, move)
    return gain + GOOD_CAPTURE if gain >= 0 else gain


def rank(priority: i64, place: i64, move: Move) -> i64:
    return priority << PRIORITY_SHIFT | (CAPACITY - place) << MOVE_BITS | move
