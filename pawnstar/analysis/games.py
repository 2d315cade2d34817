"""What a review says of a game and of its moves.

Users' pickles name this module. A field that is newer than they are needs a default.
"""

from dataclasses import dataclass, field
from typing import Final

from pawnstar.analysis.accuracy import average_loss, game_accuracy
from pawnstar.analysis.positions import Advantage, LineReport, chances_at
from pawnstar.core.piece import Side
from pawnstar.values import Move

FIRST_MOVE: Final = Advantage(0.15, None, chances_at(0.15))  # where Lichess starts a game


@dataclass(frozen=True)
class MoveReport:
    """`advantage` is after the move. `loss` is the share of a point that it gave away.

    `lines` are the engine's choices before the move, the best first. An error has a `reason`, such
    as "Loses a knight", if one can be read off a line. `reason_line` is that line, from before the
    move.
    """

    number: int
    side: Side
    move: Move
    san: str
    advantage: Advantage
    loss: float
    judgement: str | None
    lines: tuple[LineReport, ...]
    reason: str | None = None
    reason_line: LineReport | None = None


@dataclass(frozen=True)
class GameReport:
    """`pgn` is the annotated game; or, if there is an `error`, the text as it came.

    `notices` name the moves that could not be played, and were kept as comments.
    """

    number: int
    pgn: str
    tags: dict[str, str] = field(default_factory=dict, hash=False)
    moves: tuple[MoveReport, ...] = ()
    error: str | None = None
    notices: tuple[str, ...] = ()

    def accuracy(self, side: Side) -> float | None:
        """From 0 to 100, by Lichess's formula, or None if that side made no move."""
        return game_accuracy(*course_of(self, side))

    def centipawn_loss(self, side: Side) -> int | None:
        """The mean over that side's moves, or None if it made none."""
        return average_loss(*course_of(self, side))


def course_of(report: GameReport, side: Side) -> tuple[list[Advantage], Side, list[int]]:
    """The lead at the start and after each move, and which of the moves were that side's."""
    moves = report.moves
    leads = [move.lines[0].advantage for move in moves[:1]] + [move.advantage for move in moves]
    if moves and "FEN" not in report.tags:
        leads[0] = FIRST_MOVE
    return leads, side, [ply for ply, move in enumerate(moves) if move.side is side]
