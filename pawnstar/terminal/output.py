"""Where an analysis goes: whole records, each written as soon as it is finished."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pawnstar.system.files import explained, replace_file


class Output:
    """Standard output, or a file. An old file stands until there is a record to replace it with."""

    def __init__(self, path: Path | None, source: os.stat_result | None = None) -> None:
        self.path = path
        self.file: BinaryIO | None = None
        status = None
        with suppress(OSError):
            status = path.stat() if path else os.fstat(sys.stdout.fileno())
        is_file = status is None or stat.S_ISREG(status.st_mode)
        if is_file and status and source and os.path.samestat(status, source):
            raise ValueError("the output is the file being analysed; choose another")
        if path is None:
            self.file = sys.stdout.buffer
            return
        with explained("write", path):
            if not is_file:
                self.file = path.open("wb")
            elif not path.resolve().parent.is_dir():
                raise FileNotFoundError("there is no such folder")
            elif not os.access(path if status else path.resolve().parent, os.W_OK):
                raise PermissionError("Permission denied")

    def write(self, record: str) -> None:
        data = record.encode(errors="replace")
        if self.path is None:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
            return
        with explained("write", self.path):
            if self.file is None:
                replace_file(self.path.resolve(), data)
                self.file = self.path.open("ab")
            else:
                self.file.write(data)
                self.file.flush()

    def close(self) -> None:
        if self.path and self.file:
            with explained("write", self.path):
                self.file.close()
