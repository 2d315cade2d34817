"""Where results go: whole records, and never in place of an old file before they are all there."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pawnstar.system.files import OutputFile, append, explained


class Output:
    """Standard output, or a file. A new file grows record by record. An old one waits for `finish`.

    A `path` of - is standard output too. `is_ours` knows this command's earlier output, the only
    thing that it replaces. `source` is the input, which the output may not be.
    """

    def __init__(
        self,
        path: Path | None,
        is_ours: Callable[[Path], bool],
        source: os.stat_result | None = None,
    ) -> None:
        self.path = path = None if path == Path("-") else path
        self.file: BinaryIO | None = None
        self.target: OutputFile | None = None  # unless it is a stream
        status = None
        with suppress(OSError):
            status = path.stat() if path else os.fstat(sys.stdout.fileno())
        is_plain = status is not None and stat.S_ISREG(status.st_mode)
        if is_plain and status and source and os.path.samestat(status, source):
            raise ValueError("the output is the file being analysed; choose another")
        if path is not None and (is_plain or status is None):
            self.target = OutputFile(path, is_ours)
        elif path is not None:
            with explained("write", path):
                self.file = path.open("wb", buffering=0)
        self.replaces = self.target is not None and self.target.holds_something

    def write(self, record: str) -> None:
        data = record.encode(errors="replace")
        if self.path is None:
            with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as file:
                append(file, data)
            return
        with explained("write", self.path):
            if self.file is None and self.replaces:
                folder = self.path.resolve().parent
                self.file = tempfile.TemporaryFile(buffering=0, dir=folder)  # noqa: SIM115
            if self.file is not None:
                append(self.file, data)
            elif self.target is not None:
                self.target.write(data)
                self.file = self.path.open("ab", buffering=0)

    def finish(self) -> None:
        if self.target and self.file and self.replaces:
            self.file.seek(0)
            with self.target.replacing() as file:
                shutil.copyfileobj(self.file, file)
        self.close()

    def close(self) -> None:
        if self.path and self.file:
            with explained("write", self.path):
                self.file.close()
