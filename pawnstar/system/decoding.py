"""Text as people really save it: any usual encoding, byte-order mark and line ending."""

import io
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from pawnstar.system.files import explained

MAX_LINE_LENGTH: Final = 1 << 20
BYTE_ORDER_MARK: Final = "\ufeff"
PADDING: Final = "\0\x1a"  # old programs end a line or a file with NUL or Ctrl-Z
LONGEST_SKIP: Final = 64 << 20  # a line that goes on beyond this may never end
ENCODINGS: Final = ["utf_8", "cp1252", "latin_1"]


@dataclass(frozen=True)
class Decoding:
    """With no `encoding`, wide Unicode is known by its start, and other lines each by themselves.

    `notify` hears of the first line that does not fit. With `clips`, a line over the limit is no
    error, but is cut to one letter over it, for a reader that can name it and go on.
    """

    encoding: str | None = None
    notify: Callable[[str], None] = lambda message: None
    clips: bool = False

    def encoding_of(self, start: bytes) -> str:
        return self.encoding or json.detect_encoding(start)


USUAL_DECODING: Final = Decoding()


def read_lines(path: Path | str, decoding: Decoding = USUAL_DECODING) -> Iterator[str]:
    """Stream a file's lines, without their endings. Raises `ValueError`, naming the cause."""
    path = Path(path)
    with explained("read", path):
        yield from decode_lines(path.open("rb"), str(path), decoding)


def decode_lines(
    file: io.BufferedReader, name: str, decoding: Decoding = USUAL_DECODING
) -> Iterator[str]:
    """The same for a file that is already open. It is closed at the end."""
    start = file.peek(4)
    if len(start) > 100 and not start.strip(b"\0"):
        raise ValueError(f"{name} is not plain text: it holds only zeros")
    encoding = decoding.encoding_of(start)
    is_unknown = "utf-8" in encoding and not decoding.encoding
    has_notified = False
    # Latin-1 gives each byte as it is, to be decoded below.
    with io.TextIOWrapper(file, "latin_1" if is_unknown else encoding, "replace") as text:
        for number, line in enumerate(clipped_lines(text, name), start=1):
            fault = ""
            if len(line) > MAX_LINE_LENGTH:
                if not decoding.clips:
                    raise ValueError(f"{name}: line {number} is over the limit of 1 MiB")
                yield line
                continue
            if is_unknown and not line.isascii():
                line, is_utf_8 = decoded(line.encode("latin_1"))
                fault = "" if is_utf_8 else "is not UTF-8, so Windows-1252 is assumed"
            elif "\ufffd" in line:
                fault = f"is not all {encoding}, so some letters are lost"
            if fault and not has_notified:
                has_notified = True
                decoding.notify(f"{name}: line {number} {fault}")
            yield line.replace(BYTE_ORDER_MARK, "").strip(PADDING)  # joined files have many marks


def decoded(line: bytes) -> tuple[str, bool]:
    """The text, and whether it was UTF-8."""
    from charset_normalizer import from_bytes  # slow to import, and most files are ASCII

    # Chess is full of symbols, so no text is too odd: the first encoding that fits is taken.
    best = from_bytes(line, 1, 1, math.inf, ENCODINGS, preemptive_behaviour=False).best()
    return str(best), best is not None and best.encoding == "utf_8"


def clipped_lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    while part := text.readline(MAX_LINE_LENGTH + 1):
        yield part.removesuffix("\n")
        skipped = 0
        while len(part) > MAX_LINE_LENGTH and not part.endswith("\n"):
            part = text.readline(MAX_LINE_LENGTH + 1)
            if (skipped := skipped + len(part)) > LONGEST_SKIP:
                raise ValueError(f"{name} has a line of over {LONGEST_SKIP >> 20} MiB")
