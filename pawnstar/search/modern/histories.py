"""Histories that forget: how each move has done lately, for better and for worse.

The move that refutes a position is rewarded, and those tried before it are penalised. So, unlike
the original's counts, a history says which moves are bad, and the search dares to skip those. It is
wrong whenever this position differs from its neighbours in just the way that matters.
"""

from typing import Final, final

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
from pawnstar.search.modern.constants import CONSTANTS, share_of
from pawnstar.search.modern.modern_node import ModernNode

HISTORY_BITS: Final = 14  # an entry stays within ±16,384
OPINION_BITS: Final = 15  # a sum of continuations this great has nothing left to learn
MOVE_NUMBERS: Final[i64] = 2 * PIECES_AND_TARGETS
CONTEXTS: Final[i64] = 2 * MOVE_NUMBERS
SITUATIONS: Final = 4
VICTIMS: Final = 8
MOST_LATENESS: Final = 12  # worth about two plies, so that depth stays the better evidence


def move_number(side: Side, move: PackedMove) -> i64:
    """Who moves what, and where to."""
    return piece_and_target(move) + (i64(0) if side is WHITE else i64(PIECES_AND_TARGETS))


def context_number(side: Side, move: PackedMove) -> i64:
    """The same for an earlier move, which calls for other replies if it was a capture."""
    return move_number(side, move) + (i64(0) if is_quiet(move) else MOVE_NUMBERS)


def nudge(table: vec[i16], index: i64, change: i64, bits: i64) -> None:
    """Add `change`, and let the entry fade in proportion. Old news gives way; none overflows."""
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
class Histories:
    def __init__(self) -> None:
        # By side, origin and target, and by whether those squares are attacked.
        self.quiet: Final = vec[i16]([0] * (2 * SITUATIONS * ORIGINS_AND_TARGETS))
        # By an earlier move and this one: a reply that works, or the next step of a plan.
        self.continuations: Final = vec[i16]([0] * (CONTEXTS * MOVE_NUMBERS))
        self.tactical: Final = vec[i16]([0] * (MOVE_NUMBERS * VICTIMS))
        self.uses_continuations = True

    def clear(self) -> None:
        wipe(self.quiet)
        wipe(self.continuations)
        wipe(self.tactical)

    def age(self) -> None:
        """Between searches. Two plies on, some of what was learned about a square is stale."""
        quiet, kept = self.quiet, CONSTANTS.history_kept_share
        for index in range(len(quiet)):
            if quiet[index]:
                quiet[index] = i16(share_of(i64(quiet[index]), kept))

    def of(self, node: ModernNode, move: PackedMove) -> i64:
        return self.of_quiet(node, move) if is_quiet(move) else self.of_tactical(node, move)

    def of_tactical(self, node: ModernNode, move: PackedMove) -> i64:
        return i64(self.tactical[tactical_index(node, move)])

    def of_quiet(self, node: ModernNode, move: PackedMove) -> i64:
        number, after = move_number(node.board.side, move), self.continuations
        return (
            share_of(i64(self.quiet[quiet_index(node, move)]), CONSTANTS.quiet_history_share)
            + i64(after[node.last_move * MOVE_NUMBERS + number])
            + i64(after[node.second_last_move * MOVE_NUMBERS + number])
            + (i64(after[node.fourth_last_move * MOVE_NUMBERS + number]) >> 1)
        )

    def credit(self, node: ModernNode, move: PackedMove, change: i64) -> None:
        if not is_quiet(move):
            nudge(self.tactical, tactical_index(node, move), change, HISTORY_BITS)
            return
        nudge(self.quiet, quiet_index(node, move), change, HISTORY_BITS)
        self.credit_continuations(node, move, change)

    def credit_continuations(self, node: ModernNode, move: PackedMove, change: i64) -> None:
        if not self.uses_continuations:
            return
        number, after = move_number(node.board.side, move), self.continuations
        reply = node.last_move * MOVE_NUMBERS + number
        sequel = node.second_last_move * MOVE_NUMBERS + number
        plan = node.fourth_last_move * MOVE_NUMBERS + number
        change = news_in(change, i64(after[reply]) + i64(after[sequel]) + i64(after[plan]))
        nudge(after, reply, change, HISTORY_BITS)
        nudge(after, sequel, change, HISTORY_BITS)
        nudge(after, plan, change, HISTORY_BITS)

    def learn_from_best_move(self, node: ModernNode, depth: Depth) -> None:
        """The later it came, the more it was underrated, and the more it gains.

        Those tried before it are penalised, and most the first, which promised most. But a capture
        that is best says nothing against the quiet moves, which had no such luck.
        """
        best, penalty = node.best_move, penalty_at(depth)
        lateness = min(node.failed.size, i64(MOST_LATENESS))
        self.credit(node, best, reward_at(depth) + CONSTANTS.reward_per_failure * lateness)
        for index in range(node.failed.size):
            move = node.failed.moves[index]
            if is_quiet(best) or not is_quiet(move):
                self.credit(node, move, -penalty)
                penalty = share_of(penalty, CONSTANTS.next_penalty_share)

    def learn_from_table_cutoff(self, node: ModernNode, depth: Depth) -> None:
        """The table's move cuts again, perhaps after other moves than those it was found after."""
        if node.table_move != NO_MOVE and is_quiet(node.table_move):
            reward = share_of(reward_at(depth), CONSTANTS.table_reward_share)
            self.credit_continuations(node, node.table_move, reward)

    def learn_from_no_answer(self, parent: ModernNode, move: PackedMove, depth: Depth) -> None:
        """No reply to this move was good enough, where one was expected to be."""
        self.credit(parent, move, share_of(reward_at(depth), CONSTANTS.fail_low_reward_share))

    def learn_from_evaluation(
        self, parent: ModernNode, move: PackedMove, child: ModernNode
    ) -> None:
        """A quiet move that the evaluator likes is worth trying sooner, even before it has won."""
        gain = share_of(-child.evaluation - parent.evaluation, CONSTANTS.evaluation_reward_weight)
        most = CONSTANTS.most_evaluation_reward
        nudge(self.quiet, quiet_index(parent, move), max(-most, min(gain, most)), HISTORY_BITS)


def reward_at(depth: Depth) -> i64:
    """A deep search is better evidence than a shallow one."""
    return min(CONSTANTS.reward_per_ply * depth - CONSTANTS.reward_offset, CONSTANTS.most_reward)


def is_surprise(score: Value, beta: Value) -> bool:
    """A cutoff by a wide margin is as good evidence as one from a ply deeper."""
    return score > beta + CONSTANTS.surprise_margin


def penalty_at(depth: Depth) -> i64:
    return min(CONSTANTS.penalty_per_ply * depth - CONSTANTS.penalty_offset, CONSTANTS.most_penalty)


def quiet_index(node: ModernNode, move: PackedMove) -> i64:
    situation = node.threats.situation(move) + SITUATIONS * i64(node.board.side is not WHITE)
    return situation * ORIGINS_AND_TARGETS + origin_and_target(move)


def tactical_index(node: ModernNode, move: PackedMove) -> i64:
    return move_number(node.board.side, move) * VICTIMS + captured_number(move)
