"""Selectivity: where the search prunes, reduces and extends. Each rule says what it bets on."""

import math
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, count
from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.core.native import i64, vec
from pawnstar.core.score import MATE_THRESHOLD, Depth, Value, is_mate
from pawnstar.movegen.move_list import CAPACITY
from pawnstar.movegen.see import see_ge
from pawnstar.search.modern import tt
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, ONE, over_depth, share_of
from pawnstar.search.modern.modern_node import NO_EVAL, ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.move_picker import material_won

PROBCUT_REDUCTION: Final = 4
# Times 32, so that the product of two is in 1024ths.
LOGARITHMS: Final = vec[i64]([round(32 * math.log(max(1, each))) for each in range(CAPACITY)])
MANY_CUTOFFS: Final = 3
DEEP_REDUCTION: Final = 3
DEEPEST_SAVING: Final = 11
EXCLUDED: Final = -100  # in place of an extension, for the singular search
SINGULAR_TT_DEPTH: Final = 3  # how much shallower than its node the TT's entry may be
# Without these two limits, a forced line could feed on itself and never end.
MOST_DOUBLE_EXTENSIONS: Final = 8
LONGEST_LINE: Final = 2  # times the root's depth


# Node pruning settles a whole node from its evaluation. It is done only in a null window, never in
# check, and never when beta is a mate, about which an evaluation says nothing.


def reverse_futility_applies(node: ModernNode, depth: Depth, beta: Value) -> bool:
    """Reverse futility pruning: so far above beta that a shallow search will not bring it down."""
    is_shallow = depth <= CONSTANTS.rfp_depth
    return is_shallow and node.eval - reverse_futility_margin(node, depth) >= beta


def reverse_futility_margin(node: ModernNode, depth: Depth) -> Value:
    """The bet misses a threat that needs a quiet move to carry out.

    So the lead must be greater where the evaluation has needed correcting, and may be less where
    things are going our way.
    """
    margin = CONSTANTS.rfp_per_ply * depth
    margin += share_of(node.correction_size, CONSTANTS.rfp_correction_weight)
    if node.improving:
        margin -= CONSTANTS.rfp_improving
    if node.opponent_worsening:
        margin -= CONSTANTS.rfp_opponent_worsening
    if node.tt_pv:
        margin += CONSTANTS.rfp_tt_pv
    return max(margin, CONSTANTS.rfp_least)


def razoring_applies(node: ModernNode, depth: Depth, alpha: Value) -> bool:
    """Razoring: so far below alpha that only a capture could help, so ask quiescence.

    It misses the quiet move that justifies a sacrifice, so it is not tried if the TT knows one.
    """
    return (
        depth <= CONSTANTS.razoring_depth
        and node.eval + razoring_margin(depth) <= alpha
        and (node.tt_move == NO_MOVE or not is_quiet(node.tt_move))
    )


def razoring_margin(depth: Depth) -> Value:
    return CONSTANTS.razoring_base + CONSTANTS.razoring_per_square_ply * depth * depth


def null_move_applies(node: ModernNode, depth: Depth, beta: Value, cut_node: bool) -> bool:
    """Null move pruning: if we reach beta even after passing, some real move surely does.

    That fails in zugzwang, where any move is worse than none, which is the rule with only pawns,
    and common with a piece each. Two passes in a row would only search one position less deeply.
    Where no move is expected to reach beta, a pass seldom does; nor where it took a capture.
    """
    margin = CONSTANTS.null_move_base - CONSTANTS.null_move_per_ply * depth
    return (
        cut_node
        and depth >= CONSTANTS.null_move_depth
        and node.eval >= beta
        and node.static_eval >= beta + margin
        and node.board.last_move != NO_MOVE
        and (is_quiet(node.tt_move) or not tt.says_at_least(node, beta))
        and non_pawn_pieces(node.board) > 0
    )


