"""Elo, its interval and the SPRT, from the results of pairs of games.

The two games of a pair share an opening, so they are not independent, but pairs are. `pairs[n]`
counts the pairs in which the first engine scored n half points, 0 to 4 (a pentanomial). The
interval and the test both come from one function, the likelihood of a true mean score. Unlike the
usual normal approximation, it still makes sense when every pair has ended the same way.
"""

import math
from collections.abc import Callable, Sequence

from pawnstar.lab.match.settings import Sprt

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
ERROR_RATE = 0.05  # of each kind: accepting a change that is no gain, and rejecting one that is
SPRT_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
INTERVAL_DROP = 1.96**2 / 2  # by Wilks's theorem, the fall in log likelihood at a 95% limit


def elo_of(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def mean_score(pairs: Sequence[int]) -> float:
    return sum(count * score for count, score in zip(pairs, PAIR_SCORES, strict=True)) / sum(pairs)


def boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Bisect for the point, on the way from `inside` to `outside`, where `holds` turns false."""
    for _ in range(40):
        middle = (inside + outside) / 2
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return (inside + outside) / 2


def log_likelihood(pairs: Sequence[int], mean: float) -> float:
    """How well the best distribution with this mean fits the pairs: 0 at best, else negative.

    That distribution divides each observed frequency by 1 + tilt * (score - mean), where the tilt
    is a Lagrange multiplier, found here by bisection.
    """
    seen = [(count, score - mean) for count, score in zip(pairs, PAIR_SCORES, strict=True) if count]
    tilt = boundary(
        lambda trial: sum(count * gap / (1 + trial * gap) for count, gap in seen) > 0,
        inside=-1 / (1 - mean),
        outside=1 / mean,
    )
    return -sum(count * math.log1p(tilt * gap) for count, gap in seen)


def elo_interval(pairs: Sequence[int]) -> tuple[float, float, float]:
    """The lower 95% limit, the estimate and the upper limit. Needs at least one pair."""
    mean = mean_score(pairs)

    def limit(extreme: float) -> float:
        if mean == extreme:
            return mean
        return boundary(lambda trial: log_likelihood(pairs, trial) > -INTERVAL_DROP, mean, extreme)

    return elo_of(limit(0.0)), elo_of(mean), elo_of(limit(1.0))


def log_likelihood_ratio(pairs: Sequence[int], sprt: Sprt) -> float:
    """The evidence for the upper Elo over the lower. The test ends at SPRT_BOUND, either way."""
    return log_likelihood(pairs, score_of(sprt.upper)) - log_likelihood(pairs, score_of(sprt.lower))
