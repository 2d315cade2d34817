"""Telling what `analyse` was given: a FEN, moves, games, a test suite, or no text at all."""

import io
import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Final

from pawnstar.interop.epd import PLACEMENT, position_in_any_dialect
from pawnstar.interop.pgn.record import Game
from pawnstar.interop.pgn.tokens import is_move
from pawnstar.system.decoding import PADDING, Decoding, decode_lines

LINES_TO_TELL_BY: Final = 100
BYTES_TO_TELL_BY: Final = 512
PACKED: Final = {
    b"PK\x03\x04": "zip",
    b"\x1f\x8b": "gzip",
    b"BZh": "bzip2",
    b"(\xb5/\xfd": "zstd",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7-Zip",
}
DOCUMENTS: Final = (b"%PDF-", b"{\\rtf")


def text_lines(file: io.BufferedReader, name: str, decoding: Decoding) -> Iterator[str]:
    """What is no text is refused now, and not at the first line."""
    start = file.peek()
    require_text(start, decoding.encoding_of(start), name)
    return decode_lines(file, name, decoding)


def require_text(start: bytes, encoding: str, name: str) -> None:
    """Or a database's bytes would be copied to the terminal, as games that could not be read."""
    for signature, program in PACKED.items():
        if start.startswith(signature):
            raise ValueError(f"{name} is packed with {program}; unpack it first")
    text = start[:BYTES_TO_TELL_BY].decode(encoding, errors="ignore")
    has_zeros = any("\0" in line.strip(PADDING) for line in re.split("[\r\n]", text))
    # Zero bytes may also have passed for wide letters, and then few of them are PGN's.
    is_noise = b"\0" in start[:4] and 2 * sum(map(str.isascii, text)) <= len(text)
    if start.startswith(DOCUMENTS) or has_zeros or is_noise:
        raise ValueError(f"{name} is not plain text; export it as PGN or EPD")


def named_game(words: list[str], chess960: bool) -> Game | None:
    """A FEN or some moves as a game, or None if the words name a file.

    Anything like either counts, so that a mistyped one is not reported as a missing file.
    """
    text = " ".join(words).strip()
    first = text.partition(" ")[0]
    if os.path.exists(words[0]):
        return None
    if first.count("/") >= 3 and "." not in first and not first.startswith(("/", "~")):
        return Game({}, position_in_any_dialect(text, chess960))
    moves = re.sub(r"^startpos(?:\s+moves)?", "", text)
    if moves == text and not (re.match(r"1\.(?!\w+$)|1\.\w[1-8a-h]\d?$", text) or is_move(first)):
        return None
    from pawnstar.interop.pgn.reading import read_moves  # needs python-chess, which is slow

    return read_moves(moves, chess960)


def recognise(path: Path, lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The kind of file, by its first lines or else by its name, and all of its lines."""
    kind = "epd" if path.suffix.lower() in (".epd", ".fen") else "pgn"
    seen = []
    for line in lines:
        seen.append(line)
        if PLACEMENT.match(line):
            kind = "epd"
        elif line.lstrip().startswith(("[", "1.")):
            kind = "pgn"
        elif len(seen) < LINES_TO_TELL_BY:
            continue
        break
    return kind, chain(seen, lines)
