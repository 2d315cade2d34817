"""One node of the modern search, from top to bottom.

`negamax(search, node, depth, alpha, beta, expects_cut)` scores a position for its side to move. A
result strictly between alpha and beta is exact, and leaves its line in the node; any other is only
a bound. A mate is always real, and if it is exact its line runs to the end.

`expects_cut` is the parent's guess that some move here will reach beta. In a narrow window the
guess alternates from ply to ply, and where it is true, little is spent on moves after the first.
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
from pawnstar.search.modern.arrival import arrive, assess, compare_with_earlier, look_up
from pawnstar.search.modern.constants import CONSTANTS
from pawnstar.search.modern.histories import is_surprise
from pawnstar.search.modern.margins import (
    depth_after_pass,
    halfway,
    is_far_ahead,
    is_far_behind,
    may_be_zugzwang,
    may_pass,
    table_clears_bar,
    tempered,
)
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.modern.picking import next_move, start_picking
from pawnstar.search.modern.quiescence import search_captures
from pawnstar.search.modern.reductions import (
    depth_for_the_rest,
    hindsight,
    is_unexplored,
    late_move_reduction,
    second_look,
)
from pawnstar.search.modern.remembering import remember, table_proves_mate
from pawnstar.search.modern.singular import (
    LEFT_OUT,
    may_be_singular,
    may_grow,
    rivalled_extension,
    seems_singular,
    singular_bar,
    singular_extension,
)
from pawnstar.search.modern.skipping import should_skip
from pawnstar.search.transposition import EXACT, LOWER, UPPER, Bound


def negamax(
    search: ModernSearch,
    node: ModernNode,
    depth: Depth,
    alpha: Value,
    beta: Value,
    expects_cut: bool,
) -> Value:
    # 1. The laws or the table may know the answer. If not, evaluate.
    depth = max(i64(0), min(depth, i64(MAX_PLY)))
    score = arrive(search, node, depth, alpha, beta)
    if score != UNDECIDED:
        return score

    # 2. At the horizon only captures go on, unless there is a known mate to follow to its end.
    if depth == 0:
        if not (node.is_principal and table_proves_mate(node)):
            return search_captures(search, node, alpha, beta)
        depth = 1

    # 3. The evaluation shows how the last moves have turned out.
    compare_with_earlier(search, node)
    depth += hindsight(search.parent_of(node), node, depth)

    # 4. The position may be so good, or so bad, that its moves need no full search.
    if not (node.is_principal or node.board.checkers or is_mate(beta)):
        score = prune_node(search, node, depth, beta, expects_cut)
        if score != UNDECIDED:
            return score
    if node.evaluation >= beta and search.using.improving:
        node.is_improving = True  # for the moves' sake, good enough counts as getting better
    if is_unexplored(node, depth, expects_cut) and search.using.iterative_reduction:
        depth -= 1

    # 5. If the table's move is the only good one, it gets more depth. If two reach beta, stop.
    extension: Depth = 0
    if may_be_singular(node, depth, search.root.depth) and search.using.singular:
        bar = singular_bar(node, depth)
        rival = search_moves(search, node, (depth - 1) >> 1, bar - 1, bar, expects_cut, LEFT_OUT)
        if rival < bar:
            extension = singular_extension(node, bar - rival)
        elif rival >= beta and not (node.is_principal or is_mate(rival)):
            return rival
        else:
            extension = rivalled_extension(node, beta, expects_cut)
    elif seems_singular(node, depth, search.root.depth, alpha, expects_cut):
        extension = i64(search.using.singular)

    # 6. Try the moves, and learn from how they did.
    score = search_moves(search, node, depth, alpha, beta, expects_cut, extension)
    bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
    if bound == LOWER:
        score = tempered(score, beta, depth)
    learn(search, node, score, bound, depth + i64(is_surprise(score, beta)), expects_cut)
    remember(search, node, node.best_move, score, depth, bound)
    return score


def search_root(
    search: ModernSearch, first_move: PackedMove, depth: Depth, alpha: Value, beta: Value
) -> Value:
    """The root takes no shortcut. Nor is it stored, as some of its moves may be ruled out."""
    node = search.stack[0]
    search.root.depth = depth
    search.visit(node)
    node.is_principal = True
    look_up(search, node)
    assess(search, node)
    if first_move != NO_MOVE:
        node.table_move = first_move
    return search_moves(search, node, depth, alpha, beta, False, 0)


def search_moves(
    search: ModernSearch,
    node: ModernNode,
    depth: Depth,
    alpha: Value,
    beta: Value,
    expects_cut: bool,
    extension: Depth,
) -> Value:
    """The best score of the moves. The table's gets the `extension`, or is `LEFT_OUT`."""
    best_score: Value = -INFINITY
    number: i64 = 0
    search.prepare(node)
    start_picking(node)
    while best_score < beta:
        move = next_move(search, node)
        if move == NO_MOVE:
            break
        if move == node.table_move and extension == LEFT_OUT:
            continue
        if node.ply == 0 and not search.root.allows(move):
            continue
        number += 1
        history = search.histories.of(node, move)
        if node.ply == 0:
            search.root_move, search.root_move_number = move, number
        elif best_score > -MATE_THRESHOLD and should_skip(
            search, node, move, number, history, depth, alpha
        ):
            continue

        nodes_before = search.nodes
        child = search.enter(node, move)
        left = depth - 1 + (extension if move == node.table_move else i64(0))
        child.double_extensions += i64(left > depth)
        if number == 1 or (beta > alpha + 1 and not search.using.scouting):
            score = -negamax(
                search, child, left, -beta, -alpha, beta == alpha + 1 and not expects_cut
            )
        else:
            reduction: Depth = 0
            if depth >= 2 and search.using.late_move_reductions:
                reduction = late_move_reduction(
                    node, child, number, history, depth, alpha, expects_cut
                )
            score = scout(search, child, left, reduction, alpha, beta, best_score, expects_cut)
        if node.ply == 0:
            search.root.note(move, search.nodes - nodes_before, score, alpha)

        best_score = max(best_score, score)
        if score <= alpha:
            node.failed.add(move)
            continue
        alpha, node.best_move = score, move
        if node.is_principal and extension != LEFT_OUT:
            node.adopt_line(move, child)
        if node.ply > 0 and search.using.late_move_reductions:
            depth = depth_for_the_rest(depth, score)

    if number > 0:
        return best_score
    if extension == LEFT_OUT:
        return alpha
    return mated_at(node.ply) if node.board.checkers else i64(DRAW)


