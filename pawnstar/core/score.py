"""Scores, always from the view of the side to move, and the depths they are searched to."""

from typing import Final, TypeAlias

from pawnstar.core.native import i64

Value: TypeAlias = i64  # a score as a bare number; the library wraps one in its `Score`
Depth: TypeAlias = i64  # plies still to search; zero or less in quiescence
Ply: TypeAlias = i64  # plies from the root

MAX_DEPTH: Final = 63
MAX_PLY: Final = 128  # extensions and captures take a line beyond its depth

DRAW: Final = 0
TABLEBASE_WIN: Final = 20_000  # a win that the endgame tables vouch for, on every scale
MAX_EVALUATION: Final = 30_000  # no evaluator says more
MATE_THRESHOLD: Final = 31_000  # from here on, a score is a mate
MATE: Final = 31_900  # less one for each ply that it takes
INFINITY: Final = 32_000
UNDECIDED: Final = INFINITY + 1  # returned by a shortcut that did not settle its node


def mated_at(ply: Ply) -> Value:
    """Counting the ply makes the winner hurry and the loser delay."""
    return -MATE + ply


def is_mate(score: Value) -> bool:
    return score >= MATE_THRESHOLD or score <= -MATE_THRESHOLD


def moves_to_mate(score: Value) -> i64:
    """Whole moves until mate, negative if the side to move is the one mated."""
    if score > 0:
        return (MATE - score + 1) // 2
    return -((MATE + score + 1) // 2)


def divide_toward_zero(dividend: i64, divisor: i64) -> i64:
    """Divide as C does. Python's `//` rounds down, which would favour one side."""
    if dividend < 0:
        return -(-dividend // divisor)
    return dividend // divisor


def clamp_evaluation(score: i64) -> Value:
    """Keep an evaluation clear of the scores that mean mate."""
    return max(i64(-MAX_EVALUATION), min(score, i64(MAX_EVALUATION)))
