"""Where games start: an EPD file, the opening book, or the 960 starting positions.

The last two go on into offshoots, for as long as the match needs. The order depends only on the
positions and the seed, so a longer match begins with the games of a shorter one. Every line of a
file is checked for its form, and every position that the match will use for its legality, before
any game is played.
"""

import hashlib
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import chess

from pawnstar.lab.match.book_lines import SHIPPED_BOOK, read_book_lines
from pawnstar.lab.match.journal import Journal
from pawnstar.lab.match.random_openings import offshoots, shuffled
from pawnstar.lab.match.settings import MatchError, Settings
from pawnstar.system.decoding import read_lines
from pawnstar.system.files import check_file
from pawnstar.system.text import quoted

LARGEST_FILE = 256 * 2**20

POSITION = re.compile(
    r"(?P<position>(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8}"
    r"\s+[wb]\s+(?:-|[KQkqA-Ha-h]{1,4})\s+(?:-|[a-h][36]))"
    r"(?:\s+(?P<hmvc>\d{1,4})(?:\s+(?P<fmvn>\d{1,4}))?)?"
    r"(?P<operations>\s*[;#].*|\s+[A-Za-z].*)?"
)


@dataclass(frozen=True, slots=True)
class Opening:
    fen: str
    moves: tuple[str, ...] = ()
    name: str = ""
    line_number: int = 0

    def board(self, chess960: bool) -> chess.Board:
        board = chess.Board(self.fen, chess960=chess960)
        for move in self.moves:
            board.push_uci(move)
        return board


class Openings:
    """A match's openings, in playing order. Each is made when it is first asked for."""

    def __init__(self, source: Iterator[Opening], size: int) -> None:
        self.source, self.size = source, size
        self.made: list[Opening] = []

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> Opening:
        while len(self.made) <= index < self.size:
            self.made.append(next(self.source))
        return self.made[index]


def read_epd(path: Path) -> list[Opening]:
    """Read EPD or FEN, one position a line. Blank lines and `#` comments are skipped."""
    check_file(path, LARGEST_FILE)
    openings = []
    for number, line in enumerate(read_lines(path), 1):
        line = line.strip()
        if not line or line.startswith("#"):
            continue
        found = POSITION.fullmatch(line)
        if not found:
            raise MatchError(f"{path}, line {number}: not a position in EPD or FEN: {quoted(line)}")
        fields = found["position"].split()
        for counter, default in (("hmvc", "0"), ("fmvn", "1")):
            operation = re.search(rf"(?:^|;)\s*{counter}\s+(\d+)", found["operations"] or "")
            fields.append(found[counter] or (operation[1] if operation else default))
        openings.append(Opening(" ".join(fields), line_number=number))
    return openings


def read_book(path: Path) -> list[Opening]:
    """The book's lines, less those with a move marked ?, which would favour one side."""
    return [
        Opening(chess.STARTING_FEN, line.moves, line.name, line.number)
        for line in read_book_lines(path)
        if not any(move.endswith("?") for move in line.moves)
    ]


def why_unplayable(opening: Opening, settings: Settings) -> str | None:
    try:
        board = opening.board(settings.chess960)
    except ValueError as error:
        return str(error)
    if status := board.status():
        if not settings.chess960 and opening.board(chess960=True).is_valid():
            return "these castling rights need --chess960"
        return "illegal position: " + (status.name or "").lower().replace("_", " ")
    if board.is_game_over() or board.is_fifty_moves():
        return "the game is already over"
    if settings.endings and board.has_insufficient_material(board.turn):
        return "the first engine plays the side to move, which has nothing to mate with"
    return None


def never_repeating(lines: list[Opening], settings: Settings) -> Iterator[Opening]:
    # Some lines of the book transpose into others.
    yield from {line.board(settings.chess960).epd(): line for line in lines}.values()
    stems = [(line.fen, line.moves) for line in lines]
    for index, moves in offshoots(stems, settings.chess960, settings.seed):
        name = lines[index].name
        yield replace(lines[index], moves=moves, name=name and f"{name} (offshoot)")


def choose_openings(
    path: Path | None,
    settings: Settings,
    wanted: int | None,
    journal: Journal | None = None,
) -> tuple[Openings, str]:
    """Up to `wanted` openings, and a fingerprint of all that were on offer."""
    is_file = path is not None
    if path:
        openings = read_epd(path)
    elif settings.chess960:
        openings = [Opening(chess.Board.from_chess960_pos(index).fen()) for index in range(960)]
    else:
        path = SHIPPED_BOOK
        openings = read_book(path)
    if not openings:
        raise MatchError(f"{path} holds no positions")

    digest = hashlib.sha256()
    for opening in openings:
        digest.update(f"{opening.fen} {' '.join(opening.moves)}\n".encode())
    fingerprint = digest.hexdigest()[:16]
    if not settings.endings:
        openings = shuffled(openings, random.Random(settings.seed))
    for opening in openings[:wanted] if is_file else openings:
        if reason := why_unplayable(opening, settings):
            raise MatchError(f"{path}, line {opening.line_number}: {reason}")
    # A match that was saved without offshoots goes on without them, so that its pairs stay pairs.
    if is_file or wanted is None or (journal and journal.was_begun_with(fingerprint)):
        return Openings(iter(openings), len(openings[:wanted])), fingerprint
    return Openings(never_repeating(openings, settings), wanted), f"{fingerprint} and offshoots"
