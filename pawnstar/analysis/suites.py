"""Scoring the engine on one line of an EPD test suite."""

from dataclasses import dataclass

from pawnstar.analysis.positions import PositionReport, report_on
from pawnstar.engine import Engine
from pawnstar.interop.epd import Problem, parse_epd
from pawnstar.search.limits import Limits
from pawnstar.values import Result


@dataclass(frozen=True)
class Attempt:
    line: int
    problem: Problem
    report: PositionReport
    solved: bool | None  # None if the line sets no task


@dataclass(frozen=True)
class Unreadable:
    line: int
    error: str


def attempt(
    engine: Engine, source: tuple[int, str], limits: Limits, multipv: int, chess960: bool
) -> Attempt | Unreadable:
    number, text = source
    try:
        problem = parse_epd(text, chess960)
    except ValueError as error:
        return Unreadable(number, f"line {number}: {error}")
    result = engine.search(problem.position, limits, multipv=multipv)
    report = report_on(problem.position, result)
    return Attempt(number, problem, report, is_solved(problem, result))


def is_solved(problem: Problem, result: Result) -> bool | None:
    """Every demand must be met. A mate quicker than the one asked for will do."""
    demands = []
    if problem.best:
        demands.append(result.best_move in problem.best)
    if problem.avoid:
        demands.append(result.best_move not in problem.avoid)
    if problem.mate is not None:
        demands.append(0 < (result.score.mate or 0) / problem.mate <= 1)
    return all(demands) if demands else None
