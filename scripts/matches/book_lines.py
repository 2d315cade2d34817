"""The lines of a text opening book, with their names.

The engine keeps only a table of positions and moves. A match and the book's checker need the lines
whole, and leave their legality to python-chess, so that the check does not rest on the engine.
"""

from dataclasses import dataclass
from pathlib import Path

from pawnstar.book import MAX_TEXT_SIZE, line_words
from pawnstar.files import check_file
from pawnstar.text import read_lines

SHIPPED_BOOK = Path(__file__).resolve().parents[2] / "pawnstar.book"


@dataclass(frozen=True)
class BookLine:
    number: int
    moves: tuple[str, ...]  # as written, with any ? on the end
    name: str


def read_book_lines(path: Path) -> list[BookLine]:
    """Raises `ValueError`, naming the cause, if the file cannot be read."""
    check_file(path, MAX_TEXT_SIZE)
    lines = []
    for number, text in enumerate(read_lines(path), 1):
        if moves := line_words(text):
            lines.append(BookLine(number, tuple(moves), text.partition("#")[2].strip()))
    return lines
