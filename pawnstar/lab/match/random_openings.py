"""More openings than the book has: its lines, left at random by a harmless move for each side.

No search or evaluation has a say, since those are what a match tests, and a resumed match must meet
the same openings. Exchanges alone keep them fair: nothing is ever there for the taking.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias, TypeVar

from pawnstar.board.board import Board
from pawnstar.board.game import rewind
from pawnstar.core.move import PackedMove, is_castling, is_quiet, origin_of, piece_of, target_of
from pawnstar.core.piece import KING, WHITE
from pawnstar.core.square import rank_of
from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.see import static_exchange
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import format_fen, parse_fen
from pawnstar.values import unpack

Moves: TypeAlias = tuple[str, ...]
Item = TypeVar("Item")

LAST_PLACES: Final = 5  # a line is left at one of so many positions, up to its end
MOST_FAILURES: Final = 50  # in a row; after those, the new positions so near the book are used up


def offshoots(
    lines: Sequence[tuple[str, Moves]], chess960: bool, seed: int
) -> Iterator[tuple[int, Moves]]:
    """Without end: the index of a line, which is a FEN and moves, and new moves for that FEN."""
    generator = random.Random(seed)
    boards = [boards_of(fen, moves, chess960) for fen, moves in lines]
    seen = {identity(line[-1]) for line in boards}
    plies, failures = 2, 0
    while True:
        for index, line in enumerate(boards):
            board = wander(shuffled(line[-LAST_PLACES:], generator)[0], plies, generator)
            if board is not None and identity(board) not in seen:
                seen.add(identity(board))
                _, moves = rewind(board, len(line) + plies)
                yield index, tuple(str(unpack(move, chess960)) for move in moves)
                failures = 0
            elif (failures := failures + 1) == MOST_FAILURES:
                plies, failures = plies + 2, 0


def boards_of(fen: str, moves: Moves, chess960: bool) -> list[Board]:
    boards = [parse_fen(fen, chess960)[0]]
    for move in moves:
        boards.append(boards[-1].after(parse_coordinates(boards[-1], move)))
    return boards


def identity(board: Board) -> str:
    """The men and the side to move. Keys would tell apart positions that play alike."""
    return format_fen(board, 1).rsplit(" ", 4)[0]


def shuffled(items: Sequence[Item], generator: random.Random) -> list[Item]:
    # Of Random's methods only random() is promised to stay the same in later Pythons.
    return sorted(items, key=lambda _: generator.random())


def wander(board: Board, plies: int, generator: random.Random) -> Board | None:
    """The board after so many harmless moves, unless a fight is under way or breaks out."""
    if not is_calm(board):
        return None
    if plies == 0:
        return board
    for move in shuffled(legal_moves(board), generator):
        if develops(board, move) and is_calm(after := board.after(move)):
            return wander(after, plies - 1, generator)
    return None


def develops(board: Board, move: PackedMove) -> bool:
    """Castling, or a quiet move forward by any man but the king."""
    ranks = rank_of(target_of(move)) - rank_of(origin_of(move))
    is_forward = ranks > 0 if board.side is WHITE else ranks < 0
    return is_castling(move) or (is_forward and is_quiet(move) and piece_of(move) is not KING)


def is_calm(board: Board) -> bool:
    """There is no check, and nothing to win. Nor is there a safe check to give, which may fork."""
    return not board.checkers and not any(
        static_exchange(board, move) >= (0 if board.after(move).checkers else 1)
        for move in legal_moves(board)
    )
