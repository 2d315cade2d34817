"""Extended Position Description: a position on each line, and what a test suite expects of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from pawnstar.notation.fen import COMMON_OPERATIONS
from pawnstar.position import Position
from pawnstar.system.decoding import MAX_LINE_LENGTH
from pawnstar.system.text import quoted
from pawnstar.values import Move

WORD: Final = re.compile(r'["“][^"”]*["”]|;|[^\s;,]+')
PLACEMENT: Final = re.compile(r"\s*(?:[^\s/]+/){7}[^\s/]+\s+[wbWB]\b")
START: Final = re.compile("([nbrqk]{8})/p{8}/8/8/8/8/P{8}/([NBRQK]{8})")
NO_MOVE: Final = re.compile(r"e\.p\.|ep|[0-9]+\.+|[-+#!?=/±∓]+")
LOOSE_PROMOTION: Final = re.compile(r"(?<=[a-h][18]) ?= ?(?=[NBRQ](?![a-hx1-8]))")
LONG_DASH: Final = re.compile("[\u2013\u2014\u2212]")  # what a word processor makes of a lone -
COMMENT_MARKS: Final = ("#", "//", ";", "%")


@dataclass(frozen=True)
class Problem:
    position: Position
    name: str  # id
    best: tuple[Move, ...]  # bm
    avoid: tuple[Move, ...]  # am
    mate: int | None  # dm, or bm #3; negative if the side to move is the one mated


def problem_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that are neither empty nor comments, with their numbers."""
    for number, line in enumerate(lines, start=1):
        if line.strip() and not line.lstrip().startswith(COMMENT_MARKS):
            yield number, line


def position_in_any_dialect(fen: str, chess960: bool = False) -> Position:
    """Chess960 needs no flag at a shuffled start, or if castling rights name the rooks' files."""
    fen = LONG_DASH.sub("-", fen)
    men, _, castling, *_ = [*fen.partition(";")[0].split(), "", "", ""]
    start = START.fullmatch(men)
    is_shuffled = start and start[1] == start[2].lower() and not re.match("r...k..r", start[1])
    names_files = re.fullmatch("[KQkq]*[A-Ha-h][KQkqA-Ha-h]*", castling)
    return Position(fen, chess960=chess960 or bool(is_shuffled or names_files))


def parse_epd(line: str, chess960: bool = False) -> Problem:
    """Read a line of EPD, or a FEN with or without operations. Unknown operations are ignored."""
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError("it is over the limit of 1 MiB")
    words = WORD.findall(line)
    length = 0
    for word in words[:6]:
        is_field = length < 4 and word != ";" and word.lower() not in COMMON_OPERATIONS
        if not (is_field or re.fullmatch("[0-9]+|-", word)):
            break
        length += 1
    operations = read_operations(words[length:])
    counters = [" ".join([name, *operations.get(name, ()), ";"]) for name in ("hmvc", "fmvn")]
    fields = [*words[:length], *["-"] * (4 - length if length > 1 else 0)]
    position = position_in_any_dialect(" ".join(fields + counters * (length > 1)), chess960)
    mates = [word for word in operations.get("bm", ()) if re.match("#[^!?]", word)]
    return Problem(
        position,
        " ".join(word.strip('"“”') for word in operations.get("id", ())),
        read_moves(position, "bm", [w for w in operations.get("bm", ()) if w not in mates]),
        read_moves(position, "am", operations.get("am", [])),
        read_mate(operations.get("dm", []) + mates),
    )


def read_operations(words: list[str]) -> dict[str, list[str]]:
    operations: dict[str, list[str]] = {}
    name = ""
    for word in words:
        if word == ";":
            name = ""
        elif not name or word in COMMON_OPERATIONS:  # the semicolon before it was forgotten
            name = word.lower().removesuffix(":")
            operations.setdefault(name, [])
        else:
            operations[name].append(word)
    for name in ("bm", "am", "dm"):
        if operations.get(name) == []:
            raise ValueError(f"nothing follows {name}")
    return operations


def read_moves(position: Position, name: str, words: list[str]) -> tuple[Move, ...]:
    moves = LOOSE_PROMOTION.sub("=", " ".join(word.strip('"“”') for word in words)).split()
    try:
        return tuple(position.parse_move(move) for move in moves if not NO_MOVE.fullmatch(move))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def read_mate(words: list[str]) -> int | None:
    if not words:
        return None
    if not re.fullmatch("#?[+-]?[1-9][0-9]{0,3}", words[0]):
        raise ValueError(f"a mate is a number of moves, as in dm 3, not {quoted(words[0])}")
    return int(words[0].removeprefix("#"))
