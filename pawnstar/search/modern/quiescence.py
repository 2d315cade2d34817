"""Quiescence search: past the horizon, play out the captures before trusting the evaluation.

The side to move may stand pat on its evaluation, or capture. In check it cannot stand pat, and
every evasion is tried until one is found that is not mated.
"""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove, is_promotion, target_number
from pawnstar.core.native import i64
from pawnstar.core.score import MATE_THRESHOLD, UNDECIDED, Value, is_mate, mated_at
from pawnstar.movegen.see import see_ge
from pawnstar.search.modern import tt
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.move_picker import material_won, next_capture, next_move, start_picking
from pawnstar.search.modern.node_setup import set_up
from pawnstar.search.modern.selectivity import blend
from pawnstar.search.transposition import LOWER, UPPER

CAPTURES_TRIED: Final = 2  # after so many, only a recapture or a promotion is likely to differ


def quiesce(search: ModernSearch, node: ModernNode, alpha: Value, beta: Value) -> Value:
    search.enter(node, 0, alpha, beta)
    score = set_up(search, node, 0, alpha, beta)
    if score == UNDECIDED:
        score = search_captures(search, node, alpha, beta)
    return search.leave(node, score)


def search_captures(search: ModernSearch, node: ModernNode, alpha: Value, beta: Value) -> Value:
    """The same, for a node that is already set up."""
    in_check = node.board.checkers != 0
    best_score = mated_at(node.ply) if in_check else node.eval
    search.note(node, "quiescence", best_score)
    if best_score >= beta:
        return blend(best_score, beta)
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
        if best_score > -MATE_THRESHOLD and prune_capture(search, node, move, tried, alpha):
            continue
        tried += 1
        child = search.make_move(node, move)
        score = -quiesce(search, child, -beta, -alpha)
        best_score = max(best_score, score)
        if score > alpha:
            alpha, best_move = score, move
            if node.pv_node and is_mate(score):
                node.update_pv(move, child)
        if best_score > -MATE_THRESHOLD and search.using.lmp:
            node.skip_quiets = True

    if best_score >= beta:
        best_score = blend(best_score, beta)
    tt.store(search, node, best_move, best_score, 0, LOWER if best_score >= beta else UPPER)
    return best_score


def prune_capture(
    search: ModernSearch, node: ModernNode, move: PackedMove, tried: i64, alpha: Value
) -> bool:
    """Whether it is too late, too small to reach alpha (delta pruning), or loses the exchange."""
    board, using = node.board, search.using
    is_recapture = target_number(move) == target_number(board.last_move)
    least_gain = -CONSTANTS.quiescence_see
    if not (board.checkers or is_recapture or is_promotion(move)):
        if tried >= CAPTURES_TRIED and using.lmp:
            search.note(node, "late-capture", move, tried)
            return True
        margin = CONSTANTS.quiescence_margin
        if node.static_eval + margin <= alpha and using.move_futility:
            margin += share_of(material_won(move), CONSTANTS.victim_weight)
            if node.static_eval + margin <= alpha:
                search.note(node, "move-futility", move, margin, alpha)
                return True
            least_gain = 1
    if (using.see_pruning or least_gain > 0) and not see_ge(board, move, least_gain):
        search.note(node, "see-pruning", move, least_gain)
        return True
    return False
