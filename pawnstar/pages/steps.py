"""Moves as a page takes them. Each comes with all that it does, so a script needs no rules."""

import re
from collections.abc import Iterable
from typing import Final, TypeAlias

from pawnstar.analysis.positions import Advantage
from pawnstar.core.move import is_castling, rook_origin
from pawnstar.core.piece import PIECE_LETTERS, WHITE
from pawnstar.core.square import Square, square_name
from pawnstar.interop.pgn.record import numbered
from pawnstar.position import Position, as_drawn, pack
from pawnstar.values import Move

# A move with its number, in coordinates, and as what it changes: `1. e4`, `e2e4`, `e2.e4P`.
# Castling has two more: the way to draw it, and the king's way onto its rook.
Step: TypeAlias = tuple[str, ...]

COMMAND: Final = re.compile(r"\[%[^\[\]]*\]")


def steps(position: Position, moves: Iterable[Move]) -> list[Step]:
    found, men = list[Step](), letters_of(position)
    for move in moves:
        label, ways = numbered(position, position.san(move)), castling_ways(position, move)
        before, men = men, letters_of(position := position.play(move))
        squares = sorted({square for square, _ in before.items() ^ men.items()})
        changes = "".join(square_name(square) + men.get(square, ".") for square in squares)
        found.append((label, str(move), changes, *ways))
    return found


def legal_steps(position: Position) -> list[Step]:
    return [steps(position, [move])[0] for move in position.legal_moves()]


def castling_ways(position: Position, move: Move) -> tuple[str, ...]:
    if not is_castling(packed := pack(position, move)):
        return ()
    return str(as_drawn(position, move)), str(Move(move.origin, rook_origin(packed)))


def letters_of(position: Position) -> dict[Square, str]:
    return {
        square: PIECE_LETTERS[piece].upper() if side is WHITE else PIECE_LETTERS[piece]
        for square, side, piece in position.pieces()
    }


def opinion(position: Position, lead: Advantage, line: Iterable[Move]) -> dict[str, object]:
    return {"score": str(lead), "chances": lead.chances, "line": steps(position, line)}


def plain(comments: Iterable[str]) -> str:
    """Without commands such as [%clk 0:05:00]."""
    return " ".join(COMMAND.sub("", " ".join(comments)).split())
