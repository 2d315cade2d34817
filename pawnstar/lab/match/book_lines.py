"""The lines of a text opening book, with their names.

The engine keeps only a table of positions and moves. A match and the book's checker need the lines
whole, and leave their legality to python-chess, so that the check does not rest on the engine.
"""

from dataclasses import dataclass
from pathlib import Path

from pawnstar.thinking.assets import BOOK, shipped
from pawnstar.thinking.book import lines_of_play

SHIPPED_BOOK = shipped(BOOK)


@dataclass(frozen=True)
class BookLine:
    number: int
    moves: tuple[str, ...]  # with any ? on the end
    name: str


def read_book_lines(path: Path) -> list[BookLine]:
    """Raises `ValueError`, naming the cause, if the file cannot be read."""
    return [BookLine(number, tuple(moves), name) for number, moves, name in lines_of_play(path)]
