"""Knowing what `analyse` wrote before, which is all that it may replace."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from pawnstar.analysis.review import is_reviewed, unchanged
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.pages.document import is_page
from pawnstar.pages.review import TITLE
from pawnstar.system.decoding import read_lines
from pawnstar.terminal.records import Form

SCORE: Final = r"(?:[-+]?\d+\.\d\d|#-?\d+|1-0|0-1)"
TEXT_LINES: Final = {
    "fen": re.compile(
        rf"(White|Black) to move\. Depth .*| *{SCORE}  \d+\..*|(\w+ wins|Draw) by .*"
    ),
    "epd": re.compile(rf".* {SCORE}  depth \d+( .*)?|Solved .* of .*|.* had no bm, am or dm .*"),
}
JSON_KEYS: Final = {
    "fen": {"fen", "depth", "nodes", "lines"},
    "epd": {"line", "error"},
    "pgn": {"game", "moves", "pgn"},
}


class OldOutput:
    """`unread` are the games in it that were only copied. No other file may have them."""

    def __init__(self, kind: str, form: Form) -> None:
        self.kind, self.form = kind, form
        self.unread: set[str] = set()

    def is_ours(self, path: Path) -> bool:
        try:
            if self.form == "page":
                return is_page(path, TITLE)
            if self.form == "json":
                with path.open("rb") as file:
                    return all(JSON_KEYS[self.kind] <= json.loads(line).keys() for line in file)
            if self.kind == "pgn":
                return self.is_annotated(read_lines(path))
            return all(map(TEXT_LINES[self.kind].fullmatch, read_lines(path)))
        except (ValueError, AttributeError):
            return False

    def is_annotated(self, lines: Iterator[str]) -> bool:
        from pawnstar.interop.pgn.reading import read_game  # needs python-chess, which is slow

        other_text: list[str] = []
        for game in split_games(lines, other_text.append):
            if other_text or game.is_too_long or re.search("(?m)^%", game.text):
                return False
            if not is_reviewed(game.text):
                try:
                    read_game(game)
                except ValueError:
                    self.unread.add(unchanged(game.text))
                else:
                    return False
        return not other_text
