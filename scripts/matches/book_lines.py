"""The lines of a text opening book, with their names.

The engine keeps only a table of positions and moves. A match and the book's checker need the lines
whole, and leave their legality to python-chess, so that the check does not rest on the engine.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from pawnstar.files import check_file
from pawnstar.text import read_lines

SHIPPED_BOOK = Path(__file__).resolve().parents[2] / "pawnstar.book"
LARGEST_BOOK = 16 * 2**20
MOVE_NUMBER = re.compile(r"^\d+(\.+|$)")


@dataclass(frozen=True)
class BookLine:
    number: int
    moves: tuple[str, ...]  # as written, with any ? on the end
    name: str


def read_book_lines(path: Path) -> list[BookLine]:
    """Raises `ValueError`, naming the cause, if the file cannot be read."""
    check_file(path, LARGEST_BOOK)
    lines = []
    for number, text in enumerate(read_lines(path), 1):
        play, _, name = text.partition("#")
        words = (MOVE_NUMBER.sub("", word) for word in play.split())
        if moves := tuple(word for word in words if word):
            lines.append(BookLine(number, moves, name.strip()))
    return lines
