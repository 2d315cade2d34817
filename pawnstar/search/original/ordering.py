"""Move ordering. Alpha-beta saves the most when the best move is tried first.

After the table's move, which the search tries itself, come: captures and promotions that do not
lose material, the best exchange first; the two killers, which refuted a sibling position; the
countermove; other quiet moves by their history; and last the captures that lose.
"""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.core.native import i64
from pawnstar.movegen.legal import EVERY_KIND, TACTICAL
from pawnstar.movegen.see import static_exchange
from pawnstar.search.move_queue import MoveQueue
from pawnstar.search.original.history import History
from pawnstar.search.techniques import Techniques

GOOD_CAPTURE: Final = 1 << 20
FIRST_KILLER: Final = (1 << 19) + 1
SECOND_KILLER: Final = 1 << 19
COUNTERMOVE: Final = (1 << 19) - 1
BEST_HISTORY: Final = (1 << 19) - 2


@final
class MovePicker(MoveQueue):
    """The moves of one ply. Priorities are fixed by `prepare`, before any move is searched."""

    def __init__(self) -> None:
        super().__init__()
        # One picker serves every node of its ply, so these come from siblings and cousins.
        self.first_killer = NO_MOVE
        self.second_killer = NO_MOVE

    def prepare(
        self, board: Board, prior_move: PackedMove, history: History, using: Techniques
    ) -> None:
        self.fill(board, EVERY_KIND)
        moves, side, countermove = self.generated.moves, board.side, history.countermove(prior_move)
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
                priority = min(history.merit(side, prior_move, move), i64(BEST_HISTORY))
            self.rank(place, priority)

    def prepare_tactical(self, board: Board) -> None:
        self.fill(board, TACTICAL)
        for place in range(self.generated.size):
            self.rank(place, tactical_priority(board, self.generated.moves[place]))

    def drop_quiet_moves(self, tried: PackedMove) -> tuple[i64, i64]:
        """Leave only tactical moves. Says how many went and, for a counter, how many untried."""
        dropped = untried = i64(0)
        for place in range(self.generated.size):
            move = self.generated.moves[place]
            if self.is_waiting(place) and is_quiet(move):
                self.drop(place)
                dropped += 1
                untried += i64(move != tried)
        return dropped, untried


def tactical_priority(board: Board, move: PackedMove) -> i64:
    """Negative if the move loses material."""
    gain = static_exchange(board, move)
    return gain + GOOD_CAPTURE if gain >= 0 else gain
