"""Messages on standard error, under which a terminal keeps one line of progress."""

from rich.live import Live
from rich.text import Text

from pawnstar.system.text import printable
from pawnstar.terminal.console import Terminal


class Progress:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.live = Live(
            console=terminal,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def show(self, status: str) -> None:
        if self.terminal.can_redraw:
            self.live.start()
            self.live.update(Text(status, no_wrap=True, overflow="crop"), refresh=True)

    def clear(self) -> None:
        self.live.stop()

    def print(self, *lines: Text) -> None:
        for line in lines:
            self.terminal.print(line, soft_wrap=True)

    def warn(self, message: str) -> None:
        self.print(Text(f"pawnstar: {printable(message)}", "yellow"))
