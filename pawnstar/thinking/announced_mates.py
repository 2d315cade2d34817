"""A mate, once announced, is a promise: whatever the reply, a shorter mate is there to be found.

The table may lose the proof before the next move, and a search that then settled for a longer mate,
or for none, could wander for ever. So the next search is told what it owes.
"""

from collections import deque
from typing import Final

from pawnstar.board.board import Board
from pawnstar.movegen.endings import repetition_key
from pawnstar.movegen.legal import legal_moves
from pawnstar.search.messages import Variation

# More than the last, since pondering on the wrong reply, or a take-back, may come between.
SEARCHES_REMEMBERED: Final = 128


class AnnouncedMates:
    def __init__(self) -> None:
        self.recent: deque[dict[tuple[int, int], Variation]] = deque(maxlen=SEARCHES_REMEMBERED)

    def clear(self) -> None:
        self.recent.clear()

    def add(self, board: Board, mate: Variation) -> None:
        child = board.after(mate.moves[0])
        self.recent.appendleft(
            {
                identity(child.after(reply)): Variation(
                    mate.score + 2, mate.moves[2:] if reply in mate.moves[1:2] else ()
                )
                for reply in legal_moves(child)
            }
        )

    def owed(self, board: Board) -> Variation | None:
        """The least score to accept here, with its moves if the reply was the one expected."""
        wanted = identity(board)
        return next((each[wanted] for each in self.recent if wanted in each), None)


def identity(board: Board) -> tuple[int, int]:
    return repetition_key(board), board.fifty_move_clock
