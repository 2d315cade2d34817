"""Correcting the evaluation by what the search has found in positions like this one.

An evaluator's mistakes are not random: if it overrates one position with these pawns, it overrates
most. So the gap between evaluation and search is remembered under the pawns, under each side's
pieces and under the last two moves, and is added to later evaluations. Positions that only share a
slot are corrected wrongly, which is why no one table is trusted with much.
"""

from typing import Final, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, is_quiet
from pawnstar.core.native import i16, i64, vec
from pawnstar.core.score import Depth, Value, is_mate
from pawnstar.core.words import prefetch_entry
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, share_of
from pawnstar.search.modern.histories import CONTEXTS, nudge, wipe
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.slots import SLOTS, Slots
from pawnstar.search.transposition import LOWER, UPPER, Bound

CORRECTION_BITS: Final = 10  # an entry stays within ±1,024
MOST_CHANGE: Final = 256


@final
class Corrections:
    def __init__(self) -> None:
        self.by_pawns: Final = vec[i16]([0] * (2 * SLOTS))
        self.by_own_pieces: Final = vec[i16]([0] * (2 * SLOTS))
        self.by_enemy_pieces: Final = vec[i16]([0] * (2 * SLOTS))
        self.by_minors: Final = vec[i16]([0] * (2 * SLOTS))
        self.by_moves: Final = vec[i16]([0] * (2 * SLOTS))

    def clear(self) -> None:
        wipe(self.by_pawns)
        wipe(self.by_own_pieces)
        wipe(self.by_enemy_pieces)
        wipe(self.by_minors)
        wipe(self.by_moves)

    def locate(self, node: ModernNode) -> None:
        """Find the node's slots, which are then fetched from memory while it is evaluated."""
        slots = node.slots
        slots.find(node.board, node.second_last_move * CONTEXTS + node.last_move)
        if COMPILED:
            prefetch_entry(self.by_pawns, slots.pawns)
            prefetch_entry(self.by_own_pieces, slots.own_pieces)
            prefetch_entry(self.by_enemy_pieces, slots.enemy_pieces)
            prefetch_entry(self.by_minors, slots.minors)
            prefetch_entry(self.by_moves, slots.moves)

    def of(self, slots: Slots) -> Value:
        own, enemy = self.by_own_pieces[slots.own_pieces], self.by_enemy_pieces[slots.enemy_pieces]
        return (
            CONSTANTS.piece_correction_weight * (i64(own) + i64(enemy))
            + CONSTANTS.pawn_correction_weight * i64(self.by_pawns[slots.pawns])
            + CONSTANTS.minor_correction_weight * i64(self.by_minors[slots.minors])
            + CONSTANTS.move_correction_weight * i64(self.by_moves[slots.moves])
        ) >> FRACTION_BITS

    def learn(self, node: ModernNode, score: Value, bound: Bound, depth: Depth) -> None:
        if not is_evidence(node, score, bound):
            return
        error = share_of((score - node.evaluation) * depth, CONSTANTS.correction_rate_share)
        change, slots = max(i64(-MOST_CHANGE), min(error, i64(MOST_CHANGE))), node.slots
        nudge(self.by_pawns, slots.pawns, change, CORRECTION_BITS)
        nudge(self.by_own_pieces, slots.own_pieces, change, CORRECTION_BITS)
        nudge(self.by_enemy_pieces, slots.enemy_pieces, change, CORRECTION_BITS)
        nudge(self.by_minors, slots.minors, change, CORRECTION_BITS)
        nudge(self.by_moves, slots.moves, change, CORRECTION_BITS)


def is_evidence(node: ModernNode, score: Value, bound: Bound) -> bool:
    """The evaluator is not to blame for a capture, and a bound counts only if it excludes it."""
    if node.board.checkers or (node.best_move != NO_MOVE and not is_quiet(node.best_move)):
        return False
    return bound != (LOWER if score < node.evaluation else UPPER) and not is_mate(score)
