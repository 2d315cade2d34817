"""History tables: how each move has done lately, for better and for worse.

The move that refutes a position gets a bonus, and those tried before it a malus. So, unlike the
original's counts, a history says which moves are bad, and the search dares to skip those. It is
wrong whenever this position differs from its neighbours in just the way that matters.
"""

from typing import Final, NewType, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.move import (
    NO_MOVE,
    ORIGINS_AND_TARGETS,
    PIECES_AND_TARGETS,
    PackedMove,
    captured_number,
    is_quiet,
    origin_and_target,
    piece_and_target,
)
from pawnstar.core.native import i16, i64, vec
from pawnstar.core.piece import WHITE, Side
from pawnstar.core.score import Depth, Value
from pawnstar.core.words import prefetch_entry
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_node import ModernNode
from pawnstar.system.machine import SHORTS_PER_LINE

HistoryScore = NewType("HistoryScore", i64)

HISTORY_BITS: Final = 14  # an entry stays within ±16,384
OPINION_BITS: Final = 15  # a sum of histories this great has nothing left to learn
MOVE_NUMBERS: Final[i64] = 2 * PIECES_AND_TARGETS
CONTEXTS: Final[i64] = 2 * MOVE_NUMBERS
SITUATIONS: Final = 4
BUTTERFLY_SIZE: Final[i64] = 2 * SITUATIONS * ORIGINS_AND_TARGETS
VICTIMS: Final = 8
FIRST_PIECE_AND_TARGET: Final = 64  # as pieces count from 1
TRIVIAL_DEPTH: Final = 3  # up to here, a quiet move that cuts at the first try teaches nothing
MOST_LATENESS: Final = 12  # worth about two plies, so that depth stays the better evidence


def move_number(side: Side, move: PackedMove) -> i64:
    """Who moves what, and where to."""
    return piece_and_target(move) + (i64(0) if side is WHITE else i64(PIECES_AND_TARGETS))


def context_number(side: Side, move: PackedMove) -> i64:
    """The same for an earlier move, which calls for other replies if it was a capture."""
    return move_number(side, move) + (i64(0) if is_quiet(move) else MOVE_NUMBERS)


def add_with_gravity(table: vec[i16], index: i64, change: i64, bits: i64) -> None:
    """History gravity: the entry fades as it is changed. Old news gives way; none overflows."""
    entry, size = i64(table[index]), min(max(change, -change), 1 << bits)
    table[index] = i16(entry + (size if change > 0 else -size) - (entry * size >> bits))


def news_in(change: i64, opinion: i64) -> i64:
    """What the tables did not expect of a change. One need not learn what another knows."""
    agreement = max(i64(0), min(opinion if change > 0 else -opinion, 1 << OPINION_BITS))
    return change - (change * agreement >> OPINION_BITS)


def wipe(table: vec[i16]) -> None:
    if not COMPILED:
        table[:] = [0] * len(table)  # type: ignore[index, assignment]
        return
    for index in range(len(table)):
        table[index] = 0


