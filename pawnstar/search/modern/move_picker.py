"""The move picker. It works in stages, since most nodes never want more than the first few moves.

    the TT's move -> good captures -> quiet moves -> bad captures

Nothing is generated until the TT's move has failed, no quiet move until the captures have, and
an exchange is worked out only when its capture comes up.
"""

from typing import Final

from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet, promotion_of
from pawnstar.core.native import i64
from pawnstar.core.piece import QUEEN
from pawnstar.core.score import Value
from pawnstar.movegen.legal import EVERY_KIND, QUIET, TACTICAL
from pawnstar.movegen.see import see_ge, value_of, victim_value
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.search.modern.modern_search import ModernSearch

TT_MOVE: Final = 0
BEFORE_CAPTURES: Final = 1
CAPTURES: Final = 2
QUIET_MOVES: Final = 3


def start_picking(node: ModernNode) -> None:
    node.stage = TT_MOVE
    node.skip_quiets = False
    node.bad_captures.size = node.bad_captures_taken = 0


def next_move(search: ModernSearch, node: ModernNode) -> PackedMove:
    """Each legal move once, less the quiet ones that are no longer wanted; then `NO_MOVE`."""
    queue = node.queue
    if node.stage == TT_MOVE:
        node.stage = BEFORE_CAPTURES
        if node.tt_move != NO_MOVE:
            return node.tt_move

    if node.stage == BEFORE_CAPTURES and not search.using.ordering:
        node.stage = QUIET_MOVES
        queue_as_generated(node)
    elif node.stage == BEFORE_CAPTURES:
        node.stage = CAPTURES
        queue_captures(search, node)

    if node.stage == CAPTURES:
        while queue.remaining:
            move = queue.pick()
            if move == node.tt_move:
                continue
            # The better a capture's record, the more it may seem to lose.
            loss = share_of(queue.priority, CONSTANTS.good_capture_history_weight)
            if see_ge(node.board, move, -loss):
                return move
            node.bad_captures.add(move)
        node.stage = QUIET_MOVES
        if not node.skip_quiets:
            queue_quiet_moves(search, node)

    while queue.remaining and not (node.skip_quiets and search.using.ordering):
        move = queue.pick()
        if move != node.tt_move and not (node.skip_quiets and is_quiet(move)):
            search.prefetch(node, move)
            return move

    if node.bad_captures_taken == node.bad_captures.size:
        return NO_MOVE
    node.bad_captures_taken += 1
    return node.bad_captures.moves[node.bad_captures_taken - 1]


def next_capture(search: ModernSearch, node: ModernNode) -> PackedMove:
    """The same for captures and promotions alone, sound or not."""
    if node.stage == TT_MOVE:
        node.stage = BEFORE_CAPTURES
        if not is_quiet(node.tt_move):
            return node.tt_move
    if node.stage == BEFORE_CAPTURES:
        node.stage = CAPTURES
        queue_captures(search, node)
    while node.queue.remaining:
        move = node.queue.pick()
        if move != node.tt_move:
            return move
    return NO_MOVE


def material_won(move: PackedMove) -> Value:
    """Before any recapture. An underpromotion is so seldom best that it counts for nothing."""
    return victim_value(move) + (value_of(QUEEN) if promotion_of(move) is QUEEN else i64(0))


def queue_captures(search: ModernSearch, node: ModernNode) -> None:
    """The most valuable victim (MVV) first, unless the capture history knows better."""
    queue, history = node.queue, search.history
    queue.fill(node.board, TACTICAL)
    for place in range(queue.generated.size):
        move = queue.generated.moves[place]
        search.prefetch(node, move)
        priority = CONSTANTS.victim_priority * material_won(move)
        queue.rank(place, priority + history.of_capture(node, move))


def queue_quiet_moves(search: ModernSearch, node: ModernNode) -> None:
    queue, history, threats = node.queue, search.history, node.threats
    history.prefetch(node)
    search.survey(node)
    queue.fill(node.board, QUIET)
    for place in range(queue.generated.size):
        move = queue.generated.moves[place]
        priority = history.of_quiet(node, move)
        priority += CONSTANTS.threat_priority * threats.safety_gained(move)
        if threats.gives_check(move) and see_ge(node.board, move, 0):
            priority += CONSTANTS.check_priority
        if move == node.killer:
            priority += CONSTANTS.killer_priority
        queue.rank(place, priority)


def queue_as_generated(node: ModernNode) -> None:
    """With ordering switched off."""
    node.queue.fill(node.board, EVERY_KIND)
    for place in range(node.queue.generated.size):
        node.queue.rank(place, i64(0))
