"""Reading and replacing whole files, with errors that a user can act on."""

import os
import stat
from collections.abc import Callable, Iterator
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


class FileChangedError(ValueError):
    """Someone else has written to a file since we last saw it."""


class OutputFile:
    """The one way in which a file is replaced, and so the one rule for it.

    What is there must be nothing, or our own kind of output, which `is_ours` judges. What takes its
    place must hold something. And the file must not have changed since it was looked at here.
    """

    def __init__(self, path: Path, is_ours: Callable[[Path], bool] = lambda path: False) -> None:
        self.path = path
        with explained("write", path):
            if not path.resolve().parent.is_dir():
                raise FileNotFoundError("there is no such folder")
            self.version = version_of(path)
            if self.version is not None:
                require_plain_file(path)
            if not os.access(path.resolve().parent, os.W_OK) or (
                self.version and not os.access(path, os.W_OK)
            ):
                raise PermissionError("Permission denied")
            self.holds_something = self.version is not None and path.stat().st_size > 0
            if self.holds_something and not is_ours(path):
                raise ValueError(
                    f"{path} holds something other than this command's output, and is left alone; "
                    "choose another name, or delete it"
                )

    def write(self, data: bytes) -> None:
        with self.replacing() as file:
            file.write(data)

    @contextmanager
    def replacing(self) -> Iterator[BinaryIO]:
        """A file that takes this one's place, whole, if the block ends well."""
        with explained("write", self.path):
            target = self.path.resolve()  # a link stays a link
            partial = target.parent / f".{target.name}.{os.getpid()}.partial"
            try:
                with partial.open("wb") as file:
                    yield file
                    if not file.tell():
                        raise ValueError(f"there is nothing to write to {self.path}")
                    file.flush()
                    os.fsync(file.fileno())
                if version_of(target) not in (self.version, None):
                    raise FileChangedError(f"{self.path} has changed meanwhile, and is left alone")
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                # First, since a signal just after the renaming must not make our file a stranger's.
                before, self.version = self.version, version_of(partial)
                try:
                    partial.replace(target)
                except OSError:
                    self.version = before
                    raise
            finally:
                partial.unlink(missing_ok=True)

    def remove(self) -> None:
        with explained("remove", self.path):
            if version_of(self.path) == self.version:
                self.path.unlink(missing_ok=True)


def version_of(path: Path) -> tuple[int, int, int] | None:
    """What changes whenever a file is written, or None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def starts_with(*beginnings: bytes) -> Callable[[Path], bool]:
    """An `is_ours` for a kind of file that is known by its first bytes."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(max(map(len, beginnings))).startswith(beginnings)

    return is_ours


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
