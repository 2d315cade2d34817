"""The main search: fail-soft negamax with alpha-beta pruning.

`search(node, depth, alpha, beta)` scores a position for its side to move. A result strictly
between alpha and beta is exact, and leaves the line that earns it in the node. At or below alpha
it is an upper bound; at or above beta, a lower bound: the opponent has a better choice earlier, so
the remaining moves need no look.

Every rule here, and the order of the rules, decides the golden node counts. On a first reading,
skip the `counters` lines, which only keep statistics, and whatever `true_mates` guards: that mends
the original's mate distances, and is off where we must match them.
"""

from pawnstar.core.move import NO_MOVE, Move, is_en_passant, is_promotion, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import DRAW, INFINITY, MAX_PLY, Depth, Score, is_mate, mated_at
from pawnstar.movegen.legal import generate
from pawnstar.search.draws import FIFTY_MOVES, is_draw
from pawnstar.search.learning import UNDECIDED, Learning
from pawnstar.search.node import Node
from pawnstar.search.pruning import (
    NULL_MOVE_REDUCTION,
    is_futile,
    is_narrow,
    is_too_late,
    late_move_reduction,
    may_pass,
)
from pawnstar.search.transposition import (
    EXACT,
    UPPER,
    Entry,
    entry_bound,
    entry_depth,
    entry_move,
    proves_mate,
)


