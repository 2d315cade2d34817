"""Playing below full strength, by a person's kind of mistake: not looking far, and misjudging.

A level is a number of nodes and a size of error, so it plays alike on any machine that has the
time for those nodes. docs/strength.md says what the ratings are anchored to.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from pawnstar.evaluation.noisy import NoisyEvaluator
from pawnstar.search.base import Search
from pawnstar.search.messages import Request
from pawnstar.search.transposition import private_table

FULL_STRENGTH: Final = 20
ELO_BY_LEVEL: Final = tuple(
    zip(range(0, 17, 2), (100, 435, 705, 1050, 1375, 1765, 2075, 2350, 2585), strict=True)
)
MIN_ELO: Final = ELO_BY_LEVEL[0][1]
MAX_ELO: Final = ELO_BY_LEVEL[-1][1]


def handicapped(
    search: Search, request: Request, level: float, seed: int
) -> tuple[Search, Request]:
    """A search of its own, so that its scores never mix with sound ones, and its limits."""
    nodes, error_in_pawns = round(18 * 1.41**level), 6.3 * 0.864**level
    limits, spread = request.limits, round(error_in_pawns * int(search.evaluator.pawn_value))
    limits = replace(limits, nodes=nodes if limits.nodes is None else min(limits.nodes, nodes))
    evaluator = NoisyEvaluator(search.evaluator, spread, seed)
    return type(search)(private_table(1), evaluator, search.using), replace(request, limits=limits)


def level_for_elo(elo: int) -> float:
    for (low_level, low_elo), (high_level, high_elo) in pairwise(ELO_BY_LEVEL):
        if elo <= high_elo:
            share = max(0, elo - low_elo) / (high_elo - low_elo)
            return low_level + share * (high_level - low_level)
    return ELO_BY_LEVEL[-1][0]


def elo_for_level(level: int) -> int | None:
    """None above the levels whose ratings are known."""
    for (low_level, low_elo), (high_level, high_elo) in pairwise(ELO_BY_LEVEL):
        if level <= high_level:
            return low_elo + (high_elo - low_elo) * (level - low_level) // (high_level - low_level)
    return None
