"""Counts of what a search did. They match the original's, which is how a difference is found."""

from enum import IntEnum
from typing import Final, final

from pawnstar.core.flags import COUNTING
from pawnstar.core.native import i64, vec


class Event(IntEnum):
    ALL_NODES = 0
    ALPHA_BETA_CALLS = 1
    BEST_SCORE_CHANGED = 2
    BETA_CUTOFFS = 3
    CHECK_EXTENSIONS = 4
    CHECKMATES = 5
    DRAWS_BY_MATERIAL_2 = 6
    DRAWS_BY_MATERIAL_3 = 7
    DRAWS_BY_MATERIAL_4 = 8
    DRAWS_BY_REPETITION = 9
    EP_CAPTURE_EXTENSIONS = 10
    EVAL_CALLS = 11
    EVAL_HASH_HITS = 12
    INTERNAL_ITERATIVE_REDUCTIONS = 13
    KILLER_BETA_CUTOFFS = 14
    LATE_MOVE_PRUNES = 15
    LATE_MOVE_REDUCTION_1 = 16
    LATE_MOVE_REDUCTION_2 = 17
    LATE_MOVE_REDUCTION_3 = 18
    LATE_MOVE_REDUCTION_FAILS = 19
    MAX_PLY_REACHED = 20
    NULL_MOVE_ATTEMPTS = 21
    NULL_MOVE_FAILS = 22
    PROMOTION_EXTENSIONS = 23
    PV_CHANGED = 24
    PV_NODES = 25
    PVS_ATTEMPTS = 26
    PVS_FAILS = 27
    PVS_FAILS_ROOT_PLY = 28
    QUIESCENT_ALL_NODES = 29
    QUIESCENT_BETA_CUTOFFS = 30
    QUIESCENT_CALLS = 31
    QUIESCENT_CHECKS = 32
    QUIESCENT_EVAL_BETA_CUTOFFS = 33
    QUIESCENT_EVAL_RAISES_ALPHA = 34
    QUIESCENT_MAX_PLY = 35
    QUIESCENT_PV_CHANGED = 36
    QUIESCENT_SEE_PRUNES = 37
    REVERSE_FUTILITY_PRUNES = 38
    STALEMATES = 39
    TABLE_HIT_ALL_NODE = 40
    TABLE_HIT_ALL_NODE_CUTOFFS = 41
    TABLE_HIT_CUT_NODE = 42
    TABLE_HIT_CUT_NODE_CUTOFFS = 43
    TABLE_HIT_PV_NODE = 44
    TABLE_MOVE = 45
    TABLE_MOVE_BETA_CUTOFFS = 46
    TABLE_MOVE_RAISED_ALPHA = 47


@final
class Counters:
    def __init__(self) -> None:
        self.counts: Final = vec[i64]([0] * len(Event))

    def add(self, event: Event, times: i64) -> None:
        if COUNTING:
            number: i64 = event
            self.counts[number] += times

    def clear(self) -> None:
        for number in range(len(self.counts)):
            self.counts[number] = 0

    def by_name(self) -> dict[str, int]:
        """The counts that are not zero, under the original's names."""
        return {
            event.name.lower().replace("_", " "): self.counts[event]
            for event in Event
            if self.counts[event]
        }
