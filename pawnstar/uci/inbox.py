"""The queue between the thread that reads commands and the thread that carries them out.

Commands take their turn, except the few that must be heard during a search. `stop` and `ponderhit`
act on the searches asked for before them, never on a later one, and `isready` is answered at once.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from pawnstar.core.piece import WHITE
from pawnstar.search.limits import is_unbounded
from pawnstar.thinking.clock import Signals
from pawnstar.uci.lines import Line
from pawnstar.uci.parsing import Go, parse_go

# A `quit` that follows `go` this closely comes from a script, which wants the answer first.
SCRIPT_DELAY: Final = 0.1


@dataclass(eq=False)
class Command:
    line: Line
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    go: Go = field(default_factory=Go)
    signals: Signals = field(default_factory=Signals)

    def must_hold_answer(self) -> bool:
        is_pondering = self.signals.on_clock_since is None
        return (self.go.infinite or is_pondering) and not self.signals.stop.is_set()

    def can_be_stopped(self) -> bool:
        return self.name in ("go", "bench") and not self.line.is_too_long

    def is_ping(self) -> bool:
        return self.name == "isready" and not self.line.is_too_long

    def is_search(self) -> bool:
        return self.name == "go" and "perft" not in self.go.numbers

    def is_endless(self) -> bool:
        return self.is_search() and (self.must_hold_answer() or is_unbounded(self.go.limits(WHITE)))


def parse_command(line: Line) -> Command:
    name, *arguments = line.words() or [""]
    command = Command(line, name.lower(), arguments)
    if command.name == "go":
        command.go = parse_go(arguments)
        command.signals = Signals(pondering=command.go.ponder)
    return command


class Inbox:
    def __init__(self, say_ready: Callable[[], None]) -> None:
        self.say_ready = say_ready
        self.changed = threading.Condition()
        self.waiting: deque[Command] = deque()
        # A script may send a great many commands at once, so these two save going through them.
        self.pings_waiting = 0
        self.unstopped: set[Command] = set()  # each `go` or `bench`, waiting or running
        self.running: Command | None = None
        self.last_finish = 0.0

    def receive(self, command: Command) -> None:
        with self.changed:
            if command.line.is_too_long:
                self.waiting.append(command)
            elif command.name == "stop":
                self.stop(lambda each: True)
            elif command.name == "ponderhit":
                for each in self.unstopped:
                    each.signals.ponder_hit()
            elif command.is_ping() and self.is_thinking():
                self.say_ready()
            elif command.line.text:
                self.pings_waiting += command.is_ping()
                if command.can_be_stopped():
                    self.unstopped.add(command)
                elif command.name == "quit":
                    self.stop(self.is_interrupted_by_quit)
                self.waiting.append(command)
            self.changed.notify_all()

    def end_of_input(self) -> None:
        with self.changed:
            self.stop(Command.is_endless)
            self.waiting.append(parse_command(Line("quit")))
            self.changed.notify_all()

    def stop(self, which: Callable[[Command], bool]) -> None:
        for command in list(filter(which, self.unstopped)):
            command.signals.stop.set()
            self.unstopped.remove(command)

    def is_interrupted_by_quit(self, command: Command) -> bool:
        is_scripted = command.name == "bench" or command.signals.elapsed() < SCRIPT_DELAY
        return command.is_endless() or not is_scripted

    def is_thinking(self) -> bool:
        """A search that is already stopping is as good as over, so later commands keep order."""
        running = self.running
        return running is not None and running.is_search() and running in self.unstopped

    def take(self) -> Command:
        with self.changed:
            # The time-out lets Windows notice Ctrl-C.
            while not self.changed.wait_for(lambda: self.waiting, timeout=0.5):
                pass
            command = self.waiting.popleft()
            self.pings_waiting -= command.is_ping()
            if command.can_be_stopped():
                command.signals.not_before(self.last_finish)
                self.running = command
            if self.pings_waiting and self.is_thinking():
                self.waiting = deque(each for each in self.waiting if not each.is_ping())
                for _ in range(self.pings_waiting):
                    self.say_ready()
                self.pings_waiting = 0
            return command

    def hold(self, command: Command) -> None:
        """Wait, after `go infinite` or `go ponder`, until the GUI allows an answer."""
        with self.changed:
            while command.must_hold_answer():
                self.changed.wait(timeout=0.5)

    def finish(self, command: Command) -> None:
        with self.changed:
            if command is self.running:
                self.unstopped.discard(command)
                self.running = None
            elif command.name not in ("setoption", "ucinewgame"):
                return
            # These can take a while too, and that is no part of the next search's time.
            self.last_finish = time.perf_counter()
