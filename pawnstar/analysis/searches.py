"""The searches of a review: one of every position, and a deeper one before accusing a move."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from pawnstar.analysis.judgements import chances_for, judgement, lost
from pawnstar.analysis.positions import (
    Advantage,
    LineReport,
    advantage,
    analyse_position,
    line_report,
)
from pawnstar.core.flags import COMPILED
from pawnstar.core.piece import WHITE
from pawnstar.core.score import DRAW, MAX_DEPTH
from pawnstar.engine import Engine
from pawnstar.position import Position
from pawnstar.search.limits import MAX_COUNT, Limits
from pawnstar.values import Move, Score

USUAL_LIMITS: Final = Limits(nodes=16_000 if COMPILED else 300)
SUSPICIOUS_CHANGE: Final = 0.04
# The losses at which a deeper search could still decide whether a move is marked as a mistake.
CLOSE_CALLS: Final = (0.08, 0.2)
# Each deeper round shares so many times the effort of the first, so that a wild game takes no
# longer than a quiet one.
DEEPER_SHARE: Final = 2
LEAST_FACTOR: Final = 2
GREATEST_FACTORS: Final = (8, 24)
SHORTEST_LINE: Final = 4
COMPLETING_FACTOR: Final = 0.25


class ReviewSearches:
    """`lines` are the best in each position, by the number of moves made before it."""

    def __init__(
        self, engine: Engine, positions: list[Position], moves: list[Move], multipv: int
    ) -> None:
        self.engine, self.positions, self.moves, self.multipv = engine, positions, moves, multipv
        self.lines: list[tuple[LineReport, ...]] = [()] * len(positions)

    def run(self, limits: Limits, on_search: Callable[[str], None]) -> None:
        """`on_search` hears how far the work has come."""
        # From the end backwards, so that the table already knows how each move turned out.
        for done, ply in enumerate(reversed(range(len(self.positions)))):
            self.search(ply, limits)
            on_search(f"{done} of {len(self.moves)} moves")
        for choose, most in zip((self.suspects, self.close_calls), GREATEST_FACTORS, strict=True):
            factor = DEEPER_SHARE * len(self.positions) / max(1, len(choose()))
            self.search_again(
                choose, scaled(limits, max(LEAST_FACTOR, min(factor, most))), on_search
            )
        brief = scaled(limits, COMPLETING_FACTOR)
        self.lines = [
            tuple(completed(self.engine, position, line, brief) for line in lines)
            for position, lines in zip(self.positions, self.lines, strict=True)
        ]

    def search_again(
        self, choose: Callable[[], set[int]], limits: Limits, on_search: Callable[[str], None]
    ) -> None:
        deepened = set[int]()
        while waiting := choose() - deepened:  # a changed score may accuse the move next to it
            for ply in sorted(waiting, reverse=True):
                on_search(f"looking deeper at move {self.positions[ply].move_number}")
                self.search(ply, limits)
            deepened |= waiting
            for ply in sorted(deepened, reverse=True):
                if ply + 1 in deepened:
                    self.give_credit(ply)

    def search(self, ply: int, limits: Limits) -> None:
        position = self.positions[ply]
        # A game may go on past a draw that nobody claimed, so only its end is taken as one.
        if ply == len(self.moves):
            self.lines[ply] = best_lines(self.engine, position, limits, self.multipv)
        else:
            self.lines[ply] = analyse_position(self.engine, position, limits, self.multipv).lines

    def leads_around(self, ply: int) -> tuple[Advantage, Advantage]:
        return self.lines[ply][0].advantage, self.lines[ply + 1][0].advantage

    def suspects(self) -> set[int]:
        """The positions before and after each move that looks like an error, or too good."""
        plies = set()
        for ply in range(len(self.moves)):
            before, after = self.leads_around(ply)
            is_jump = abs(after.chances - before.chances) >= SUSPICIOUS_CHANGE
            if is_jump or judgement(self.positions[ply].side_to_move, before, after):
                plies |= {ply, ply + 1}
        return plies

    def close_calls(self) -> set[int]:
        least, most = CLOSE_CALLS
        plies = set()
        for ply, (position, move) in enumerate(zip(self.positions, self.moves, strict=False)):
            loss = lost(position.side_to_move, *self.leads_around(ply))
            # If the engine's own choice seems to lose that much, one of the two searches is wrong.
            if least <= loss and (loss <= most or move == self.lines[ply][0].pv[0]):
                plies |= {ply, ply + 1}
        return plies

    def give_credit(self, ply: int) -> None:
        """A move that gains beat the engine's, and may show the one before it as an error."""
        position, move = self.positions[ply], self.moves[ply]
        side, (before, after) = position.side_to_move, self.leads_around(ply)
        if chances_for(side, after) - chances_for(side, before) < SUSPICIOUS_CHANGE:
            return
        if after.mate is not None:
            after = replace(after, mate=after.mate + (1 if side is WHITE else -1))
        played = line_report(position, after, (move, *self.lines[ply + 1][0].pv))
        others = [line for line in self.lines[ply] if line.pv[0] != move]
        self.lines[ply] = (played, *others)[: self.multipv]


def best_lines(
    engine: Engine, position: Position, limits: Limits, multipv: int
) -> tuple[LineReport, ...]:
    """A draw that could be claimed is taken."""
    if (outcome := position.outcome()) and outcome.winner is None:
        return (line_report(position, advantage(Score(DRAW), WHITE), ()),)
    return analyse_position(engine, position, limits, multipv).lines


def completed(engine: Engine, position: Position, line: LineReport, limits: Limits) -> LineReport:
    """A search that ends just as it changes its mind has only one move to show for it."""
    if not 0 < len(line.pv) < SHORTEST_LINE or (end := position.play(*line.pv)).outcome():
        return line
    return line_report(position, line.advantage, line.pv + engine.search(end, limits).pv)


def scaled(limits: Limits, factor: float) -> Limits:
    """About `factor` times the effort. A ply costs about as much again as all those before it."""
    plies = round(math.log2(factor))
    return replace(
        limits,
        depth=limits.depth and max(1, min(limits.depth + plies, MAX_DEPTH)),
        nodes=limits.nodes and min(math.ceil(limits.nodes * factor), MAX_COUNT),
        time=limits.time and limits.time * factor,
    )
