"""Run a watched search, and give its tree as plain values, ready for text, JSON or a page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import MATE
from pawnstar.explain.lines import after, name_of, numbered, numbered_line
from pawnstar.explain.modern_narrator import ModernNarrator
from pawnstar.explain.narrator import Narrator
from pawnstar.explain.original_narrator import OriginalNarrator
from pawnstar.explain.recorder import MAX_VISITS, Finder, Path, Recorder
from pawnstar.explain.scores import mate_of, pawns_of, score_text
from pawnstar.explain.visits import Reason, Visit
from pawnstar.explain.why import Why, why_not
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.choice import SearchChoice
from pawnstar.search.limits import Limits
from pawnstar.search.messages import Info
from pawnstar.system.text import counted
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.player import Player
from pawnstar.values import unpack


@dataclass(frozen=True)
class Branch:
    """A node. Its window and scores are for the side to move in `fen`.

    `alpha`, `beta` and `score` are the search's own integers, and `pawns` or `mate` is that score.
    """

    move: str | None  # in coordinates
    san: str | None
    label: str
    order: str | None
    fen: str
    depth: int
    alpha: int
    beta: int
    score: int
    pawns: float | None
    mate: int | None
    nodes: int
    reasons: list[Reason]
    best: bool  # whether it is on the best line
    hidden: int  # children that were searched, but are not shown
    children: list[Branch]


@dataclass(frozen=True)
class Tree:
    """A whole search. `root` is its last iteration."""

    search: str
    depth: int
    score: int
    pawns: float | None
    mate: int | None
    pv: list[str]
    nodes: int
    pawn_value: int
    without: list[str]
    notes: list[str]
    why: Why | None
    found: list[str] | None  # the lines to where a technique fired
    root: Branch

    def summary(self) -> list[str]:
        score = score_text(self.score, self.pawn_value)
        lines = [
            f"Depth {self.depth}, score {score}: {' '.join(self.pv)}",
            f"{counted(self.nodes, 'node')} of the {self.search} search. "
            "The tree is its last iteration.",
            "Windows and scores are in pawns, for the side to move.",
        ]
        if self.without:
            lines.append(f"Switched off: {', '.join(self.without)}.")
        return lines

    def window_text(self, branch: Branch) -> str:
        alpha, beta = (score_text(each, self.pawn_value) for each in (branch.alpha, branch.beta))
        return f"({alpha}, {beta})"

    def score_text(self, branch: Branch, at_least: str = "≥", at_most: str = "≤") -> str:
        """Outside the window, a score is only a bound."""
        score = branch.score
        mark = at_least if score >= branch.beta else at_most if score <= branch.alpha else ""
        return f"{mark} {score_text(score, self.pawn_value)}".strip()


def watch(
    position: Position,
    depth: int,
    choice: SearchChoice,
    line: Sequence[PackedMove] = (),
    plies: int = 1,
    why: PackedMove | None = None,
    find: str | None = None,
    limit: int = MAX_VISITS,
) -> Tree:
    """Search as a new engine does, keeping `line` and the `plies` below its end.

    With `find`, the lines kept are those to where that technique fired.
    """
    if not position.legal_moves():
        raise ValueError(f"there is nothing to search: {position.outcome()}")
    player = Player(choice)
    search, iterations = player.pool.search, list[Info]()
    narrator: Narrator = (ModernNarrator if choice.name == "modern" else OriginalNarrator)(search)
    first_depth = depth if choice.name == "modern" else 0  # a mate ends the original's early

    def run(only: Sequence[PackedMove], on_info: Callable[[Info], None]) -> Info:
        player.new_game()
        return player.think(position, Limits(depth=depth), Signals(), only=only, on_info=on_info)

    own_iterations, lines = list[Info](), [tuple(line)]
    if why is not None:
        run([why], own_iterations.append)
    if find is not None:
        finder = Finder(narrator, find, tuple(line), first_depth)
        run([], lambda info: None)
        lines = finder.places
    recorder = Recorder(narrator, lines, plies, first_depth, limit)
    info = run([], iterations.append)

    root, best, pawn_value = recorder.root, info.variations[0], search.evaluator.pawn_value
    root.score, root.nodes = best.score, info.nodes - recorder.nodes_before
    root.reasons.append(Reason("exact", f"the best move is {name_of(position, best.moves[0])}"))
    pv = with_last_move(position, best.moves, best.score)
    mark_best_line(root, pv)
    notes = notes_on(recorder, position, depth, () if find else tuple(line))
    found = None
    if find is not None:
        keep_only_finds(root, find, lines)
        found = [numbered_line(position, each) or "the root" for each in lines]
        places = f"fired nearest the root at: {'; '.join(found)}" if found else "never fired there"
        notes.insert(0, f"In the last iteration, {find} {places}.")
    return Tree(
        search=choice.name,
        depth=root.depth,
        score=best.score,
        pawns=pawns_of(best.score, pawn_value),
        mate=mate_of(best.score),
        pv=[word for word in numbered_line(position, pv).split() if not word.endswith(".")],
        nodes=info.nodes,
        pawn_value=pawn_value,
        without=list(choice.without),
        notes=notes,
        why=None if why is None else why_not(position, iterations, own_iterations, pawn_value),
        found=found,
        root=branch_of(root, None, position, pawn_value),
    )


def with_last_move(position: Position, pv: Path, score: int) -> Path:
    """The original's quiescence keeps no line, so a capture that mates is missing from its end."""
    if abs(score) != MATE - len(pv) - 1:
        return pv
    for move in pv:
        position = after(position, move)
    moves = legal_moves(board_of(position))
    return (*pv, *[move for move in moves if name_of(position, move).endswith("#")][:1])


def mark_best_line(visit: Visit, pv: Path) -> None:
    """Of a move that was searched more than once, it is the last visit that gave the score."""
    visit.is_best = True
    if visits := [child for child in visit.children if (child.move,) == pv[:1]]:
        mark_best_line(visits[-1], pv[1:])


def keep_only_finds(visit: Visit, technique: str, places: list[Path]) -> bool:
    """A line may be searched many times. Drop those times in which nothing was found along it."""
    is_find = () in places and any(reason.technique == technique for reason in visit.reasons)
    with_finds = [
        child
        for child in visit.children
        if keep_only_finds(
            child, technique, [each[1:] for each in places if each[:1] == (child.move,)]
        )
    ]
    if not is_find:
        visit.children = with_finds
    return is_find or bool(with_finds)


def notes_on(recorder: Recorder, position: Position, depth: int, line: Path) -> list[str]:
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
    for move in line[: recorder.reach]:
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


def branch_of(visit: Visit, before: Position | None, position: Position, pawn_value: int) -> Branch:
    move = san = None
    label = f"{position.side_to_move.name.title()} to move"
    if before:
        san, label = name_of(before, visit.move), numbered(before, visit.move)
        move = str(unpack(visit.move, before.chess960)) if visit.move != NO_MOVE else "0000"
    return Branch(
        move=move,
        san=san,
        label=label,
        order=visit.order,
        fen=position.fen(),
        depth=visit.depth,
        alpha=visit.alpha,
        beta=visit.beta,
        score=visit.score,
        pawns=pawns_of(visit.score, pawn_value),
        mate=mate_of(visit.score),
        nodes=visit.nodes,
        reasons=visit.reasons,
        best=visit.is_best,
        hidden=visit.searches - len(visit.children),
        children=[
            branch_of(child, position, after(position, child.move), pawn_value)
            for child in visit.children
        ],
    )