def scout(
    search: ModernSearch,
    child: ModernNode,
    depth: Depth,
    reduction: Depth,
    alpha: Value,
    beta: Value,
    best_score: Value,
    expects_cut: bool,
) -> Value:
    """Score a move after the first. It is probably worse, so ask the cheapest question first."""
    reduced = max(depth - reduction, min(depth, i64(1)))
    child.reduced_by = depth - reduced
    score = -negamax(search, child, reduced, -alpha - 1, -alpha, reduction > 0 or not expects_cut)
    child.reduced_by = 0
    if score > alpha and reduced < depth:
        if may_grow(child, search.root.depth):  # or a line of surprises would never lose a ply
            depth = second_look(score, best_score, depth)
        if depth > reduced:
            score = -negamax(search, child, depth, -alpha - 1, -alpha, not expects_cut)
    if score > alpha and beta > alpha + 1:
        score = -negamax(search, child, depth, -beta, -alpha, False)
    return score


def prune_node(
    search: ModernSearch, node: ModernNode, depth: Depth, beta: Value, expects_cut: bool
) -> Value:
    """A bound that settles the node, if one of the bets in `margins` vouches for it."""
    using = search.using
    if is_far_ahead(node, depth, beta) and using.reverse_futility:
        return halfway(node.estimate, beta)
    if is_far_behind(node, depth, beta - 1) and using.razoring:
        score = search_captures(search, node, beta - 1, beta)
        if score < beta:
            return score
    if may_pass(node, depth, beta, expects_cut) and using.null_move:
        score = try_passing(search, node, depth, beta)
        if score >= beta:
            return beta if is_mate(score) else score  # a pass proves no mate
    if table_clears_bar(node, depth, beta) and using.probcut:
        return beta + CONSTANTS.probcut_margin
    return UNDECIDED


def try_passing(search: ModernSearch, node: ModernNode, depth: Depth, beta: Value) -> Value:
    left = depth_after_pass(depth)
    score = -negamax(search, search.enter(node, NO_MOVE), left, -beta, 1 - beta, False)
    if score < beta or not may_be_zugzwang(node, depth):
        return score
    return search_moves(search, node, max(left, i64(1)), beta - 1, beta, True, 0)


def learn(
    search: ModernSearch,
    node: ModernNode,
    score: Value,
    bound: Bound,
    depth: Depth,
    expects_cut: bool,
) -> None:
    using, last_move = search.using, node.board.last_move
    if bound == LOWER:
        node.cutoffs += 1
        if is_quiet(node.best_move) and using.killers:
            node.killer = node.best_move
    if using.history and node.best_move != NO_MOVE:
        search.histories.learn_from_best_move(node, depth)
    elif using.history and expects_cut and last_move != NO_MOVE:
        search.histories.learn_from_no_answer(search.parent_of(node), last_move, depth)
    if using.correction:
        search.corrections.learn(node, score, bound, depth)
