"""What the page is to show, in named parts, and which of them it has not seen."""

import threading
import time
from typing import Final

LONGEST_WAIT: Final = 2.0
PATIENCE: Final = 5.0  # with no request for this long, nobody is watching


class News:
    """Its `lock` guards all of the server's state, and is held for every call."""

    def __init__(self) -> None:
        self.lock = threading.Condition()
        self.version = 0
        self.parts: dict[str, tuple[int, object]] = {}
        self.last_asked: float | None = None

    def publish(self, name: str, data: object) -> None:
        if name not in self.parts or self.parts[name][1] != data:
            self.version += 1
            self.parts[name] = self.version, data
            self.lock.notify_all()

    def tell(self, *notices: str) -> None:
        """The version makes it news even if it was said before."""
        if notices:
            self.publish("notice", [self.version, " ".join(notices)])

    def forget(self, name: str) -> None:
        self.parts.pop(name, None)

    def since(self, version: int) -> dict[str, object]:
        self.last_asked = time.monotonic()
        parts = {name: data for name, (made, data) in self.parts.items() if made > version}
        return {"version": self.version, "parts": parts}

    def wait(self, version: int) -> dict[str, object]:
        """A long poll: the answer comes when there is something to say."""
        self.lock.wait_for(lambda: self.version > version, LONGEST_WAIT)
        return self.since(version)

    def is_watched(self) -> bool:
        return self.last_asked is not None and time.monotonic() - self.last_asked < PATIENCE
