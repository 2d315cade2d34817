"""Which men are attacked: enough to tell whether a position is quiet enough to learn from."""

import chess
import numpy as np

from training.boards import BLACK, KIND, KING, KNIGHT, NOWHERE, Board
from training.compiling import kernel

_WORTH = np.array([0, 1, 3, 3, 5, 9, 100])


def _men_that_reach() -> np.typing.NDArray[np.uint16]:
    """For each target and origin, a bit for each man that attacks across an empty board."""
    table = np.zeros((64, 64), np.uint16)
    for colour, offset in ((chess.WHITE, 0), (chess.BLACK, BLACK)):
        for piece in chess.PIECE_TYPES:
            for origin in chess.SQUARES:
                board = chess.BaseBoard(None)
                board.set_piece_at(origin, chess.Piece(piece, colour))
                table[[*board.attacks(origin)], origin] |= 1 << (offset | piece)
    return table


_REACH = _men_that_reach()
_BETWEEN = np.array([[chess.between(a, b) for a in range(64)] for b in range(64)], np.uint64)

IN_CHECK = -2


@kernel
def occupancy(board: Board) -> np.uint64:
    occupied = np.uint64(0)
    for square in range(64):
        occupied |= np.uint64(board[square] != 0) << np.uint64(square)
    return occupied


@kernel
def is_clear(occupied: np.uint64, origin: int, target: int) -> bool:
    return not _BETWEEN[origin, target] & occupied


@kernel
def cheapest_attacker(board: Board, occupied: np.uint64, target: int, colour: int) -> int:
    """The square of this colour's least valuable man that attacks the target."""
    best = NOWHERE
    army = 0xFF << colour
    # Most men are not attacked, and this loop, having no branches, finds that out quickly.
    reaching = np.uint32(0)
    for origin in range(64):
        reaching |= np.uint32(_REACH[target, origin] & np.uint32(1 << (board[origin] & 15)))
    if not reaching & army:
        return best
    for origin in range(64):
        if (
            _REACH[target, origin] & army & 1 << board[origin]
            and is_clear(occupied, origin, target)
            and (best == NOWHERE or board[origin] < board[best])
        ):
            best = origin
    return best


@kernel
def loose_piece(board: Board, turn: int) -> int:
    """The square of the best piece that the mover wins by taking it; pawns do not count.

    NOWHERE if there is none, and IN_CHECK if either king is attacked.
    """
    occupied = occupancy(board)
    best = NOWHERE
    for square in range(64):
        piece, colour = board[square] & KIND, board[square] & BLACK
        if piece < KNIGHT or (colour == turn and piece != KING):
            continue
        attacker = cheapest_attacker(board, occupied, square, colour ^ BLACK)
        if attacker == NOWHERE:
            continue
        if piece == KING:
            return IN_CHECK
        if (best == NOWHERE or board[square] > board[best]) and (
            _WORTH[board[attacker] & KIND] < _WORTH[piece]
            or cheapest_attacker(board, occupied, square, colour) == NOWHERE
        ):
            best = square
    return best
