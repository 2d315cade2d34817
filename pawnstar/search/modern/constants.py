"""Every number that the modern search bets with. Games chose most, not arguments.

Margins are in the evaluator's units, of which the shipped net gives about 300 for a pawn. Exchange
thresholds are in SEE's, where a pawn is 100. A `share`, a `weight` or a `reduction` is in 1024ths,
so that scaling needs no division.

They are attributes, not `Final`, so that a tuner can change them in a compiled engine.
"""

from typing import Final, final

from pawnstar.core.native import i64

ONE: Final = 1024
FRACTION_BITS: Final = 10


def share_of(amount: i64, share: i64) -> i64:
    return amount * share >> FRACTION_BITS


@final
class Constants:
    # deepening.py
    aspiration_depth: i64 = 4
    aspiration_window: i64 = 28
    aspiration_growth_share: i64 = 443

    # margins.py
    # These three depths, and the null move's reduction, are kept low by hand, as higher ones hide
    # sacrifices for too long. Games would reduce the null move more.
    futility_depth: i64 = 6
    razoring_depth: i64 = 2
    move_futility_depth: i64 = 5
    futility_per_ply: i64 = 128
    futility_if_improving: i64 = 85
    futility_if_gained: i64 = 22
    futility_if_once_on_the_line: i64 = 57
    least_futility: i64 = 15
    futility_doubt_weight: i64 = 506
    razoring_base: i64 = 352
    razoring_per_square_ply: i64 = 297
    null_move_depth: i64 = 4
    null_move_base: i64 = 295
    null_move_per_ply: i64 = 23
    null_move_reduction: i64 = 3700
    null_move_reduction_per_ply: i64 = 260
    null_move_verifying_depth: i64 = 14
    probcut_margin: i64 = 360

    # skipping.py
    late_move_base: i64 = 2869
    late_move_per_square_ply: i64 = 1044
    move_futility_base: i64 = 145
    move_futility_per_ply: i64 = 120
    capture_futility_base: i64 = 326
    capture_futility_per_ply: i64 = 338
    history_pruning_depth: i64 = 5
    history_pruning_per_ply: i64 = 5111
    skipping_history_weight: i64 = 139
    quiet_exchange_per_square_ply: i64 = 22
    capture_exchange_per_ply: i64 = 93
    capture_exchange_history_weight: i64 = 8

    # reductions.py
    missing_move_depth: i64 = 3
    hindsight_margin: i64 = 206
    quiet_reduction: i64 = 693
    quiet_reduction_growth: i64 = 325
    tactical_reduction: i64 = 170
    tactical_reduction_growth: i64 = 277
    reduction_off_the_line: i64 = 629
    reduction_if_once_on_the_line: i64 = 776
    reduction_if_cut_expected: i64 = 1523
    reduction_unless_improving: i64 = 524
    reduction_if_table_captures: i64 = 677
    reduction_if_table_fails: i64 = 600
    reduction_if_table_is_deep: i64 = 700
    reduction_without_table_move: i64 = 1024
    reduction_after_cutoffs: i64 = 724
    reduction_for_check: i64 = 924
    reduction_for_killer: i64 = 759
    reduction_history_weight: i64 = 57
    reduction_doubt_weight: i64 = 4652
    reduction_share_in_pawn_races: i64 = 620
    deeper_margin: i64 = 46
    shallower_margin: i64 = 8

    # singular.py
    singular_depth: i64 = 6
    singular_margin_share: i64 = 1415
    seeming_singular_margin: i64 = 29
    double_extension_margin: i64 = 18
    triple_extension_margin: i64 = 103

    # quiescence.py
    quiescence_margin: i64 = 285
    quiescence_exchange: i64 = 30
    victim_weight: i64 = 4617

    # picking.py
    victim_priority: i64 = 23
    good_capture_history_weight: i64 = 16
    killer_priority: i64 = 14_004
    check_priority: i64 = 9650
    threat_priority: i64 = 9269

    # histories.py
    surprise_margin: i64 = 81
    reward_per_ply: i64 = 357
    reward_offset: i64 = 87
    most_reward: i64 = 2696
    penalty_per_ply: i64 = 321
    penalty_offset: i64 = 105
    most_penalty: i64 = 1286
    next_penalty_share: i64 = 960
    table_reward_share: i64 = 512
    fail_low_reward_share: i64 = 705
    evaluation_reward_weight: i64 = 4426
    most_evaluation_reward: i64 = 861
    history_kept_share: i64 = 768

    # corrections.py
    pawn_correction_weight: i64 = 75
    piece_correction_weight: i64 = 87
    minor_correction_weight: i64 = 64
    move_correction_weight: i64 = 93
    correction_rate_share: i64 = 134

    # thinking/clock.py
    clock_soft_share: i64 = 700
    clock_effort_weight: i64 = 1500
    clock_doubt_weight: i64 = 700
    clock_setback_weight: i64 = 1000


CONSTANTS: Final = Constants()
