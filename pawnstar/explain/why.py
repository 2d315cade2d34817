"""Why not this move? The real search's choice at each depth, beside a search of that move alone."""

from dataclasses import dataclass
from typing import Final

from pawnstar.explain.lines import name_of, numbered_line
from pawnstar.explain.scores import score_text
from pawnstar.position import Position
from pawnstar.search.messages import Info

CLEARLY_WORSE: Final = 0.3  # pawns


@dataclass(frozen=True)
class Iteration:
    depth: int
    best: str
    best_score: str
    score: str  # of the move in question


@dataclass(frozen=True)
class Why:
    """`depth` is that since which the move has been the best, or else at which it was dropped."""

    move: str
    is_best: bool
    depth: int
    line: str  # its own, which for a worse move is the refutation
    iterations: list[Iteration]
    text: list[str]


def why_not(position: Position, real: list[Info], alone: list[Info], pawn_value: int) -> Why:
    best_at = {info.depth: info.variations[0] for info in real}
    own_at = {info.depth: info.variations[0] for info in alone}
    move, last = alone[-1].variations[0].moves[0], max(best_at)
    for depth, best in best_at.items():
        # The original ends a search at its first mate, which then holds for the later depths.
        own_at[depth] = (
            best if best.moves[0] == move else own_at.get(depth, alone[-1].variations[0])
        )
    name, best, own = name_of(position, move), best_at[last], own_at[last]
    scores = [score_text(each.score, pawn_value) for each in (own, best)]
    line = numbered_line(position, own.moves)

    def since(holds: list[int]) -> int:
        """The first depth of the unbroken run that ends the search."""
        return min(depth for depth in holds if all(d in holds for d in best_at if d >= depth))

    chosen = [depth for depth in best_at if best_at[depth].moves[0] == move]
    gaps = {depth: (best_at[depth].score - own_at[depth].score) / pawn_value for depth in best_at}
    worse = [depth for depth in best_at if gaps[depth] >= CLEARLY_WORSE]
    if last in chosen:
        depth = since(chosen)
        text = [f"{name} is the best move, at {scores[0]}: {line}"]
        text.append(
            f"It was first seen to be good at depth {depth}, and has been the choice since."
        )
    else:
        rival = name_of(position, best.moves[0])
        answer = "Its refutation" if last in worse else "It is about as good. Its line"
        text = [f"{name} gets {scores[0]}, and {rival} {scores[1]}. {answer}: {line}"]
        if chosen:
            depth = max(chosen) + 1
            text.append(
                f"It was the choice at depth {depth - 1}, and was dropped at depth {depth}."
            )
        else:
            depth = since(worse) if last in worse else min(best_at)
            shown = f" It has been clearly worse since depth {depth}." * (last in worse)
            text.append(f"It was never the choice.{shown}")
    iterations = [
        Iteration(
            ply,
            name_of(position, each.moves[0]),
            score_text(each.score, pawn_value),
            score_text(own_at[ply].score, pawn_value),
        )
        for ply, each in best_at.items()
    ]
    return Why(name, last in chosen, depth, line, iterations, text)
