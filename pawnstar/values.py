"""The library's small values. They compare, hash and pickle alike in both builds."""

from __future__ import annotations

from dataclasses import dataclass

from pawnstar.core.move import PackedMove, origin_of, promotion_of
from pawnstar.core.piece import NO_PIECE, PIECE_LETTERS, WHITE, Piece, Side
from pawnstar.core.score import is_mate, moves_to_mate
from pawnstar.core.square import Square, square_name
from pawnstar.notation.coordinates import split_coordinates, written_target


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

    def __str__(self) -> str:
        promotion = PIECE_LETTERS[self.promotion] if self.promotion else ""
        return square_name(self.origin) + square_name(self.target) + promotion

    def __repr__(self) -> str:
        return f"Move.from_uci({str(self)!r})"


def unpack(move: PackedMove, chess960: bool) -> Move:
    return Move(origin_of(move), written_target(move, chess960), promotion_of(move))


@dataclass(frozen=True, order=True)
class Score:
    """A verdict for the side to move. Greater is better, and a quicker mate better still."""

    value: int

    def __post_init__(self) -> None:
        if not isinstance(self.value, int):
            raise ValueError(f"a Score is made of a whole number, not {self.value!r}")
        if abs(self.value) > 2**62:  # compiled code could not take it
            raise ValueError(f"{self.value} is too large for a Score")

    @property
    def centipawns(self) -> int | None:
        """In the evaluator's units, or None for a mate. Divide by `Engine.pawn_value` for pawns."""
        return None if is_mate(self.value) else self.value

    @property
    def mate(self) -> int | None:
        """Moves until mate: negative if being mated, 0 if already mated, None if there is none."""
        return moves_to_mate(self.value) if is_mate(self.value) else None

    def __neg__(self) -> Score:
        return Score(-self.value)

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


@dataclass(frozen=True)
class Result:
    """What a search has found. `lines` are the best first; `time` is in seconds."""

    lines: tuple[Line, ...]
    depth: int
    selective_depth: int
    nodes: int
    time: float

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
