"""Cutting a stream of lines into games, one in memory at a time.

A game ends at its result or at the next game's tags. Empty lines do not end it, as they would for
python-chess, because people put them anywhere or leave them out.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Final

from pawnstar.interop.pgn.tokens import TOKEN, is_move, result_of
from pawnstar.system.decoding import BYTE_ORDER_MARK, MAX_LINE_LENGTH
from pawnstar.system.text import quoted

MAX_GAME_SIZE: Final = 1 << 20


@dataclass(frozen=True)
class GameText:
    """Of a game that `is_too_long`, only the start of the text is kept."""

    number: int
    line: int
    text: str
    is_too_long: bool = False


class Chunk:
    """The text so far of what may turn out to be a game."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.line = self.size = self.depth = 0
        self.tags: set[str] = set()
        self.has_words = self.has_moves = self.has_result = False

    def add(self, text: str, line: int) -> None:
        if self.size or text.strip():
            self.line = self.line or line
            self.size += len(text)
            if self.size <= MAX_GAME_SIZE:
                self.parts.append(text)

    def ends_before(self, kind: str | None, tag: str | None) -> bool:
        if kind == "tag":
            return self.has_words or (tag == "Event" and tag in self.tags)
        return kind in ("word", "bracket") and self.has_result

    def note(self, kind: str | None, token: str, tag: str | None) -> None:
        if kind == "tag":
            self.tags.add(tag or token)
        elif kind == "bracket":
            self.depth += 1 if token == "(" else -1
        elif kind == "word":
            self.has_words = True
            self.has_moves = self.has_moves or is_move(token)
            self.has_result = self.depth <= 0 and result_of(token) is not None


class Lookahead:
    """Lines that can be read ahead of, as far as a game may be long."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = iter(lines)
        self.waiting: deque[str] = deque()
        self.lines_in_comment = 0  # of those waiting, that are known to be in one

    def __iter__(self) -> Iterator[str]:
        while (
            line := self.waiting.popleft() if self.waiting else next(self.lines, None)
        ) is not None:
            self.lines_in_comment -= 1
            yield line

    def closes_comment(self, line: str) -> bool:
        """Whether the next brace, from this line on, is a closing one."""
        if self.lines_in_comment >= 0:
            return True
        size = 0
        for place, each in enumerate(chain([line], list(self.waiting), self.read_on())):
            if (brace := re.search("[{}]", each)) or (size := size + len(each) + 1) > MAX_GAME_SIZE:
                closes = brace is not None and brace[0] == "}"
                self.lines_in_comment = place if closes else -1
                return closes
        return False

    def read_on(self) -> Iterator[str]:
        for line in self.lines:
            self.waiting.append(line)
            yield line


def split_games(lines: Iterable[str], notify: Callable[[str], None]) -> Iterator[GameText]:
    """`notify` hears of text that belongs to no game, such as a title."""
    number = 0
    for chunk in chunks(lines):
        text = "".join(chunk.parts).strip()
        is_too_long = chunk.size > MAX_GAME_SIZE
        if chunk.tags or chunk.has_moves or is_too_long:
            number += 1
            yield GameText(number, chunk.line, text, is_too_long)
        elif text:
            notify(f"line {chunk.line}: passing over {quoted(text)}, which is not a game")


def chunks(lines: Iterable[str]) -> Iterator[Chunk]:
    chunk, in_comment = Chunk(), False
    numbered = Lookahead(lines)
    for number, line in enumerate(numbered, start=1):
        line = line.removeprefix(BYTE_ORDER_MARK).rstrip("\r\n")
        taken = scanned = 0
        if len(line) > MAX_LINE_LENGTH:
            # It may have been clipped, so there is no knowing what is open at its end.
            if chunk.has_result:
                yield chunk
                chunk = Chunk()
            chunk.add(line, number)
            chunk.has_words, chunk.depth, in_comment = True, 0, False
            continue
        # A comment that is never closed must not swallow the games after it.
        if in_comment and not (line.startswith('[Event "') and not numbered.closes_comment(line)):
            scanned = line.find("}") + 1
            if not scanned:
                chunk.add(line + "\n", number)
                continue
        in_comment = False
        if chunk.has_result and not line.strip():
            yield chunk
            chunk = Chunk()
        for token in TOKEN.finditer(line, scanned):
            if chunk.ends_before(token.lastgroup, token["name"]):
                chunk.add(line[taken : token.start()], number)
                yield chunk
                chunk, taken = Chunk(), token.start()
            chunk.note(token.lastgroup, token[0], token["name"])
            in_comment = token[0].startswith("{") and not token[0].endswith("}")
        chunk.add(line[taken:] + "\n", number)
    yield chunk