class AlphaBeta(Learning):
    """One object in four files: its `SearchState`, `Quiescence`, `Learning`, and this."""

    def search(self, node: Node, depth: Depth, alpha: Score, beta: Score) -> Score:
        self.visit(node)
        self.nodes += 1
        self.counters.alpha_beta_calls += 1
        board, using = node.board, self.using

        # 1. The game may be over, or a quicker mate already known.
        if is_draw(board, self.counters):
            return self.draw_unless_mated(node)
        if self.true_mates:
            # No result from here can beat a mate that is nearer the root.
            if mated_at(node.ply) >= beta:
                return mated_at(node.ply)
            if -mated_at(node.ply + 1) <= alpha:
                return -mated_at(node.ply + 1)

        # 2. A check has few answers and often decides the game, so it costs no depth.
        if board.checkers and using.extensions:
            self.counters.check_extensions += 1
            depth += 1
        if node.ply == MAX_PLY:
            self.counters.max_ply_reached += 1
            return self.evaluate(board)

        # 3. The table may know the answer, or at least the move to try first.
        entry = self.table.probe(board.key) if using.table else Entry(0)
        if entry:
            score = self.table_cutoff(node, entry, depth, alpha, beta)
            if score != UNDECIDED:
                return score
            if entry_bound(entry) == EXACT and entry_depth(entry) >= depth:
                # This was on a best line. Searching on keeps the line whole, and looks deeper.
                self.counters.table_hit_pv_node += 1
                depth += i64(using.extensions)
            if self.true_mates and not is_narrow(alpha, beta) and proves_mate(entry):
                depth = max(depth, i64(1))  # follow a known mate to its end, past the horizon
        elif depth >= 4 and using.iterative_reduction:
            # No earlier iteration came here, so it probably matters little, and is badly ordered.
            self.counters.internal_iterative_reductions += 1
            depth -= 1

        # 4. At the horizon, only captures, promotions and escapes from check go on.
        if depth <= 0 and not using.quiescence:
            return self.evaluate(board)
        if depth <= 0 and not board.checkers:
            return self.quiesce(node, depth, alpha, beta)

        # 5. The position may be so good that no move needs trying.
        if is_narrow(alpha, beta) and not board.checkers:
            score = self.prune_node(node, depth, beta)
            if score != UNDECIDED:
                return score

        # 6. Try the moves. No entry means no table move.
        return self.search_moves(node, entry_move(entry), depth, alpha, beta)

    def search_moves(
        self, node: Node, table_move: Move, depth: Depth, alpha: Score, beta: Score
    ) -> Score:
        best_move = table_move
        best_score: Score = -INFINITY
        bound = UPPER  # until a move raises alpha

        # The table's move often refutes at once, and then no other need even be generated.
        if table_move != NO_MOVE:
            self.counters.table_move += 1
            best_score = self.try_move(node, table_move, 0, depth, alpha, beta)
            if best_score >= beta:
                self.counters.table_move_beta_cutoffs += 1
                return self.cut_off(node, table_move, best_score, depth)
            if best_score > alpha:
                self.counters.table_move_raised_alpha += 1
                alpha, bound = best_score, EXACT
                self.raise_alpha(node, table_move)

        picker = node.picker
        picker.prepare(node.board, node.previous, self.history, self.using)
        if not picker.remaining:
            return self.mate_or_stalemate(node)

        index: i64 = -1
        while picker.remaining:
            move = picker.pick()
            index += 1
            if move == table_move:
                continue
            if not is_narrow(alpha, beta) or node.board.checkers:
                # Too much is at stake here to skip or reduce anything.
                score = self.try_move(node, move, index, depth, alpha, beta)
            elif is_quiet(move) and is_too_late(index, depth) and self.may_skip_moves(best_score):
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
        self, node: Node, move: Move, index: i64, depth: Depth, alpha: Score, beta: Score
    ) -> Score:
        """Score one move, the `index`th in the order, by searching the position after it."""
        child = self.enter(node, move, will_probe=True)
        child.previous = move
        # A move costs a ply, except these two, which change too much to be judged soon after.
        if is_promotion(move) and self.using.extensions:
            self.counters.promotion_extensions += 1
        elif is_en_passant(move) and self.using.extensions:
            self.counters.ep_capture_extensions += 1
        else:
            depth -= 1

        # Principal variation search: the first move is probably the best, and a narrow window
        # is the cheapest way to show that this one is no better. Checks spring too many surprises.
        any_check = node.board.checkers | child.board.checkers
        if not is_narrow(alpha, beta) and index > 0 and not any_check and self.using.scouting:
            self.counters.pvs_attempts += 1
            score = -self.search(child, depth, -alpha - 1, -alpha)
            if score <= alpha:
                return score
            self.counters.pvs_fails += 1
            if node.ply == 0:
                self.counters.pvs_fails_root_ply += 1
        return -self.search(child, depth, -beta, -alpha)

    def try_late_move(self, node: Node, move: Move, index: i64, depth: Depth, beta: Score) -> Score:
        """Score a move in a narrow window, at less depth unless it turns out well."""
        reduction = late_move_reduction(index, depth)
        if reduction and self.using.late_move_reductions:
            self.counters.late_move_reduction_1 += 1
            self.counters.late_move_reduction_2 += i64(reduction >= 2)
            self.counters.late_move_reduction_3 += i64(reduction >= 3)
            score = self.try_move(node, move, index, depth - reduction, beta - 1, beta)
            if score < beta:
                return score
            self.counters.late_move_reduction_fails += 1
        return self.try_move(node, move, index, depth, beta - 1, beta)

    def may_skip_moves(self, best_score: Score) -> bool:
        """While every move tried is mated, a skipped one might be the escape."""
        return self.using.late_move_pruning and not (self.true_mates and is_mate(best_score))

    def skip_quiet_moves(self, node: Node, table_move: Move) -> i64:
        """One quiet move came too late, and the rest are later still. Says how many those were."""
        dropped, untried = node.picker.drop_quiet_moves(table_move)
        self.counters.late_move_prunes += 1 + untried
        return dropped

    def prune_node(self, node: Node, depth: Depth, beta: Score) -> Score:
        """A score of at least beta, if reverse futility or a null move vouches for one."""
        evaluation = self.evaluate(node.board)
        if is_futile(evaluation, beta, depth) and self.using.reverse_futility:
            self.counters.reverse_futility_prunes += 1
            return evaluation
        if self.true_mates and is_mate(beta):
            return UNDECIDED  # many mates work by zugzwang, which passing would escape
        if may_pass(node, evaluation, beta) and self.using.null_move:
            self.counters.null_move_attempts += 1
            child = self.child_of(node)
            child.board.pass_turn(node.board)
            child.previous = NO_MOVE
            if -self.search(child, depth - NULL_MOVE_REDUCTION, -beta, 1 - beta) >= beta:
                return beta  # not the score: a pass proves no mate
            self.counters.null_move_fails += 1
        return UNDECIDED

    def draw_unless_mated(self, node: Node) -> Score:
        """A mate on the fiftieth move stands."""
        if node.board.checkers and node.board.fifty_move_clock >= FIFTY_MOVES:
            generate(node.picker.generated, node.board, quiet=True)
            if node.picker.generated.size == 0:
                return self.mate_or_stalemate(node)
        return DRAW

    def mate_or_stalemate(self, node: Node) -> Score:
        if node.board.checkers:
            self.counters.checkmates += 1
            return mated_at(node.ply)
        self.counters.stalemates += 1
        return DRAW
