"""What happens at every node before a move is tried: the laws, the table, and the evaluation."""

from typing import Final

from pawnstar.core.move import NO_MOVE, is_quiet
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
from pawnstar.search.modern.endgames import has_only_mate_left, is_pawn_race, with_knowledge
from pawnstar.search.modern.modern_node import NO_EVALUATION, ModernNode
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.modern.remembering import (
    UNSEARCHED,
    recall,
    remember,
    table_cutoff,
    table_says_at_least,
    table_says_at_most,
)
from pawnstar.search.modern.repetition import can_repeat, is_draw
from pawnstar.search.transposition import NO_BOUND, NO_ENTRY

FADE_AFTER: Final = 10  # plies without a capture or a pawn move
FADING_PLIES: Final = 180  # so a score is halved by the time that the fifty moves are up


def arrive(
    search: ModernSearch, node: ModernNode, depth: Depth, alpha: Value, beta: Value
) -> Value:
    """The node's score, if that needs no search. Otherwise the node is now ready for one."""
    search.visit(node)
    if is_draw(node):
        return DRAW
    if beta <= DRAW and can_repeat(node) and search.using.upcoming_repetition:
        return DRAW
    # No result from here can beat a mate that is nearer the root.
    if mated_at(node.ply) >= beta:
        return mated_at(node.ply)
    if -mated_at(node.ply + 1) <= alpha:
        return -mated_at(node.ply + 1)

    # On what may be the best line the table only advises, or that line would be cut short.
    node.is_principal = beta > alpha + 1
    look_up(search, node)
    if not node.is_principal:
        score = table_cutoff(node, depth, beta)
        if score != UNDECIDED:
            if score >= beta and depth > 0 and search.using.history:
                search.histories.learn_from_table_cutoff(node, depth)
            return score

    assess(search, node)
    if node.ply == MAX_PLY:
        return i64(DRAW) if node.board.checkers else node.evaluation
    return UNDECIDED


def look_up(search: ModernSearch, node: ModernNode) -> None:
    """The table's entry is still on its way from memory, so the corrections come first."""
    search.corrections.locate(node)
    recall(search, node)


def assess(search: ModernSearch, node: ModernNode) -> None:
    """Evaluate the node, once it has been looked up."""
    board = node.board
    node.is_pawn_race = is_pawn_race(board) and search.using.endgames
    if board.checkers:
        node.raw_evaluation = node.evaluation = node.estimate = NO_EVALUATION
        node.doubt = 0
        return
    if node.entry != NO_ENTRY:
        node.raw_evaluation = search.table.evaluation
    else:
        node.raw_evaluation = search.evaluator.score(board)
        if search.using.endgames and search.evaluator.may_be_overruled:
            pawn_value = search.evaluator.pawn_value
            node.raw_evaluation = with_knowledge(board, node.raw_evaluation, pawn_value)
        remember(search, node, NO_MOVE, 0, UNSEARCHED, NO_BOUND)

    if has_only_mate_left(board):
        # Fading or correcting would only drown the small signs that the mate is nearer.
        node.evaluation, node.doubt = node.raw_evaluation, 0
    else:
        correction = search.corrections.of(node.slots)
        node.evaluation = clamp_evaluation(faded(node) + correction)
        node.doubt = max(correction, -correction)
    node.estimate = node.evaluation
    # Any search, however shallow, knows more than the evaluator.
    if not is_mate(node.table_score) and (
        table_says_at_least(node, node.evaluation) or table_says_at_most(node, node.evaluation)
    ):
        node.estimate = node.table_score


def faded(node: ModernNode) -> Value:
    """A lead that makes no progress is worth less and less, which urges its owner to make some."""
    idle_plies = max(node.board.fifty_move_clock - FADE_AFTER, i64(0))
    return divide_toward_zero(node.raw_evaluation * (FADING_PLIES - idle_plies), FADING_PLIES)


def compare_with_earlier(search: ModernSearch, node: ModernNode) -> None:
    """Is the side to move better off than at its last turn? And was the last move a good one?"""
    node.is_improving = node.has_gained = False
    if node.board.checkers:
        return
    if node.ply >= 2 and search.using.improving:
        earlier = search.stack[node.ply - 2].evaluation
        if earlier == NO_EVALUATION and node.ply >= 4:
            earlier = search.stack[node.ply - 4].evaluation
        node.is_improving = node.evaluation > earlier
    parent, move = search.parent_of(node), node.board.last_move
    node.has_gained = node.evaluation + parent.evaluation > 0 and search.using.improving
    if move != NO_MOVE and is_quiet(move) and not parent.board.checkers and search.using.history:
        search.histories.learn_from_evaluation(parent, move, node)
