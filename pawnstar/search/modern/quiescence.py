"""Quiescence search: past the horizon, play out the captures before trusting the evaluation.

The side to move may stand on its evaluation, or capture. In check it cannot stand, and every
escape is tried until one is found that is not mated.
"""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove, is_promotion, target_number
from pawnstar.core.native import i64
from pawnstar.core.score import MATE_THRESHOLD, UNDECIDED, Value, is_mate, mated_at
from pawnstar.movegen.see import exchange_reaches
from pawnstar.search.modern.arrival import arrive
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.margins import halfway
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.modern.picking import material_won, next_capture, next_move, start_picking
from pawnstar.search.modern.remembering import remember
from pawnstar.search.transposition import LOWER, UPPER

CAPTURES_TRIED: Final = 2  # after so many, only a recapture or a promotion is likely to differ


def quiesce(search: ModernSearch, node: ModernNode, alpha: Value, beta: Value) -> Value:
    score = arrive(search, node, 0, alpha, beta)
    return search_captures(search, node, alpha, beta) if score == UNDECIDED else score


def search_captures(search: ModernSearch, node: ModernNode, alpha: Value, beta: Value) -> Value:
    """The same, for a node that has already arrived."""
    in_check = node.board.checkers != 0
    best_score = mated_at(node.ply) if in_check else node.estimate
    if best_score >= beta:
        return halfway(best_score, beta)
    if not (in_check or search.using.quiescence):
        return best_score
    alpha = max(alpha, best_score)

    best_move = NO_MOVE
    tried: i64 = 0
    if in_check:
        search.prepare(node)
    start_picking(node)
    while best_score < beta:
        move = next_move(search, node) if in_check else next_capture(search, node)
        if move == NO_MOVE:
            break
        if best_score > -MATE_THRESHOLD and is_pointless(search, node, move, tried, alpha):
            continue
        tried += 1
        child = search.enter(node, move)
        score = -quiesce(search, child, -beta, -alpha)
        best_score = max(best_score, score)
        if score > alpha:
            alpha, best_move = score, move
            if node.is_principal and is_mate(score):
                node.adopt_line(move, child)
        if best_score > -MATE_THRESHOLD and search.using.late_move_pruning:
            node.wants_quiet_moves = False

    if best_score >= beta:
        best_score = halfway(best_score, beta)
    remember(search, node, best_move, best_score, 0, LOWER if best_score >= beta else UPPER)
    return best_score


def is_pointless(
    search: ModernSearch, node: ModernNode, move: PackedMove, tried: i64, alpha: Value
) -> bool:
    """Whether a capture is too late, too small to reach alpha, or loses the exchange."""
    board, using = node.board, search.using
    is_recapture = target_number(move) == target_number(board.last_move)
    if not (board.checkers or is_recapture or is_promotion(move)):
        if tried >= CAPTURES_TRIED and using.late_move_pruning:
            return True
        hope = node.evaluation + CONSTANTS.quiescence_margin
        if hope <= alpha and using.move_futility:
            if hope + share_of(material_won(move), CONSTANTS.victim_weight) <= alpha:
                return True
            return not exchange_reaches(board, move, 1)
    return using.exchange_pruning and not exchange_reaches(
        board, move, -CONSTANTS.quiescence_exchange
    )
