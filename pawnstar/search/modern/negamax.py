"""One node of the modern search, from top to bottom.

`negamax(search, node, depth, alpha, beta, cut_node)` scores a position for its side to move. A
result strictly between alpha and beta is exact, and leaves its principal variation (PV) in the
node; any other is only a bound. A mate is always real, and if it is exact its PV runs to the end.

A PV node has a wide window. Any other has a null window, which asks only whether the score reaches
beta. There `cut_node` is the parent's guess that some move will; otherwise it is an all node.

`search.note` tells a watcher of each decision. It does nothing when nobody watches.
"""

from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import (
    DRAW,
    INFINITY,
    MATE_THRESHOLD,
    MAX_PLY,
    UNDECIDED,
    Depth,
    Value,
    is_mate,
    mated_at,
)
from pawnstar.search.modern import selectivity, tt
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.move_history import is_surprise
from pawnstar.search.modern.move_picker import next_capture, next_move, start_picking
from pawnstar.search.modern.node_setup import set_improving, set_up, set_up_root
from pawnstar.search.modern.quiescence import quiesce, search_captures
from pawnstar.search.modern.selectivity import EXCLUDED, PROBCUT_REDUCTION
from pawnstar.search.transposition import EXACT, LOWER, UPPER, Bound


def negamax(
    search: ModernSearch, node: ModernNode, depth: Depth, alpha: Value, beta: Value, cut_node: bool
) -> Value:
    # 1. A draw, the mate distance or the transposition table may settle it. If not, evaluate.
    depth = max(i64(0), min(depth, i64(MAX_PLY)))
    score = set_up(search, node, depth, alpha, beta)
    if score != UNDECIDED:
        return score

    # 2. Quiescence search at the horizon, unless there is a known mate to follow to its end.
    if depth == 0:
        if not (node.pv_node and tt.proves_mate(node)):
            return search_captures(search, node, alpha, beta)
        depth = 1

    # 3. The evaluation shows how the last moves have turned out.
    set_improving(search, node)
    if change := selectivity.hindsight(search.parent_of(node), node, depth):
        search.note(node, "hindsight", change)
        depth += change

    # 4. Node pruning: the position may be so good, or so bad, that its moves need no full search.
    if not (node.pv_node or node.board.checkers or is_mate(beta)):
        score = prune_node(search, node, depth, beta, cut_node)
        if score != UNDECIDED:
            return score
    if node.static_eval >= beta and search.using.improving:
        node.improving = True  # for the moves' sake, good enough counts as getting better

    # 5. Internal iterative reduction.
    if selectivity.iir_applies(node, depth, cut_node) and search.using.iir:
        search.note(node, "iir")
        depth -= 1

    # 6. Singular extension, if the TT's move is the only good one. Multi-cut, if two reach beta.
    extension: Depth = 0
    if selectivity.may_be_singular(node, depth, search.root.depth) and search.using.singular:
        singular_beta, half = selectivity.singular_beta(node, depth), (depth - 1) >> 1
        search.note(node, "singular-search", half, singular_beta)
        rival = search_moves(
            search, node, half, singular_beta - 1, singular_beta, cut_node, EXCLUDED
        )
        if rival < singular_beta:
            extension = selectivity.singular_extension(node, singular_beta - rival)
        elif rival >= beta and not (node.pv_node or is_mate(rival)):
            search.note(node, "multi-cut", singular_beta, rival)
            return rival
        else:
            extension = selectivity.negative_extension(node, beta, cut_node)
        search.note(node, "singular", singular_beta, rival, extension)

    # 7. Try the moves, and learn from how they did.
    score = search_moves(search, node, depth, alpha, beta, cut_node, extension)
    bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
    if bound == LOWER:
        score = selectivity.blend_by_depth(score, beta, depth)
    update_histories(search, node, score, bound, depth + i64(is_surprise(score, beta)), cut_node)
    if bound == UPPER and search.parent_of(node).tt_pv:
        node.tt_pv = True  # the move that led here was good, and may join the PV
    tt.store(search, node, node.best_move, score, depth, bound)
    return score


def search_root(
    search: ModernSearch, first_move: PackedMove, depth: Depth, alpha: Value, beta: Value
) -> Value:
    """The root takes no shortcut. Nor is it stored, as some of its moves may be ruled out."""
    node = search.stack[0]
    search.root.depth = depth
    set_up_root(search, node, first_move)
    return search_moves(search, node, depth, alpha, beta, False, 0)


def search_child(
    search: ModernSearch, child: ModernNode, depth: Depth, alpha: Value, beta: Value, cut_node: bool
) -> Value:
    """The score of the move that led to `child`. One side's gain is the other's loss."""
    search.enter(child, depth, -beta, -alpha)
    return -search.leave(child, negamax(search, child, depth, -beta, -alpha, cut_node))


