"""Time controls as PGN's tag gives them, and the [%clk] notes in which a game keeps its clocks."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Final

from pawnstar.interop.pgn.record import Game, Ply
from pawnstar.system.text import quoted

LOW_TIME: Final = 10  # seconds, below which a clock shows tenths
CLOCK_NOTE: Final = re.compile(r"\[%clk\s+(\d{1,4}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")
NUMBER: Final = r"([0-9]{1,4}(?:\.[0-9]{1,3})?)"
PERIOD: Final = re.compile(
    r"(?:([1-9]\d{0,3})/)?([1-9]\d{0,6}(?:\.\d+)?)(?:\+(\d{1,6}(?:\.\d+)?))?"
)


@dataclass(frozen=True)
class TimeControl:
    """`seconds` for so many `moves`, or for the game. `then` comes next; or else this again."""

    seconds: float
    increment: float
    moves: int | None = None
    then: TimeControl | None = None

    @classmethod
    def from_tag(cls, tag: str) -> TimeControl | None:
        """Such as 300+3, or 40/5400+30:1800+30."""
        control = None
        for period in reversed(tag.replace(" ", "").split(":")):
            if not (match := PERIOD.fullmatch(period)):
                return None
            control = cls(
                float(match[2]), float(match[3] or 0), int(match[1] or 0) or None, control
            )
        return control

    @classmethod
    def from_minutes(cls, text: str) -> TimeControl:
        """As players say it: 5+3."""
        match = re.fullmatch(rf"{NUMBER}(?:[+|]{NUMBER})?", text.replace(" ", ""))
        if match is None or 60 * float(match[1]) < 1:
            needed = "minutes (a second at least) and an increment, as in 5+3"
            raise ValueError(f"a clock needs {needed}, not {quoted(text)}")
        return cls(60 * float(match[1]), float(match[2] or 0))

    def at(self, move_number: int) -> tuple[TimeControl, int | None]:
        """The period of that move, and the moves to go in it, counting that one."""
        period = self
        while period.moves and period.then and move_number > period.moves:
            move_number -= period.moves
            period = period.then
        moves = period.moves
        return period, moves - (move_number - 1) % moves if moves else None

    def gain(self, move_number: int) -> float:
        """The seconds that making that move earns."""
        period, moves_to_go = self.at(move_number)
        return period.increment + ((period.then or period).seconds if moves_to_go == 1 else 0)

    def __str__(self) -> str:
        period = f"{self.moves}/" * bool(self.moves) + f"{self.seconds:.10g}+{self.increment:.10g}"
        return f"{period}:{self.then}" if self.then else period


def clock_note(seconds: float) -> str:
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"[%clk {minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}]"


def noted_seconds(plies: list[Ply]) -> float | None:
    """What the last note among these moves says."""
    for ply in reversed(plies):
        if note := CLOCK_NOTE.search(" ".join(ply.comments)):
            return 3600 * int(note[1]) + 60 * int(note[2]) + float(note[3])
    return None


def chosen_control(
    asked: TimeControl | None, record: Game, notices: list[str]
) -> TimeControl | None:
    """The one asked for, with which both clocks start afresh, or else the game's own."""
    if asked:
        record.tags["TimeControl"] = str(asked)
        for ply in record.plies[-2:]:
            others = (CLOCK_NOTE.sub("", comment) for comment in ply.comments)
            ply.comments = [*others, clock_note(asked.seconds)]
        return asked
    tag = record.tags.setdefault("TimeControl", "-")
    if control := TimeControl.from_tag(tag):
        return control
    noted = noted_seconds(record.plies)
    if noted or tag.strip() not in ("", "-", "?"):
        result = "the clocks go on with no increment" if noted else "there are no clocks"
        notices.append(f"The time control {quoted(tag)} is not one to go by, so {result}")
    return TimeControl(noted, 0) if noted else None


def clock_text(seconds: float) -> str:
    if seconds < LOW_TIME:
        return f"0:0{math.floor(10 * seconds) / 10:.1f}"
    minutes, whole = divmod(math.ceil(seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{whole:02}"
