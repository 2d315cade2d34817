"""One game, from its PGN to its report."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from pawnstar import __version__
from pawnstar.analysis.games import GameReport, MoveReport
from pawnstar.analysis.judgements import verdict
from pawnstar.analysis.notes import annotate, erase_our_notes
from pawnstar.analysis.openings import opening_of
from pawnstar.analysis.positions import LineReport
from pawnstar.analysis.reasons import reason_for
from pawnstar.analysis.searches import ReviewSearches
from pawnstar.core.piece import Side
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import CONTROL, Game, format_game
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move


@dataclass(frozen=True)
class Review:
    """A report, and what a page needs besides.

    That is the game, its positions, their best lines, and each move's sidelines without ours.
    """

    report: GameReport
    game: Game | None = None
    positions: list[Position] = field(default_factory=list)
    lines: list[tuple[LineReport, ...]] = field(default_factory=list)
    sidelines: list[list[list[str]]] = field(default_factory=list)


@dataclass(frozen=True)
class Reviewer:
    """`on_search` hears the game's number, and how far its review has come."""

    limits: Limits
    multipv: int = 1
    chess960: bool = False
    on_search: Callable[[int, str], None] | None = None

    def report(self, engine: Engine, source: GameText) -> GameReport:
        return self.review(engine, source).report

    def review(self, engine: Engine, source: GameText) -> Review:
        from pawnstar.interop.pgn.reading import read_game  # needs python-chess, which is slow

        try:
            game = read_game(source, self.chess960)
        except ValueError as error:
            text = "" if source.is_too_long else unchanged(source.text)
            return Review(GameReport(source.number, text, error=str(error)))
        positions, played, lines = game.positions(), [ply.move for ply in game.plies], []
        if played:
            searches = ReviewSearches(engine, positions, played, self.multipv)
            searches.run(self.limits, partial(self.tell, source.number))
            lines = searches.lines
        moves = tuple(
            judge(positions[index], move, lines[index], lines[index + 1][0])
            for index, move in enumerate(played)
        )
        is_ours = any(f"{side.name.title()}Accuracy" in game.tags for side in Side)
        sidelines = []
        for position, ply, move in zip(positions, game.plies, moves, strict=False):
            if is_ours:
                erase_our_notes(ply)
            sidelines.append(list(ply.sidelines))
            annotate(ply, position, move)
        report = GameReport(source.number, "", game.tags, moves, notices=tuple(game.notices))
        add_tags(game.tags, report, opening_of(positions))
        return Review(replace(report, pgn=format_game(game)), game, positions, lines, sidelines)

    def tell(self, number: int, progress: str) -> None:
        if self.on_search:
            self.on_search(number, progress)


def unchanged(text: str) -> str:
    """A game that could not be read, made safe to put between others."""
    text = "\n".join(CONTROL.sub(" ", line).rstrip() for line in text.split("\n"))
    return text + (" }" if text.rfind("{") > text.rfind("}") else "") + "\n\n"


def judge(
    position: Position, move: Move, lines: tuple[LineReport, ...], reply: LineReport
) -> MoveReport:
    side, best, after = position.side_to_move, lines[0], reply.advantage
    # The engine's own choice is no error, even if the next search likes it less.
    loss, mark = (0.0, None) if move == best.pv[0] else verdict(position, best.advantage, after)
    reason, line = (mark and reason_for(position, move, best, reply)) or (None, None)
    number, san = position.move_number, position.san(move)
    return MoveReport(number, side, move, san, after, loss, mark, lines, reason, line)


def is_reviewed(pgn: str) -> bool:
    """Whether a game is as a review leaves it. One with no moves has only the annotator's tag."""
    return (
        re.search(r'(?m)^\[(White|Black)ACPL "|^\[Annotator "Pawnstar [^}]*\n\n\S+$', pgn)
        is not None
    )


def add_tags(tags: dict[str, str], report: GameReport, opening: str | None) -> None:
    tags.setdefault("Annotator", f"Pawnstar {__version__}")
    if opening and tags.get("Opening", "?") == "?":
        tags["Opening"] = opening
    for side in Side:
        if (percent := report.accuracy(side)) is not None:
            tags[f"{side.name.title()}Accuracy"] = str(percent)
            tags[f"{side.name.title()}ACPL"] = str(report.centipawn_loss(side))
