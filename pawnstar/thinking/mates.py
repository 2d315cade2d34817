"""When a mate makes more depth pointless, and how `go mate` proves that there is none."""

from typing import Final

from pawnstar.core.score import MATE, is_mate, moves_to_mate
from pawnstar.search.limits import is_depth_only, is_unbounded
from pawnstar.search.state import Equipment
from pawnstar.search.techniques import MODERN_LOSSY, Techniques
from pawnstar.search.transposition import private_table
from pawnstar.thinking.task import Task

# How much deeper than a mate to look for a quicker one that the reductions hid.
MATE_MARGIN: Final = 4
EXHAUSTIVE: Final = ("null-move", "futility", "lmp", "lmr", "iir", *MODERN_LOSSY)
PROOF_MEGABYTES: Final = 16


def is_settled(task: Task, score: int, depth: int) -> bool:
    limits = task.limits
    if not is_mate(score):
        return False
    if limits.mate is not None:
        return score < 0 or moves_to_mate(score) <= limits.mate
    if is_depth_only(limits) or is_unbounded(limits) or task.wanted > 1:
        return False
    return depth >= MATE - abs(score) + MATE_MARGIN


def depth_before_proof(moves: int) -> int:
    """How far to trust the pruned search to find a mate. The shortest are cheaper to prove."""
    return 2 * moves + (MATE_MARGIN if moves > 2 else 0)


def proof_equipment(usual: Equipment) -> Equipment:
    """Pruning can hide a mate, so there is none, and a table free of what it has concluded."""
    return Equipment(private_table(PROOF_MEGABYTES), usual.evaluator, Techniques(EXHAUSTIVE))