def null_move_depth(depth: Depth) -> Depth:
    """A free move is so great a gift that a far shallower search can tell what it is worth."""
    reduction = CONSTANTS.null_move_reduction + CONSTANTS.null_move_reduction_per_ply * depth
    return depth - (reduction >> FRACTION_BITS)


def needs_verification(node: ModernNode, depth: Depth) -> bool:
    """Whether a real move must confirm the null move: with one piece, or much at stake."""
    return depth >= CONSTANTS.null_move_verifying_depth or non_pawn_pieces(node.board) == 1


def probcut_applies(node: ModernNode, depth: Depth, raised_beta: Value) -> bool:
    """ProbCut: a capture that is well above beta in a shallow search would reach it in a deep one.

    It fails on a bait that is punished only beyond the shallow search. It is not worth trying
    where an earlier search fell short.
    """
    fell_short = tt.depth_of(node) >= 0 and node.tt_score < raised_beta
    return depth >= PROBCUT_REDUCTION and not (fell_short or is_mate(raised_beta))


def probcut_beta(node: ModernNode, beta: Value) -> Value:
    return beta + CONSTANTS.probcut_margin - CONSTANTS.probcut_improving * i64(node.improving)


def may_reach(node: ModernNode, capture: PackedMove, score: Value) -> bool:
    """Whether the exchange wins enough to lift the evaluation to this score."""
    needed = share_of(score - node.static_eval, CONSTANTS.probcut_see_weight)
    return see_ge(node.board, capture, needed)


def blend(score: Value, beta: Value) -> Value:
    """What a bet returns. A lead that was never searched is partly wishful, so it claims half."""
    return score if is_mate(score) or is_mate(beta) else (score + beta) >> 1


def blend_by_depth(score: Value, beta: Value, depth: Depth) -> Value:
    """The same for a cutoff, which claims the more of its lead the deeper it was searched."""
    return score if is_mate(score) or is_mate(beta) else score - over_depth(score - beta, depth)


def non_pawn_pieces(board: Board) -> i64:
    return count(Bitboard(board.own & ~(board.pawns | board.kings)))


# Move pruning skips a move altogether. It waits until some move is not mated, so a mate is never
# claimed with a defence untried. Each rule can skip the one move that wins, until a greater depth.


def prune_move(
    search: ModernSearch,
    node: ModernNode,
    move: PackedMove,
    move_count: i64,
    history: i64,
    depth: Depth,
    alpha: Value,
) -> bool:
    """`move_count` is the move's place in the order. Later quiet moves may be ruled out too."""
    using, board = search.using, node.board
    if non_pawn_pieces(board) == 0:
        return False  # with only pawns, moves are few, and the quietest may decide the game

    # Late move pruning (LMP): near the horizon, a quiet move so far down the order is rarely best.
    enough = CONSTANTS.lmp_base + CONSTANTS.lmp_per_square_ply * depth * depth
    if move_count * ONE >= (enough if node.improving else enough >> 1) and using.lmp:
        search.note(node, "lmp", move, move_count)
        node.skip_quiets = True

    # The margins go by the depth that the move would really get.
    lmr_depth = ONE * depth - base_reduction(move, move_count, depth)
    lmr_depth += share_of(history, CONSTANTS.lmr_depth_history_weight)
    lmr_depth = max(lmr_depth, i64(0)) >> FRACTION_BITS

    if not board.checkers and not node.threats.gives_check(move):
        # Futility pruning: the move would have to gain more than such moves do, to reach alpha.
        margin = futility_margin(move, lmr_depth)
        # A quicker mate is another matter, of which the evaluation says nothing.
        is_futile = node.static_eval + margin <= alpha and not is_mate(alpha)
        if is_futile and lmr_depth <= CONSTANTS.move_futility_depth and using.move_futility:
            search.note(node, "move-futility", move, margin, alpha)
            node.skip_quiets = node.skip_quiets or is_quiet(move)  # the rest promise even less
            return True
        # History pruning: this move has failed again and again in positions like this.
        least = -CONSTANTS.history_pruning_per_ply * depth
        is_shallow = depth <= CONSTANTS.history_pruning_depth
        if is_quiet(move) and is_shallow and history < least and using.history_pruning:
            search.note(node, "history-pruning", move, history, least)
            node.skip_quiets = True
            return True

    # SEE pruning: a move that loses material needs depth to show what it gets in return.
    if is_quiet(move):
        loss = CONSTANTS.quiet_see_per_square_ply * lmr_depth * lmr_depth
    else:
        loss = CONSTANTS.capture_see_per_ply * depth
        loss = max(loss + share_of(history, CONSTANTS.capture_see_history_weight), i64(0))
    if using.see_pruning and not see_ge(board, move, -loss):
        search.note(node, "see-pruning", move, -loss)
        return True
    return False


