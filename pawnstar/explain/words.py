"""Scores, counts and places in the move order, as every part of `explain` writes them."""

from pawnstar.core.move import PackedMove, is_capture, is_quiet
from pawnstar.core.score import MATE, is_mate
from pawnstar.search.original.ordering import COUNTERMOVE, FIRST_KILLER, GOOD_CAPTURE, SECOND_KILLER


def score_text(score: int) -> str:
    """`#3` is a mate on the third move from the root, and `#-3` is being mated then."""
    sign = "-" if score < 0 else "+"
    if abs(score) > MATE:
        return f"{sign}inf"
    if is_mate(score):
        return f"#{sign.strip('+')}{(MATE - abs(score) + 1) // 2}"
    return f"{score:+}" if score else "0"


def order_name(move: PackedMove, priority: int) -> str:
    """Why the `MovePicker` put a move where it did, read from the priority that it gave."""
    if not is_quiet(move):
        kind = "capture" if is_capture(move) else "promotion"
        if priority < 0:
            return f"losing {kind}"
        if priority >= GOOD_CAPTURE:
            return f"{'winning' if priority > GOOD_CAPTURE else 'even'} {kind}"
    if priority in (FIRST_KILLER, SECOND_KILLER):
        return "killer"
    if priority == COUNTERMOVE:
        return "countermove"
    return f"history {priority}" if priority else "as generated"