def search_moves(
    search: ModernSearch,
    node: ModernNode,
    depth: Depth,
    alpha: Value,
    beta: Value,
    cut_node: bool,
    extension: Depth,
) -> Value:
    """The best score of the moves. The TT's move gets the `extension`, or is `EXCLUDED`."""
    best_score: Value = -INFINITY
    move_count: i64 = 0
    search.prepare(node)
    start_picking(node)
    while best_score < beta:
        move = next_move(search, node)
        if move == NO_MOVE:
            break
        if move == node.tt_move and extension == EXCLUDED:
            continue
        if node.ply == 0 and not search.root.allows(move):
            continue
        move_count += 1
        if move_count > 1 or is_quiet(move):
            search.survey(node)
        history = search.history.of(node, move)
        if node.ply == 0:
            search.root_move, search.root_move_number = move, move_count
        elif best_score > -MATE_THRESHOLD and selectivity.prune_move(
            search, node, move, move_count, history, depth, alpha
        ):
            continue

        nodes_before = search.nodes
        child = search.make_move(node, move)
        new_depth = depth - 1 + (extension if move == node.tt_move else i64(0))
        child.double_extensions += i64(new_depth > depth)
        if move_count == 1 or (beta > alpha + 1 and not search.using.pvs):
            child_cuts = beta == alpha + 1 and not cut_node
            score = search_child(search, child, new_depth, alpha, beta, child_cuts)
        else:
            reduction: Depth = 0
            if depth >= 2 and search.using.lmr:
                search.note(child, "lmr", move_count, depth, alpha, i64(cut_node))
                reduction = selectivity.late_move_reduction(
                    node, child, move_count, history, depth, alpha, cut_node
                )
            score = pvs(search, child, new_depth, reduction, alpha, beta, best_score, cut_node)
        if node.ply == 0:
            search.root.note(move, search.nodes - nodes_before, score, alpha)

        best_score = max(best_score, score)
        if score <= alpha:
            node.failed.add(move)
            continue
        alpha, node.best_move = score, move
        if node.pv_node and extension != EXCLUDED:
            node.update_pv(move, child)
        if node.ply > 0 and search.using.lmr:
            depth = selectivity.depth_after_raising_alpha(depth, score)

    if move_count > 0:
        return best_score
    if extension == EXCLUDED:
        return alpha
    search.note(node, "game-over")
    return mated_at(node.ply) if node.board.checkers else i64(DRAW)


def pvs(
    search: ModernSearch,
    child: ModernNode,
    depth: Depth,
    reduction: Depth,
    alpha: Value,
    beta: Value,
    best_score: Value,
    cut_node: bool,
) -> Value:
    """Principal variation search, for a move after the first, which is probably worse.

    Ask the cheapest question first: reduced and in a null window. Re-search only on a surprise.
    """
    reduced = max(depth - reduction, min(depth, i64(1)))
    child.reduced_by = depth - reduced
    score = search_child(search, child, reduced, alpha, alpha + 1, reduction > 0 or not cut_node)
    child.reduced_by = 0
    if score > alpha and reduced < depth:
        if selectivity.may_extend(child, search.root.depth):  # or such a line might never end
            depth = selectivity.re_search_depth(score, best_score, depth)
        if depth > reduced:
            score = search_child(search, child, depth, alpha, alpha + 1, not cut_node)
    if score > alpha and beta > alpha + 1:
        score = search_child(search, child, depth, alpha, beta, False)
    return score


def prune_node(
    search: ModernSearch, node: ModernNode, depth: Depth, beta: Value, cut_node: bool
) -> Value:
    """A bound that settles the node, if one of the bets in `selectivity` vouches for it."""
    using = search.using
    if selectivity.reverse_futility_applies(node, depth, beta) and using.futility:
        search.note(node, "futility", depth)
        return selectivity.blend(node.eval, beta)
    if selectivity.razoring_applies(node, depth, beta - 1) and using.razoring:
        score = search_captures(search, node, beta - 1, beta)
        search.note(node, "razoring", depth, score)
        if score < beta:
            return score
    if selectivity.null_move_applies(node, depth, beta, cut_node) and using.null_move:
        score = null_move_search(search, node, depth, beta)
        search.note(node, "null-move", score)
        if score >= beta:
            return beta if is_mate(score) else score  # a pass proves no mate
    raised_beta = selectivity.probcut_beta(node, beta)
    if selectivity.probcut_applies(node, depth, raised_beta) and using.probcut:
        score = probcut_search(search, node, depth - PROBCUT_REDUCTION, raised_beta, cut_node)
        search.note(node, "probcut", raised_beta, score)
        if score >= raised_beta:
            return score if is_mate(score) else score - (raised_beta - beta)
    return UNDECIDED


def probcut_search(
    search: ModernSearch, node: ModernNode, depth: Depth, beta: Value, cut_node: bool
) -> Value:
    """The score of the first capture to reach `beta`, in quiescence and then at `depth`."""
    search.note(node, "probcut-search", beta)
    start_picking(node)
    while (move := next_capture(search, node)) != NO_MOVE:
        if not selectivity.may_reach(node, move, beta):
            continue
        child = search.make_move(node, move)
        score = -quiesce(search, child, -beta, 1 - beta)
        if score >= beta and depth > 0:
            score = search_child(search, child, depth, beta - 1, beta, not cut_node)
        if score >= beta:
            tt.store(search, node, move, score, depth + 1, LOWER)
            return score
    return -INFINITY


def null_move_search(search: ModernSearch, node: ModernNode, depth: Depth, beta: Value) -> Value:
    new_depth = selectivity.null_move_depth(depth)
    score = search_child(search, search.make_move(node, NO_MOVE), new_depth, beta - 1, beta, False)
    if score < beta or not selectivity.needs_verification(node, depth):
        return score
    search.note(node, "verification", new_depth)
    return search_moves(search, node, max(new_depth, i64(1)), beta - 1, beta, True, 0)


def update_histories(
    search: ModernSearch, node: ModernNode, score: Value, bound: Bound, depth: Depth, cut_node: bool
) -> None:
    using, last_move = search.using, node.board.last_move
    if bound == LOWER:
        node.cutoff_count += 1
        if is_quiet(node.best_move) and using.killers:
            node.killer = node.best_move
    if using.history and node.best_move != NO_MOVE:
        search.history.update_for_best_move(node, depth)
    elif using.history and cut_node and last_move != NO_MOVE:
        search.history.update_for_fail_low(search.parent_of(node), last_move, depth)
    if using.correction:
        search.correction.update(node, score, bound, depth)
