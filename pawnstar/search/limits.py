"""When a search should end. Users' pickles name this module, so `Limits` stays in it."""

from dataclasses import dataclass

from pawnstar.core.score import MAX_DEPTH
from pawnstar.system.checking import require_seconds, require_whole

MAX_MATE = (MAX_DEPTH + 1) // 2
MAX_COUNT = 10**18
MAX_THREADS = 256
MAX_LINES = 256
MAX_HASH = 1 << 20  # megabytes


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The first limit reached ends the search. With none, it goes on until it is stopped.

    `depth` is in plies, up to 63. `mate` ends it on a mate in so many moves, or on a proof that
    there is none. `time` is the seconds to spend on this move; or give the seconds left on the
    `clock`, its `increment` and the `moves_to_go`, and the engine decides. Zero is a limit too.
    """

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    moves_to_go: int | None = None

    def __post_init__(self) -> None:
        for name, lowest, highest in (
            ("depth", 1, MAX_DEPTH),
            ("nodes", 0, MAX_COUNT),
            ("mate", 1, MAX_MATE),
            ("moves_to_go", 1, MAX_COUNT),
        ):
            if getattr(self, name) is not None:
                require_whole(name, getattr(self, name), lowest, highest)
        for name in ("time", "clock"):
            if getattr(self, name) is not None:
                require_seconds(name, getattr(self, name))
        require_seconds("increment", self.increment)


def is_depth_only(limits: Limits) -> bool:
    others = (limits.nodes, limits.mate, limits.time, limits.clock)
    return limits.depth is not None and all(limit is None for limit in others)


def is_unbounded(limits: Limits) -> bool:
    every = (limits.depth, limits.nodes, limits.mate, limits.time, limits.clock)
    return all(limit is None for limit in every)
