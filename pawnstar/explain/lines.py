"""Lines as the search plays them, in which a side may pass."""

import re
from collections.abc import Iterable
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.piece import BLACK
from pawnstar.core.score import MAX_PLY
from pawnstar.notation.san import format_san
from pawnstar.position import Position, advance, board_of, pack, position_of

PASS: Final = "pass"
WAYS_TO_PASS: Final = (PASS, "null", "--", "0000")
# What may come between moves: a move number, or the note on an en-passant capture.
FILLER: Final = re.compile(r"(?<!\S)[0-9]*[.…]+|e\.p\.")


def parse_line(position: Position, text: str) -> list[PackedMove]:
    """Moves in SAN or coordinates, with or without their numbers."""
    words = FILLER.sub(" ", text.replace(",", " ")).split()
    if len(words) > MAX_PLY:
        raise ValueError(f"the line is over the search's limit of {MAX_PLY} plies")
    line = []
    for number, word in enumerate(words, start=1):
        try:
            move = NO_MOVE if word.lower() in WAYS_TO_PASS else pack(position, word)
            if move == NO_MOVE and position.is_check():
                raise ValueError("a side in check cannot pass")
        except ValueError as error:
            raise ValueError(f"move {number} of the line: {error}") from None
        line.append(move)
        position = after(position, move)
    return line


def after(position: Position, move: PackedMove) -> Position:
    if move != NO_MOVE:
        return advance(position, move)
    board = Board()
    board.pass_turn(board_of(position))
    number = position.move_number + (position.side_to_move is BLACK)
    return position_of(board, number, position.chess960)


def name_of(position: Position, move: PackedMove) -> str:
    return PASS if move == NO_MOVE else format_san(board_of(position), move)


def numbered(position: Position, move: PackedMove) -> str:
    dots = "..." if position.side_to_move is BLACK else "."
    return f"{position.move_number}{dots} {name_of(position, move)}"


def numbered_line(position: Position, moves: Iterable[PackedMove]) -> str:
    words: list[str] = []
    for move in moves:
        is_numbered = not words or position.side_to_move is not BLACK
        words.append(numbered(position, move) if is_numbered else name_of(position, move))
        position = after(position, move)
    return " ".join(words)
