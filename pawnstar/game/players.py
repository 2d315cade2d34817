"""Who plays which side, and how strongly. A saved game tells both by its players' names."""

import random
import re
from dataclasses import dataclass
from typing import Final

from pawnstar.core.piece import Side
from pawnstar.interop.pgn.record import Game
from pawnstar.thinking.levels import FULL_STRENGTH

HUMAN_NAME: Final = "You"
ENGINE_NAME: Final = re.compile("Pawnstar (?:level (20|1?[0-9])|Elo ([0-9]{1,4}))")


@dataclass(frozen=True)
class Strength:
    """A level, or else a rating."""

    level: int = FULL_STRENGTH
    elo: int | None = None

    def __str__(self) -> str:
        return f"Pawnstar level {self.level}" if self.elo is None else f"Pawnstar Elo {self.elo}"


def engines_in(record: Game) -> dict[Side, Strength]:
    names = {side: record.tags.get(side.name.title(), "") for side in Side}
    return {
        side: Strength(int(match[1])) if match[1] else Strength(elo=int(match[2]))
        for side, name in names.items()
        if (match := ENGINE_NAME.fullmatch(name))
    }


def human_side(record: Game, colour: str | None) -> Side:
    if colour:
        return random.choice(list(Side)) if colour == "random" else Side[colour.upper()]
    people = [side for side in Side if side not in engines_in(record)]
    return people[0] if len(people) == 1 else record.positions()[-1].side_to_move


def name_players(record: Game, human: Side | None, strength: Strength) -> None:
    for side in engines_in(record):
        del record.tags[side.name.title()]
    for side in Side:
        if side is human:
            record.tags.setdefault(side.name.title(), HUMAN_NAME)
        else:
            record.tags[side.name.title()] = str(strength)
