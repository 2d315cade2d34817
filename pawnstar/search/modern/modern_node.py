"""What the modern search knows about the position at one ply."""

from typing import Final, final

from pawnstar.board.zobrist import Key
from pawnstar.core.move import NO_MOVE
from pawnstar.core.native import i64
from pawnstar.core.score import INFINITY, Depth, Ply, Value
from pawnstar.movegen.move_list import MoveList
from pawnstar.search.modern.threats import Threats
from pawnstar.search.move_queue import MoveQueue
from pawnstar.search.node import Node
from pawnstar.search.transposition import NO_ENTRY

NO_EVAL: Final[Value] = -INFINITY  # in check, where an evaluation would mean nothing


@final
class ModernNode(Node):
    def __init__(self, ply: Ply) -> None:
        super().__init__(ply)

        # How it was reached.
        self.reduced_by: Depth = 0
        self.double_extensions: i64 = 0  # on the way from the root
        # The moves of one, two, three and four plies ago, as `move_history` numbers them.
        self.last_move: i64 = 0
        self.second_last_move: i64 = 0
        self.third_last_move: i64 = 0
        self.fourth_last_move: i64 = 0

        # What the transposition table (TT) says.
        self.key: Key = 0
        self.tt_key: Key = 0  # with the fifty-move clock mixed in
        self.tt_cell: i64 = 0
        self.tt_entry = NO_ENTRY
        self.tt_move = NO_MOVE
        self.tt_score: Value = 0
        self.pv_node = False  # searched with a wide window, so perhaps on the principal variation
        self.tt_pv = False  # a PV node now, or on any earlier visit

        # What the evaluator says: by itself, corrected, and improved by the TT's score.
        self.raw_eval: Value = NO_EVAL
        self.static_eval: Value = NO_EVAL
        self.eval: Value = NO_EVAL
        self.correction_size: Value = 0
        self.improving = False  # the static evaluation is above that of our last turn
        self.opponent_worsening = False  # it rose with the opponent's last move

        # Its places in the correction history.
        self.pawn_slot: i64 = 0
        self.own_pieces_slot: i64 = 0
        self.enemy_pieces_slot: i64 = 0
        self.continuation_slot: i64 = 0

        # Its moves.
        self.threats: Final = Threats()
        self.is_surveyed = False
        self.queue: Final = MoveQueue()
        self.stage: i64 = 0
        self.skip_quiets = False
        self.bad_captures: Final = MoveList()
        self.bad_captures_taken: i64 = 0
        self.failed: Final = MoveList()  # searched, and not the best
        self.best_move = NO_MOVE  # none unless it raised alpha

        # What its siblings found.
        self.killer = NO_MOVE
        self.cutoff_count: i64 = 0
