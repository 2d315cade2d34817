"""The original's search: fail-soft negamax with alpha-beta pruning.

`search(node, depth, alpha, beta)` scores a position for its side to move. A result strictly
between alpha and beta is exact, and leaves the line that earns it in the node. At or below alpha
it is an upper bound; at or above beta, a lower bound: the opponent has a better choice earlier, so
the remaining moves need no look.

Every rule here, and the order of the rules, decides the golden node counts. The `counters` only
keep statistics, `note` only tells a watcher, and `using` is all true unless a technique has been
switched off.
"""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, PackedMove, is_en_passant, is_promotion, is_quiet
from pawnstar.core.native import i64, vec
from pawnstar.core.score import DRAW, INFINITY, UNDECIDED, Depth, Value, mated_at
from pawnstar.evaluation.cache import MISS, EvaluationCache
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.base import Search
from pawnstar.search.draws import is_mated_on_the_fiftieth_move
from pawnstar.search.original.counters import Counters
from pawnstar.search.original.history import History
from pawnstar.search.original.original_draws import is_draw, scaled_for_fifty_moves
from pawnstar.search.original.original_node import LAST_PLY, OriginalNode
from pawnstar.search.original.pruning import (
    NULL_MOVE_REDUCTION,
    is_null_window,
    late_move_reduction,
    lmp_applies,
    null_move_applies,
    reverse_futility_applies,
)
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import (
    EXACT,
    LOWER,
    NO_ENTRY,
    UPPER,
    Bound,
    Entry,
    TranspositionTable,
    entry_bound,
    entry_depth,
    entry_move,
    entry_score,
    new_entry,
)


