"""Two ways to show a game: a screen that is redrawn in place, and a transcript for the rest."""

import signal
import sys
import textwrap
from types import FrameType
from typing import Final

from rich.text import Text

from pawnstar.system.text import printable
from pawnstar.terminal.board import LARGE_HEIGHT
from pawnstar.terminal.console import Terminal
from pawnstar.terminal.scene import Scene

PROMPT: Final = "> "
MIN_WIDTH: Final = 62
MIN_HEIGHT: Final = 16
FULL_WIDTH: Final = 78
FULL_HEIGHT: Final = 24


class Transcript:
    """Only ever adds lines, so it suits a pipe, a dumb terminal or a screen reader."""

    def __init__(self, terminal: Terminal, is_typed: bool) -> None:
        self.terminal, self.is_typed = terminal, is_typed
        self.shown: object = None
        self.has_prompt = False

    def say(self, *lines: str) -> None:
        self.close()
        for line in lines:
            self.terminal.print(printable(line), soft_wrap=True)

    def announce(self, line: str) -> None:
        """Tell of a move, which a screen has no need to."""
        self.say(line)

    def heard(self, line: str) -> None:
        self.has_prompt = False

    def draw(self, scene: Scene, is_waiting: bool) -> None:
        state = (scene.game.position, scene.game.outcome, scene.bottom, scene.hides_opinion)
        if is_waiting and state != self.shown:
            self.shown = state
            self.say("")
            for row in scene.rows(self.terminal, is_large=False):
                row.rstrip()
                self.terminal.print(row, soft_wrap=True)
            self.say(scene.status)
        if is_waiting and self.is_typed and not self.has_prompt:
            self.has_prompt = True
            self.write(PROMPT)

    def close(self) -> None:
        if self.has_prompt:
            self.has_prompt = False
            self.write("\n")

    def write(self, text: str) -> None:
        self.terminal.file.write(text)
        self.terminal.file.flush()


class Screen(Transcript):
    """Draws above the prompt and puts the cursor back, so that typing is never disturbed.

    A row is left free under the prompt, so that Enter does not scroll.
    """

    def __init__(self, terminal: Terminal) -> None:
        super().__init__(terminal, is_typed=True)
        self.messages: list[str] = []
        self.size = (0, 0)
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, self.start_afresh)

    def start_afresh(self, number: int, frame: FrameType | None) -> None:
        """After Ctrl-Z and `fg`, the shell has written over the screen."""
        self.size = (0, 0)

    def say(self, *lines: str) -> None:
        self.messages += map(printable, lines)

    def announce(self, line: str) -> None:
        pass

    def heard(self, line: str) -> None:
        self.has_prompt = False
        self.messages = []

    def draw(self, scene: Scene, is_waiting: bool) -> None:
        width, height = self.terminal.size
        if (width, height) != self.size:
            # Scrolling, unlike erasing, keeps what was on the screen in the terminal's history.
            self.write("\n" * height if self.size == (0, 0) else "\x1b[2J")
            self.size, self.has_prompt = (width, height), False
        room = max(1, min(height, FULL_HEIGHT) - 2)
        rows = self.layout(scene, width, room)
        if rows == self.shown and self.has_prompt:
            return
        self.shown = rows
        with self.terminal.capture() as capture:
            for row in rows:
                self.terminal.print(row, no_wrap=True, overflow="crop")
        lines = enumerate(capture.get().splitlines(), start=1)
        frame = "".join(f"\x1b[{number};1H{line}\x1b[K" for number, line in lines)
        if self.has_prompt:
            self.write(f"\x1b7{frame}\x1b8")
        else:
            self.has_prompt = True
            self.write(f"{frame}\x1b[{room + 1};1H\x1b[J{PROMPT}")

    def layout(self, scene: Scene, width: int, room: int) -> list[Text]:
        notes = [
            Text(part)
            for message in self.messages
            for part in textwrap.wrap(message, max(1, width - 1), break_on_hyphens=False)
        ]
        notes.append(Text(scene.status, "bold"))
        # A long message gets its room from the board.
        is_large = width >= FULL_WIDTH and LARGE_HEIGHT + len(notes) <= room
        picture = scene.rows(self.terminal, is_large)
        gap = [Text()] * (room - len(picture) - len(notes))
        return (picture + gap + notes)[-room:]


def choose_display(terminal: Terminal, is_typed: bool) -> Transcript:
    fits = terminal.width >= MIN_WIDTH and terminal.height >= MIN_HEIGHT
    if terminal.can_redraw and is_typed and fits:
        return Screen(terminal)
    return Transcript(terminal, is_typed)
