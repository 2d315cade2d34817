"""The library's small values. They compare, hash and pickle alike in both builds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from pawnstar.core.move import PackedMove, origin_of, promotion_of
from pawnstar.core.piece import NO_PIECE, PIECE_LETTERS, WHITE, Piece, Side, opponent
from pawnstar.core.score import is_mate, moves_to_mate
from pawnstar.core.square import Square, square_name
from pawnstar.notation.coordinates import split_coordinates, written_target

# python-chess is slow to import, so each method that needs it does that for itself.
if TYPE_CHECKING:
    from pawnstar.interop.python_chess import ChessMove, ChessScore


@dataclass(frozen=True, order=True, repr=False)
class Move:
    """A move as UCI names it. Castling is e1g1, or in Chess960 the king onto its rook."""

    origin: Square
    target: Square
    promotion: Piece = NO_PIECE

    def __post_init__(self) -> None:
        if not (isinstance(self.origin, Square) and isinstance(self.target, Square)):
            raise ValueError("a Move is made of two Squares; for text, use Move.from_uci")
        if not isinstance(self.promotion, Piece):
            raise ValueError(f"a promotion is a Piece, such as Piece.QUEEN, not {self.promotion!r}")

    @classmethod
    def from_uci(cls, text: str) -> Move:
        """Read coordinates, such as `g1f3` or `e7e8q`."""
        if not isinstance(text, str):
            raise ValueError(f"a move in coordinates is a string, not {type(text).__name__}")
        return cls(*split_coordinates(text))

    def to_chess(self) -> ChessMove:
        """python-chess's move, for `board.push`."""
        from pawnstar.interop.python_chess import make_move

        return make_move(str(self))

    def __str__(self) -> str:
        promotion = PIECE_LETTERS[self.promotion] if self.promotion else ""
        return square_name(self.origin) + square_name(self.target) + promotion

    def __repr__(self) -> str:
        return f"Move.from_uci({str(self)!r})"


def unpack(move: PackedMove, chess960: bool) -> Move:
    return Move(origin_of(move), written_target(move, chess960), promotion_of(move))


@dataclass(frozen=True, order=True)
class Score:
    """A verdict for the side to move. Greater is better, and a quicker mate better still.

    `side` says which side that is. It plays no part in comparing scores.
    """

    value: int
    side: Side | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.value, int):
            raise ValueError(f"a Score is made of a whole number, not {self.value!r}")
        if abs(self.value) > 2**62:  # compiled code could not take it
            raise ValueError(f"{self.value} is too large for a Score")
        if not isinstance(self.side, Side | None):
            raise ValueError(f"{self.side!r} is not a Side, such as Side.WHITE")

    @property
    def centipawns(self) -> int | None:
        """Hundredths of a pawn, as UCI reports them, or None for a mate."""
        return None if is_mate(self.value) else self.value

    @property
    def mate(self) -> int | None:
        """Moves until mate: negative if being mated, 0 if already mated, None if there is none."""
        return moves_to_mate(self.value) if is_mate(self.value) else None

    def to_chess(self) -> ChessScore:
        """python-chess's `PovScore`, for `node.set_eval`."""
        from pawnstar.interop.python_chess import make_score

        if self.side is None:
            raise ValueError("this Score does not say whose it is; make it as Score(value, side)")
        return make_score(self.value, self.mate, self.side is WHITE)

    def __neg__(self) -> Score:
        return Score(-self.value, None if self.side is None else opponent(self.side))

    def __str__(self) -> str:
        return f"cp {self.value}" if self.mate is None else f"mate {self.mate}"


@dataclass(frozen=True)
class Outcome:
    """How a game ended: who won, or None for a draw, and by which rule."""

    winner: Side | None
    reason: str

    @property
    def result(self) -> str:
        """As PGN writes it: `1-0`, `0-1` or `1/2-1/2`."""
        if self.winner is None:
            return "1/2-1/2"
        return "1-0" if self.winner is WHITE else "0-1"

    def __str__(self) -> str:
        verdict = "Draw" if self.winner is None else f"{self.winner.name.title()} wins"
        return f"{verdict} by {self.reason}"


@dataclass(frozen=True)
class Line:
    """A principal variation: the best play found after one root move, and its score."""

    score: Score
    pv: tuple[Move, ...]


class Wdl(NamedTuple):
    """The chances of each result for the side to move, in thousandths."""

    win: int
    draw: int
    loss: int


@dataclass(frozen=True)
class Result:
    """What a search has found. `lines` are the best first; `time` is in seconds.

    `wdl` goes with the best line. Only a result that no search has made lacks it.
    """

    lines: tuple[Line, ...]
    depth: int
    selective_depth: int
    nodes: int
    time: float
    wdl: Wdl | None = field(default=None, compare=False)

    @property
    def best_move(self) -> Move | None:
        """None only if there is no legal move."""
        return self.pv[0] if self.pv else None

    @property
    def score(self) -> Score:
        """The score of the best line."""
        return self.lines[0].score

    @property
    def pv(self) -> tuple[Move, ...]:
        """The moves of the best line."""
        return self.lines[0].pv

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        left = 'style="text-align: left"'
        rows = "".join(
            f"<tr><td>{line.score}</td><td {left}>{' '.join(map(str, line.pv))}</td></tr>"
            for line in self.lines
        )
        return (
            f"<table><caption {left}>depth {self.depth}/{self.selective_depth}, "
            f"{self.nodes:,} nodes, {self.time:.2f} s</caption>"
            f"<tr><th>score</th><th {left}>line</th></tr>{rows}</table>"
        )
