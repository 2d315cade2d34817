"""The modern search's decisions, in words and with their numbers."""

from collections.abc import Callable
from typing import ClassVar, Final

from pawnstar.core.move import PackedMove, is_capture, is_quiet
from pawnstar.core.score import INFINITY
from pawnstar.explain.narrator import Narrator, side
from pawnstar.explain.visits import Reason, Visit
from pawnstar.movegen.see import static_exchange
from pawnstar.notation.san import format_san
from pawnstar.search.modern import selectivity
from pawnstar.search.modern.constants import CONSTANTS, ONE
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.move_picker import CAPTURES
from pawnstar.search.modern.node_setup import scaled_for_fifty_moves
from pawnstar.search.node import Node
from pawnstar.system.text import counted

# The constant behind each part of a late move reduction, and what to call it.
LMR_PARTS: Final = {
    "lmr_non_pv": "non-PV node",
    "lmr_cut_node": "cut node",
    "lmr_no_tt_move": "no table move",
    "lmr_not_improving": "not improving",
    "lmr_cutoff_count": "many cutoffs",
    "lmr_cutoff_count_all_node": "all node",
    "lmr_bad_capture": "bad capture",
    "lmr_good_capture": "good capture",
    "lmr_tt_capture": "table move captures",
    "lmr_tt_fail_low": "table fails low",
    "lmr_tt_pv": "once a PV node",
    "lmr_tt_pv_fail_high": "table fails high",
    "lmr_tt_pv_cut_node": "now a cut node",
    "lmr_tt_depth": "deep table entry",
    "lmr_check": "check",
    "lmr_killer": "killer",
    "lmr_correction_weight": "correction",
    "lmr_history_weight": "history",
}
EXTENSIONS: Final = {1: "singular extension", 2: "double extension", 3: "triple extension"}


