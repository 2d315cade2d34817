"""Reports as `analyse` writes them: a line of JSON each, or text. docs/analyse.md has the keys."""

import json
from dataclasses import asdict
from typing import Literal, TypeAlias

from pawnstar.analysis.games import GameReport, MoveReport
from pawnstar.analysis.positions import LineReport, PositionReport
from pawnstar.analysis.review import Reviewer
from pawnstar.analysis.suites import Attempt
from pawnstar.core.piece import Side
from pawnstar.engine import Engine
from pawnstar.interop.epd import Problem
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.pages.review import review_element
from pawnstar.system.text import printable

Form: TypeAlias = Literal["text", "json", "page"]


def as_json(record: dict[str, object]) -> str:
    return json.dumps(record) + "\n"


def line_record(line: LineReport) -> dict[str, object]:
    return {**asdict(line.advantage), "san": line.san, "pv": [str(move) for move in line.pv]}


def position_record(report: PositionReport) -> dict[str, object]:
    return {
        "fen": report.position.fen(),
        "depth": report.depth,
        "nodes": report.nodes,
        "lines": [line_record(line) for line in report.lines],
    }


def move_record(report: MoveReport) -> dict[str, object]:
    return {
        "number": report.number,
        "side": report.side.name.lower(),
        "move": str(report.move),
        "san": report.san,
        **asdict(report.advantage),
        "loss": report.loss,
        "judgement": report.judgement,
        "reason": report.reason,
        "reason_line": report.reason_line and line_record(report.reason_line),
        "lines": [line_record(line) for line in report.lines],
    }


def game_record(report: GameReport) -> dict[str, object]:
    return {
        "game": report.number,
        "tags": report.tags,
        "accuracy": {side.name.lower(): report.accuracy(side) for side in Side},
        "centipawn_loss": {side.name.lower(): report.centipawn_loss(side) for side in Side},
        "moves": [move_record(move) for move in report.moves],
        "pgn": report.pgn,
        "error": report.error,
        "notices": report.notices,
    }


def written_game(
    reviewer: Reviewer, form: Form, engine: Engine, source: GameText
) -> tuple[GameReport, str, int]:
    """Also the count of moves that could not be played. It runs on a worker, as a page searches."""
    review = reviewer.review(engine, source)
    report, unplayed = review.report, review.game.unplayed if review.game else 0
    if form == "page":
        return report, review_element(engine, review, reviewer.limits), unplayed
    return report, as_json(game_record(report)) if form == "json" else report.pgn, unplayed


def attempt_record(attempt: Attempt) -> dict[str, object]:
    problem = attempt.problem
    return {
        "line": attempt.line,
        "id": problem.name or None,
        "bm": [problem.position.san(move) for move in problem.best],
        "am": [problem.position.san(move) for move in problem.avoid],
        "dm": problem.mate,
        "solved": attempt.solved,
        **position_record(attempt.report),
        "error": None,
    }


def attempt_text(attempt: Attempt) -> str:
    problem, line = attempt.problem, attempt.report.lines[0]
    name = printable(problem.name) or f"line {attempt.line}"
    verdict = {True: "solved", False: "MISSED", None: ""}[attempt.solved]
    move = problem.position.san(line.pv[0]) if line.pv else "-"
    found = f"{move:<7} {line.advantage!s:>6}  depth {attempt.report.depth:<2}"
    return f"{name:<12} {verdict:<6}  {found}  {demands(problem)}".rstrip() + "\n"


def demands(problem: Problem) -> str:
    operations = [
        " ".join([name, *(problem.position.san(move) for move in moves)])
        for name, moves in (("bm", problem.best), ("am", problem.avoid))
        if moves
    ]
    return "; ".join(operations + ([f"dm {problem.mate}"] if problem.mate else []))


def position_text(report: PositionReport) -> list[str]:
    outcome = report.position.outcome()
    if outcome and not report.lines[0].pv:
        return [f"{outcome}."]
    mover = report.position.side_to_move.name.title()
    heading = f"{mover} to move. Depth {report.depth}, {report.nodes:,} nodes."
    lines = [f"{line.advantage!s:>6}  {line.san}" for line in report.lines]
    return [heading + (f" {outcome}." if outcome else ""), *lines]
