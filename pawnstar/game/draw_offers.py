"""When the engine agrees to a draw, and when it offers one. Leads are its own, in pawns."""

from typing import Final

from pawnstar.position import Position, board_of

LEVEL: Final = 0.25
WORSE: Final = -0.75
PLAYED_OUT: Final = 30  # before this move, a level game is still worth playing
DULL_MOVES: Final = 8


def accepts(lead: float, position: Position) -> bool:
    return lead <= (LEVEL if position.move_number >= PLAYED_OUT else WORSE)


class Offers:
    """The engine's. One stands until the next move, and is not repeated for a while."""

    def __init__(self) -> None:
        self.level_moves = 0
        self.standing_in: Position | None = None

    def consider(self, lead: float, position: Position) -> bool:
        """After each of its moves: whether it offers a draw with it."""
        self.level_moves = self.level_moves + 1 if abs(lead) <= LEVEL else min(self.level_moves, 0)
        is_dull = min(self.level_moves, board_of(position).fifty_move_clock // 2) >= DULL_MOVES
        if is_dull and position.move_number >= PLAYED_OUT and not position.outcome():
            self.level_moves, self.standing_in = -DULL_MOVES, position
        return self.standing_in is position
