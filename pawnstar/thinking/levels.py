"""Playing below full strength, by a person's kind of mistake: not looking far, and misjudging.

A level is a number of nodes and a size of error, so it plays alike on any machine that has the
time for those nodes. docs/strength.md says what the ratings are anchored to.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Final

FULL_STRENGTH: Final = 20
ELO_BY_LEVEL: Final = tuple(
    zip(range(0, 17, 2), (100, 435, 705, 1050, 1375, 1765, 2075, 2350, 2585), strict=True)
)
MIN_ELO: Final = ELO_BY_LEVEL[0][1]
MAX_ELO: Final = ELO_BY_LEVEL[-1][1]


@dataclass(frozen=True)
class Handicap:
    nodes: int
    error_in_pawns: float


def handicap(level: float) -> Handicap | None:
    if level >= FULL_STRENGTH:
        return None
    return Handicap(nodes=round(18 * 1.41**level), error_in_pawns=6.3 * 0.864**level)


def level_for_elo(elo: int) -> float:
    for (low_level, low_elo), (high_level, high_elo) in pairwise(ELO_BY_LEVEL):
        if elo <= high_elo:
            share = max(0, elo - low_elo) / (high_elo - low_elo)
            return low_level + share * (high_level - low_level)
    return ELO_BY_LEVEL[-1][0]
