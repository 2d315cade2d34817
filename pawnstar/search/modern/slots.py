"""Where a position is filed in each of the tables of `corrections`."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import WHITE

SLOT_BITS: Final = 14
SLOTS: Final[i64] = 1 << SLOT_BITS  # for each side to move
MIXER: Final[u64] = 0x9E37_79B9_7F4A_7C15


@final
class Slots:
    def __init__(self) -> None:
        self.pawns: i64 = 0
        self.own_pieces: i64 = 0
        self.enemy_pieces: i64 = 0
        self.minors: i64 = 0
        self.moves: i64 = 0

    def find(self, board: Board, last_moves: i64) -> None:
        self.pawns = slot(board, board.pawns)
        self.own_pieces = slot(board, board.own & ~board.pawns)
        self.enemy_pieces = slot(board, board.enemy & ~board.pawns)
        self.minors = slot(board, board.knights | board.bishops | board.kings)
        self.moves = slot(board, u64(last_moves))


def slot(board: Board, bits: u64) -> i64:
    """Multiplying mixes every bit into the top ones. The fold gives the high bits a say too."""
    mixed = (bits ^ bits >> 29) * MIXER & ALL_BITS
    return i64(mixed >> (64 - SLOT_BITS)) + (i64(0) if board.side is WHITE else SLOTS)
