"""What the modern search carries about, and how it gets from one node to the next."""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.native import vec
from pawnstar.core.score import MAX_PLY
from pawnstar.search.modern.corrections import Corrections
from pawnstar.search.modern.histories import Histories, context_number
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.repetition import position_key
from pawnstar.search.modern.root import Root
from pawnstar.search.state import Equipment, SearchState


@final
class ModernSearch(SearchState):
    """Its histories and corrections last from move to move, until a new game."""

    def __init__(self, equipment: Equipment) -> None:
        super().__init__(equipment)
        # Two more, so that every node has grandchildren to prepare.
        self.stack: Final = vec[ModernNode]([ModernNode(ply) for ply in range(MAX_PLY + 3)])
        self.histories: Final = Histories()
        self.corrections: Final = Corrections()
        self.root: Final = Root()
        self.has_learned = False

    def forget(self) -> None:
        if self.has_learned:
            self.histories.clear()
            self.corrections.clear()
        self.has_learned = False

    def start(self, board: Board) -> ModernNode:
        if self.has_learned:
            self.histories.age()
        self.has_learned = True
        self.histories.uses_continuations = self.using.continuations
        self.root.start()
        for node in self.stack:
            node.killer, node.cutoffs = NO_MOVE, 0
            node.threats.ignore()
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
        self.stack[node.ply + 2].cutoffs = 0
        if self.using.threats:
            node.threats.survey(node.board)

    def enter(self, node: ModernNode, move: PackedMove) -> ModernNode:
        """Make a move, or with `NO_MOVE` pass, and return the node that it leads to."""
        self.step()
        self.nodes += 1
        child = self.child_of(node)
        if move == NO_MOVE:
            child.board.pass_turn(node.board)
        else:
            if COMPILED:
                # Memory is slow. Ask now for the child's entry, and make the move meanwhile.
                self.table.prefetch(node.key ^ node.board.likely_key_change(move))
            child.board.play(node.board, move)
        child.key = position_key(child.board)
        child.reduced_by, child.double_extensions = 0, node.double_extensions
        child.last_move = context_number(node.board.side, move)
        child.second_last_move = node.last_move
        child.third_last_move = node.second_last_move
        child.fourth_last_move = node.third_last_move
        return child
