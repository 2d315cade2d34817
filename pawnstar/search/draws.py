"""The draws that both searches judge alike. Each has its own rule for repetitions."""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import LIGHT_SQUARES, Bitboard, count
from pawnstar.movegen.legal import EVERY_KIND, generate
from pawnstar.movegen.move_list import MoveList

FIFTY_MOVES: Final = 100


def is_material_draw(board: Board) -> bool:
    """Bare kings, a lone minor piece, or a bishop each on squares of one colour."""
    if board.pawns | board.rooks | board.queens:
        return False
    men = count(board.occupied())
    return men <= 3 or (
        men == 4
        and board.bishops & board.own != 0
        and board.bishops & board.enemy != 0
        and count(Bitboard(board.bishops & LIGHT_SQUARES)) != 1
    )


def is_mated_on_the_fiftieth_move(board: Board, scratch: MoveList) -> bool:
    """Such a mate stands."""
    if not board.checkers or board.fifty_move_clock < FIFTY_MOVES:
        return False
    generate(scratch, board, EVERY_KIND)
    return scratch.size == 0
