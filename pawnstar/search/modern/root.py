"""What is special about the root: only some moves may be chosen, and each one's cost is noted."""

from typing import Final, final

from pawnstar.core.move import ORIGINS_AND_TARGETS, PackedMove, origin_and_target
from pawnstar.core.native import i64, vec
from pawnstar.core.score import Depth, Value
from pawnstar.movegen.move_list import MoveList


@final
class Root:
    def __init__(self) -> None:
        self.allowed: Final = MoveList()
        self.nodes_by_move: Final = vec[i64]([0] * ORIGINS_AND_TARGETS)
        self.depth: Depth = 0
        self.best_score: Value = 0  # of the line in the root's node, if it has one

    def start(self) -> None:
        for index in range(len(self.nodes_by_move)):
            self.nodes_by_move[index] = 0

    def allow(self, moves: list[PackedMove]) -> None:
        self.allowed.size = 0
        for move in moves:
            self.allowed.add(move)

    def allows(self, move: PackedMove) -> bool:
        place: i64 = 0
        while place < self.allowed.size and self.allowed.moves[place] != move:
            place += 1
        return place < self.allowed.size

    def note(self, move: PackedMove, nodes: i64, score: Value, alpha: Value) -> None:
        self.nodes_by_move[origin_and_target(move)] += nodes
        if score > alpha:
            self.best_score = score

    def nodes_spent_on(self, move: PackedMove) -> i64:
        index = origin_and_target(move)
        return self.nodes_by_move[index]
