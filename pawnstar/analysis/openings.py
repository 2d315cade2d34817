"""Naming a game's opening, by the latest of its positions that is known.

A line of the book has earned its name only at its end, and most games leave it long before. So
openings.txt gives the positions at which the common names begin to hold, and each position along a
line of the book has the last such name before it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final

from pawnstar.position import Position
from pawnstar.system.decoding import read_lines
from pawnstar.thinking.assets import BOOK, shipped
from pawnstar.thinking.book import lines_of_play
from pawnstar.values import Move

LANDMARKS: Final = Path(__file__).with_name("openings.txt")
OPENING_PLIES: Final = 24


def opening_of(positions: Sequence[Position]) -> str | None:
    """`positions` are the game's start, and those after each move."""
    if positions[0] != Position():
        return None
    latest_first = reversed(positions[: OPENING_PLIES + 1])
    return next(filter(None, (names().get(each.key) for each in latest_first)), None)


@cache
def names() -> dict[int, str]:
    along, at_ends = dict[int, str](), dict[int, str]()
    known = dict[tuple[str, ...], Position]({(): Position()})  # most lines begin alike
    for _, words, line_name in lines_of_play(shipped(BOOK)):
        moves, name = tuple(word.removesuffix("?") for word in words), ""
        for ply, move in enumerate(moves):
            if moves[: ply + 1] not in known:
                known[moves[: ply + 1]] = known[moves[:ply]].play(Move.from_uci(move))
            key = known[moves[: ply + 1]].key
            if name := landmarks().get(key, name):
                along.setdefault(key, name)
        if " into the " not in line_name:  # a transposition is better called by where it leads
            at_ends[key] = line_name
    return along | landmarks() | at_ends


@cache
def landmarks() -> dict[int, str]:
    names, ancestors = {}, [Position()]
    for line in read_lines(LANDMARKS):
        moves, _, name = line.partition("#")
        if moves.strip():
            level = (len(moves) - len(moves.lstrip())) // 2
            ancestors[level + 1 :] = [ancestors[level].play(*moves.split())]
            names[ancestors[-1].key] = name.strip()
    return names
