"""The page that reviews games: one heading, and then the data of each game as it is finished.

Every move comes with the squares that it changes, so the script needs no rules of chess.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from pawnstar.analysis.games import MoveReport
from pawnstar.analysis.positions import LineReport
from pawnstar.analysis.reasons import shown_line
from pawnstar.analysis.review import Review
from pawnstar.analysis.tries import Try, tries_in
from pawnstar.core.piece import PIECE_LETTERS, WHITE, Side
from pawnstar.core.square import Square, square_name
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import Ply, numbered
from pawnstar.pages.document import SHARED, data_element, document
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move

FILES: Final = ("review.html", "review.css", "graph.js", "game.js", "practice.js", "review.js")
TITLE: Final = "Game review"
MAX_GAMES: Final = 500
COMMAND: Final = re.compile(r"\[%[^\[\]]*\]")


def review_heading() -> str:
    return document(TITLE, SHARED, *FILES)


def review_element(engine: Engine, review: Review, limits: Limits) -> str:
    report, game, positions = review.report, review.game, review.positions
    if game is None:
        return data_element({"number": report.number, "error": report.error})
    tries = dict(tries_in(engine, review, limits))
    return data_element(
        {
            "number": report.number,
            "tags": report.tags,
            "fen": game.start.fen(),
            "comment": plain(game.comments),
            "accuracy": [report.accuracy(side) for side in Side],
            "centipawnLoss": [report.centipawn_loss(side) for side in Side],
            "opinions": [
                opinion(position, lines[0])
                for position, lines in zip(positions, review.lines, strict=False)
            ],
            "moves": [
                move_data(positions[ply], move, game.plies[ply], tries.get(ply, []))
                for ply, move in enumerate(report.moves)
            ],
        }
    )


def opinion(position: Position, line: LineReport) -> dict[str, object]:
    lead, shown = line.advantage, steps(position, shown_line(position, line).pv)
    return {"score": str(lead), "chances": lead.chances, "line": shown}


def move_data(
    position: Position, move: MoveReport, ply: Ply, tries: list[Try]
) -> dict[str, object]:
    # The first comment is our own note, which the page puts in its own way.
    later = [" ".join(words)[1:-1] for words in ply.sidelines if words and words[0][0] == "{"]
    return {
        **verdict(position, move, ()),
        "side": move.side.value,
        "comment": plain([*ply.comments[1:], *later]),
        "tries": [verdict(position, each.report, each.reply) for each in tries],
    }


def verdict(position: Position, move: MoveReport, reply: Sequence[Move]) -> dict[str, object]:
    return {
        "line": steps(position, (move.move, *reply)),
        "score": str(move.advantage),
        "loss": move.loss,
        "judgement": move.judgement,
        "reason": move.reason,
    }


def steps(position: Position, moves: Iterable[Move]) -> list[tuple[str, str, str]]:
    """Each move with its number, in coordinates, and as what it changes: `e2.e4P`."""
    found, men = [], letters_of(position)
    for move in moves:
        label, before = numbered(position, position.san(move)), men
        position = position.play(move)
        men = letters_of(position)
        squares = sorted({square for square, _ in before.items() ^ men.items()})
        changes = "".join(square_name(square) + men.get(square, ".") for square in squares)
        found.append((label, str(move), changes))
    return found


def letters_of(position: Position) -> dict[Square, str]:
    return {
        square: PIECE_LETTERS[piece].upper() if side is WHITE else PIECE_LETTERS[piece]
        for square, side, piece in position.pieces()
    }


def plain(comments: Iterable[str]) -> str:
    return " ".join(COMMAND.sub("", " ".join(comments)).split())
