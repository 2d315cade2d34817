"""How a search is interrupted.

Compiled code never lets another thread or a signal handler run, so the search calls a Python
function now and then. That function ends the search by raising: as moves are made by copying,
there is nothing to undo on the way out.
"""

import time
from typing import Final

POLL_INTERVAL: Final = 0.001
MAX_VISITS: Final = 2048


class SearchStoppedError(Exception):
    """Unwinds the search to its root."""


class PollPacer:
    """Finds how many nodes take about a millisecond, which varies a thousandfold by build."""

    def __init__(self) -> None:
        self.visits = 4
        self.last_poll = time.perf_counter()

    def next_interval(self) -> int:
        now = time.perf_counter()
        if now - self.last_poll < POLL_INTERVAL / 2:
            self.visits = min(2 * self.visits, MAX_VISITS)
        elif now - self.last_poll > 2 * POLL_INTERVAL:
            self.visits = max(self.visits // 2, 1)
        self.last_poll = now
        return self.visits
