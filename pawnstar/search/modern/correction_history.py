"""Correction history: amending the evaluation by what the search found in positions like this one.

An evaluator's mistakes are not random: if it overrates one position with these pawns, it overrates
most. So the gap between evaluation and search is kept under the pawns, under each side's pieces and
under the last two moves, and is added to later evaluations. Positions that only share a slot are
corrected wrongly, which is why no one table is trusted with much.
"""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, is_quiet
from pawnstar.core.native import i16, i64, u64, vec
from pawnstar.core.piece import WHITE
from pawnstar.core.score import Depth, Value, is_mate
from pawnstar.core.words import prefetch_entry
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.move_history import CONTEXTS, add_with_gravity, wipe
from pawnstar.search.transposition import LOWER, UPPER, Bound

CORRECTION_BITS: Final = 10  # an entry stays within ±1,024
MOST_BONUS: Final = 256
SLOT_BITS: Final = 14
SLOTS: Final[i64] = 1 << SLOT_BITS  # for each side to move
MIXER: Final[u64] = 0x9E37_79B9_7F4A_7C15


@final
class CorrectionHistory:
    def __init__(self) -> None:
        self.pawn: Final = vec[i16]([0] * (2 * SLOTS))
        self.own_pieces: Final = vec[i16]([0] * (2 * SLOTS))
        self.enemy_pieces: Final = vec[i16]([0] * (2 * SLOTS))
        self.continuation: Final = vec[i16]([0] * (2 * SLOTS))

    def clear(self) -> None:
        for table in (self.pawn, self.own_pieces, self.enemy_pieces, self.continuation):
            wipe(table)

    def prefetch(self, node: ModernNode) -> None:
        """Find the node's slots, which are then fetched from memory while it is evaluated."""
        board = node.board
        node.pawn_slot = slot(board, board.pawns)
        node.own_pieces_slot = slot(board, board.own & ~board.pawns)
        node.enemy_pieces_slot = slot(board, board.enemy & ~board.pawns)
        node.continuation_slot = slot(board, u64(node.second_last_move * CONTEXTS + node.last_move))
        if COMPILED:
            prefetch_entry(self.pawn, node.pawn_slot)
            prefetch_entry(self.own_pieces, node.own_pieces_slot)
            prefetch_entry(self.enemy_pieces, node.enemy_pieces_slot)
            prefetch_entry(self.continuation, node.continuation_slot)

    def of(self, node: ModernNode) -> Value:
        pieces = i64(self.own_pieces[node.own_pieces_slot])
        pieces += i64(self.enemy_pieces[node.enemy_pieces_slot])
        return (
            CONSTANTS.piece_correction_weight * pieces
            + CONSTANTS.pawn_correction_weight * i64(self.pawn[node.pawn_slot])
            + CONSTANTS.move_correction_weight * i64(self.continuation[node.continuation_slot])
        ) >> FRACTION_BITS

    def update(self, node: ModernNode, score: Value, bound: Bound, depth: Depth) -> None:
        if not is_evidence(node, score, bound):
            return
        error = share_of((score - node.static_eval) * depth, CONSTANTS.correction_rate_share)
        bonus = max(i64(-MOST_BONUS), min(error, i64(MOST_BONUS)))
        add_with_gravity(self.pawn, node.pawn_slot, bonus, CORRECTION_BITS)
        add_with_gravity(self.own_pieces, node.own_pieces_slot, bonus, CORRECTION_BITS)
        add_with_gravity(self.enemy_pieces, node.enemy_pieces_slot, bonus, CORRECTION_BITS)
        add_with_gravity(self.continuation, node.continuation_slot, bonus, CORRECTION_BITS)


def slot(board: Board, bits: u64) -> i64:
    """Multiplying mixes every bit into the top ones. The fold gives the high bits a say too."""
    mixed = (bits ^ bits >> 29) * MIXER & ALL_BITS
    return i64(mixed >> (64 - SLOT_BITS)) + (i64(0) if board.side is WHITE else SLOTS)


def is_evidence(node: ModernNode, score: Value, bound: Bound) -> bool:
    """The evaluator is not to blame for a capture, and a bound counts only if it excludes it."""
    if node.board.checkers or (node.best_move != NO_MOVE and not is_quiet(node.best_move)):
        return False
    return bound != (LOWER if score < node.static_eval else UPPER) and not is_mate(score)
