"""Reading and replacing whole files, with errors that a user can act on."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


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
        require_plain_file(path)
        if path.stat().st_size > max_size:
            raise OSError(f"it is over the limit of {max_size >> 20} MiB")


def require_plain_file(path: Path) -> None:
    if not stat.S_ISREG(mode := path.stat().st_mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or device"
        raise OSError(f"it is {kind}, not a file")


def read_bytes(path: Path, max_size: int) -> bytes:
    check_file(path, max_size)
    with explained("read", path):
        return path.read_bytes()


def replace_file(path: Path, data: bytes) -> None:
    """Write `path` so that, whatever happens, it holds either its old contents or all of `data`."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and otherwise is gone."""
    with explained("write", path):
        if path.exists():
            require_plain_file(path)
        target = Path(os.path.realpath(path))  # a link stays a link
        partial = target.parent / f".{target.name}.{os.getpid()}.partial"
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def append(file: BinaryIO, data: bytes) -> None:
    """All of `data`, or none if a full disk or a signal cuts it short.

    The file must be unbuffered, or the rest would follow when it is closed.
    """
    size = os.fstat(file.fileno()).st_size
    try:
        while data:
            data = data[file.write(data) :]
    except BaseException:
        with suppress(OSError):  # a pipe cannot give anything back
            file.seek(file.truncate(size))
        raise
