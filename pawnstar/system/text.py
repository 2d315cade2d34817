"""Text as people really save it: any usual encoding, byte-order mark and line ending."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from pawnstar.system.files import explained

MAX_LINE_LENGTH: Final = 1 << 20
BYTE_ORDER_MARK: Final = "\ufeff"


def read_lines(path: Path | str) -> Iterator[str]:
    """Stream a file's lines, without their endings. Raises `ValueError`, naming the cause."""
    path = Path(path)
    with explained("read", path):
        yield from decode_lines(path.open("rb"), str(path))


def decode_lines(file: io.BufferedReader, name: str) -> Iterator[str]:
    """The same for a file that is already open. It is closed at the end."""
    encoding = wide_encoding(file.peek(4)[:4])
    # Latin-1 passes bytes through, so that each line can be tried as UTF-8 by itself.
    with io.TextIOWrapper(file, encoding or "latin-1", errors="replace", newline=None) as text:
        number = 0
        while line := text.readline(MAX_LINE_LENGTH + 1):
            number += 1
            line = line.removesuffix("\n")
            if len(line) > MAX_LINE_LENGTH:
                raise ValueError(f"{name}: line {number} is over the limit of 1 MiB")
            if not encoding:
                line = decode(line.encode("latin-1"))
            # Joined files have a mark in the middle; old programs end with NUL or Ctrl-Z.
            yield line.replace(BYTE_ORDER_MARK, "").strip("\0\x1a")


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if a byte-order mark or the zero bytes of ASCII letters give it away."""
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in start]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    if zeros == [True, False, True, False]:
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """UTF-8 if it is, and otherwise Latin-1 as Windows extends it."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def printable(text: str) -> str:
    """Escape line breaks and terminal codes, so that a user's text stays one line of text."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    """A user's word for an error message, cut short if it is long."""
    return repr(text if len(text) <= 100 else text[:100] + "...")


def counted(number: int, noun: str) -> str:
    plural = "plies" if noun == "ply" else noun + ("es" if noun.endswith("ch") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
