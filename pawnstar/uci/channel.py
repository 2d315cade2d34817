"""Writing to the GUI: whole UTF-8 lines from any thread, with a copy in the debug log."""

import contextlib
import os
import select
import sys
import threading
from pathlib import Path
from typing import TextIO

from pawnstar.system.files import explained, require_plain_file
from pawnstar.system.text import printable


class Channel:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.log_file: TextIO | None = None
        self.output = sys.stdout.buffer  # `sys.stdout` is diverted while an evaluation file runs
        # Some launchers hand over pipes that fail, rather than wait, when empty or full.
        for descriptor in (0, 1):
            with contextlib.suppress(OSError, AttributeError):
                os.set_blocking(descriptor, True)

    def send(self, text: str) -> None:
        with self.lock:
            try:
                self.output.write(text.encode("utf-8", errors="replace") + b"\n")
                self.output.flush()
            except BrokenPipeError:
                abandon()
            except OSError as error:
                print(f"pawnstar: cannot write the output: {error.strerror}", file=sys.stderr)
                abandon(status=1)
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
                    require_plain_file(path)
                opened = path.open("a", encoding="utf-8")
        with self.lock:
            old, self.log_file = self.log_file, opened
        if old is not None:
            with contextlib.suppress(OSError):
                old.close()


def abandon(status: int = 0) -> None:
    """Nobody is listening. There is nothing to save, and workers end when this process does."""
    os._exit(status)


def abandon_when_output_closes() -> None:
    """Blocks. A quiet search would otherwise not find out until it next had something to say."""
    if hasattr(select, "poll"):
        watcher = select.poll()
        watcher.register(1, 0)  # errors and hang-ups are reported unasked
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in watcher.poll()):
            abandon()