@final
class MoveHistory:
    def __init__(self) -> None:
        # Butterfly history: by side, origin and target, and whether those squares are attacked.
        self.butterfly: Final = vec[i16]([0] * BUTTERFLY_SIZE)
        # Continuation history: by an earlier move and this one, as a reply or a plan's next step.
        self.continuation: Final = vec[i16]([0] * (CONTEXTS * MOVE_NUMBERS))
        # Capture history: by the man, its target and its victim. Promotions count too.
        self.capture: Final = vec[i16]([0] * (MOVE_NUMBERS * VICTIMS))
        self.uses_continuations = True

    def clear(self) -> None:
        wipe(self.butterfly)
        wipe(self.continuation)
        wipe(self.capture)

    def age(self) -> None:
        """Between searches. Two plies on, some of what was learned about a square is stale."""
        butterfly = self.butterfly
        assert len(butterfly) == BUTTERFLY_SIZE  # so that the loop vectorises
        for index in range(BUTTERFLY_SIZE):
            butterfly[index] -= butterfly[index] >> 2

    def prefetch(self, node: ModernNode) -> None:
        """The continuations are far too many to stay in the cache, so send for those of a node."""
        if not COMPILED:
            return
        replies = continuation_index(node, NO_MOVE, node.last_move)
        sequels = continuation_index(node, NO_MOVE, node.second_last_move)
        for offset in range(FIRST_PIECE_AND_TARGET, i64(PIECES_AND_TARGETS), SHORTS_PER_LINE):
            prefetch_entry(self.continuation, replies + offset)
            prefetch_entry(self.continuation, sequels + offset)

    def of(self, node: ModernNode, move: PackedMove) -> HistoryScore:
        score = self.of_quiet(node, move) if is_quiet(move) else self.of_capture(node, move)
        return HistoryScore(score)

    def of_capture(self, node: ModernNode, move: PackedMove) -> i64:
        return i64(self.capture[capture_index(node, move)])

    def of_quiet(self, node: ModernNode, move: PackedMove) -> i64:
        butterfly, after = i64(self.butterfly[butterfly_index(node, move)]), self.continuation
        return (
            share_of(butterfly, CONSTANTS.quiet_history_share)
            + i64(after[continuation_index(node, move, node.last_move)])
            + i64(after[continuation_index(node, move, node.second_last_move)])
            + (i64(after[continuation_index(node, move, node.fourth_last_move)]) >> 1)
        )

    def update(self, node: ModernNode, move: PackedMove, change: i64) -> None:
        if not is_quiet(move):
            add_with_gravity(self.capture, capture_index(node, move), change, HISTORY_BITS)
            return
        news = news_in(change, self.of_quiet(node, move))
        add_with_gravity(self.butterfly, butterfly_index(node, move), news, HISTORY_BITS)
        self.update_continuations(node, move, change)

    def update_continuations(self, node: ModernNode, move: PackedMove, change: i64) -> None:
        if not self.uses_continuations:
            return
        after = self.continuation
        reply = continuation_index(node, move, node.last_move)
        sequel = continuation_index(node, move, node.second_last_move)
        plan = continuation_index(node, move, node.fourth_last_move)
        change = news_in(change, i64(after[reply]) + i64(after[sequel]) + i64(after[plan]))
        add_with_gravity(after, reply, change, HISTORY_BITS)
        add_with_gravity(after, sequel, change, HISTORY_BITS)
        add_with_gravity(after, plan, change, HISTORY_BITS)

    def update_for_best_move(self, node: ModernNode, depth: Depth) -> None:
        """The later it came, the more it was underrated, and the more it gains.

        Those tried before it get a malus, and most the first, which promised most. But a capture
        that is best says nothing against the quiet moves, and twice as much against other captures.
        """
        best, malus = node.best_move, malus_at(depth)
        if not is_quiet(best):
            malus *= 2
        elif node.failed.size == 0 and depth <= TRIVIAL_DEPTH:
            return
        lateness = min(node.failed.size, i64(MOST_LATENESS))
        self.update(node, best, bonus_at(depth) + CONSTANTS.bonus_per_failure * lateness)
        for index in range(node.failed.size):
            move = node.failed.moves[index]
            if is_quiet(best) or not is_quiet(move):
                self.update(node, move, -malus)
                malus = share_of(malus, CONSTANTS.next_malus_share)

    def update_for_tt_cutoff(self, node: ModernNode, depth: Depth) -> None:
        """The TT's move cuts again, perhaps after other moves than those it was found after."""
        if node.tt_move != NO_MOVE and is_quiet(node.tt_move):
            bonus = share_of(bonus_at(depth), CONSTANTS.tt_bonus_share)
            self.update_continuations(node, node.tt_move, bonus)

    def update_for_fail_low(self, parent: ModernNode, move: PackedMove, depth: Depth) -> None:
        """No reply to this move was good enough, where one was expected to be."""
        self.update(parent, move, share_of(bonus_at(depth), CONSTANTS.fail_low_bonus_share))

    def update_for_evaluation(
        self, parent: ModernNode, move: PackedMove, child: ModernNode
    ) -> None:
        """A quiet move that the evaluator likes is worth trying sooner, even before it has won."""
        gain = share_of(-child.static_eval - parent.static_eval, CONSTANTS.evaluation_bonus_weight)
        most = CONSTANTS.most_evaluation_bonus
        gain = max(-most, min(gain, most))
        add_with_gravity(self.butterfly, butterfly_index(parent, move), gain, HISTORY_BITS)
        if self.uses_continuations:
            reply = continuation_index(parent, move, parent.last_move)
            add_with_gravity(self.continuation, reply, gain >> 1, HISTORY_BITS)


def bonus_at(depth: Depth) -> i64:
    """A deep search is better evidence than a shallow one."""
    return min(CONSTANTS.bonus_per_ply * depth - CONSTANTS.bonus_offset, CONSTANTS.most_bonus)


def is_surprise(score: Value, beta: Value) -> bool:
    """A cutoff by a wide margin is as good evidence as one from a ply deeper."""
    return score > beta + CONSTANTS.surprise_margin


def malus_at(depth: Depth) -> i64:
    return min(CONSTANTS.malus_per_ply * depth - CONSTANTS.malus_offset, CONSTANTS.most_malus)


def butterfly_index(node: ModernNode, move: PackedMove) -> i64:
    situation = node.threats.situation(move) + SITUATIONS * i64(node.board.side is not WHITE)
    return situation * ORIGINS_AND_TARGETS + origin_and_target(move)


def continuation_index(node: ModernNode, move: PackedMove, earlier_move: i64) -> i64:
    return earlier_move * MOVE_NUMBERS + move_number(node.board.side, move)


def capture_index(node: ModernNode, move: PackedMove) -> i64:
    return move_number(node.board.side, move) * VICTIMS + captured_number(move)


def describe_history(score: HistoryScore) -> str:
    """For a debugger."""
    record = "has done well" if score > 0 else "has done badly" if score < 0 else "has no record"
    return f"<History {int(score):+,}: the move {record}>"


if not COMPILED:
    readable = type("HistoryScore", (int,), {"__slots__": (), "__repr__": describe_history})
    globals().update(HistoryScore=readable)
