"""Positions as 64 bytes, a1 to h8, and the records that shards hold.

A byte is 0 for an empty square, 1 to 6 for white's pawn to king, and 8 more for black's.
A record is seen from the side to move, which is therefore always "white" in it.
"""

from array import array

import numpy as np
from numpy.typing import NDArray

from pawnstar.board.board import Board as EngineBoard
from pawnstar.core.piece import Side
from pawnstar.lab.train.compiling import compiled, kernel
from pawnstar.lab.train.simd import first_bit, load, nonzero

Board = NDArray[np.uint8]
Turns = NDArray[np.uint8]  # the colour to move in each of some boards
Floats = NDArray[np.float32]

EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(7)
WHITE, BLACK = 0, 8
KIND = 7  # man & KIND is its piece, and man & BLACK its colour.
NOWHERE = -1

# Two squares to a byte, the lower square in the lower half; then the label. In the shards
# that we make, records come in pairs of nearby positions, and an odd label marks Black's move.
RECORD = np.dtype([("squares", np.uint8, 32), ("label", "<i2")])
Records = NDArray[np.void]
# A label's unit is Stockfish 15.1's own, of which so many make the pawn that it reports.
UNITS_PER_PAWN = 361


class BoardList:
    """The engine's boards, noted quickly, and then turned into the trainer's all at once."""

    def __init__(self) -> None:
        self.words = array("Q")

    def add(self, board: EngineBoard) -> None:
        turn = WHITE if board.side is Side.WHITE else BLACK
        kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        self.words.extend(map(int, (*kinds, board.own, turn)))

    def __len__(self) -> int:
        return len(self.words) // 8

    def arrays(self) -> tuple[Board, Turns]:
        """The boards, and the colour to move in each."""
        words = np.array(self.words, np.uint64).reshape(-1, 8)
        return _boards_of(words), words[:, 7].astype(np.uint8)


@compiled
def _boards_of(words: NDArray[np.uint64]) -> Board:
    boards = np.zeros((len(words), 64), np.uint8)
    for index in range(len(words)):
        for kind in range(6):
            men = words[index, kind]
            while men:
                square = first_bit(men)
                is_enemy = not words[index, 6] >> np.uint64(square) & np.uint64(1)
                boards[index, square] = kind + 1 | int(words[index, 7]) ^ BLACK * is_enemy
                men &= men - np.uint64(1)
    return boards


@kernel
def squares_with(board: Board, man: int) -> np.uint64:
    squares: np.uint64 = ~nonzero(load(board, 0, 64) - man)
    return squares


@kernel
def occupancy(board: Board) -> np.uint64:
    occupied: np.uint64 = nonzero(load(board, 0, 64))
    return occupied


@kernel
def find(board: Board, man: int) -> int:
    """The lowest square that holds this man."""
    squares = squares_with(board, man)
    return int(first_bit(squares)) if squares else NOWHERE


@kernel
def is_light(square: int) -> bool:
    return (square ^ square >> 3) & 1 == 1


@kernel
def count_bits(squares: np.uint64) -> int:
    count = 0
    while squares:
        squares &= squares - np.uint64(1)
        count += 1
    return count


@kernel
def face_mover(board: Board, turn: int, faced: Board) -> None:
    """Copy the board, turned over if black is to move."""
    flip = 56 if turn == BLACK else 0
    for square in range(64):
        faced[square ^ flip] = board[square] ^ turn if board[square] else EMPTY


@compiled
def facing_mover(boards: Board, turns: Turns) -> Board:
    faced = np.empty_like(boards)
    for index in range(len(boards)):
        face_mover(boards[index], turns[index], faced[index])
    return faced


def records_of(boards: Board, labels: NDArray[np.int16]) -> Records:
    """Of boards with white to move."""
    records = np.empty(len(boards), RECORD)
    records["squares"], records["label"] = boards[:, 0::2] | boards[:, 1::2] << 4, labels
    return records


def boards_in(records: Records) -> Board:
    pairs = records["squares"].astype("<u2")
    boards: Board = (pairs & 15 | (pairs & 240) << 4).view(np.uint8)
    return boards


def to_fen(board: Board) -> str:
    """With white to move."""
    cells = "".join("1PNBRQK  pnbrqk"[man] for man in board)
    placement = "/".join(cells[start : start + 8] for start in range(56, -8, -8))
    for gap in range(8, 1, -1):
        placement = placement.replace("1" * gap, str(gap))
    return f"{placement} w - - 0 1"
