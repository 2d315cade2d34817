"""Writing to the GUI: whole UTF-8 lines from any thread, with a copy in the debug log."""

import contextlib
import os
import select
import sys
import threading
from pathlib import Path
from typing import TextIO

from pawnstar.files import check_file, explained
from pawnstar.text import printable


class Channel:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.log_file: TextIO | None = None

    def send(self, text: str) -> None:
        with self.lock:
            try:
                sys.stdout.buffer.write(text.encode("utf-8", errors="replace") + b"\n")
                sys.stdout.buffer.flush()
            except OSError:
                abandon()
            self.log("<", text)

    def notify(self, message: str) -> None:
        self.send(f"info string {printable(message)}")

    def log(self, direction: str, text: str) -> None:
        with self.lock:
            if self.log_file is None:
                return
            try:
                self.log_file.writelines(
                    f"{direction} {printable(line)}\n" for line in text.split("\n")
                )
                self.log_file.flush()
            except OSError as error:
                self.set_log("")
                self.notify(f"the debug log is closed: {error.strerror}")

    def set_log(self, name: str) -> None:
        """Append to the file so named, or with no name stop logging."""
        opened = None
        if name:
            path = Path(os.path.expanduser(name))
            with explained("write", path):
                if path.exists():
                    check_file(path, sys.maxsize)
                opened = path.open("a", encoding="utf-8")
        with self.lock:
            old, self.log_file = self.log_file, opened
        if old is not None:
            with contextlib.suppress(OSError):
                old.close()


def abandon() -> None:
    """Nobody is listening. There is nothing to save, and workers end when this process does."""
    os._exit(0)


def abandon_when_output_closes() -> None:
    """Blocks. A quiet search would otherwise not find out until it next had something to say."""
    if hasattr(select, "poll"):
        watcher = select.poll()
        watcher.register(sys.stdout, 0)  # errors and hang-ups are reported unasked
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in watcher.poll()):
            abandon()
