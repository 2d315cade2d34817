"""Lines of standard input, read by a thread so that the clocks and the engine need not wait.

The terminal's own line editing is left on, so that there is no mode to restore after a kill.
"""

import os
import queue
import threading

from pawnstar.system.decoding import decode_lines


class Keyboard:
    def __init__(self) -> None:
        self.is_terminal = os.isatty(0)
        self.lines: queue.Queue[str | ValueError | None] = queue.Queue(maxsize=1)
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        try:
            # Not sys.stdin: Python aborts at exit if a thread is still waiting on that.
            for line in decode_lines(open(0, "rb", closefd=False), "standard input"):  # noqa: SIM115
                self.lines.put(line)
        except ValueError as error:
            self.lines.put(error)
        except OSError:
            pass  # a closed window is the end of input too
        self.lines.put(None)

    def next_line(self, timeout: float) -> str | None:
        """None if no line came in time. Raises `EOFError`, once, at the end of input."""
        try:
            line = self.lines.get(timeout=timeout)
        except queue.Empty:
            return None
        if isinstance(line, str):
            return line
        raise line or EOFError
