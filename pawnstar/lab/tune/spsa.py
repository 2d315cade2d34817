"""Simultaneous perturbation stochastic approximation (SPSA; Spall, 1992).

All constants are perturbed, each up or down at random, and that engine plays a pair of games
against the one with the opposite changes. Then all move a little toward the winner. One pair is
nearly all luck. But a constant that matters is on the winning side a little more often, whatever
the others do, and so over thousands of pairs it drifts where it should go.
"""

import math
import random
from dataclasses import dataclass
from typing import Final

PERTURBATION_SHARE: Final = 0.33  # of a constant's first value; a smaller one is lost in the luck
LEAST_PERTURBATION: Final = 0.7
LAST_RATE_SHARE: Final = 0.25  # the steps shrink, so that the end is not where luck last left it


@dataclass
class Constant:
    start: int
    lowest: int
    highest: int
    value: float

    def perturbation(self) -> float:
        return max(PERTURBATION_SHARE * abs(self.start), LEAST_PERTURBATION)

    def within_range(self, value: float) -> float:
        return max(self.lowest, min(value, self.highest))


@dataclass(frozen=True)
class Trial:
    directions: dict[str, int]
    first: dict[str, int]
    second: dict[str, int]


def new_trial(constants: dict[str, Constant], chance: random.Random) -> Trial:
    directions = {name: chance.choice((-1, 1)) for name in constants}
    # Rounding by chance lets a small constant, such as a depth, move by fractions.
    luck = {name: chance.random() for name in constants}

    def perturbed(sign: int) -> dict[str, int]:
        return {
            name: math.floor(
                each.within_range(
                    each.value + sign * directions[name] * each.perturbation() + luck[name]
                )
            )
            for name, each in constants.items()
        }

    return Trial(directions, perturbed(1), perturbed(-1))


def learn(
    constants: dict[str, Constant], trial: Trial, lead: int, rate: float, progress: float
) -> None:
    """`lead` is the first engine's wins less its losses. `progress` goes from 0 to 1."""
    step = lead * rate * (1 - progress * (1 - LAST_RATE_SHARE))
    for name, each in constants.items():
        each.value = each.within_range(
            each.value + step * trial.directions[name] * each.perturbation()
        )
