"""The first field of a FEN, which says where the men stand. It is compiled, for reading in bulk."""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import BACK_RANKS, Bitboard, count, first_square
from pawnstar.core.man import numbered_man
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import BLACK, PIECE_LETTERS, WHITE, Side, opponent
from pawnstar.core.square import square_name
from pawnstar.system.text import quoted

# By character code. Below 1 for what is no piece.
PIECE_NUMBERS: Final = vec[i64]([PIECE_LETTERS.find(chr(code).lower()) for code in range(128)])


def board_with(placement: str, side: Side) -> Board:
    """A board that still needs `finish_setup`, or a `ValueError` if no game could go on from it."""
    board = Board()
    board.side = side
    rows = placement.split("/")
    if len(rows) != 8:
        raise ValueError(f"a FEN has 8 ranks, but {quoted(placement)} has {len(rows)}")
    for rank in range(i64(7), -1, -1):
        place_rank(board, rank, rows[7 - rank])
    check_army(board, WHITE)
    check_army(board, BLACK)
    if stranded := Bitboard(board.pawns & BACK_RANKS):
        raise ValueError(f"there is a pawn on {square_name(first_square(stranded))}, a back rank")
    if board.attackers(board.king(opponent(side)), side, board.occupied()):
        raise ValueError(f"{opponent(side).name.title()} is in check but is not the side to move")
    return board


def place_rank(board: Board, rank: i64, row: str) -> None:
    file: i64 = 0
    for index in range(i64(len(row))):
        code: i64 = ord(row[index])
        if ord("1") <= code <= ord("9"):
            file += code - ord("0")
            continue
        if code > 127 or PIECE_NUMBERS[code] < 1:
            raise ValueError(f"rank {rank + 1} holds {row[index]!r}, which is not a piece")
        if file < 8:
            side = WHITE if code < ord("a") else BLACK
            board.toggle_man(side, numbered_man(PIECE_NUMBERS[code], 8 * rank + file))
        file += 1
    if file != 8:
        raise ValueError(f"rank {rank + 1} has {file} squares, not 8")


def check_army(board: Board, side: Side) -> None:
    if (kings := count(Bitboard(board.kings & board.men(side)))) != 1:
        raise ValueError(f"{side.name.title()} has {kings or 'no'} kings")
    if (men := count(board.men(side))) > 16:
        raise ValueError(f"{side.name.title()} has {men} men, and the most is 16")