def futility_margin(move: PackedMove, depth: Depth) -> Value:
    if is_quiet(move):
        return CONSTANTS.move_futility_base + CONSTANTS.move_futility_per_ply * depth
    margin = CONSTANTS.capture_futility_base + CONSTANTS.capture_futility_per_ply * depth
    return margin + share_of(material_won(move), CONSTANTS.victim_weight)


# Reductions search less deeply where a surprise is unlikely. A reduced move that does surprise is
# searched again, so a wrong one costs only time, unless the move's point lies beyond its depth.


def late_move_reduction(
    node: ModernNode,
    child: ModernNode,
    move_count: i64,
    history: i64,
    depth: Depth,
    alpha: Value,
    cut_node: bool,
) -> Depth:
    """Late move reduction (LMR): the plies to take off the move that led to `child`.

    At a PV node, a move with all the signs in its favour even gains one.
    """
    reduction = base_reduction(child.board.last_move, move_count, depth)
    reduction += lmr_signs(node, child, history, depth, alpha, cut_node)
    return max(reduction >> FRACTION_BITS, -i64(node.pv_node))


def lmr_signs(
    node: ModernNode, child: ModernNode, history: i64, depth: Depth, alpha: Value, cut_node: bool
) -> i64:
    """Each counts for part of a ply."""
    reduction: i64 = 0

    # Signs that this node matters little, or that its first move was the only hope.
    if not node.pv_node:
        reduction += CONSTANTS.lmr_non_pv
    if cut_node:
        reduction += CONSTANTS.lmr_cut_node
    if cut_node and node.tt_move == NO_MOVE:
        reduction += CONSTANTS.lmr_no_tt_move
    if not node.improving:
        reduction += CONSTANTS.lmr_not_improving
    if child.cutoff_count >= MANY_CUTOFFS:
        reduction += CONSTANTS.lmr_cutoff_count
        if not (node.pv_node or cut_node):
            reduction += CONSTANTS.lmr_cutoff_count_all_node
    if not is_quiet(node.tt_move):
        reduction += CONSTANTS.lmr_tt_capture
    if tt.says_at_most(node, alpha):
        reduction += CONSTANTS.lmr_tt_fail_low
    if node.bad_captures_taken > 0:
        reduction += CONSTANTS.lmr_bad_capture

    # Signs that the node is delicate, or the move promising.
    if node.tt_pv:
        reduction -= CONSTANTS.lmr_tt_pv
        if tt.says_at_least(node, alpha + 1):
            reduction -= CONSTANTS.lmr_tt_pv_fail_high
        if cut_node:
            reduction -= CONSTANTS.lmr_tt_pv_cut_node
    if not is_quiet(child.board.last_move) and node.bad_captures_taken == 0:
        reduction -= CONSTANTS.lmr_good_capture
    if tt.depth_of(node) >= depth:
        reduction -= CONSTANTS.lmr_tt_depth
    if child.board.checkers:
        reduction -= CONSTANTS.lmr_check
    if child.board.last_move == node.killer:
        reduction -= CONSTANTS.lmr_killer
    reduction -= share_of(node.correction_size, CONSTANTS.lmr_correction_weight)
    return reduction - share_of(history, CONSTANTS.lmr_history_weight)


