"""What a terminal can show, and how a program at one comes to an end."""

import io
import locale
import signal
import sys
from types import FrameType
from typing import NoReturn

from rich.console import Console


class Terminal(Console):
    """A console that takes no text for markup, and knows whether to keep to ASCII."""

    def __init__(self, *, stderr: bool = False, ascii_only: bool = False) -> None:
        # The stream is fixed now, since a learner's evaluation swaps sys.stdout from its thread.
        file = sys.stderr if stderr else sys.stdout
        super().__init__(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)
        if isinstance(self.file, io.TextIOWrapper):
            self.file.reconfigure(errors="backslashreplace")
        # Python writes UTF-8 even in the C locale, where the terminal may not read it.
        speaks_unicode = sys.platform == "win32" or locale.getencoding().lower().startswith("utf")
        self.has_unicode = speaks_unicode and self.encoding.startswith("utf") and not ascii_only
        self.has_colour = self.color_system is not None and not self.no_color
        self.can_redraw = self.file.isatty() and not (self.is_dumb_terminal or self.legacy_windows)

    def on_broken_pipe(self) -> NoReturn:
        raise BrokenPipeError


def leave_tidily_when_killed() -> None:
    """Let `kill` and a closed window unwind the stack, as Ctrl-C does."""

    def leave(number: int, frame: FrameType | None) -> NoReturn:
        raise SystemExit(128 + number)

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:  # nohup is respected
            signal.signal(number, leave)
