"""Reading and replacing whole files, with errors that a user can act on."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn the system's error about a file into a `ValueError` that names both."""
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot {action} {path}: {error.strerror or error}") from None


def check_file(path: Path, max_size: int) -> None:
    """Refuse, before opening it, what is too large or could keep a reader waiting for ever."""
    with explained("read", path):
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or device"
        raise ValueError(f"cannot read {path}: it is {kind}, not a file")
    if status.st_size > max_size:
        raise ValueError(f"cannot read {path}: it is over the limit of {max_size >> 20} MiB")


def read_bytes(path: Path, max_size: int) -> bytes:
    check_file(path, max_size)
    with explained("read", path):
        return path.read_bytes()


def replace_file(path: Path, data: bytes) -> None:
    """Write `path` so that, whatever happens, it holds either its old contents or all of `data`."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    with explained("write", path):
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