def base_reduction(move: PackedMove, move_count: i64, depth: Depth) -> i64:
    """In 1024ths of a ply: more for a later move, and more where there is depth to spare."""
    lateness = LOGARITHMS[depth] * LOGARITHMS[move_count]
    if is_quiet(move):
        # Far down the list the order says little, so the reduction levels off.
        levelling = CONSTANTS.quiet_reduction_levelling * move_count
        growth = share_of(lateness, CONSTANTS.quiet_reduction_growth)
        return CONSTANTS.quiet_reduction + growth - levelling
    return CONSTANTS.tactical_reduction + share_of(lateness, CONSTANTS.tactical_reduction_growth)


def re_search_depth(score: Value, best_score: Value, depth: Depth) -> Depth:
    """A reduced move beat alpha. By how much it beat the best so far says how deep to check it."""
    if score > best_score + CONSTANTS.deeper_margin + 2 * depth:
        return depth + 1
    return depth - 1 if score < best_score + CONSTANTS.shallower_margin else depth


def depth_after_raising_alpha(depth: Depth, score: Value) -> Depth:
    """A move that raises alpha is seldom bettered, so the rest get a ply less."""
    return depth - i64(2 < depth <= DEEPEST_SAVING and not is_mate(score))


def iir_applies(node: ModernNode, depth: Depth, cut_node: bool) -> bool:
    """Internal iterative reduction (IIR): a node that lacks a TT move is new and badly ordered.

    A ply less finds one cheaply. If the node matters, the next iteration will come back to it.
    """
    return node.tt_move == NO_MOVE and (node.pv_node or cut_node) and depth >= CONSTANTS.iir_depth


def hindsight(parent: ModernNode, node: ModernNode, depth: Depth) -> Depth:
    """The parent reduced this move unseen. Now that it is evaluated, a ply more or less."""
    if node.static_eval == NO_EVAL or parent.static_eval == NO_EVAL:
        return 0
    lost_by_move = node.static_eval + parent.static_eval
    if node.reduced_by >= DEEP_REDUCTION and lost_by_move < 0:
        return 1
    if node.reduced_by > 0 and depth >= 2 and lost_by_move > CONSTANTS.hindsight_margin:
        return -1
    return 0


# Singular extensions look deeper at a move that is the only one to hold, since the score depends on
# it alone. The test is a search with the TT's move excluded, at half the depth, against a singular
# beta a little below the TT's score. It finds forced lines of every kind, which is why checks need
# no extension of their own.


def may_be_singular(node: ModernNode, depth: Depth, root_depth: Depth) -> bool:
    """The test is dear, and so is only made far from the horizon."""
    return (
        depth >= CONSTANTS.singular_depth
        and node.tt_move != NO_MOVE
        and tt.depth_of(node) >= depth - SINGULAR_TT_DEPTH
        and tt.says_at_least(node, 1 - MATE_THRESHOLD)
        and node.tt_score < MATE_THRESHOLD
        and may_extend(node, root_depth)
    )


def singular_beta(node: ModernNode, depth: Depth) -> Value:
    return node.tt_score - share_of(depth, CONSTANTS.singular_margin_share)


def singular_extension(node: ModernNode, shortfall: Value) -> Depth:
    """Every other move fell short by this much. The more, the more plies: up to a triple one."""
    if node.pv_node or node.double_extensions >= MOST_DOUBLE_EXTENSIONS:
        return 1
    if shortfall > CONSTANTS.triple_extension_margin and is_quiet(node.tt_move):
        return 3
    return 1 + i64(shortfall > CONSTANTS.double_extension_margin)


def negative_extension(node: ModernNode, beta: Value, cut_node: bool) -> Depth:
    """Another move is about as good. Where either would cut, the first needs less proof."""
    return i64(-2) if node.tt_score >= beta or cut_node else i64(0)


def may_extend(node: ModernNode, root_depth: Depth) -> bool:
    return node.ply < LONGEST_LINE * root_depth
