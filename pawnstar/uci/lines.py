"""Lines of input, from bytes that may hold anything."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from pawnstar.system.decoding import BYTE_ORDER_MARK, MAX_LINE_LENGTH

LINE_END: Final = re.compile(rb"[\r\n]")
# What is not UTF-8 is kept as surrogates, because it may be part of a file's name.
NOT_TEXT: Final = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Line:
    text: str
    is_too_long: bool = False

    def words(self) -> list[str]:
        return NOT_TEXT.sub("", self.text).split()


def read_lines(descriptor: int) -> Iterator[Line]:
    """Until the input ends. A line that is too long is reported at once, and its rest dropped."""
    pending, is_skipping = b"", False
    while chunk := read_some(descriptor):
        *finished, unfinished = LINE_END.split(chunk)
        for end in finished:
            if not is_skipping:
                yield decoded(pending + end)
            pending, is_skipping = b"", False
        if not is_skipping:
            pending += unfinished
        if len(pending) > MAX_LINE_LENGTH:
            yield decoded(pending)
            pending, is_skipping = b"", True
    yield decoded(pending)


def read_some(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 1 << 16)
    except OSError:
        return b""


def decoded(data: bytes) -> Line:
    is_too_long = len(data) > MAX_LINE_LENGTH
    text = (data[:100] if is_too_long else data).decode("utf-8", errors="surrogateescape")
    # Without its zero bytes, the UTF-16 that PowerShell may send is plain text.
    return Line(text.replace(BYTE_ORDER_MARK, "").replace("\0", "").strip(), is_too_long)
