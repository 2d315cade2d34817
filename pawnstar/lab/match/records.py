"""What is kept of a finished game. Engines are numbered 0 (the first) and 1 (the second)."""

from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    CRASH = "crash"
    HANG = "hang"
    ILLEGAL_MOVE = "illegal move"
    TIME_LOSS = "time loss"


@dataclass
class Conduct:
    """How one engine behaved in one game."""

    fault: str = ""  # a Fault, if there was one
    fault_detail: str = ""
    warnings: int = 0
    first_warning: str = ""
    moves: int = 0
    seconds: float = 0.0
    depths: int = 0  # summed over the moves
    lowest_clock: float | None = None


@dataclass
class GameRecord:
    number: int  # from 1; games 1 and 2 are a pair, then 3 and 4
    white: int
    half_points: int  # the first engine's: 0, 1 or 2
    ending: str  # "checkmate", "repetition", a Fault, ...
    forfeited_by: int | None
    conduct: list[Conduct]
    pgn: str = ""
    replayed: bool = False  # set aside: its faults count, its result does not

    @property
    def result(self) -> str:
        return ("0-1", "1/2-1/2", "1-0")[2 - self.half_points if self.white else self.half_points]
