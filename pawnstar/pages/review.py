"""The page that reviews games: one heading, and then the data of each game as it is finished."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from pawnstar.analysis.games import MoveReport
from pawnstar.analysis.reasons import shown_line
from pawnstar.analysis.review import Review
from pawnstar.analysis.tries import tries_in
from pawnstar.core.piece import Side
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import Game, Ply
from pawnstar.interop.pgn.variations import GameNode, tree_of
from pawnstar.pages.document import SHARED, STAGE, data_element, document
from pawnstar.pages.steps import legal_steps, opinion, plain, steps
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move

FILES: Final = ("review.html", "review.css", "graph.js", "game.js", "practice.js", "review.js")
TITLE: Final = "Game review"
MAX_GAMES: Final = 500
MAX_VARIATIONS: Final = 50  # shown for one move


def review_heading(is_served: bool = False) -> str:
    return document(TITLE, SHARED, *STAGE, *FILES, is_served=is_served)


def review_element(engine: Engine, review: Review, limits: Limits) -> str:
    """For a file, in which every move that could be tried has its verdict."""
    tries = {
        ply: [verdict(review.positions[ply], each.report, each.reply) for each in found]
        for ply, found in tries_in(engine, review, limits)
    }
    return data_element(review_data(review, tries))


def served_element(review: Review) -> str:
    """For a page that can ask the engine about a try."""
    tries: dict[int, list[dict[str, object]]] = {
        ply: [{"line": [step]} for step in legal_steps(review.positions[ply])]
        for ply, move in enumerate(review.report.moves)
        if move.judgement
    }
    return data_element(review_data(review, tries))


def review_data(review: Review, tries: dict[int, list[dict[str, object]]]) -> dict[str, object]:
    report, game = review.report, review.game
    if game is None:
        return {"number": report.number, "error": report.error}
    return {
        "number": report.number,
        "tags": report.tags,
        "fen": game.start.fen(),
        "comment": plain(game.comments),
        "accuracy": [report.accuracy(side) for side in Side],
        "centipawnLoss": [report.centipawn_loss(side) for side in Side],
        "opinions": [
            opinion(position, lines[0].advantage, shown_line(position, lines[0]).pv)
            for position, lines in zip(review.positions, review.lines, strict=False)
        ],
        "moves": [
            move_data(review, ply, game.plies[ply]) | {"tries": tries.get(ply, [])}
            for ply in range(len(report.moves))
        ],
    }


def move_data(review: Review, ply: int, written: Ply) -> dict[str, object]:
    position, move = review.positions[ply], review.report.moves[ply]
    # The first comment is our own note, which the page puts in its own way.
    theirs = Ply(move.move, [], written.comments[1:], review.sidelines[ply])
    played, *others = tree_of(Game({}, position, [theirs])).children
    lines = (line for other in others for line in variations(position, [], other))
    return {
        **verdict(position, move, ()),
        "side": move.side.value,
        "comment": plain(played.comments),
        "variations": list(islice(lines, MAX_VARIATIONS)),
    }


def variations(start: Position, way: list[Move], first: GameNode) -> Iterator[dict[str, object]]:
    """This one, and those within it. Each line is from the `start`, and is its own from `first`."""
    nodes = list(first.main_line())
    moves = [*way, *(node.move for node in nodes if node.move)]
    comment = plain(comment for node in nodes for comment in node.comments)
    yield {"line": steps(start, moves), "first": len(way), "comment": comment}
    for place, node in enumerate(nodes[1:], start=len(way) + 1):
        for other in node.siblings()[1:]:
            yield from variations(start, moves[:place], other)


def verdict(position: Position, move: MoveReport, reply: Sequence[Move]) -> dict[str, object]:
    return {
        "line": steps(position, (move.move, *reply)),
        "score": str(move.advantage),
        "loss": move.loss,
        "judgement": move.judgement,
        "reason": move.reason,
    }
