"""The real search, telling an observer what it does. `pawnstar explain` is built on it.

Each method here only reports, and leaves the work to `OriginalSearch`, so watching cannot change a
result. An ordinary search runs none of this. It does pay a little for each method overridden, which
the compiler can no longer inline, so the small and busy ones are left alone.
"""

from typing import Protocol, final

from pawnstar.core.move import PackedMove
from pawnstar.core.native import i64
from pawnstar.core.score import Depth, Ply, Value
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.original.original_node import OriginalNode
from pawnstar.search.state import Equipment
from pawnstar.search.transposition import Entry


class Observer(Protocol):
    """Each report but `enter` is about the node last entered and not yet left, or else the root."""

    def enter(
        self, node: OriginalNode, depth: int, alpha: int, beta: int, is_quiescent: bool
    ) -> bool:
        """Whether to hear of its children. When one search hands a node to the other, it nests."""

    def leave(self, score: int) -> None: ...
    def try_move(self, move: PackedMove, index: int, depth: int, alpha: int) -> None: ...
    def table_cutoff(self, entry: Entry, depth: int, score: int) -> None: ...
    def prune_node(self, depth: int, score: int) -> None: ...
    def skip_quiet_moves(self) -> None: ...
    def end_game(self) -> None: ...


@final
class WatchedSearch(OriginalSearch):
    observer: Observer

    def __init__(self, equipment: Equipment) -> None:
        super().__init__(equipment)
        self.last_ply: Ply = -1  # beyond it nothing is reported, and the search runs at full speed

    def report_to(self, observer: Observer) -> None:
        self.observer, self.last_ply = observer, 1

    def search(self, node: OriginalNode, depth: Depth, alpha: Value, beta: Value) -> Value:
        if node.ply > self.last_ply:
            return super().search(node, depth, alpha, beta)
        self.last_ply = node.ply + i64(self.observer.enter(node, depth, alpha, beta, False))
        score = super().search(node, depth, alpha, beta)
        self.observer.leave(score)
        return score

    def quiesce(self, node: OriginalNode, depth: Depth, alpha: Value, beta: Value) -> Value:
        if node.ply > self.last_ply:
            return super().quiesce(node, depth, alpha, beta)
        self.last_ply = node.ply + i64(self.observer.enter(node, depth, alpha, beta, True))
        score = super().quiesce(node, depth, alpha, beta)
        self.observer.leave(score)
        return score

    def try_move(
        self,
        node: OriginalNode,
        move: PackedMove,
        index: i64,
        depth: Depth,
        alpha: Value,
        beta: Value,
    ) -> Value:
        if node.ply <= self.last_ply:
            self.observer.try_move(move, index, depth, alpha)
        return super().try_move(node, move, index, depth, alpha, beta)

    def table_cutoff(
        self, node: OriginalNode, entry: Entry, depth: Depth, alpha: Value, beta: Value
    ) -> Value:
        score = super().table_cutoff(node, entry, depth, alpha, beta)
        if node.ply <= self.last_ply:
            self.observer.table_cutoff(entry, depth, score)
        return score

    def prune_node(self, node: OriginalNode, depth: Depth, beta: Value) -> Value:
        score = super().prune_node(node, depth, beta)
        if node.ply <= self.last_ply:
            self.observer.prune_node(depth, score)
        return score

    def skip_quiet_moves(self, node: OriginalNode, table_move: PackedMove) -> i64:
        if node.ply <= self.last_ply:
            self.observer.skip_quiet_moves()
        return super().skip_quiet_moves(node, table_move)

    def draw_unless_mated(self, node: OriginalNode) -> Value:
        if node.ply <= self.last_ply:
            self.observer.end_game()
        return super().draw_unless_mated(node)

    def mate_or_stalemate(self, node: OriginalNode) -> Value:
        if node.ply <= self.last_ply:
            self.observer.end_game()
        return super().mate_or_stalemate(node)
