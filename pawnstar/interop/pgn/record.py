"""A game with everything that its PGN said about it, and the way back to PGN."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Final

from pawnstar.core.piece import WHITE
from pawnstar.interop.pgn.tokens import result_of
from pawnstar.position import Position
from pawnstar.values import Move

LINE_WIDTH: Final = 79
FEN_FIELDS: Final = 6
ROSTER: Final = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
CONTROL: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# A command such as [%eval 0.3] stays in one piece. No line may begin with %, ; or [, which
# readers would take for an escape, a comment or a tag.
COMMENT_WORD: Final = re.compile(r"\S+(?: (?:\[%[^\[\]]*\]\S*|[%;\[}]\S*))*")


@dataclass
class Ply:
    """A move of the main line. Each sideline is the words of a variation, or of a later comment."""

    move: Move
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    sidelines: list[list[str]] = field(default_factory=list)


@dataclass
class Game:
    tags: dict[str, str]
    start: Position
    plies: list[Ply] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)  # before the first move
    marker: str = "*"  # ends the moves, if the Result tag is not one that can
    notices: list[str] = field(default_factory=list)  # of moves that could not be played
    unplayed: int = 0  # moves at the end of the main line that are only a comment

    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        positions = [self.start]
        for ply in self.plies:
            positions.append(positions[-1].play(ply.move))
        return positions


def number_label(number: int, is_white: bool) -> str:
    return f"{number}." if is_white else f"{number}..."


def numbered(position: Position, san: str) -> str:
    return f"{number_label(position.move_number, position.side_to_move is WHITE)} {san}"


def line_words(position: Position, moves: Iterable[Move]) -> list[str]:
    """A line in SAN, as in `3... a6`, `4. Ba4`, `Nf6`."""
    return re.findall(r"(?:[0-9]+\.+ )?\S+", position.san_line(moves))


def comment_words(comment: str) -> list[str]:
    text = " ".join(CONTROL.sub(" ", comment).replace("{", "(").replace("}", ")").split())
    return COMMENT_WORD.findall(f"{{ {text} }}") if text else []


def format_game(game: Game) -> str:
    """The game in the standard's export form, and the empty line that parts it from the next."""
    tags = [f'[{name} "{escaped(value)}"]' for name, value in exported_tags(game).items()]
    return "\n".join([*tags, "", *wrapped(movetext(game)), "", ""])


def exported_tags(game: Game) -> dict[str, str]:
    """The Seven Tag Roster, and then the rest in order of name."""
    tags = dict(game.tags)
    if game.start.chess960:
        tags.setdefault("Variant", "Chess960")
    if tags.get("FEN") or game.start != Position():
        tags["SetUp"] = "1"
        fen = tags.get("FEN", "")
        if len(fen.split(" ")) != FEN_FIELDS or not fen.isascii():
            tags["FEN"] = game.start.fen()
    return ROSTER | dict(sorted(tags.items()))


def escaped(value: str) -> str:
    return CONTROL.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')


def movetext(game: Game) -> Iterator[str]:
    for comment in game.comments:
        yield from comment_words(comment)
    needs_number = True
    for position, ply in zip(game.positions(), game.plies, strict=False):
        san = position.san(ply.move)
        yield numbered(position, san) if needs_number or position.side_to_move is WHITE else san
        yield from (f"${nag}" for nag in ply.nags)
        remarks = [word for comment in ply.comments for word in comment_words(comment)]
        yield from chain(remarks, *ply.sidelines)
        needs_number = bool(remarks or ply.sidelines)
    yield result_of(game.tags["Result"]) or game.marker


def wrapped(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > LINE_WIDTH:
            yield line
            line = ""
        line += f" {word}" if line else word
    yield line
