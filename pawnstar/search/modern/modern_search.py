"""What the modern search owns, and how it gets from one node to the next."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.native import vec
from pawnstar.core.score import MAX_PLY
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.search.base import Search
from pawnstar.search.modern.correction_history import CorrectionHistory
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.move_history import MoveHistory, context_number
from pawnstar.search.modern.repetition import position_key
from pawnstar.search.modern.root import Root
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import TranspositionTable


@final
class ModernSearch(Search):
    """Its histories last from move to move, until a new game."""

    def __init__(self, table: TranspositionTable, evaluator: Evaluator, using: Techniques) -> None:
        super().__init__(table, evaluator, using)
        # Two more, so that every node has grandchildren to prepare.
        self.stack: Final = vec[ModernNode]([ModernNode(ply) for ply in range(MAX_PLY + 3)])
        self.history: Final = MoveHistory()
        self.correction: Final = CorrectionHistory()
        self.root: Final = Root()
        self.has_searched = False

    def forget(self) -> None:
        if self.has_searched:
            self.history.clear()
            self.correction.clear()
        self.has_searched = False

    def start(self, board: Board) -> ModernNode:
        if self.has_searched:
            self.history.age()
        self.has_searched = True
        self.history.uses_continuations = self.using.continuations
        self.root.start()
        for node in self.stack:
            node.killer, node.cutoff_count = NO_MOVE, 0
            node.threats.ignore()
        return self.set_root(board)

    def set_root(self, board: Board) -> ModernNode:
        root = self.stack[0]
        root.board.copy(board)
        root.key = position_key(board)
        return root

    def child_of(self, node: ModernNode) -> ModernNode:
        return self.stack[node.ply + 1]

    def parent_of(self, node: ModernNode) -> ModernNode:
        return self.stack[node.ply - 1]

    def prepare(self, node: ModernNode) -> None:
        """Before a node's moves are searched. Killers and cutoffs are news only among siblings."""
        node.best_move, node.failed.size = NO_MOVE, 0
        self.stack[node.ply + 1].killer = NO_MOVE
        self.stack[node.ply + 2].cutoff_count = 0
        node.is_surveyed = not self.using.threats

    def survey(self, node: ModernNode) -> None:
        """Find the node's threats, once. Where the first capture cuts, nobody asks for them."""
        if not node.is_surveyed:
            node.is_surveyed = True
            node.threats.survey(node.board)

    def prefetch(self, node: ModernNode, move: PackedMove) -> None:
        """Memory is slow, so a child's TT entry is sent for as soon as its move looks likely."""
        if COMPILED:
            self.table.prefetch(node.key ^ node.board.likely_key_change(move))

    def make_move(self, node: ModernNode, move: PackedMove) -> ModernNode:
        """Return the node that a move leads to. `NO_MOVE` is the null move."""
        self.step()
        self.nodes += 1
        child = self.child_of(node)
        if move == NO_MOVE:
            child.board.pass_turn(node.board)
        else:
            child.board.play(node.board, move)
        child.key = position_key(child.board)
        child.reduced_by, child.double_extensions = 0, node.double_extensions
        child.last_move = context_number(node.board.side, move)
        child.second_last_move = node.last_move
        child.third_last_move = node.second_last_move
        child.fourth_last_move = node.third_last_move
        return child
