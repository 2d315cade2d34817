"""A reusable list of moves, filled a whole bitboard at a time."""

from typing import Final, final

from pawnstar.core.bitboard import Bitboard, first_number, without_first
from pawnstar.core.move import TARGET_SHIFT, PackedMove, describe, leaving
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import PAWN, Piece
from pawnstar.core.square import Square

# A game offers at most 218 moves, but a FEN may set up fifteen queens.
CAPACITY: Final = 512


@final
class MoveList:
    def __init__(self) -> None:
        self.moves: Final = vec[PackedMove]([PackedMove(0)] * CAPACITY)
        self.size: i64 = 0

    def add(self, move: PackedMove) -> None:
        self.moves[self.size] = move
        self.size += 1

    def add_quiet_moves(self, piece: Piece, origin: Square, targets: Bitboard) -> None:
        start = leaving(piece, origin)
        moves, size = self.moves, self.size
        while targets:
            moves[size] = PackedMove(start | first_number(targets) << TARGET_SHIFT)
            size += 1
            targets = without_first(targets)
        self.size = size

    def add_pawn_pushes(self, targets: Bitboard, step: i64, kind: i64) -> None:
        """Add a push to each target, from `step` squares behind it."""
        start = leaving(PAWN, Square.A1) | kind
        moves, size = self.moves, self.size
        while targets:
            target = first_number(targets)
            moves[size] = PackedMove(start | target << TARGET_SHIFT | (target - step))
            size += 1
            targets = without_first(targets)
        self.size = size

    def as_list(self) -> list[PackedMove]:
        return [self.moves[index] for index in range(self.size)]

    def __repr__(self) -> str:
        return f"<MoveList {' '.join(map(describe, self.as_list()))}>"
