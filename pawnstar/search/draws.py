"""The draws that the search recognises. Stalemate is found where moves are generated."""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import LIGHT_SQUARES, Bitboard, count
from pawnstar.search.counters import Counters

FIFTY_MOVES: Final = 100


def is_draw(board: Board, counters: Counters) -> bool:
    """True even if the fiftieth move gave mate; the main search looks for that itself."""
    return (
        is_material_draw(board, counters)
        or board.fifty_move_clock >= FIFTY_MOVES
        or is_third_repetition(board, counters)
    )


def is_material_draw(board: Board, counters: Counters) -> bool:
    """Bare kings, a lone minor piece, or a bishop each on squares of one colour."""
    if board.pawns:
        return False
    men = count(board.occupied())
    if men == 2:
        counters.draws_by_material_2 += 1
    elif men == 3 and board.knights | board.bishops:
        counters.draws_by_material_3 += 1
    elif (
        men == 4
        and board.bishops & board.own
        and board.bishops & board.enemy
        and count(Bitboard(board.bishops & LIGHT_SQUARES)) != 1
    ):
        counters.draws_by_material_4 += 1
    else:
        return False
    return True


def has_only_mate_left(board: Board) -> bool:
    """With a bare king and no pawns, the stronger side has no way to restart the fifty moves."""
    return not board.pawns and (count(board.own) == 1 or count(board.enemy) == 1)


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
