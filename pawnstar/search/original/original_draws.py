"""The original's draws, and how its scores fade toward one."""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count
from pawnstar.core.native import i64
from pawnstar.core.score import Value, divide_toward_zero
from pawnstar.search.draws import FIFTY_MOVES, is_material_draw
from pawnstar.search.original.counters import Counters

FADE_AFTER: Final = 20  # plies without a capture or pawn move


def is_draw(board: Board, counters: Counters) -> bool:
    """True even if the fiftieth move gave mate; the main search looks for that itself."""
    if is_material_draw(board):
        counters.draws_by_material_2 += i64(count(board.occupied()) == 2)
        counters.draws_by_material_3 += i64(count(board.occupied()) == 3)
        counters.draws_by_material_4 += i64(count(board.occupied()) == 4)
        return True
    return board.fifty_move_clock >= FIFTY_MOVES or is_third_repetition(board, counters)


def is_third_repetition(board: Board, counters: Counters) -> bool:
    """Look back through the search and into the game, as far as the last irreversible move."""
    plies = board.reversible_plies
    if plies < 8:  # each return to a position takes at least four
        return False
    seen_before = False
    earlier = board.previous
    while plies > 0 and earlier is not None:
        if earlier.key == board.key:
            if seen_before:
                counters.draws_by_repetition += 1
                return True
            seen_before = True
        earlier = earlier.previous
        plies -= 1
    return False


def scaled_for_fifty_moves(score: Value, board: Board) -> Value:
    """Fading toward the fifty-move draw urges the stronger side to make progress."""
    if board.fifty_move_clock <= FADE_AFTER:
        return score
    plies_left = FIFTY_MOVES - board.fifty_move_clock
    return divide_toward_zero(score * plies_left, FIFTY_MOVES - FADE_AFTER)
