"""Opening books: the original's text format, and Polyglot. docs/book.md describes ours."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Protocol

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.movegen.endings import repetition_key
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import START_FEN, parse_fen
from pawnstar.system.decoding import read_lines
from pawnstar.system.files import check_file, explained

MAX_TEXT_SIZE: Final = 16 << 20
MOVE_NUMBER: Final = re.compile(r"^[0-9]*[.…]+|^[0-9]+$")
MARKS: Final = re.compile(r"(?<=[^?!])[?!]+$")


class Book(Protocol):
    def moves(self, board: Board) -> dict[PackedMove, int]:
        """The legal book moves here, each with its weight: zero if known but never played."""


def read_book(path: Path) -> Book:
    if is_polyglot(path):
        from pawnstar.interop.polyglot import PolyglotBook  # needs python-chess, which is slow

        return PolyglotBook(path)
    return TextBook(path)


def is_polyglot(path: Path) -> bool:
    """By its name, or else by bytes that no text has, whether in one byte a letter or two."""
    check_file(path, 1 << 40)
    with explained("read", path), path.open("rb") as file:
        return path.suffix.lower() == ".bin" or b"\0\0\0\0" in file.read(64)


def line_words(line: str) -> list[str]:
    """The moves of one line of a text book. Of a move's marks, only a single `?` is kept."""
    words = (MOVE_NUMBER.sub("", word) for word in line.partition("#")[0].lower().split())
    return [MARKS.sub(lambda marks: "?" * ("?" in marks[0]), word) for word in words if word]


def lines_of_play(path: Path) -> Iterator[tuple[int, list[str], str]]:
    """The number, the moves and the comment of each line of a text book that has moves."""
    check_file(path, MAX_TEXT_SIZE)
    for number, line in enumerate(read_lines(path), start=1):
        if words := line_words(line):
            yield number, words, line.partition("#")[2].strip()


class TextBook:
    """A move's weight is the number of lines that play it without a `?`.

    Programs disagree on whether a FEN has an en-passant square when no pawn can take, so the keys
    here leave it out.
    """

    def __init__(self, path: Path) -> None:
        self.by_key: dict[int, dict[PackedMove, int]] = {}
        start, _ = parse_fen(START_FEN)
        # Most lines begin alike, so read each move only once in each position.
        known: dict[tuple[int, str], tuple[Board, int]] = {}
        for number, words, _ in lines_of_play(path):
            board, key = start, start.key
            for word in words:
                step = key, word.removesuffix("?")
                if step not in known:
                    try:
                        child = board.after(parse_coordinates(board, step[1]))
                    except ValueError as error:
                        raise ValueError(f"{path}, line {number}: {error}") from None
                    known[step] = child, repetition_key(child)
                weights = self.by_key.setdefault(key, {})
                board, key = known[step]
                is_played = not word.endswith("?")
                weights[board.last_move] = weights.get(board.last_move, 0) + is_played
        if not self.by_key:
            raise ValueError(f"{path} holds no moves")

    def moves(self, board: Board) -> dict[PackedMove, int]:
        return self.by_key.get(repetition_key(board), {})
