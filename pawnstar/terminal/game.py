"""A game in progress: its moves, its clocks and how it ended. It neither reads nor prints."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from pawnstar.core.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, Side, opponent
from pawnstar.core.square import file_of, rank_of
from pawnstar.interop.pgn.record import Game, Ply, format_game
from pawnstar.position import Position
from pawnstar.values import Move, Outcome

CLOCK_NOTE: Final = re.compile(r"\[%clk (\d{1,4}):(\d\d):(\d\d(?:\.\d+)?)\]")
TIME_FORFEIT: Final = "time forfeit"
HARMLESS_FORFEIT: Final = "time forfeit against insufficient material"


@dataclass(frozen=True)
class TimeControl:
    seconds: float
    increment: float

    @classmethod
    def from_tag(cls, tag: str) -> TimeControl | None:
        match = re.fullmatch(r"([1-9]\d{0,6}(?:\.\d+)?)(?:\+(\d{1,6}(?:\.\d+)?))?", tag)
        return cls(float(match[1]), float(match[2] or 0)) if match else None

    def __str__(self) -> str:
        return f"{self.seconds:.10g}+{self.increment:.10g}"


class LiveGame:
    """The clocks are kept in the record, as [%clk] notes, so undoing or resuming restores them."""

    def __init__(
        self, record: Game, control: TimeControl | None, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.record, self.control, self.now = record, control, now
        self.positions = record.positions()
        self.sans = [
            position.san(ply.move)
            for position, ply in zip(self.positions, record.plies, strict=False)
        ]
        self.begin_turn()

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def last_move(self) -> Move | None:
        return self.record.plies[-1].move if self.record.plies else None

    def begin_turn(self) -> None:
        self.outcome = self.position.outcome()
        self.turn_began = self.now()
        self.turn_ended = self.turn_began if self.outcome else None

    def remaining(self, side: Side) -> float | None:
        """Seconds on a side's clock, or None in a game without clocks."""
        if self.control is None:
            return None
        seconds = self.control.seconds
        is_to_move = side is self.position.side_to_move
        if len(self.record.plies) > is_to_move:
            ply = self.record.plies[-2 if is_to_move else -1]
            if note := CLOCK_NOTE.search(" ".join(ply.comments)):
                seconds = 3600 * int(note[1]) + 60 * int(note[2]) + float(note[3])
        if is_to_move:
            seconds -= (
                self.now() if self.turn_ended is None else self.turn_ended
            ) - self.turn_began
        return max(0.0, seconds)

    def play(self, move: Move) -> None:
        ply = Ply(move)
        left = self.remaining(self.position.side_to_move)
        if self.control and left is not None:
            minutes, tenths = divmod(round(10 * (left + self.control.increment)), 600)
            ply.comments.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}]")
        self.sans.append(self.position.san(move))
        self.positions.append(self.position.play(move))
        self.record.plies.append(ply)
        self.begin_turn()

    def undo(self, plies: int) -> None:
        kept = len(self.sans) - plies
        del self.record.plies[kept:], self.sans[kept:], self.positions[kept + 1 :]
        self.begin_turn()

    def end(self, outcome: Outcome) -> None:
        self.outcome, self.turn_ended = outcome, self.now()

    def check_flag(self) -> bool:
        """End the game if the mover's time has just run out, and say whether it has."""
        mover = self.position.side_to_move
        if self.outcome or self.remaining(mover) != 0:
            return False
        if could_mate(self.position, opponent(mover)):
            self.end(Outcome(opponent(mover), TIME_FORFEIT))
        else:
            self.end(Outcome(None, HARMLESS_FORFEIT))
        return True

    def pgn(self) -> str:
        tags = {**self.record.tags, "Result": self.outcome.result if self.outcome else "*"}
        tags["TimeControl"] = str(self.control or "-")
        tags["Termination"] = str(self.outcome or "unterminated")
        return format_game(Game(tags, self.record.start, self.record.plies, self.record.comments))


def could_mate(position: Position, side: Side) -> bool:
    """Whether a side has the men to mate, with all the help that the other could give."""
    men = [(square, owner, piece) for square, owner, piece in position.pieces() if piece != KING]
    own = [piece for _, owner, piece in men if owner is side]
    theirs = {piece for _, owner, piece in men if owner is not side}
    if own == [KNIGHT]:
        return bool(theirs - {QUEEN})
    if set(own) == {BISHOP}:
        bishops = [square for square, _, piece in men if piece is BISHOP]
        shades = {(file_of(square) + rank_of(square)) % 2 for square in bishops}
        return len(shades) == 2 or bool(theirs & {PAWN, KNIGHT})
    return bool(own)