@final
class OriginalSearch(Search):
    def __init__(self, table: TranspositionTable, evaluator: Evaluator, using: Techniques) -> None:
        super().__init__(table, evaluator, using)
        self.stack: Final = vec[OriginalNode]([OriginalNode(ply) for ply in range(LAST_PLY + 1)])
        self.cache: Final = EvaluationCache()
        self.history = History()
        self.counters = Counters()

    def search(self, node: OriginalNode, depth: Depth, alpha: Value, beta: Value) -> Value:
        self.step()
        self.visit(node)
        self.nodes += 1  # quiescence is not counted
        self.counters.alpha_beta_calls += 1
        board, using = node.board, self.using

        # 1. The game may be over.
        if is_draw(board, self.counters):
            return self.draw_unless_mated(node)

        # 2. A check has few answers and often decides the game, so it costs no depth.
        if board.checkers and using.extensions:
            self.counters.check_extensions += 1
            self.note(node, "check-extension")
            depth += 1
        if node.ply == LAST_PLY:
            self.counters.max_ply_reached += 1
            return self.evaluate(board)

        # 3. The table may know the answer, or at least the move to try first.
        entry = self.table.probe(board.key) if using.table else NO_ENTRY
        if entry:
            score = self.table_cutoff(node, entry, depth, alpha, beta)
            if score != UNDECIDED:
                self.note(node, "table", entry)
                return score
            if entry_bound(entry) == EXACT and entry_depth(entry) >= depth:
                # This was on a best line. Searching on keeps the line whole, and looks deeper.
                self.counters.table_hit_pv_node += 1
                self.note(node, "pv-extension", i64(using.extensions))
                depth += i64(using.extensions)
        elif depth >= 4 and using.iir:
            # No earlier iteration came here, so it probably matters little, and is badly ordered.
            self.counters.internal_iterative_reductions += 1
            self.note(node, "iir")
            depth -= 1

        # 4. At the horizon, only captures, promotions and escapes from check go on.
        if depth <= 0 and not using.quiescence:
            return self.evaluate(board)
        if depth <= 0 and not board.checkers:
            return self.quiesce(node, depth, alpha, beta)

        # 5. The position may be so good that no move needs trying.
        if is_null_window(alpha, beta) and not board.checkers:
            score = self.prune_node(node, depth, beta)
            if score != UNDECIDED:
                return score

        # 6. Try the moves. No entry means no table move.
        return self.search_moves(node, entry_move(entry), depth, alpha, beta)

    def search_moves(
        self, node: OriginalNode, table_move: PackedMove, depth: Depth, alpha: Value, beta: Value
    ) -> Value:
        best_move = table_move
        best_score: Value = -INFINITY
        bound = UPPER  # until a move raises alpha

        # The table's move often refutes at once, and then no other need even be generated.
        if table_move != NO_MOVE:
            self.counters.table_move += 1
            self.note(node, "table-move", table_move)
            best_score = self.try_move(node, table_move, 0, depth, alpha, beta)
            if best_score >= beta:
                self.counters.table_move_beta_cutoffs += 1
                return self.cut_off(node, table_move, best_score, depth)
            if best_score > alpha:
                self.counters.table_move_raised_alpha += 1
                alpha, bound = best_score, EXACT
                self.raise_alpha(node, table_move)

        picker = node.picker
        picker.prepare(node.board, node.prior_move, self.history, self.using)
        if not picker.remaining:
            return self.mate_or_stalemate(node)

        index: i64 = -1
        while picker.remaining:
            move = picker.pick()
            index += 1
            if move == table_move:
                continue
            if COMPILED and picker.remaining:
                self.prefetch(node, picker.peek(), will_probe=True)
            if not is_null_window(alpha, beta) or node.board.checkers:
                # Too much is at stake here to skip or reduce anything.
                score = self.try_move(node, move, index, depth, alpha, beta)
            elif is_quiet(move) and lmp_applies(index, depth) and self.using.lmp:
                self.note(node, "lmp", move)
                index += self.skip_quiet_moves(node, table_move)
                continue
            else:
                score = self.try_late_move(node, move, index, depth, beta)

            if score >= beta:
                self.counters.beta_cutoffs += 1
                return self.cut_off(node, move, score, depth)
            if score > best_score:
                self.counters.best_score_changed += 1
                best_move, best_score = move, score
            if score > alpha:
                self.counters.pv_changed += 1
                alpha, bound = score, EXACT
                self.raise_alpha(node, move)

        if bound == EXACT:
            self.counters.pv_nodes += 1
            self.reward(node, best_move)  # once more, for having stayed the best
        else:
            self.counters.all_nodes += 1
        self.store(node, best_move, best_score, depth, bound)
        return best_score

    def try_move(
        self,
        node: OriginalNode,
        move: PackedMove,
        index: i64,
        depth: Depth,
        alpha: Value,
        beta: Value,
    ) -> Value:
        """Score one move, the `index`th in the order, by searching the position after it."""
        child = self.make_move(node, move, will_probe=True)
        child.prior_move = move
        # A move costs a ply, except these two, which change too much to be judged soon after.
        if is_promotion(move) and self.using.extensions:
            self.counters.promotion_extensions += 1
            self.note(child, "move-extension")
        elif is_en_passant(move) and self.using.extensions:
            self.counters.ep_capture_extensions += 1
            self.note(child, "move-extension")
        else:
            depth -= 1

        # Principal variation search: the first move is probably the best, and a null window
        # is the cheapest way to show that this one is no better. Checks spring too many surprises.
        any_check = node.board.checkers | child.board.checkers
        if not is_null_window(alpha, beta) and index > 0 and not any_check and self.using.pvs:
            self.counters.pvs_attempts += 1
            score = self.search_child(child, depth, alpha, alpha + 1)
            if score <= alpha:
                return score
            self.counters.pvs_fails += 1
            if node.ply == 0:
                self.counters.pvs_fails_root_ply += 1
        return self.search_child(child, depth, alpha, beta)

    def search_child(self, child: OriginalNode, depth: Depth, alpha: Value, beta: Value) -> Value:
        """The score of the move that led to `child`. One side's gain is the other's loss."""
        self.enter(child, depth, -beta, -alpha)
        return -self.leave(child, self.search(child, depth, -beta, -alpha))

    def try_late_move(
        self, node: OriginalNode, move: PackedMove, index: i64, depth: Depth, beta: Value
    ) -> Value:
        """Score a move in a null window, at less depth unless it turns out well."""
        reduction = late_move_reduction(index, depth)
        if reduction and self.using.lmr:
            self.counters.late_move_reduction_1 += 1
            self.counters.late_move_reduction_2 += i64(reduction >= 2)
            self.counters.late_move_reduction_3 += i64(reduction >= 3)
            self.note(self.child_of(node), "lmr", index, reduction)
            score = self.try_move(node, move, index, depth - reduction, beta - 1, beta)
            if score < beta:
                return score
            self.counters.late_move_reduction_fails += 1
        return self.try_move(node, move, index, depth, beta - 1, beta)

    def skip_quiet_moves(self, node: OriginalNode, table_move: PackedMove) -> i64:
        """One quiet move came too late, and the rest are later still. Says how many those were."""
        dropped, untried = node.picker.drop_quiet_moves(table_move)
        self.counters.late_move_prunes += 1 + untried
        return dropped

    def prune_node(self, node: OriginalNode, depth: Depth, beta: Value) -> Value:
        """A score of at least beta, if reverse futility or a null move vouches for one."""
        evaluation = self.evaluate(node.board)
        if reverse_futility_applies(evaluation, beta, depth) and self.using.futility:
            self.counters.reverse_futility_prunes += 1
            self.note(node, "futility", depth, evaluation)
            return evaluation
        if null_move_applies(node, evaluation, beta) and self.using.null_move:
            self.counters.null_move_attempts += 1
            child = self.child_of(node)
            child.board.pass_turn(node.board)
            child.prior_move = NO_MOVE
            score = self.search_child(child, depth - NULL_MOVE_REDUCTION, beta - 1, beta)
            self.note(node, "null-move", score)
            if score >= beta:
                return beta  # not the score: a pass proves no mate
            self.counters.null_move_fails += 1
        return UNDECIDED

    def quiesce(self, node: OriginalNode, depth: Depth, alpha: Value, beta: Value) -> Value:
        """Play out the captures before trusting the evaluation.

        Stopping at a fixed depth would count a queen that is about to be retaken. So the side to
        move may either stand on the evaluation or capture, until no good capture is left. `depth`
        limits nothing here: it is kept for the main search, in case of a check.
        """
        self.step()
        self.visit(node)
        self.counters.quiescent_calls += 1
        board = node.board
        if node.ply == LAST_PLY:
            self.counters.quiescent_max_ply += 1
            return self.evaluate(board)
        if board.checkers:
            # Nobody can stand still in check, and the way out may be a quiet move.
            self.counters.quiescent_checks += 1
            self.note(node, "evasion")
            node.prior_move = NO_MOVE  # quiescence does not keep it up to date
            return self.search(node, depth, alpha, beta)

        best_score = self.evaluate(board)
        self.note(node, "quiescence", best_score)
        if best_score >= beta:
            self.counters.quiescent_eval_beta_cutoffs += 1
            return best_score
        if best_score > alpha:
            self.counters.quiescent_eval_raises_alpha += 1
            alpha = best_score

        picker = node.picker
        picker.prepare_tactical(board)
        while picker.remaining:
            move = picker.pick()
            if picker.priority < 0:
                # This capture loses material, and so do all that are left.
                self.counters.quiescent_see_prunes += 1
                self.note(node, "losing-captures")
                return best_score
            child = self.make_move(node, move, will_probe=False)
            self.enter(child, depth - 1, -beta, -alpha)
            score = -self.leave(child, self.quiesce(child, depth - 1, -beta, -alpha))
            if score > alpha and self.using.history:
                self.history.count_success(board.side, move)
            if score >= beta:
                self.counters.quiescent_beta_cutoffs += 1
                return score
            best_score = max(best_score, score)
            if score > alpha:
                self.counters.quiescent_pv_changed += 1
                alpha = score
        self.counters.quiescent_all_nodes += 1
        return best_score

    def draw_unless_mated(self, node: OriginalNode) -> Value:
        if is_mated_on_the_fiftieth_move(node.board, node.picker.generated):
            return self.mate_or_stalemate(node)
        self.note(node, "game-over")
        return DRAW

    def mate_or_stalemate(self, node: OriginalNode) -> Value:
        self.note(node, "game-over")
        if node.board.checkers:
            self.counters.checkmates += 1
            return mated_at(node.ply)
        self.counters.stalemates += 1
        return DRAW

    # What a node learns, for later nodes to use.

    def table_cutoff(
        self, node: OriginalNode, entry: Entry, depth: Depth, alpha: Value, beta: Value
    ) -> Value:
        """The stored score, if it was searched deeply enough and lies outside the window.

        An exact entry is not used so, because returning here would cut the best line short. A mate
        is used as it was stored, though its distance was from another ply, and so may be wrong.
        """
        score, bound = entry_score(entry), entry_bound(entry)
        if entry_depth(entry) < depth:
            return UNDECIDED
        if bound == LOWER:
            self.counters.table_hit_cut_node += 1
            if score >= beta:
                self.counters.table_hit_cut_node_cutoffs += 1
                return score
        elif bound == UPPER:
            self.counters.table_hit_all_node += 1
            if score <= alpha:
                self.counters.table_hit_all_node_cutoffs += 1
                return score
        return UNDECIDED

    def store(
        self, node: OriginalNode, move: PackedMove, score: Value, depth: Depth, bound: Bound
    ) -> None:
        """Replace the cell's entry. A mere bound spares a deeper one from this same search."""
        cell = self.table.cell_of(node.board.key)
        old = self.table.occupant(cell)
        if bound != EXACT and self.table.age_of(old) == 0 and entry_depth(old) > depth:
            return
        if self.using.table:
            entry = new_entry(move, score, depth, bound, is_pv=False)
            self.table.store(cell, node.board.key, entry, evaluation=0)

    def cut_off(self, node: OriginalNode, move: PackedMove, score: Value, depth: Depth) -> Value:
        """`move` reached beta. Remember it, here and as a move to try early in like positions."""
        self.store(node, move, score, depth, LOWER)
        self.reward(node, move)
        if is_quiet(move):
            picker = node.picker
            if self.using.history:
                self.history.set_countermove(node.prior_move, move)
            if move != picker.first_killer and self.using.killers:
                self.counters.killer_beta_cutoffs += 1
                picker.second_killer, picker.first_killer = picker.first_killer, move
        return score

    def raise_alpha(self, node: OriginalNode, move: PackedMove) -> None:
        self.reward(node, move)
        node.update_pv(move, self.child_of(node))

    def reward(self, node: OriginalNode, move: PackedMove) -> None:
        if self.using.history:
            self.history.reward(node.board.side, node.prior_move, move)

    # Getting about the tree.

    def start(self, board: Board) -> OriginalNode:
        """Forget the last search, except what the table and cache hold, and return the root."""
        self.counters = Counters()
        self.history = History()
        for node in self.stack:
            node.picker.first_killer = node.picker.second_killer = NO_MOVE
        root = self.stack[0]
        root.board.copy(board)
        return root

    def forget(self) -> None:
        self.cache.clear()

    def new_position(self) -> None:
        self.cache.clear()

    def counts(self) -> dict[str, int]:
        return self.counters.by_name()

    def clear_counts(self) -> None:
        self.counters = Counters()

    def uci_pawn(self) -> Value:
        """As the C++ does, it shows its evaluator's own units."""
        return 100

    def child_of(self, node: OriginalNode) -> OriginalNode:
        return self.stack[node.ply + 1]

    def make_move(self, node: OriginalNode, move: PackedMove, will_probe: bool) -> OriginalNode:
        """Make a move, and return the node that it leads to."""
        if COMPILED:
            self.prefetch(node, move, will_probe)
        child = self.child_of(node)
        child.board.play(node.board, move)
        return child

    def prefetch(self, node: OriginalNode, move: PackedMove, will_probe: bool) -> None:
        """Memory is slow, so ask early for what the position after this move will look up."""
        key = node.board.likely_key_after(move)
        self.cache.prefetch(key)
        if will_probe:
            self.table.prefetch(key)

    def evaluate(self, board: Board) -> Value:
        self.counters.eval_calls += 1
        if is_draw(board, self.counters):
            return DRAW
        score = self.cache.probe(board.key)
        if score == MISS:
            score = self.evaluator.score(board)
            self.cache.store(board.key, score)
        else:
            self.counters.eval_hash_hits += 1
        return scaled_for_fifty_moves(score, board)
