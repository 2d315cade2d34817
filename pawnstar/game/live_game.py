"""A game in progress: its moves, its clocks and how it ended. It neither reads nor prints."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from pawnstar.analysis.openings import opening_of
from pawnstar.core.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, Side, opponent
from pawnstar.core.square import file_of, rank_of
from pawnstar.game.time_control import TimeControl, clock_note, noted_seconds
from pawnstar.interop.pgn.record import Game, Ply, format_game
from pawnstar.position import Position, as_drawn
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Outcome

TIME_FORFEIT: Final = "time forfeit"
HARMLESS_FORFEIT: Final = "time forfeit against insufficient material"
CLOCK_MARGIN: Final = 0.2  # for drawing and saving, which the engine does not count
ENDING: Final = re.compile(r"(?:White wins|Black wins|Draw) by [-a-z ]+\.")


class LiveGame:
    """The clocks are kept in the record, as [%clk] notes, so undoing or resuming restores them."""

    def __init__(
        self,
        record: Game,
        control: TimeControl | None,
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.record, self.control, self.now = record, control, now
        self.positions = record.positions()
        self.sans = [
            position.san(ply.move)
            for position, ply in zip(self.positions, record.plies, strict=False)
        ]
        # If a finished game is taken up again, how it ended no longer holds.
        comments = record.plies[-1].comments if record.plies else record.comments
        comments[:] = [comment for comment in comments if not ENDING.fullmatch(comment)]
        self.begin_turn()

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def last_move(self) -> Move | None:
        """As it is drawn."""
        plies = self.record.plies
        return as_drawn(self.positions[-2], plies[-1].move) if plies else None

    def begin_turn(self) -> None:
        self.opening = opening_of(self.positions)
        self.outcome = self.position.outcome()
        self.turn_began = self.now()
        self.turn_ended = self.turn_began if self.outcome else None

    def remaining(self, side: Side) -> float | None:
        """Seconds on a side's clock, or None in a game without clocks."""
        if self.control is None:
            return None
        noted = noted_seconds(self.record.plies[side is not self.record.start.side_to_move :: 2])
        seconds = self.control.seconds if noted is None else noted
        if side is self.position.side_to_move:
            seconds -= (
                self.now() if self.turn_ended is None else self.turn_ended
            ) - self.turn_began
        return max(0.0, seconds)

    def budget(self, limits: Limits) -> Limits:
        """These limits, and the mover's clock."""
        left = self.remaining(self.position.side_to_move)
        if self.control is None or left is None:
            return limits
        period, moves_to_go = self.control.at(self.position.move_number)
        clock = max(0.0, left - CLOCK_MARGIN)
        return replace(limits, clock=clock, increment=period.increment, moves_to_go=moves_to_go)

    def play(self, move: Move) -> None:
        ply = Ply(move)
        left = self.remaining(self.position.side_to_move)
        if self.control and left is not None:
            ply.comments.append(clock_note(left + self.control.gain(self.position.move_number)))
        self.sans.append(self.position.san(move))
        self.positions.append(self.position.play(move))
        self.record.plies.append(ply)
        self.begin_turn()

    def plies_to_take_back(self, human: Side) -> int | None:
        """None if there is nothing. A resignation, an agreement or a fallen flag is 0."""
        if self.outcome and not self.position.outcome():
            return 0
        plies = 2 if self.position.side_to_move is human else 1
        return plies if plies <= len(self.sans) else None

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
        """The standard has few words for a `Termination`, so a last comment gives ours."""
        record, outcome = self.record, self.outcome
        tags = {"Opening": self.opening} if self.opening else {}
        tags |= {**record.tags, "Result": "*", "Termination": "unterminated"}
        plies, comments = record.plies, record.comments
        if outcome:
            tags["Result"] = outcome.result
            tags["Termination"] = TIME_FORFEIT if TIME_FORFEIT in outcome.reason else "normal"
            if plies:
                plies = [
                    *plies[:-1],
                    replace(plies[-1], comments=[*plies[-1].comments, f"{outcome}."]),
                ]
            else:
                comments = [*comments, f"{outcome}."]
        return format_game(Game(tags, record.start, plies, comments))


def new_record(start: Position) -> Game:
    return Game({"Event": "Casual game", "Date": time.strftime("%Y.%m.%d"), "Round": "-"}, start)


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
