"""Every number that the modern search bets with. Games chose most, not arguments.

Margins are in the evaluator's units, of which the shipped net gives about 300 for a pawn. Exchange
thresholds are in SEE's, where a pawn is 100. A `share`, a `weight` or a `reduction` is in 1024ths,
so that scaling needs no division.

They are attributes, not `Final`, so that a tuner can change them in a compiled engine.
"""

from typing import Final, final

from pawnstar.core.native import i64, vec
from pawnstar.core.score import MAX_PLY, Depth

ONE: Final = 1024
FRACTION_BITS: Final = 10
RECIPROCAL_BITS: Final = 24
RECIPROCALS: Final = vec[i64]([2**RECIPROCAL_BITS // (each + 1) + 1 for each in range(2 * MAX_PLY)])


def share_of(amount: i64, share: i64) -> i64:
    return amount * share >> FRACTION_BITS


def faded(amount: i64, depth: Depth) -> i64:
    """The amount over depth + 1. A division might raise an error, and every caller must check."""
    return amount * RECIPROCALS[depth] >> RECIPROCAL_BITS


@final
class Constants:
    # deepening.py
    aspiration_depth: i64 = 4
    aspiration_window: i64 = 27
    aspiration_growth_share: i64 = 406

    # margins.py
    # These three depths, and the null move's reduction, are kept low by hand, as higher ones hide
    # sacrifices for too long. Games would reduce the null move more.
    futility_depth: i64 = 6
    razoring_depth: i64 = 2
    move_futility_depth: i64 = 5
    futility_per_ply: i64 = 117
    futility_if_improving: i64 = 85
    futility_if_gained: i64 = 24
    futility_if_once_on_the_line: i64 = 55
    least_futility: i64 = 15
    futility_doubt_weight: i64 = 440
    razoring_base: i64 = 360
    razoring_per_square_ply: i64 = 285
    null_move_depth: i64 = 4
    null_move_base: i64 = 320
    null_move_per_ply: i64 = 24
    null_move_reduction: i64 = 3700
    null_move_reduction_per_ply: i64 = 260
    null_move_verifying_depth: i64 = 14
    probcut_margin: i64 = 360

    # skipping.py
    late_move_base: i64 = 2740
    late_move_per_square_ply: i64 = 1017
    move_futility_base: i64 = 148
    move_futility_per_ply: i64 = 102
    capture_futility_base: i64 = 307
    capture_futility_per_ply: i64 = 342
    history_pruning_depth: i64 = 5
    history_pruning_per_ply: i64 = 6153
    skipping_history_weight: i64 = 124
    quiet_exchange_per_square_ply: i64 = 25
    capture_exchange_per_ply: i64 = 92
    capture_exchange_history_weight: i64 = 8

    # reductions.py
    missing_move_depth: i64 = 3
    hindsight_margin: i64 = 185
    quiet_reduction: i64 = 697
    quiet_reduction_growth: i64 = 358
    tactical_reduction: i64 = 186
    tactical_reduction_growth: i64 = 286
    reduction_off_the_line: i64 = 655
    reduction_if_once_on_the_line: i64 = 840
    reduction_if_cut_expected: i64 = 1235
    reduction_unless_improving: i64 = 542
    reduction_if_table_captures: i64 = 661
    reduction_if_table_fails: i64 = 638
    reduction_if_table_is_deep: i64 = 709
    reduction_without_table_move: i64 = 1017
    reduction_after_cutoffs: i64 = 780
    reduction_for_check: i64 = 1400  # raised by hand, to find combinations sooner
    reduction_for_killer: i64 = 750
    reduction_history_weight: i64 = 47
    reduction_doubt_weight: i64 = 4082
    reduction_share_in_pawn_races: i64 = 620
    deeper_margin: i64 = 41
    shallower_margin: i64 = 8

    # singular.py
    singular_depth: i64 = 5
    singular_margin_share: i64 = 1576
    seeming_singular_margin: i64 = 25
    double_extension_margin: i64 = 20
    triple_extension_margin: i64 = 107

    # quiescence.py
    quiescence_margin: i64 = 321
    quiescence_exchange: i64 = 29
    victim_weight: i64 = 4820

    # picking.py
    victim_priority: i64 = 22
    good_capture_history_weight: i64 = 15
    killer_priority: i64 = 13_682
    check_priority: i64 = 9188
    threat_priority: i64 = 9245

    # histories.py
    surprise_margin: i64 = 72
    reward_per_ply: i64 = 380
    reward_offset: i64 = 79
    reward_per_failure: i64 = 64
    most_reward: i64 = 2874
    penalty_per_ply: i64 = 369
    penalty_offset: i64 = 97
    most_penalty: i64 = 1327
    next_penalty_share: i64 = 872
    table_reward_share: i64 = 546
    fail_low_reward_share: i64 = 712
    evaluation_reward_weight: i64 = 3999
    most_evaluation_reward: i64 = 803
    quiet_history_share: i64 = 768
    history_kept_share: i64 = 742

    # corrections.py
    pawn_correction_weight: i64 = 72
    piece_correction_weight: i64 = 93
    minor_correction_weight: i64 = 65
    move_correction_weight: i64 = 94
    correction_rate_share: i64 = 145

    # thinking/clock.py
    clock_soft_share: i64 = 700
    clock_effort_weight: i64 = 1618
    clock_doubt_weight: i64 = 692
    clock_setback_weight: i64 = 911
    clock_discovery_weight: i64 = 180


CONSTANTS: Final = Constants()
