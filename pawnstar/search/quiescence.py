"""Quiescence search: play out the captures before trusting the evaluation.

Stopping at a fixed depth would count a queen that is about to be retaken. So at the horizon the
side to move may either stand on the evaluation or capture, until no good capture is left.
"""

from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.piece import PAWN
from pawnstar.core.score import DRAW, MATE_THRESHOLD, MAX_PLY, Depth, Score, clamp_evaluation
from pawnstar.movegen.see import static_exchange, value_of
from pawnstar.search.draws import is_draw
from pawnstar.search.node import Node
from pawnstar.search.state import SearchState


class Quiescence(SearchState):
    def search(self, node: Node, depth: Depth, alpha: Score, beta: Score) -> Score:
        """The main search, which `AlphaBeta` supplies: each of the two calls the other."""
        raise NotImplementedError

    def quiesce(self, node: Node, depth: Depth, alpha: Score, beta: Score) -> Score:
        """`depth` limits nothing here. It is kept for the main search, in case of a check."""
        self.visit(node)
        self.counters.quiescent_calls += 1
        board = node.board
        if node.ply == MAX_PLY:
            self.counters.quiescent_max_ply += 1
            return self.evaluate(board)
        if board.checkers:
            # Nobody can stand still in check, and the way out may be a quiet move.
            self.counters.quiescent_checks += 1
            node.previous = NO_MOVE  # quiescence does not keep it up to date
            return self.search(node, depth, alpha, beta)

        best_score = self.evaluate(board)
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
                return best_score
            child = self.enter(node, move, will_probe=False)
            score = -self.quiesce(child, depth - 1, -beta, -alpha)
            if score > alpha and self.using.history:
                self.history.count_success(board.side, move)
            if score >= beta:
                self.counters.quiescent_beta_cutoffs += 1
                return score
            best_score = max(best_score, score)
            if score > alpha:
                self.counters.quiescent_pv_changed += 1
                alpha = score
                if self.true_mates and score >= MATE_THRESHOLD:
                    node.adopt_line(move, child)
        self.counters.quiescent_all_nodes += 1
        return best_score

    def glance(self, node: Node) -> Score:
        """A guess at `quiesce` that makes no move: the evaluation, plus the best exchange."""
        if is_draw(node.board, self.counters):
            return DRAW
        picker = node.picker
        picker.prepare_tactical(node.board)
        gain = static_exchange(node.board, picker.pick()) if picker.remaining else i64(0)
        threat = max(gain, i64(0)) * self.evaluator.pawn_value // value_of(PAWN)
        return clamp_evaluation(self.evaluate(node.board) + threat)
