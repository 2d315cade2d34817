"""What happens at every node before a move is tried: draws, the TT, and the static evaluation."""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import (
    DRAW,
    MAX_PLY,
    UNDECIDED,
    Depth,
    Value,
    clamp_evaluation,
    divide_toward_zero,
    is_mate,
    mated_at,
)
from pawnstar.search.modern import tt
from pawnstar.search.modern.endgames import has_only_mate_left, with_knowledge
from pawnstar.search.modern.modern_node import NO_EVAL, ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.repetition import has_upcoming_repetition, is_draw
from pawnstar.search.transposition import NO_BOUND, NO_ENTRY

FIFTY_MOVE_GRACE: Final = 10  # plies without a capture or a pawn move, before scaling begins
FIFTY_MOVE_SCALE: Final = 180  # so a score is halved by the time that the fifty moves are up


def set_up(
    search: ModernSearch, node: ModernNode, depth: Depth, alpha: Value, beta: Value
) -> Value:
    """The node's score, if that needs no search. Otherwise the node is now ready for one."""
    search.visit(node)
    if is_draw(node):
        search.note(node, "game-over")
        return DRAW
    if beta <= DRAW and has_upcoming_repetition(node) and search.using.repetition:
        search.note(node, "repetition")
        return DRAW
    # Mate distance pruning: no result from here can beat a mate that is nearer the root.
    if mated_at(node.ply) >= beta or -mated_at(node.ply + 1) <= alpha:
        search.note(node, "mate-distance")
        return mated_at(node.ply) if mated_at(node.ply) >= beta else -mated_at(node.ply + 1)

    node.pv_node = beta > alpha + 1
    search.correction.prefetch(node)
    tt.probe(search, node)
    # At a PV node the TT only advises, or the principal variation would be cut short.
    if not node.pv_node and tt.cuts_off(node, depth, beta):
        if node.tt_score >= beta and depth > 0 and search.using.history:
            search.history.update_for_tt_cutoff(node, depth)
        search.note(node, "table")
        return node.tt_score

    if node.tt_move != NO_MOVE:
        search.prefetch(node, node.tt_move)
    evaluate(search, node)
    search.note(node, "evaluation")
    if node.ply == MAX_PLY:
        return i64(DRAW) if node.board.checkers else node.static_eval
    return UNDECIDED


def set_up_root(search: ModernSearch, node: ModernNode, first_move: PackedMove) -> None:
    search.visit(node)
    node.pv_node = True
    search.correction.prefetch(node)
    tt.probe(search, node)
    evaluate(search, node)
    if first_move != NO_MOVE:
        node.tt_move = first_move


def evaluate(search: ModernSearch, node: ModernNode) -> None:
    """The static evaluation, once the TT has been probed: it may hold the evaluator's answer."""
    board = node.board
    if board.checkers:
        node.raw_eval = node.static_eval = node.eval = NO_EVAL
        node.correction_size = 0
        return
    if node.tt_entry != NO_ENTRY:
        node.raw_eval = search.table.evaluation
    else:
        node.raw_eval = search.evaluator.score(board)
        if search.using.endgames and search.evaluator.may_be_overruled:
            node.raw_eval = with_knowledge(board, node.raw_eval, search.evaluator.pawn_value)
        tt.store(search, node, NO_MOVE, 0, tt.UNSEARCHED, NO_BOUND)

    if has_only_mate_left(board):
        # Scaling or correcting would only drown the small signs that the mate is nearer.
        node.static_eval, node.correction_size = node.raw_eval, 0
    else:
        correction = search.correction.of(node)
        node.static_eval = clamp_evaluation(scaled_for_fifty_moves(node) + correction)
        node.correction_size = max(correction, -correction)
    node.eval = node.static_eval
    # Any search, however shallow, knows more than the evaluator.
    if not is_mate(node.tt_score) and (
        tt.says_at_least(node, node.static_eval) or tt.says_at_most(node, node.static_eval)
    ):
        node.eval = node.tt_score


def scaled_for_fifty_moves(node: ModernNode) -> Value:
    """A lead that makes no progress is worth less and less, which urges its owner to make some."""
    idle_plies = max(node.board.fifty_move_clock - FIFTY_MOVE_GRACE, i64(0))
    return divide_toward_zero(node.raw_eval * (FIFTY_MOVE_SCALE - idle_plies), FIFTY_MOVE_SCALE)


def set_improving(search: ModernSearch, node: ModernNode) -> None:
    """Is the side to move better off than at its last turn? And was the last move a good one?"""
    node.improving = node.opponent_worsening = False
    if node.board.checkers:  # with no evaluation to go by, the last turn's trend stands
        node.improving = node.ply >= 2 and search.stack[node.ply - 2].improving
        return
    if node.ply >= 2 and search.using.improving:
        earlier = search.stack[node.ply - 2].static_eval
        if earlier == NO_EVAL and node.ply >= 4:
            earlier = search.stack[node.ply - 4].static_eval
        node.improving = node.static_eval > earlier
    parent, move = search.parent_of(node), node.board.last_move
    node.opponent_worsening = node.static_eval + parent.static_eval > 0 and search.using.improving
    if move != NO_MOVE and is_quiet(move) and not parent.board.checkers and search.using.history:
        search.history.update_for_evaluation(parent, move, node)
