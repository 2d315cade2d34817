"""Correcting the evaluation by what the search has found in positions like this one.

An evaluator's mistakes are not random: if it overrates one position with these pawns, it overrates
most. So the gap between evaluation and search is remembered under the pawns, under each side's
pieces and under the last two moves, and is added to later evaluations. Positions that only share a
slot are corrected wrongly, which is why no one table is trusted with much.
"""

from typing import Final, final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS
from pawnstar.core.move import NO_MOVE, is_quiet
from pawnstar.core.native import i16, i64, u64, vec
from pawnstar.core.piece import WHITE
from pawnstar.core.score import Depth, Value, is_mate
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, share_of
from pawnstar.search.modern.histories import MOVE_NUMBERS, nudge, wipe
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.transposition import LOWER, UPPER, Bound

SLOT_BITS: Final = 14
SLOTS: Final[i64] = 1 << SLOT_BITS  # for each side to move
CORRECTION_BITS: Final = 10  # an entry stays within ±1,024
MOST_CHANGE: Final = 256
MIXER: Final[u64] = 0x9E37_79B9_7F4A_7C15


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

    def of(self, node: ModernNode) -> Value:
        board = node.board
        own = i64(self.by_own_pieces[slot(board, board.own & ~board.pawns)])
        enemy = i64(self.by_enemy_pieces[slot(board, board.enemy & ~board.pawns)])
        return (
            CONSTANTS.piece_correction_weight * (own + enemy)
            + CONSTANTS.pawn_correction_weight * i64(self.by_pawns[slot(board, board.pawns)])
            + CONSTANTS.minor_correction_weight * i64(self.by_minors[slot(board, minors(board))])
            + CONSTANTS.move_correction_weight * i64(self.by_moves[slot(board, last_moves(node))])
        ) >> FRACTION_BITS

    def learn(self, node: ModernNode, score: Value, bound: Bound, depth: Depth) -> None:
        if not is_evidence(node, score, bound):
            return
        board = node.board
        error = share_of((score - node.evaluation) * depth, CONSTANTS.correction_rate_share)
        change = max(i64(-MOST_CHANGE), min(error, i64(MOST_CHANGE)))
        nudge(self.by_own_pieces, slot(board, board.own & ~board.pawns), change, CORRECTION_BITS)
        nudge(
            self.by_enemy_pieces, slot(board, board.enemy & ~board.pawns), change, CORRECTION_BITS
        )
        nudge(self.by_pawns, slot(board, board.pawns), change, CORRECTION_BITS)
        nudge(self.by_minors, slot(board, minors(board)), change, CORRECTION_BITS)
        nudge(self.by_moves, slot(board, last_moves(node)), change, CORRECTION_BITS)


def is_evidence(node: ModernNode, score: Value, bound: Bound) -> bool:
    """The evaluator is not to blame for a capture, and a bound counts only if it excludes it."""
    if node.board.checkers or (node.best_move != NO_MOVE and not is_quiet(node.best_move)):
        return False
    return bound != (LOWER if score < node.evaluation else UPPER) and not is_mate(score)


def minors(board: Board) -> u64:
    return board.knights | board.bishops | board.kings


def last_moves(node: ModernNode) -> u64:
    return u64(node.second_last_move * MOVE_NUMBERS + node.last_move)


def slot(board: Board, bits: u64) -> i64:
    """Multiplying mixes every bit into the top ones. The fold gives the high bits a say too."""
    mixed = (bits ^ bits >> 29) * MIXER & ALL_BITS
    return i64(mixed >> (64 - SLOT_BITS)) + (i64(0) if board.side is WHITE else SLOTS)
