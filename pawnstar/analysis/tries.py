"""A verdict on every move that could have been played instead of an error.

A page has no engine, so it must know beforehand what to say to whatever its reader tries.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from pawnstar.analysis.games import MoveReport
from pawnstar.analysis.judgements import LEAST_LOSS, lost
from pawnstar.analysis.positions import LineReport, report_on
from pawnstar.analysis.review import Review, judge
from pawnstar.analysis.searches import scaled
from pawnstar.engine import Engine
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move

MOST_CONTENDERS: Final = 6
GREATEST_FACTOR: Final = 4
REPLY_PLIES: Final = 3
PLIES_SPARED: Final = 3  # or, by depth, all those lines would cost more than the whole review


@dataclass(frozen=True)
class Try:
    report: MoveReport
    reply: tuple[Move, ...]


def tries_in(engine: Engine, review: Review, limits: Limits) -> Iterator[tuple[int, list[Try]]]:
    """For the ply of each error. All together cost about as much as the review's first look."""
    moves = review.report.moves
    errors = [ply for ply, move in enumerate(moves) if move.judgement]
    if not errors:
        return
    limits = scaled(limits, min(len(moves) / (2 * len(errors)), GREATEST_FACTOR))
    limits = replace(limits, depth=limits.depth and max(1, limits.depth - PLIES_SPARED))
    for ply in errors:
        position, error = review.positions[ply], moves[ply]
        lines = other_lines(engine, position, error, limits)
        replies = {move: replace(line, pv=line.pv[1:]) for move, line in lines.items()}
        replies[error.move] = review.lines[ply + 1][0]
        verdicts = {move: judge(position, move, error.lines, replies[move]) for move in replies}
        yield (
            ply,
            [Try(verdicts[move], answer(verdicts[move], reply)) for move, reply in replies.items()],
        )


def answer(report: MoveReport, reply: LineReport) -> tuple[Move, ...]:
    """As much of the reply as it takes to show what is wrong with the move."""
    shown = report.reason_line
    if shown and shown.pv[0] == report.move:
        return shown.pv[1:]
    return reply.pv[:REPLY_PLIES]


def other_lines(
    engine: Engine, position: Position, error: MoveReport, limits: Limits
) -> dict[Move, LineReport]:
    """A glance at every move, and then as much again for the few that may be good."""

    def search(moves: list[Move]) -> dict[Move, LineReport]:
        if not moves:
            return {}
        result = engine.search(position, limits, multipv=len(moves), moves=moves)
        return {line.pv[0]: line for line in report_on(position, result).lines}

    known = {line.pv[0]: line for line in error.lines}
    lines = search([move for move in position.legal_moves() if move not in (*known, error.move)])
    best = error.lines[0].advantage
    contenders = [
        move
        for move, line in lines.items()
        if lost(error.side, best, line.advantage) < LEAST_LOSS["mistake"]
    ]
    return lines | search(contenders[:MOST_CONTENDERS]) | known
