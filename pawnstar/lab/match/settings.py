"""What a match is asked to do.

`Settings` decide what the games mean, so a resumed match must repeat them. The `Plan` says only how
much to play and how, and may change from run to run.
"""

from dataclasses import dataclass
from pathlib import Path


class MatchError(ValueError):
    """The match cannot go on, for a reason that the message gives to the user."""


@dataclass(frozen=True)
class Clock:
    seconds: float
    increment: float = 0.0
    moves: int | None = None  # `seconds` is added again after every so many moves

    def __str__(self) -> str:
        """The form of PGN's TimeControl tag, which is also what --clock takes."""
        period = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment:g}" if self.increment else ""
        return f"{period}{self.seconds:g}{increment}"


@dataclass(frozen=True)
class Limits:
    nodes: int | None = None
    depth: int | None = None
    move_time: float | None = None
    clock: Clock | None = None

    def __str__(self) -> str:
        parts = [
            self.nodes and f"{self.nodes:,} nodes a move",
            self.depth and f"depth {self.depth}",
            self.move_time and f"{self.move_time:g} s a move",
            self.clock and f"clock {self.clock}",
        ]
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class EngineSettings:
    command: list[str]
    name: str | None
    options: dict[str, str]
    environment: dict[str, str]
    limits: Limits
    ponder: bool
    pause: float
    replay: bool


@dataclass(frozen=True)
class Sprt:
    """A test of "the first engine is `upper` Elo stronger" against "it is `lower` Elo stronger"."""

    lower: float
    upper: float


@dataclass(frozen=True)
class Settings:
    first: EngineSettings
    second: EngineSettings
    endings: bool
    chess960: bool
    seed: int
    margin: float
    resign_score: int | None
    draw_score: int | None
    check_info: bool
    sprt: Sprt | None

    @property
    def engines(self) -> tuple[EngineSettings, EngineSettings]:
        return self.first, self.second


@dataclass(frozen=True)
class Plan:
    games: int | None  # None plays each position once
    concurrency: int
    timeout: float
    positions: Path | None  # a resumed match compares the positions, not the file's name
    out: Path | None
    quiet: bool
