"""Which men hang: enough to tell whether a position is quiet, as those that a search trusts are."""

import numpy as np

from pawnstar.lab.train.attack_tables import attacks
from pawnstar.lab.train.compiling import kernel
from pawnstar.lab.train.records import (
    BLACK,
    KIND,
    KING,
    KNIGHT,
    NOWHERE,
    QUEEN,
    Board,
    find,
    occupancy,
)
from pawnstar.lab.train.simd import first_bit

_WORTH = np.array([0, 1, 3, 3, 5, 9, 100])
IN_CHECK = -2


@kernel
def cheapest_attacker(board: Board, target: int, colour: int) -> int:
    """The square of this colour's least valuable man that attacks the target."""
    occupied, best = occupancy(board), NOWHERE
    near = (attacks(KNIGHT, target, occupied) | attacks(QUEEN, target, occupied)) & occupied
    while near:
        origin = first_bit(near)
        near &= near - np.uint64(1)
        man = board[origin]
        is_cheaper = man & BLACK == colour and (best == NOWHERE or man < board[best])
        if is_cheaper and attacks(man, origin, occupied) >> np.uint64(target) & np.uint64(1):
            best = origin
    return best


@kernel
def loose_piece(board: Board, turn: int) -> int:
    """The square of the best piece that the mover wins by taking it; pawns do not count.

    NOWHERE if there is none, and IN_CHECK if either king is attacked.
    """
    occupied = men = occupancy(board)
    ours = theirs = np.uint64(0)
    while men:
        square = first_bit(men)
        men &= men - np.uint64(1)
        reach = attacks(board[square], square, occupied)
        ours |= reach * np.uint64(board[square] & BLACK == turn)
        theirs |= reach * np.uint64(board[square] & BLACK != turn)
    if theirs >> np.uint64(find(board, turn | KING)) & np.uint64(1):
        return IN_CHECK
    best, victims = NOWHERE, ours & occupied
    while victims:
        square = first_bit(victims)
        victims &= victims - np.uint64(1)
        piece = board[square] & KIND
        if board[square] & BLACK == turn or piece < KNIGHT:
            continue
        if piece == KING:
            return IN_CHECK
        is_defended = theirs >> np.uint64(square) & np.uint64(1)
        if (best == NOWHERE or board[square] > board[best]) and (
            not is_defended
            or _WORTH[board[cheapest_attacker(board, square, turn)] & KIND] < _WORTH[piece]
        ):
            best = square
    return best
