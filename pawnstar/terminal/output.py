"""Where results go: whole records, and never in place of an old file before they are all there."""

import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pawnstar.system.files import append, explained, replace_file, replacing


class Output:
    """Standard output, or a file. A new file grows record by record. An old one waits for `finish`.

    A `path` of - is standard output too. `source` is the input, which the output may not be.
    """

    def __init__(self, path: Path | None, source: os.stat_result | None = None) -> None:
        self.path = path = None if path == Path("-") else path
        self.file: BinaryIO | None = None
        status = None
        with suppress(OSError):
            status = path.stat() if path else os.fstat(sys.stdout.fileno())
        is_plain = status is not None and stat.S_ISREG(status.st_mode)
        if is_plain and status and source and os.path.samestat(status, source):
            raise ValueError("the output is the file being analysed; choose another")
        self.is_file = path is not None and (is_plain or status is None)
        self.replaces = self.is_file and status is not None and status.st_size > 0
        if path is None:
            return
        with explained("write", path):
            folder = path.resolve().parent
            if not self.is_file:
                self.file = path.open("wb", buffering=0)
            elif not folder.is_dir():
                raise FileNotFoundError("there is no such folder")
            elif not os.access(folder, os.W_OK) or (status and not os.access(path, os.W_OK)):
                raise PermissionError("Permission denied")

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
            if self.file is None:
                replace_file(self.path.resolve(), data)
                self.file = self.path.open("ab", buffering=0)
            else:
                append(self.file, data)

    def finish(self) -> None:
        if self.path and self.file and self.replaces:
            self.file.seek(0)
            with replacing(self.path) as file:
                shutil.copyfileobj(self.file, file)
        self.close()

    def close(self) -> None:
        if self.path and self.file:
            with explained("write", self.path):
                self.file.close()
