"""New positions from halves of old ones: the queen's side of one game, say, with another's king's.

A net this large learns to recognise a game by its pawns, and then recalls who stood better instead
of judging. Splicing makes far more pawn structures than we could afford to have played.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import compiled, inlined, kernel
from pawnstar.lab.train.data.random_numbers import below
from pawnstar.lab.train.records import BISHOP, BLACK, KIND, KING, Board, is_light

_FILES, _RANKS = np.arange(64) % 8, np.arange(64) // 8
_HALVES = np.array([_FILES < 3, _FILES < 4, _FILES < 5, _RANKS < 4])
_REGIONS = np.concatenate([_HALVES, ~_HALVES])  # A region's complement is 4 away.
_WORTH = np.array([0, 1, 3, 3, 5, 9, 0, 0, 0, -1, -3, -3, -5, -9, 0, 0])
# The most of each man that a side starts with. Light bishops are counted in the last place.
_LIGHT_BISHOP = 7
_MOST = np.array([0, 8, 2, 1, 2, 1, 1, 1] * 2)
_ONE_KING_EACH = 1 << 4 * KING | 1 << 4 * (BLACK | KING)
_KINGS = 15 * _ONE_KING_EACH
PARTNERS_TRIED = 300


class Halves(NamedTuple):
    """Positions, with what each region of each holds."""

    boards: Board
    men: NDArray[np.int64]
    balances: NDArray[np.int16]  # By region and position.
    tallies: NDArray[np.int64]  # The same: a count for each man, in four bits.


@compiled
def survey(boards: Board) -> Halves:
    balances = np.zeros((len(_REGIONS), len(boards)), np.int16)
    tallies = np.zeros((len(_REGIONS), len(boards)), np.int64)
    men = np.zeros(len(boards), np.int64)
    for index in range(len(boards)):
        for square in range(64):
            man = boards[index, square]
            if man:
                men[index] += 1
                light = man & KIND == BISHOP and is_light(square)
                place = man & BLACK | _LIGHT_BISHOP if light else man
                for region in range(len(_REGIONS)):
                    if _REGIONS[region, square]:
                        balances[region, index] += _WORTH[man]
                        tallies[region, index] += 1 << 4 * place
    return Halves(boards, men, balances, tallies)


@kernel
def splice(halves: Halves, index: int, partners: Halves, board: Board) -> bool:
    """Set up one position with a region from another, if a partner leaves the armies plausible.

    The partners are shuffled, since memory is far quicker to read in order.
    """
    region = below(len(_REGIONS))
    balance, tally = halves.balances[region ^ 4, index], halves.tallies[region ^ 4, index]
    margin = (0, 0, 0, 1, 1, 1, 2, 3)[below(8)]
    first = below(max(1, len(partners.men) - PARTNERS_TRIED))
    for other in range(first, min(first + PARTNERS_TRIED, len(partners.men))):
        is_level = abs(balance + partners.balances[region, other]) <= margin
        is_alike = abs(halves.men[index] - partners.men[other]) <= 6
        if is_level & is_alike and _is_army(tally, partners.tallies[region, other]):
            for square in range(64):
                is_theirs = _REGIONS[region, square]
                board[square] = (
                    partners.boards[other, square] if is_theirs else halves.boards[index, square]
                )
            return True
    return False


@inlined
def _is_army(one: int, other: int) -> bool:
    if (one + other) & _KINGS != _ONE_KING_EACH:
        return False
    excess = False
    for man in range(16):
        excess |= (one >> 4 * man & 15) + (other >> 4 * man & 15) > _MOST[man]
    return not excess
