"""The original search's decisions, in words."""

from typing import ClassVar

from pawnstar.core.move import PackedMove, is_capture, is_promotion, is_quiet
from pawnstar.explain.narrator import Narrator, listed, side
from pawnstar.explain.visits import Reason, Visit
from pawnstar.search.node import Node
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.original.ordering import COUNTERMOVE, FIRST_KILLER, GOOD_CAPTURE, SECOND_KILLER
from pawnstar.search.original.pruning import FUTILITY_MARGIN
from pawnstar.search.transposition import Entry, entry_score
from pawnstar.system.text import counted


class OriginalNarrator(Narrator):
    search: OriginalSearch
    EVENTS: ClassVar = {
        **{name: (name,) for name in ("table", "null-move", "futility", "lmp", "lmr", "iir")},
        "extensions": ("check-extension", "pv-extension", "move-extension"),
    }

    def order(self, parent: Visit, node: Node) -> str | None:
        if node.ply == 1:
            return None  # the root has no picker: it sorts its moves by their last scores
        if node.board.last_move == parent.table_move:
            return "table move"
        return order_name(node.board.last_move, self.search.stack[node.ply - 1].picker.priority)

    def on_table(self, visit: Visit, node: Node, entry: int, *_: int) -> Reason:
        return self.table_cutoff(visit, Entry(entry), entry_score(Entry(entry)))

    def on_table_move(self, visit: Visit, node: Node, move: int, *_: int) -> None:
        visit.table_move = PackedMove(move)

    def on_futility(self, visit: Visit, node: Node, depth: int, evaluation: int, *_: int) -> Reason:
        return self.reverse_futility(visit, evaluation, FUTILITY_MARGIN * depth)

    def on_lmp(self, visit: Visit, node: Node, *_: int) -> Reason:
        late = self.untried(visit, node.board, quiet=True)
        return self.late_moves(visit, node.board, late, "near the horizon")

    def on_lmr(self, visit: Visit, node: Node, index: int, reduction: int, *_: int) -> Reason:
        plies = counted(reduction, "ply")
        text = f"late move reduction by {plies}: move {index + 1} in the order is rarely the best"
        return Reason("reduced", text, "lmr")

    def on_check_extension(self, visit: Visit, node: Node, *_: int) -> Reason:
        text = f"check extension by 1 ply: {side(node.board)} is in check"
        return Reason("extended", text, "extensions")

    def on_pv_extension(self, visit: Visit, node: Node, plies: int, *_: int) -> Reason | None:
        text = "extended by 1 ply: the table has it on a best line"
        return Reason("extended", text, "extensions") if plies else None

    def on_move_extension(self, visit: Visit, node: Node, *_: int) -> Reason:
        what = "a promotion" if is_promotion(node.board.last_move) else "an en-passant capture"
        return Reason("extended", f"extended: {what} costs no depth", "extensions")

    def on_evasion(self, visit: Visit, node: Node, *_: int) -> Reason | None:
        reason = self.on_quiescence(visit, node, 0)
        visit.stand_pat = None  # the main search takes over
        return reason

    def on_losing_captures(self, visit: Visit, node: Node, *_: int) -> Reason:
        moves = listed(node.board, self.untried(visit, node.board, quiet=False))
        return Reason("losing-captures", f"pruned in quiescence as losing material (SEE): {moves}")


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
