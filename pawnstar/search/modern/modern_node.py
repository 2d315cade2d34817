"""What the modern search knows about the position at one ply."""

from typing import Final, final

from pawnstar.board.zobrist import Key
from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.score import INFINITY, Depth, Ply, Value
from pawnstar.movegen.move_list import MoveList
from pawnstar.search.modern.slots import Slots
from pawnstar.search.modern.threats import Threats
from pawnstar.search.node import Node
from pawnstar.search.queue import MoveQueue
from pawnstar.search.transposition import NO_ENTRY

NO_EVALUATION: Final[Value] = -INFINITY  # in check, where it would mean nothing


@final
class ModernNode(Node):
    def __init__(self, ply: Ply) -> None:
        super().__init__(ply)

        # How it was reached.
        self.reduced_by: Depth = 0
        self.double_extensions: i64 = 0  # on the way from the root
        # The moves of one, two, three and four plies ago, as `histories` numbers them.
        self.last_move: i64 = 0
        self.second_last_move: i64 = 0
        self.third_last_move: i64 = 0
        self.fourth_last_move: i64 = 0

        # What the table says.
        self.key: Key = 0
        self.entry = NO_ENTRY
        self.table_move = NO_MOVE
        self.table_score: Value = 0
        self.is_principal = False  # searched with a wide window, and so perhaps on the best line
        self.was_principal = False  # now, or on any earlier visit

        # What the evaluator says: by itself, corrected, and improved by the table's score.
        self.raw_evaluation: Value = NO_EVALUATION
        self.evaluation: Value = NO_EVALUATION
        self.estimate: Value = NO_EVALUATION
        self.slots: Final = Slots()  # of its corrections
        self.doubt: Value = 0  # the size of the correction
        self.is_pawn_race = False
        self.is_improving = False
        self.has_gained = False  # by the opponent's last move

        # Its moves.
        self.threats: Final = Threats()
        self.queue: Final = MoveQueue()
        self.stage: i64 = 0
        self.wants_quiet_moves = True
        self.postponed: Final = MoveList()
        self.postponed_taken: i64 = 0
        self.failed: Final = MoveList()  # searched, and not the best
        self.best_move = NO_MOVE  # none unless it raised alpha

        # What its siblings found.
        self.killer = NO_MOVE
        self.cutoffs: i64 = 0
