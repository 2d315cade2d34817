"""Replay a shard of games into every distinct position along its variations."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.boards import (
    BLACK,
    KIND,
    MAN_OF_LETTER,
    Board,
    apply_move,
    copy_board,
    read_placement,
)
from training.compiling import compiled, kernel

_LINE = re.compile(
    rb"(?:[1-8PNBRQKpnbrqk]+/){7}[1-8PNBRQKpnbrqk]+ [wb] \S+ [^ ;]+;-?[01]"
    rb"(?:;-?\d+(?: [a-h][1-8][a-h][1-8][nbrq]?)+)*\n"
)


class Variations(NamedTuple):
    """Positions in the order of play, each with the move (man, origin, target) that led to it."""

    boards: Board
    turns: NDArray[np.int64]
    moves: NDArray[np.int64]


def replay(shard: bytes) -> Variations:
    # The compiled code checks no index, so it must not be given any other text.
    if not shard or _LINE.sub(b"", shard):
        raise ValueError("not a shard of games")
    most = shard.count(b" ")  # A space comes before each move.
    found = Variations(
        np.zeros((most, 64), np.uint8), np.zeros(most, np.int64), np.zeros((most, 3), np.int64)
    )
    count = _replay(np.frombuffer(shard, np.uint8), found)
    keys = np.column_stack([found.boards[:count], found.turns[:count].astype(np.uint8)])
    firsts = np.sort(np.unique(keys.view("V65").ravel(), return_index=True)[1])
    return Variations(found.boards[firsts], found.turns[firsts], found.moves[firsts])


@compiled
def _replay(text: NDArray[np.uint8], found: Variations) -> int:
    root, board = np.zeros(64, np.uint8), np.zeros(64, np.uint8)
    count = root_turn = turn = 0
    in_fen = True
    for at in range(len(text)):
        if at == 0 or text[at - 1] == ord("\n"):
            root_turn = read_placement(text, at, root)
            in_fen = True
        elif text[at] == ord(";"):
            copy_board(root, board)
            turn, in_fen = root_turn, False
        elif text[at] == ord(" ") and not in_fen:
            origin, target = _square(text, at + 1), _square(text, at + 3)
            found.moves[count, 0] = board[origin]
            found.moves[count, 1] = origin
            found.moves[count, 2] = target
            apply_move(board, origin, target, MAN_OF_LETTER[text[at + 5]] & KIND)
            turn ^= BLACK
            copy_board(board, found.boards[count])
            found.turns[count] = turn
            count += 1
    return count


@kernel
def _square(text: NDArray[np.uint8], at: int) -> int:
    return int(text[at] - ord("a") + 8 * (text[at + 1] - ord("1")))