class ModernNarrator(Narrator):
    search: ModernSearch
    COUNTS_MOVES = True
    EVENTS: ClassVar = {
        **{name: (name,) for name in ("table", "null-move", "futility", "razoring", "iir")},
        **{name: (name,) for name in ("probcut", "history-pruning", "see-pruning")},
        **{name: (name,) for name in ("lmr", "aspiration", "repetition")},
        "move-futility": ("move-futility", "see-pruning"),
        "lmp": ("lmp", "late-capture"),
        "singular": ("singular", "multi-cut"),
        "correction": ("evaluation",),
    }

    def order(self, parent: Visit, node: Node) -> str:
        return order_name(self.search, self.search.stack[node.ply - 1], node.board.last_move)

    def on_aspiration(
        self, visit: Visit, node: Node, depth: int, alpha: int, beta: int, *_: int
    ) -> Reason | None:
        scores, was_alpha = visit.scores.values(), visit.alpha
        visit.begin_again()
        visit.alpha, visit.beta = alpha, beta
        window = f"({self.pawns(alpha)}, {self.pawns(beta)})"
        if not scores:
            is_whole = (alpha, beta) == (-INFINITY, INFINITY)
            text = f"aspiration window {window}, from the last iteration's score"
            return None if is_whole else Reason("aspiration", text)
        fail = f"{'low' if max(scores) <= was_alpha else 'high'} with {self.pawns(max(scores))}"
        text = f"aspiration re-search in {window} at depth {depth}: the last window failed {fail}"
        visit.for_next_child.append(
            Reason("aspiration", f"here begins the {text.partition(':')[0]}")
        )
        return Reason("aspiration", text, "aspiration")

    def on_repetition(self, visit: Visit, node: Node, *_: int) -> Reason:
        visit.is_settled = True
        text = (
            f"upcoming repetition: {side(node.board)} can repeat at once, and a draw reaches beta"
        )
        return Reason("repetition", text, "repetition")

    def on_mate_distance(self, visit: Visit, node: Node, *_: int) -> Reason:
        visit.is_settled = True
        return Reason("mate-distance", "mate distance pruning: a quicker mate is already known")

    def on_table(self, visit: Visit, node: ModernNode, *_: int) -> Reason:
        return self.table_cutoff(visit, node.tt_entry, node.tt_score)

    def on_evaluation(self, visit: Visit, node: ModernNode, *_: int) -> Reason | None:
        correction = node.static_eval - scaled_for_fifty_moves(node)
        if not node.correction_size or self.pawns(correction) == self.pawns(0):
            return None
        text = f"correction history: {self.pawns(correction)} makes the static evaluation "
        return Reason("correction", text + self.pawns(node.static_eval), "correction")

    def on_hindsight(self, visit: Visit, node: ModernNode, change: int, *_: int) -> Reason:
        gain = self.pawns(-node.static_eval - self.search.parent_of(node).static_eval)
        why = f"this reduced move changed its side's evaluation by {gain}"
        if change > 0:
            return Reason("extended", f"hindsight extension by 1 ply: {why}")
        return Reason("reduced", f"hindsight reduction by 1 ply: {why}")

    def on_futility(self, visit: Visit, node: ModernNode, depth: int, *_: int) -> Reason:
        margin = selectivity.reverse_futility_margin(node, depth)
        return self.reverse_futility(visit, node.eval, margin)

    def on_razoring(
        self, visit: Visit, node: ModernNode, depth: int, score: int, *_: int
    ) -> Reason:
        visit.begin_again()
        visit.is_settled = score < visit.beta
        text = (
            f"razoring: the evaluation {self.pawns(node.eval)}, with a margin of "
            f"{self.size(selectivity.razoring_margin(depth))}, is short of alpha, and quiescence "
        )
        if visit.is_settled:
            return Reason("razoring", f"{text}agrees: {self.pawns(score)}", "razoring")
        return Reason("razoring", f"{text}finds {self.pawns(score)}, so the search goes on")

    def on_verification(self, visit: Visit, node: Node, *_: int) -> None:
        visit.begin_again()
        visit.side_search = Reason("verification", "verifies the null move, in case of zugzwang")

    def on_probcut_search(self, visit: Visit, node: Node, bar: int, *_: int) -> None:
        text = f"in ProbCut's shallow search: can a capture reach {self.pawns(bar)}?"
        visit.side_search = Reason("probcut-search", text)

    def on_probcut(self, visit: Visit, node: Node, bar: int, score: int, *_: int) -> Reason | None:
        tried = list(visit.scores)
        visit.begin_again()
        visit.is_settled = score >= bar
        if visit.is_settled:
            text = (
                f"ProbCut: in a shallow search {format_san(node.board, tried[-1])} gets "
                f"{self.pawns(score)}, over beta by the margin of {self.size(bar - visit.beta)}"
            )
            return Reason("probcut", text, "probcut")
        text = f"no capture reaches ProbCut's {self.pawns(bar)}, so the search goes on"
        return Reason("probcut-search", text) if tried else None

    def on_singular_search(
        self, visit: Visit, node: ModernNode, depth: int, bar: int, *_: int
    ) -> None:
        move = format_san(node.board, node.tt_move)
        text = f"in the singular search: can any move but {move} reach {self.pawns(bar)}?"
        visit.side_search = Reason("singular-search", text)
        visit.skipped.add(node.tt_move)

    def on_singular(
        self, visit: Visit, node: ModernNode, bar: int, rival: int, extension: int, *_: int
    ) -> Reason:
        visit.begin_again()
        found = self.singular_result(node, bar, rival)
        if extension > 0:
            text = f"{EXTENSIONS[extension]} by {counted(extension, 'ply')}: {found}"
            return Reason("singular", text, "singular")
        if extension < 0:
            text = f"negative extension by {counted(-extension, 'ply')}: {found}"
            return Reason("reduced", text, "singular")
        return Reason("singular-search", f"not singular: {found}")

    def on_multi_cut(self, visit: Visit, node: ModernNode, bar: int, rival: int, *_: int) -> Reason:
        visit.is_settled = True
        text = f"multi-cut: {self.singular_result(node, bar, rival)}, which reaches beta too"
        return Reason("multi-cut", text, "singular")

    def singular_result(self, node: ModernNode, bar: int, rival: int) -> str:
        return (
            f"the table has {format_san(node.board, node.tt_move)} at {self.pawns(node.tt_score)}; "
            f"against a singular beta of {self.pawns(bar)}, the others get {self.pawns(rival)}"
        )

    def on_lmp(
        self, visit: Visit, node: ModernNode, move: int, count: int, *_: int
    ) -> Reason | None:
        # The move that reached the limit is itself still searched.
        late = [each for each in self.untried(visit, node.board, quiet=True) if each != move]
        return self.late_moves(visit, node.board, late, f"after move {count}") if late else None

    def on_late_capture(self, visit: Visit, node: Node, move: int, tried: int, *_: int) -> Reason:
        text = f"late move pruning of {self.skip(visit, node, move)}: {tried} captures were tried"
        return Reason("late-moves", text, "lmp")

    def on_move_futility(
        self, visit: Visit, node: ModernNode, move: int, margin: int, alpha: int, *_: int
    ) -> Reason:
        name = "futility" if visit.stand_pat is None else "delta"
        text = (
            f"{name} pruning of {self.skip(visit, node, move, and_later=True)}: the evaluation "
            f"{self.pawns(node.static_eval)}, with a margin of {self.size(margin)}, does not beat "
            f"{self.pawns(alpha)}"
        )
        return Reason("move-futility", text, "move-futility")

    def on_history_pruning(
        self, visit: Visit, node: Node, move: int, history: int, least: int, *_: int
    ) -> Reason:
        moves = self.skip(visit, node, move, and_later=True)
        text = f"history pruning of {moves}: its history {history:,} is under {least:,}"
        return Reason("history-pruning", text, "history-pruning")

    def on_see_pruning(self, visit: Visit, node: Node, move: int, least: int, *_: int) -> Reason:
        see = static_exchange(node.board, PackedMove(move))
        text = (
            f"SEE pruning of {self.skip(visit, node, move)}: the exchange comes to "
            f"{see / 100:+.2f}, and {least / 100:+.2f} is needed"
        )
        # It is delta pruning that asks a capture to gain.
        return Reason("see-pruning", text, "move-futility" if least > 0 else "see-pruning")

    def skip(self, visit: Visit, node: Node, number: int, and_later: bool = False) -> str:
        move = PackedMove(number)
        visit.skipped.add(move)
        later = self.untried(visit, node.board, quiet=True) if and_later and is_quiet(move) else []
        visit.skipped.update(later)
        others = f" and {counted(len(later), 'later quiet move')}" if later else ""
        return format_san(node.board, move) + others

    def on_lmr(
        self, visit: Visit, child: ModernNode, count: int, depth: int, alpha: int, cut_node: int
    ) -> Reason | None:
        node = self.search.parent_of(child)
        history = self.search.history.of(node, child.board.last_move)

        def signs() -> int:
            return selectivity.lmr_signs(node, child, history, depth, alpha, bool(cut_node))

        whole = selectivity.late_move_reduction(
            node, child, count, history, depth, alpha, bool(cut_node)
        )
        base = selectivity.base_reduction(child.board.last_move, count, depth)
        parts = {f"move {count} at depth {depth}": base}
        parts |= {words: part_due_to(name, signs) for name, words in LMR_PARTS.items()}
        shown = ", ".join(
            f"{words} {part / ONE:+.2f}" for words, part in parts.items() if round(part / ONE, 2)
        )
        # No move is reduced into quiescence.
        if (plies := min(whole, depth - 2)) == 0:
            return None
        if plies < 0:
            return Reason("extended", f"a negative late move reduction adds 1 ply: {shown}", "lmr")
        return Reason("reduced", f"late move reduction by {counted(plies, 'ply')}: {shown}", "lmr")


def part_due_to(name: str, total: Callable[[], int]) -> int:
    """Asking the search's own formula again without one constant keeps the words true to it."""
    whole, value = total(), getattr(CONSTANTS, name)
    try:
        setattr(CONSTANTS, name, 0)
        return whole - total()
    finally:
        setattr(CONSTANTS, name, value)


def order_name(search: ModernSearch, node: ModernNode, move: PackedMove) -> str:
    """Why the move picker gave the move that it has just given."""
    if move == node.tt_move:
        return "table move"
    if not is_quiet(move):
        kind = "capture" if is_capture(move) else "promotion"
        return f"{'good' if node.stage == CAPTURES else 'bad'} {kind}"
    if move == node.killer:
        return "killer"
    if node.threats.safety_gained(move) > 0:
        return "escapes a threat"
    if node.threats.gives_check(move):
        return "gives check"
    history = int(search.history.of(node, move))
    return f"history {history}" if history else "as generated"
