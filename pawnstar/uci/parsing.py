"""The arguments of `position`, `go` and `setoption`."""

import re
from dataclasses import dataclass, field
from typing import Final

from pawnstar.core.piece import WHITE, Side
from pawnstar.core.score import MAX_DEPTH
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import START_FEN, without_quotations
from pawnstar.position import Position, advance, board_of
from pawnstar.search.limits import MAX_COUNT, MAX_MATE, Limits
from pawnstar.system.text import quoted

# The range that each of `go`'s numbers is clamped to.
GO_NUMBERS: Final = {
    "depth": (1, MAX_DEPTH),
    "mate": (1, MAX_MATE),
    "perft": (0, MAX_DEPTH),
    **dict.fromkeys(("nodes", "movestogo", "movetime"), (0, MAX_COUNT)),
    **dict.fromkeys(("wtime", "btime", "winc", "binc"), (0, MAX_COUNT)),
}
GO_WORDS: Final = {*GO_NUMBERS, "infinite", "ponder", "searchmoves"}
SETOPTION: Final = re.compile(
    r"\S+\s++(?:name\s++)?(?P<name>.*?)(?:\svalue(?:\s(?P<value>.*))?)?", re.IGNORECASE | re.DOTALL
)


def leading_number(text: str) -> int | None:
    """As C's `atoi` reads it, but None if there are no digits."""
    match = re.match(r"\s*([-+]?)([0-9]+)", text)
    return None if match is None else int(match[1] + (match[2].lstrip("0")[:20] or "0"))


def clamped(name: str, text: str, lowest: int, highest: int) -> tuple[int, str]:
    """The number, and a complaint if it is not what was written."""
    number = leading_number(text)
    value = min(max(number or 0, lowest), highest)
    if value == number:
        return value, ""
    return value, f"{name} goes from {lowest} to {highest}, so {quoted(text)} is taken as {value}"


@dataclass
class Go:
    numbers: dict[str, int] = field(default_factory=dict)
    search_moves: list[str] = field(default_factory=list)
    infinite: bool = False
    ponder: bool = False
    complaints: list[str] = field(default_factory=list)

    def limits(self, side: Side) -> Limits:
        own, other = ("w", "b") if side is WHITE else ("b", "w")
        # With only half of a time control, a short search is a better guess than an endless one.
        clocks = (f"{own}time", f"{other}time", f"{own}inc", f"{other}inc")
        clock = next((self.seconds(name) for name in clocks if name in self.numbers), None)
        return Limits(
            depth=self.numbers.get("depth"),
            nodes=self.numbers.get("nodes"),
            mate=self.numbers.get("mate"),
            time=self.seconds("movetime"),
            clock=clock,
            increment=self.seconds(f"{own}inc") or 0.0,
            moves_to_go=self.numbers.get("movestogo") or None,
        )

    def seconds(self, name: str) -> float | None:
        return self.numbers[name] / 1000 if name in self.numbers else None


def parse_go(words: list[str]) -> Go:
    groups: list[list[str]] = [[""]]
    for word in map(str.lower, words):
        if word in GO_WORDS:
            groups.append([])
        groups[-1].append(word)
    go = Go()
    for name, *values in groups:
        if name == "searchmoves":
            go.search_moves += values
            continue
        if name in GO_NUMBERS:
            text = values.pop(0) if values else ""
            go.numbers[name], complaint = clamped(name, text, *GO_NUMBERS[name])
            # A clock below zero is everyday news from a bot, and no mistake.
            if complaint and not (name in ("wtime", "btime") and leading_number(text)):
                go.complaints.append(complaint)
        go.infinite |= name == "infinite"
        go.ponder |= name == "ponder"
        if values:
            go.complaints.append(f"go: ignoring {quoted(' '.join(values))}")
    return go


def split_setoption(text: str) -> tuple[str, str]:
    """The name, and the rest of the line as the value."""
    match = SETOPTION.fullmatch(text)
    if match is None:
        raise ValueError("setoption needs a name: setoption name Hash value 64")
    return " ".join(match["name"].split()), (match["value"] or "").strip()


class PositionReader:
    """Reads `position`. A GUI repeats the whole game each time, so only new moves are played."""

    def __init__(self) -> None:
        self.start = ("", False)
        self.moves: list[str] = []
        self.positions: list[Position] = []  # before each of those moves, and after the last

    def read(self, words: list[str], chess960: bool) -> Position:
        fen, moves = split_position(words)
        if (fen, chess960) != self.start or not self.positions:
            self.positions, self.moves = [Position(fen, chess960=chess960)], []
            self.start = fen, chess960
        common = 0
        while common < min(len(moves), len(self.moves)) and moves[common] == self.moves[common]:
            common += 1
        del self.moves[common:], self.positions[common + 1 :]
        for text in moves[common:]:
            position = self.positions[-1]
            try:
                move = parse_coordinates(board_of(position), text)
            except ValueError as error:
                raise ValueError(f"{error} (ply {len(self.positions)})") from None
            self.positions.append(advance(position, move))
            self.moves.append(text)
        return self.positions[-1]


def split_position(words: list[str]) -> tuple[str, list[str]]:
    words = without_quotations(" ".join(words)).replace(";", "; ").split()
    end = next((index for index, word in enumerate(words) if word.lower() == "moves"), len(words))
    setup, moves = words[:end], words[end + 1 :]
    keyword = setup[0].lower() if setup else ""
    if keyword == "startpos" and len(setup) > 1:
        raise ValueError(f"expected 'moves' after startpos, not {quoted(setup[1])}")
    if keyword == "startpos":
        return START_FEN, moves
    return " ".join(setup[1:] if keyword == "fen" else setup), moves
