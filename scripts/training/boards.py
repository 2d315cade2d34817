"""Positions as 64 bytes, a1 to h8, and the records that the trainer reads.

A byte is 0 for an empty square, 1 to 6 for white's pawn to king, and 8 more for black's.
A record is seen from the side to move, which is therefore always "white" in it.
"""

import numpy as np
from numpy.typing import NDArray

from training.compiling import kernel

Board = NDArray[np.uint8]

EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(7)
WHITE, BLACK = 0, 8
KIND = 7  # man & KIND is its piece, and man & BLACK its colour.
NOWHERE = -1

# Two squares to a byte, the lower square in the lower half; then the label.
RECORD = np.dtype([("squares", np.uint8, 32), ("label", "<i2")])
Records = NDArray[np.void]

MAN_OF_LETTER = np.zeros(256, np.uint8)
MAN_OF_LETTER[[*b"PNBRQKpnbrqk"]] = [1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14]


@kernel
def read_placement(text: NDArray[np.uint8], at: int, board: Board) -> int:
    """Fill the board from the FEN that starts at `at`. Returns the colour to move."""
    board[:] = EMPTY
    cell = 0
    while cell < 64:
        if MAN_OF_LETTER[text[at]]:
            board[cell ^ 56] = MAN_OF_LETTER[text[at]]
            cell += 1
        elif text[at] != ord("/"):
            cell += text[at] - ord("0")
        at += 1
    return WHITE if text[at + 1] == ord("w") else BLACK


def from_fen(fen: str) -> tuple[Board, int]:
    """The board and the colour to move."""
    board = np.empty(64, np.uint8)
    return board, read_placement(np.frombuffer(fen.encode(), np.uint8), 0, board)


@kernel
def copy_board(source: Board, target: Board) -> None:
    for square in range(64):
        target[square] = source[square]


@kernel
def apply_move(board: Board, origin: int, target: int, promotion: int) -> None:
    """Make a move that is known to be legal."""
    man = board[origin]
    if man & KIND == PAWN and board[target] == EMPTY and (origin ^ target) & 7:
        board[origin & 56 | target & 7] = EMPTY  # En passant.
    if man & KIND == KING and abs(target - origin) == 2:
        corner = origin + 3 if target > origin else origin - 4
        board[(origin + target) // 2] = board[corner]
        board[corner] = EMPTY
    board[origin] = EMPTY
    board[target] = man & BLACK | promotion if promotion else man


@kernel
def find(board: Board, man: int) -> int:
    """The lowest square that holds this man."""
    for square in range(64):
        if board[square] == man:
            return square
    return NOWHERE


@kernel
def is_light(square: int) -> bool:
    return (square ^ square >> 3) & 1 == 1


@kernel
def count_men(board: Board) -> int:
    men = 0
    for square in range(64):
        men += board[square] != EMPTY
    return men


@kernel
def pack(board: Board, turn: int, squares: NDArray[np.uint8]) -> None:
    """Write a record's squares, turning the board over if black is to move."""
    flip = 56 if turn == BLACK else 0
    for pair in range(32):
        low, high = board[2 * pair ^ flip], board[(2 * pair + 1) ^ flip]
        squares[pair] = (low ^ turn if low else 0) | (high ^ turn if high else 0) << 4


def to_fen(squares: NDArray[np.uint8]) -> str:
    """A record's position, with white to move."""
    cells = "".join("1PNBRQK  pnbrqk"[man] for pair in squares for man in (pair & 15, pair >> 4))
    placement = "/".join(cells[start : start + 8] for start in range(56, -8, -8))
    for gap in range(8, 1, -1):
        placement = placement.replace("1" * gap, str(gap))
    return f"{placement} w - - 0 1"
