"""What one searching process carries about, and the services that every node needs."""

from collections.abc import Callable
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, Move
from pawnstar.core.native import i64, vec
from pawnstar.core.score import DRAW, MAX_PLY, Ply, Score, divide_toward_zero
from pawnstar.evaluation.cache import MISS, EvaluationCache
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.counters import Counters
from pawnstar.search.draws import FIFTY_MOVES, has_only_mate_left, is_draw
from pawnstar.search.history import History
from pawnstar.search.node import Node
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable

FADE_AFTER: Final = 20  # plies without a capture or pawn move


def never_stop() -> int:
    return 1 << 30


class SearchState:
    def __init__(self, table: TranspositionTable, evaluator: Evaluator) -> None:
        self.table = table
        self.evaluator = evaluator
        self.cache: Final = EvaluationCache()
        self.counters = Counters()
        self.stack: Final = vec[Node]([Node(ply) for ply in range(MAX_PLY + 1)])
        self.history = History()
        self.using = Techniques(())
        # The original's mate scores can be wrong, and bit-exactness demands the same mistakes.
        self.true_mates = False
        self.is_fading = True
        self.nodes: i64 = 0  # calls of the main search; quiescence is not counted
        self.deepest_ply: Ply = 0
        # Called now and then. It raises to end the search, or says how many visits may come first.
        self.poll: Callable[[], int] = never_stop
        self.visits_until_poll: i64 = 0

    def start(self, board: Board) -> Node:
        """Forget the last search, except what the table and cache hold, and return the root."""
        self.counters = Counters()
        self.history = History()
        self.nodes = self.deepest_ply = self.visits_until_poll = 0
        for node in self.stack:
            node.picker.first_killer = node.picker.second_killer = NO_MOVE
        # The original fades its scores even here, where that only drowns the signs of progress.
        self.is_fading = not (self.true_mates and has_only_mate_left(board))
        root = self.stack[0]
        root.board.copy(board)
        return root

    def child_of(self, node: Node) -> Node:
        return self.stack[node.ply + 1]

    def enter(self, node: Node, move: Move, will_probe: bool) -> Node:
        """Make a move, and return the node that it leads to."""
        if COMPILED:
            # Memory is slow. Ask now for what the child will look up, and make the move meanwhile.
            key = node.board.likely_key_after(move)
            self.cache.prefetch(key)
            if will_probe:
                self.table.prefetch(key)
        child = self.child_of(node)
        child.board.play(node.board, move)
        return child

    def visit(self, node: Node) -> None:
        """Begin a node: poll if it is time, and forget the last line found at this ply."""
        self.visits_until_poll -= 1
        if self.visits_until_poll <= 0:
            self.visits_until_poll = self.poll()
        self.deepest_ply = max(self.deepest_ply, node.ply)
        node.line_length = 0

    def evaluate(self, board: Board) -> Score:
        self.counters.eval_calls += 1
        if is_draw(board, self.counters):
            return DRAW
        score = self.cache.probe(board.key)
        if score == MISS:
            score = self.evaluator.score(board)
            self.cache.store(board.key, score)
        else:
            self.counters.eval_hash_hits += 1
        # Fading toward the fifty-move draw urges the stronger side to make progress.
        if board.fifty_move_clock > FADE_AFTER and self.is_fading:
            plies_left = FIFTY_MOVES - board.fifty_move_clock
            return divide_toward_zero(score * plies_left, FIFTY_MOVES - FADE_AFTER)
        return score
