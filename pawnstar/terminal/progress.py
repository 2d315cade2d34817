"""Messages on standard error, under which a terminal keeps one line of progress."""

from rich.text import Text

from pawnstar.system.text import printable
from pawnstar.terminal.console import Terminal


class Progress:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.is_shown = False

    def show(self, status: str) -> None:
        if self.terminal.can_redraw:
            self.is_shown = True
            self.write(f"\r{status[: self.terminal.width - 1]}\x1b[K")

    def clear(self) -> None:
        if self.is_shown:
            self.is_shown = False
            self.write("\r\x1b[K")

    def print(self, *lines: Text) -> None:
        self.clear()
        for line in lines:
            self.terminal.print(line, soft_wrap=True)

    def warn(self, message: str) -> None:
        self.print(Text(f"pawnstar: {printable(message)}", "yellow"))

    def write(self, text: str) -> None:
        self.terminal.file.write(text)
        self.terminal.file.flush()
