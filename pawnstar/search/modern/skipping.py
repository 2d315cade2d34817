"""Bets that a move is not worth searching at all.

None is made until some move has been found that is not mated, so a mate is never claimed with a
defence untried. Each can skip the one move that wins, and each gives up at a greater depth.
"""

from pawnstar.core.move import PackedMove, is_quiet
from pawnstar.core.native import i64
from pawnstar.core.score import Depth, Value
from pawnstar.movegen.see import exchange_reaches
from pawnstar.search.modern.constants import CONSTANTS, FRACTION_BITS, ONE, share_of
from pawnstar.search.modern.margins import depth_at_stake, pieces_of_mover
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_state import ModernSearch
from pawnstar.search.modern.picking import material_won
from pawnstar.search.modern.reductions import usual_reduction


def should_skip(
    search: ModernSearch,
    node: ModernNode,
    move: PackedMove,
    number: i64,
    history: i64,
    depth: Depth,
    alpha: Value,
) -> bool:
    """`number` is the move's place in the order, from 1. It may rule out later quiet moves too."""
    using = search.using
    if pieces_of_mover(node.board) == 0:
        return False  # with only pawns, moves are few, and the quietest may decide the game
    depth = depth_at_stake(node, depth)
    if is_too_late(node, number, depth) and using.late_move_pruning:
        node.wants_quiet_moves = False
    # The margins go by the depth that the move would really get.
    left = ONE * depth - usual_reduction(move, number, depth)
    left = max(left + share_of(history, CONSTANTS.skipping_history_weight), i64(0)) >> FRACTION_BITS
    is_calm = not node.board.checkers and not node.threats.gives_check(move)

    if not is_quiet(move):
        if is_calm and is_futile_capture(node, move, left, alpha) and using.move_futility:
            return True
        return using.exchange_pruning and loses_too_much(node, move, history, depth)
    if is_calm and (
        (is_futile_move(node, left, alpha) and using.move_futility)
        or (has_bad_record(history, depth) and using.history_pruning)
    ):
        node.wants_quiet_moves = False  # those still to come promise even less
        return True
    return using.exchange_pruning and hangs_too_much(node, move, left)


def is_too_late(node: ModernNode, number: i64, depth: Depth) -> bool:
    """Late-move pruning: near the horizon, a quiet move this far down the order is rarely best."""
    enough = CONSTANTS.late_move_base + CONSTANTS.late_move_per_square_ply * depth * depth
    return number * ONE >= (enough if node.is_improving else enough >> 1)


def is_futile_move(node: ModernNode, depth: Depth, alpha: Value) -> bool:
    """Futility: a quiet move seldom gains this much, so it would not reach alpha."""
    hope = CONSTANTS.move_futility_base + CONSTANTS.move_futility_per_ply * depth
    return depth <= CONSTANTS.move_futility_depth and node.evaluation + hope <= alpha


def is_futile_capture(node: ModernNode, move: PackedMove, depth: Depth, alpha: Value) -> bool:
    """The same for a capture, even if its victim came free."""
    hope = CONSTANTS.capture_futility_base + CONSTANTS.capture_futility_per_ply * depth
    hope += share_of(material_won(move), CONSTANTS.victim_weight)
    return depth <= CONSTANTS.move_futility_depth and node.evaluation + hope <= alpha


def has_bad_record(history: i64, depth: Depth) -> bool:
    """History pruning: this move has failed again and again in positions like this."""
    limit = CONSTANTS.history_pruning_per_ply * depth
    return depth <= CONSTANTS.history_pruning_depth and history < -limit


def hangs_too_much(node: ModernNode, move: PackedMove, depth: Depth) -> bool:
    """A quiet move that can simply be taken needs depth to show what it gets in return."""
    loss = CONSTANTS.quiet_exchange_per_square_ply * depth * depth
    return not exchange_reaches(node.board, move, -loss)


def loses_too_much(node: ModernNode, move: PackedMove, history: i64, depth: Depth) -> bool:
    """So does a capture that loses the exchange."""
    loss = CONSTANTS.capture_exchange_per_ply * depth
    loss += share_of(history, CONSTANTS.capture_exchange_history_weight)
    return not exchange_reaches(node.board, move, -max(loss, i64(0)))
