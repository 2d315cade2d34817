"""What the original keeps for each ply."""

from typing import Final, final

from pawnstar.core.move import NO_MOVE
from pawnstar.core.score import Ply
from pawnstar.search.node import Node
from pawnstar.search.original.ordering import MovePicker

LAST_PLY: Final = 64


@final
class OriginalNode(Node):
    def __init__(self, ply: Ply) -> None:
        super().__init__(ply)
        self.picker: Final = MovePicker()
        # The move that history is kept under: the last one, unless it was null or in quiescence.
        self.prior_move = NO_MOVE
