"""What the user gives to be analysed: a FEN, some moves, or many of either."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice
from typing import Final

from pawnstar.interop.epd import COMMENT_MARKS, PLACEMENT, position_in_any_dialect
from pawnstar.interop.pgn.reading import read_game
from pawnstar.interop.pgn.record import Game
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.interop.pgn.tokens import TAG
from pawnstar.system.decoding import BYTE_ORDER_MARK

MAX_ENTRIES: Final = 500
TITLE_LENGTH: Final = 80


@dataclass(frozen=True)
class Entry:
    """A game or a position, which is read only when it is chosen."""

    title: str
    read: Callable[[], Game]


def entries_in(lines: Iterable[str], chess960: bool, notify: Callable[[str], None]) -> list[Entry]:
    found = list(islice(each_entry(lines, chess960, notify), MAX_ENTRIES + 1))
    if not found:
        raise ValueError("there is neither a FEN nor a game in it")
    if len(found) > MAX_ENTRIES:
        notify(f"only the first {MAX_ENTRIES} are listed")
    return found[:MAX_ENTRIES]


def each_entry(
    lines: Iterable[str], chess960: bool, notify: Callable[[str], None]
) -> Iterator[Entry]:
    rest = dropwhile(is_aside, (line.removeprefix(BYTE_ORDER_MARK) for line in lines))
    first = next(rest, "")
    word, *_ = [*first.split(), ""]
    # Anything like a FEN counts, so that a mistyped one is not read as a bad move.
    if PLACEMENT.match(first) or (word.count("/") >= 3 and word[0].isalnum() and "-" not in word):
        for line in chain([first], rest):
            if not is_aside(line):
                yield Entry(line.strip()[:TITLE_LENGTH], partial(from_fen, line, chess960))
        return
    for source in split_games(chain([first], rest), notify):
        tags = {tag["name"]: tag["value"] for tag in TAG.finditer(source.text)}
        title = f"{tags.get('White', '?')} \u2013 {tags.get('Black', '?')} {tags.get('Result', '')}"
        yield Entry(title[:TITLE_LENGTH], partial(read_game, source, chess960))


def is_aside(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith(COMMENT_MARKS)


def from_fen(fen: str, chess960: bool) -> Game:
    return Game({}, position_in_any_dialect(fen.strip(), chess960))
