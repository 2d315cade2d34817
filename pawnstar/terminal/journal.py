"""The finished part of a long analysis, kept beside its output until the whole is finished.

An entry is known by a digest of the settings and of its own game or line. So the same command goes
on where it stopped, and any other finds nothing that it could mistake for its own.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from pawnstar.system.files import OutputFile, append, explained, starts_with

HEADING: Final = b"The work so far of a `pawnstar analyse`. Run it again to go on, or delete this."


@dataclass(frozen=True)
class Entry:
    """What was written for one game or line, and what it counted as."""

    text: str
    tally: str


class Journal:
    """With no `output`, it keeps nothing."""

    def __init__(self, output: Path | None, settings: str) -> None:
        self.path = output and output.with_name(f"{output.name}.resume")
        self.settings = settings
        self.offsets: dict[bytes, int] = {}
        self.file = OutputFile(self.path, starts_with(HEADING)) if self.path else None
        if self.file and self.file.holds_something:
            with explained("read", self.file.path):
                self.index(self.file.path)

    def index(self, path: Path) -> None:
        with path.open("rb") as file:
            file.seek(len(HEADING))
            offset = len(HEADING)
            for line in file:
                self.offsets[line.partition(b" ")[0]] = offset
                offset += len(line)

    def key(self, unit: object) -> bytes:
        return hashlib.sha256(ascii((self.settings, unit)).encode()).hexdigest().encode()

    def find(self, key: bytes) -> Entry | None:
        if self.path and key in self.offsets:
            # A line that a crash cut short is as good as none.
            with suppress(OSError, ValueError, TypeError), self.path.open("rb") as file:
                file.seek(self.offsets[key])
                return Entry(*json.loads(file.readline().removeprefix(key)))
        return None

    def add(self, key: bytes, entry: Entry) -> None:
        if self.path is None or self.file is None:
            return
        line = b"\n%s %s" % (key, json.dumps([entry.text, entry.tally]).encode())
        if not self.has_work():
            self.file.write(HEADING + line)
            return
        with explained("write", self.path), self.path.open("ab", buffering=0) as file:
            append(file, line)

    def has_work(self) -> bool:
        return self.path is not None and self.path.exists() and self.path.stat().st_size > 0

    def discard(self) -> None:
        if self.path:
            with explained("remove", self.path):
                self.path.unlink(missing_ok=True)
