"""Naming a game's opening.

A line of the book has earned its name only at its end, and most games leave it long before. So
openings.txt gives the positions at which the common names begin to hold.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final

from pawnstar.movegen.endings import repetition_key
from pawnstar.position import Position, board_of
from pawnstar.system.text import read_lines
from pawnstar.thinking.assets import BOOK, PACKAGE
from pawnstar.thinking.book import lines_of_play
from pawnstar.values import Move

LANDMARKS: Final = Path(__file__).with_name("openings.txt")
OPENING_PLIES: Final = 24


def opening_of(positions: Sequence[Position], moves: Sequence[Move]) -> str | None:
    """The last name that the game earned. `positions` are its start, and those after each move."""
    if positions[0] != Position():
        return None
    played = tuple(map(str, moves[:OPENING_PLIES]))
    for ply in range(len(played), 0, -1):
        if name := book_names().get(played[:ply]) or landmarks().get(key_of(positions[ply])):
            return name
    return None


def key_of(position: Position) -> int:
    key: int = repetition_key(board_of(position))
    return key


@cache
def book_names() -> dict[tuple[str, ...], str]:
    # Not a book in the working directory, whose comments need not be names.
    path = next(each for each in (PACKAGE / "data" / BOOK, PACKAGE.parent / BOOK) if each.exists())
    return {
        tuple(word.removesuffix("?") for word in words): name
        for _, words, name in lines_of_play(path)
        if " into the " not in name  # a transposition is better called by where it leads
    }


@cache
def landmarks() -> dict[int, str]:
    names, ancestors = {}, [Position()]
    for line in read_lines(LANDMARKS):
        moves, _, name = line.partition("#")
        if moves.strip():
            level = (len(moves) - len(moves.lstrip())) // 2
            ancestors[level + 1 :] = [ancestors[level].play(*moves.split())]
            names[key_of(ancestors[-1])] = name.strip()
    return names
