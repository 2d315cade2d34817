"""Run a watched search, and give its tree as plain values, ready for text, JSON or a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import MATE
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.explain.lines import after, name_of, numbered
from pawnstar.explain.reasons import Reason, arrival, change_of_depth, outcome
from pawnstar.explain.recording import MAX_VISITS, Recorder, Visit
from pawnstar.explain.words import order_name, score_text
from pawnstar.position import Position, board_of, pack
from pawnstar.search.limits import Limits
from pawnstar.search.original.watching import WatchedSearch
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import entry_move
from pawnstar.system.text import counted
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.player import Player
from pawnstar.thinking.searcher import Searcher
from pawnstar.values import Move, unpack


@dataclass(frozen=True)
class Branch:
    """A node. Its window and score are for the side to move in `fen`, as the search has them."""

    move: str | None  # in coordinates
    san: str | None
    label: str
    order: str | None
    fen: str
    depth: int
    alpha: int
    beta: int
    score: int
    nodes: int
    reasons: list[Reason]
    best: bool  # whether it is on the best line
    hidden: int  # children that were searched, but are not shown
    children: list[Branch]

    def window_text(self) -> str:
        return f"({score_text(self.alpha)}, {score_text(self.beta)})"

    def score_text(self, at_least: str = "≥", at_most: str = "≤") -> str:
        """Outside the window, a score is only a bound."""
        mark = at_least if self.score >= self.beta else at_most if self.score <= self.alpha else ""
        return f"{mark} {score_text(self.score)}".strip()


@dataclass(frozen=True)
class Tree:
    """A whole search. `root` is its last iteration."""

    depth: int
    score: int
    pv: list[str]
    nodes: int
    pawn_value: int
    without: list[str]
    notes: list[str]
    root: Branch

    def summary(self) -> list[str]:
        lines = [
            f"Depth {self.depth}, score {score_text(self.score)}: {' '.join(self.pv)}",
            f"{counted(self.nodes, 'node')} in all. The tree is that of the last iteration.",
            f"Windows and scores are for the side to move. A pawn is about {self.pawn_value}.",
        ]
        if self.without:
            lines.append(f"Switched off: {', '.join(self.without)}.")
        return lines


def watch(
    position: Position,
    depth: int,
    evaluator: EvaluatorChoice,
    without: tuple[str, ...] = (),
    line: Sequence[PackedMove] = (),
    plies: int = 1,
    limit: int = MAX_VISITS,
) -> Tree:
    """Search as the original does on a new engine, keeping `line` and the `plies` below its end."""
    if not position.legal_moves():
        raise ValueError(f"there is nothing to search: {position.outcome()}")
    searcher = Searcher(evaluator, original_type=WatchedSearch)
    searcher.set_without(without)
    search = searcher.original()
    assert isinstance(search, WatchedSearch)
    recorder = Recorder(search, line, plies, limit)
    player = Player(searcher)
    player.search = "original"
    result = player.think(position, Limits(depth=depth), Signals())
    recorder.root.score = result.score.value
    recorder.root.nodes = result.nodes - recorder.nodes_before
    pv = with_last_move(position, result.pv, result.score.value)
    mark_best_line(
        recorder.root, [pack(position.play(*pv[:ply]), move) for ply, move in enumerate(pv)]
    )
    return Tree(
        depth=recorder.root.depth,
        score=result.score.value,
        pv=[position.play(*pv[:ply]).san(move) for ply, move in enumerate(pv)],
        nodes=result.nodes,
        pawn_value=searcher.evaluator.pawn_value,
        without=list(without),
        notes=notes_on(recorder, position, depth),
        root=branch_of(recorder.root, None, position, 0, search.using),
    )


def with_last_move(position: Position, pv: tuple[Move, ...], score: int) -> tuple[Move, ...]:
    """Quiescence keeps no line, so a capture that mates is missing from the end of one."""
    if abs(score) != MATE - len(pv) - 1:
        return pv
    end = position.play(*pv)
    return (*pv, *[move for move in end.legal_moves() if end.san(move).endswith("#")][:1])


def mark_best_line(visit: Visit, pv: list[PackedMove]) -> None:
    """Of a move that was searched more than once, it is the last visit that gave the score."""
    visit.is_best = True
    if visits := [child for child in visit.children if [child.move] == pv[:1]]:
        mark_best_line(visits[-1], pv[1:])


def notes_on(recorder: Recorder, position: Position, depth: int) -> list[str]:
    """Wherever the tree is not what was asked for, why not."""
    notes = []
    if recorder.root.depth < depth:
        notes.append(f"The search ended at depth {recorder.root.depth}, having found a mate.")
    if recorder.reach < recorder.wanted_reach:
        notes.append(
            f"The tree ends at ply {recorder.reach}, to keep within {recorder.limit:,} nodes. "
            "Follow a --line to see deeper."
        )
    visits = [recorder.root]
    for move in recorder.line[: recorder.reach]:
        tried = dict.fromkeys(each for visit in visits for each in visit.scores)
        visits = [child for visit in visits for child in visit.children]
        if not visits:
            instead = ", ".join(name_of(position, each) for each in tried) or "no move"
            notes.append(
                f"The last iteration never came to {numbered(position, move)}, for the reason "
                f"given at the node before it. There it tried {instead}."
            )
            break
        position = after(position, move)
    return notes


def branch_of(
    visit: Visit, parent: Visit | None, before: Position, ply: int, using: Techniques
) -> Branch:
    """`before` is the parent's position, or for the root its own."""
    position = after(before, visit.move) if parent else before
    board = board_of(position)
    reasons = list(outcome(visit, board, ply))
    move = san = order = None
    label = f"{position.side_to_move.name.title()} to move"
    if parent:
        reasons[:0] = [*arrival(parent, visit, board), *change_of_depth(visit, board, using)]
        san, label = name_of(before, visit.move), numbered(before, visit.move)
        move = str(unpack(visit.move, before.chess960)) if visit.move != NO_MOVE else "0000"
        # The root has no picker: it sorts its moves by their last scores.
        order = order_of(visit, parent) if ply > 1 and visit.move != NO_MOVE else None
    return Branch(
        move=move,
        san=san,
        label=label,
        order=order,
        fen=position.fen(),
        depth=visit.depth,
        alpha=visit.alpha,
        beta=visit.beta,
        score=visit.score,
        nodes=visit.nodes,
        reasons=reasons,
        best=visit.is_best,
        hidden=visit.searches - len(visit.children),
        children=[branch_of(child, visit, position, ply + 1, using) for child in visit.children],
    )


def order_of(visit: Visit, parent: Visit) -> str:
    # Quiescence makes no attempts, and takes no move from the table.
    if visit.attempt and parent.entry and visit.move == entry_move(parent.entry):
        return "table move"
    return order_name(visit.move, visit.priority)
