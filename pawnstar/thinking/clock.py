"""How long to think, and the signals by which another thread can overrule that.

The hard limit cuts a search short wherever it is. The soft limit is checked between iterations,
since one that starts late will not finish. It shrinks when the best move is plain, and stretches
when it is not.
"""

import math
import threading
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Final

from pawnstar.search.limits import Limits
from pawnstar.search.messages import Info
from pawnstar.search.modern.constants import CONSTANTS, ONE

EXPECTED_MOVES: Final = 22  # still to play, when the time control does not say
MIN_OVERHEAD: Final = 0.005  # for noticing the deadline and writing the move
MOVES_OF_OVERHEAD: Final = 5  # the delays of the next few moves have to be paid for too
INCREMENT_SHARE: Final = 0.75  # the rest builds up a reserve
HARD_SHARES: Final = 3.5  # the hard limit, as a multiple of a move's even share of the clock
# The most of the clock that one move may take, and the last before a time control.
MOST_FOR_A_MOVE: Final = 0.35
MOST_FOR_THE_LAST_MOVE: Final = 0.7
FORCED_DEPTH: Final = 10  # gives even a forced or a book move a fair score, and a ponder move
FORCED_SHARE: Final = 0.1  # of the soft limit, where that comes first
USUAL_EFFORT: Final = 0.7  # the best move's share of the nodes
GREAT_SETBACK: Final = 150  # half a pawn, on the shipped net's scale
USUAL_DISCOVERY: Final = 2 / 3  # in units of GREAT_SETBACK


class Signals:
    """One search's link to the thread that started it."""

    def __init__(
        self,
        stop: threading.Event | None = None,
        pondering: bool = False,
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.now = now
        self.stop = stop or threading.Event()
        self.started = now()
        # When our own clock began to run: not while we think on the opponent's time.
        self.on_clock_since = None if pondering else self.started

    def ponder_hit(self) -> None:
        if self.on_clock_since is None:
            self.on_clock_since = self.now()

    def not_before(self, moment: float) -> None:
        """A search that waited its turn behind another is not charged for the wait."""
        self.started = max(self.started, moment)
        if self.on_clock_since is not None:
            self.on_clock_since = max(self.on_clock_since, moment)

    def elapsed(self) -> float:
        return self.now() - self.started


class Clock:
    def __init__(self, limits: Limits, overhead: float, signals: Signals) -> None:
        self.signals = signals
        self.soft = self.hard = math.inf
        if limits.clock is not None:
            self.soft, self.hard = share_of_clock(limits.clock, limits, overhead)
        if limits.time is not None:
            margin = min(max(overhead, MIN_OVERHEAD), limits.time / 4)
            self.hard = min(self.hard, limits.time - margin)
        self.iterations: list[Info] = []
        self.has_thought_enough = False

    def cut_to(self, seconds: float) -> "Clock":
        """Another clock that started with this one, and has this hard limit and no other."""
        other = Clock(Limits(), 0, self.signals)
        other.hard = seconds
        return other

    def end_iteration(self, info: Info, is_forced: bool) -> None:
        self.iterations.append(info)
        if self.soft < math.inf:
            # Time spent pondering counts here, since it was spent on this very position.
            share = FORCED_SHARE if is_forced else stretch(self.iterations)
            is_late = self.signals.elapsed() >= self.soft * share
            self.has_thought_enough = is_late or (is_forced and info.depth >= FORCED_DEPTH)

    def is_out_of_time(self) -> bool:
        since = self.signals.on_clock_since
        if since is None:
            return False
        return self.has_thought_enough or self.signals.now() - since >= self.hard


def stretch(iterations: list[Info]) -> float:
    """By how much to multiply the soft limit. Four signs say that more thought may pay."""
    best = [info.variations[0] for info in iterations[-6:]]
    # The best move has changed lately. Each change counts half as much an iteration later.
    instability = 0.0
    for before, after in pairwise(best):
        instability = instability / 2 + (after.moves[0] != before.moves[0])
    # The other moves were hard to refute, and so took many of the nodes.
    effort = iterations[-1].effort
    rivalry = 0 if effort is None else USUAL_EFFORT - effort
    # The score is falling.
    setback = max(-0.25, min((best[-4:][0].score - best[-1].score) / GREAT_SETBACK, 0.75))
    # The search has found what a first look could not see, so there may be more.
    discovery = min(abs(best[-1].score - iterations[0].variations[0].score) / GREAT_SETBACK, 2)
    signs = (
        instability * int(CONSTANTS.clock_instability_weight),
        rivalry * int(CONSTANTS.clock_effort_weight),
        setback * int(CONSTANTS.clock_setback_weight),
        (discovery - USUAL_DISCOVERY) * int(CONSTANTS.clock_discovery_weight),
    )
    return math.prod(max(0.25, 1 + sign / ONE) for sign in signs)


def share_of_clock(remaining: float, limits: Limits, overhead: float) -> tuple[float, float]:
    """The soft and hard limits. The increment is not on the clock until the move is made."""
    moves = min(limits.moves_to_go or EXPECTED_MOVES, 2 * EXPECTED_MOVES)
    spendable = max(0.0, remaining - overhead * min(moves, MOVES_OF_OVERHEAD))
    share = spendable / moves + INCREMENT_SHARE * limits.increment
    most = spendable * max(MOST_FOR_A_MOVE, MOST_FOR_THE_LAST_MOVE / moves)
    hard = min(HARD_SHARES * share, most)
    return min(share * int(CONSTANTS.clock_soft_share) / ONE, hard), hard
