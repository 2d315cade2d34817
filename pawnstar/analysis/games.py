"""Judging each move of a game by the winning chances that it gave away.

Pawns would be the wrong measure: dropping two matters in a level game, and not when nine ahead.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Final

from pawnstar import __version__
from pawnstar.analysis.positions import Advantage, LineReport, advantage, report_on
from pawnstar.core.piece import WHITE, Side
from pawnstar.core.score import DRAW
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import CONTROL, Ply, comment_words, format_game, line_words
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Result, Score

# The least share of a point lost, and the Numeric Annotation Glyph: ??, ? and ?!.
JUDGEMENTS: Final = {"blunder": (0.15, 4), "mistake": (0.1, 2), "inaccuracy": (0.05, 6)}
MOVE_ASSESSMENTS: Final = range(1, 7)
LOSS_THAT_HALVES_ACCURACY: Final = 0.1
BETTER_LINE_PLIES: Final = 8
EARLIER_NOTES: Final = re.compile(
    r"\[%eval\s[^\]]*\]|\b(?:Inaccuracy|Mistake|Blunder)\. \S+ was best\."
)


@dataclass(frozen=True)
class MoveReport:
    """`advantage` is after the move. `loss` is the share of a point that it gave away.

    `lines` are the engine's choices before the move, the best first.
    """

    number: int
    side: Side
    move: Move
    san: str
    advantage: Advantage
    loss: float
    judgement: str | None
    lines: tuple[LineReport, ...]


@dataclass(frozen=True)
class GameReport:
    """`pgn` is the annotated game; or, if there is an `error`, the text as it came."""

    number: int
    pgn: str
    tags: dict[str, str] = field(default_factory=dict, hash=False)
    moves: tuple[MoveReport, ...] = ()
    error: str | None = None

    def accuracy(self, side: Side) -> float | None:
        """From 0 to 100, or None if that side made no move."""
        return accuracy(self.moves, side)


def accuracy(moves: Sequence[MoveReport], side: Side) -> float | None:
    marks = [0.5 ** (move.loss / LOSS_THAT_HALVES_ACCURACY) for move in moves if move.side == side]
    return round(100 * fmean(marks), 1) if marks else None


def analyse_game(
    engine: Engine,
    source: GameText,
    limits: Limits,
    multipv: int,
    chess960: bool = False,
    on_move: Callable[[int, int, int], None] | None = None,
) -> GameReport:
    """`on_move` hears the game's number, the moves judged so far, and how many there are."""
    from pawnstar.interop.pgn.reading import read_game  # needs python-chess, which is slow

    try:
        game = read_game(source, chess960)
    except ValueError as error:
        return GameReport(source.number, unchanged(source.text), error=str(error))
    positions = game.positions()
    moves: list[MoveReport] = []
    if game.plies:
        after = final_advantage(engine, positions[-1], limits)
    # From the end backwards, so that the table already knows how each move turned out.
    for position, ply in reversed(list(zip(positions, game.plies, strict=False))):
        result = engine.search(position, limits, multipv=multipv)
        moves.append(judge(position, ply.move, result, after, engine.pawn_value))
        annotate(ply, position, moves[-1])
        after = moves[-1].lines[0].advantage
        if on_move:
            on_move(source.number, len(moves), len(game.plies))
    moves.reverse()
    game.tags.setdefault("Annotator", f"Pawnstar {__version__}")
    for side in Side:
        if (percent := accuracy(moves, side)) is not None:
            game.tags[f"{side.name.title()}Accuracy"] = str(percent)
    return GameReport(source.number, format_game(game), game.tags, tuple(moves))


def unchanged(text: str) -> str:
    """A game that could not be read, made safe to put between others."""
    text = "\n".join(CONTROL.sub(" ", line).rstrip() for line in text.split("\n"))
    return text + (" }" if text.rfind("{") > text.rfind("}") else "") + "\n\n"


def final_advantage(engine: Engine, position: Position, limits: Limits) -> Advantage:
    outcome = position.outcome()
    is_drawn = outcome is not None and outcome.winner is None
    score = Score(DRAW) if is_drawn else engine.search(position, limits).score
    return advantage(score, position.side_to_move, engine.pawn_value)


def judge(
    position: Position, move: Move, result: Result, after: Advantage, pawn_value: int
) -> MoveReport:
    side, lines = position.side_to_move, report_on(position, result, pawn_value).lines
    # The engine's own choice is no error, even if the next search likes it less.
    loss = 0.0 if move == result.best_move else lost(side, lines[0].advantage, after)
    judgement = next((name for name, (least, _) in JUDGEMENTS.items() if loss >= least), None)
    san = position.san(move)
    return MoveReport(position.move_number, side, move, san, after, loss, judgement, lines)


def lost(side: Side, best: Advantage, played: Advantage) -> float:
    difference = best.chances - played.chances
    return round(max(0.0, difference if side is WHITE else -difference), 4)


def annotate(ply: Ply, position: Position, report: MoveReport) -> None:
    """Notes from an earlier analysis are renewed. Whatever else is there stays."""
    notes = []
    if report.advantage.mate != 0:
        notes.append(f"[%eval {str(report.advantage).removeprefix('+')}]")
    if report.judgement:
        notes.append(f"{report.judgement.title()}. {position.san(report.lines[0].pv[0])} was best.")
        if not any(nag in MOVE_ASSESSMENTS for nag in ply.nags):
            ply.nags.insert(0, JUDGEMENTS[report.judgement][1])
        for line in report.lines:
            if line.pv[0] != ply.move and lost(report.side, line.advantage, report.advantage):
                add_sideline(ply, position, line)
    kept = [EARLIER_NOTES.sub("", comment) for comment in ply.comments]
    ply.comments = [" ".join(notes + kept[:1]), *kept[1:]]


def add_sideline(ply: Ply, position: Position, line: LineReport) -> None:
    words = ["(", *line_words(position, line.pv[:BETTER_LINE_PLIES])]
    if " ".join(words) not in " ".join(ply.sidelines):
        ply.sidelines += [*words, *comment_words(str(line.advantage)), ")"]
