"""Verdicts on the moves that could have been played instead of an error.

Each is judged as a move of the game is: by a search of the position after it. A page that is only
a file has no engine, so it must know beforehand what to say to whatever its reader tries.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from pawnstar.analysis.games import MoveReport
from pawnstar.analysis.judgements import chances_for, lost
from pawnstar.analysis.positions import LineReport, analyse_position
from pawnstar.analysis.review import Review, judge
from pawnstar.analysis.searches import GREATEST_FACTORS, best_lines, scaled
from pawnstar.engine import Engine
from pawnstar.search.limits import Limits
from pawnstar.values import Move

GLANCE_FACTOR: Final = 2
GREATEST_SHARE: Final = 2
REPLY_PLIES: Final = 3
PLIES_SPARED: Final = 3  # or, by depth, all those lines would cost more than the whole review
# After a glance at all the moves, each round takes so many of the best, among those whose loss is
# in this range, and gives each so many times the effort of the review's first look.
ROUNDS: Final = ((8, 0.0, 0.25, 0.5), (3, 0.02, 0.12, 2.0))


@dataclass(frozen=True)
class Try:
    report: MoveReport
    reply: tuple[Move, ...]


def tries_in(engine: Engine, review: Review, limits: Limits) -> Iterator[tuple[int, list[Try]]]:
    """For the ply of each error. They share the effort, so a wild game takes no longer."""
    moves = review.report.moves
    errors = [ply for ply, move in enumerate(moves) if move.judgement]
    for ply in errors:
        share = min(len(moves) / (6 * len(errors)), GREATEST_SHARE)
        replies = all_replies(engine, review, ply, scaled(limits, share))
        yield ply, [judged(review, ply, move, reply) for move, reply in replies.items()]


def one_try(engine: Engine, review: Review, ply: int, move: Move, limits: Limits) -> Try:
    """With an engine at hand, a move gets as long a look as any in the game."""
    after, limits = review.positions[ply].play(move), scaled(limits, GREATEST_FACTORS[-1])
    reply = known_replies(review, ply).get(move) or best_lines(engine, after, limits, 1)[0]
    return judged(review, ply, move, reply)


def known_replies(review: Review, ply: int) -> dict[Move, LineReport]:
    """What the review has said stands."""
    error = review.report.moves[ply]
    return replies_in(error.lines) | {error.move: review.lines[ply + 1][0]}


def replies_in(lines: tuple[LineReport, ...]) -> dict[Move, LineReport]:
    return {line.pv[0]: replace(line, pv=line.pv[1:]) for line in lines}


def all_replies(engine: Engine, review: Review, ply: int, limits: Limits) -> dict[Move, LineReport]:
    position, error = review.positions[ply], review.report.moves[ply]
    glance = scaled(limits, GLANCE_FACTOR)
    glance = replace(glance, depth=glance.depth and max(1, glance.depth - PLIES_SPARED))
    lines = analyse_position(engine, position, glance, len(position.legal_moves())).lines
    known, best = known_replies(review, ply), error.lines[0].advantage
    replies = {move: reply for move, reply in replies_in(lines).items() if move not in known}
    # A glance may not see what makes the position good, so at first its own best is the measure.
    measure = min(best, lines[0].advantage, key=lambda lead: chances_for(error.side, lead))
    for count, least, most, factor in ROUNDS:
        losses = {move: lost(error.side, measure, each.advantage) for move, each in replies.items()}
        doubtful = [move for move, loss in losses.items() if least <= loss <= most]
        for move in sorted(doubtful, key=losses.__getitem__)[:count]:
            replies[move] = best_lines(engine, position.play(move), scaled(limits, factor), 1)[0]
        measure = best
    return replies | known


def judged(review: Review, ply: int, move: Move, reply: LineReport) -> Try:
    error = review.report.moves[ply]
    best = error.lines[0].advantage
    # Two searches differ a little, and that must not put a move above the one shown as the best.
    if reply.advantage.mate is None and lost(error.side, reply.advantage, best):
        reply = replace(reply, advantage=best)
    report = judge(review.positions[ply], move, error.lines, reply)
    shown = report.reason_line
    return Try(report, shown.pv[1:] if shown and shown.pv[0] == move else reply.pv[:REPLY_PLIES])
