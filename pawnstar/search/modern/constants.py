"""Every number that the modern search bets with. Games chose them, not arguments.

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
    aspiration_window: i64 = 22
    aspiration_growth_share: i64 = 450

    # margins.py
    # These three depths are kept low by hand: any deeper, they hide sacrifices for too long.
    futility_depth: i64 = 6
    razoring_depth: i64 = 2
    move_futility_depth: i64 = 5
    futility_per_ply: i64 = 95
    futility_if_improving: i64 = 90
    futility_if_gained: i64 = 22
    futility_if_once_on_the_line: i64 = 60
    least_futility: i64 = 15
    futility_doubt_weight: i64 = 500
    razoring_base: i64 = 350
    razoring_per_square_ply: i64 = 260
    null_move_depth: i64 = 3
    null_move_base: i64 = 230
    null_move_per_ply: i64 = 22
    null_move_reduction: i64 = 3500
    null_move_reduction_per_ply: i64 = 250
    null_move_verifying_depth: i64 = 14
    probcut_margin: i64 = 360

    # skipping.py
    late_move_base: i64 = 3300
    late_move_per_square_ply: i64 = 1024
    move_futility_base: i64 = 190
    move_futility_per_ply: i64 = 140
    capture_futility_base: i64 = 320
    capture_futility_per_ply: i64 = 290
    history_pruning_depth: i64 = 5
    history_pruning_per_ply: i64 = 4000
    skipping_history_weight: i64 = 140
    quiet_exchange_per_square_ply: i64 = 20
    capture_exchange_per_ply: i64 = 90
    capture_exchange_history_weight: i64 = 8

    # reductions.py
    missing_move_depth: i64 = 4
    hindsight_margin: i64 = 200
    quiet_reduction: i64 = 800
    quiet_reduction_growth: i64 = 430
    tactical_reduction: i64 = 200
    tactical_reduction_growth: i64 = 300
    reduction_off_the_line: i64 = 600
    reduction_if_once_on_the_line: i64 = 700
    reduction_if_cut_expected: i64 = 1400
    reduction_unless_improving: i64 = 600
    reduction_if_table_captures: i64 = 800
    reduction_after_cutoffs: i64 = 800
    reduction_for_check: i64 = 900
    reduction_for_killer: i64 = 700
    reduction_history_weight: i64 = 110
    reduction_doubt_weight: i64 = 4500
    reduction_share_in_pawn_races: i64 = 620
    deeper_margin: i64 = 55
    shallower_margin: i64 = 11

    # singular.py
    singular_depth: i64 = 6
    singular_margin_share: i64 = 1300
    seeming_singular_margin: i64 = 30
    double_extension_margin: i64 = 16
    triple_extension_margin: i64 = 110

    # quiescence.py
    quiescence_margin: i64 = 260
    quiescence_exchange: i64 = 30
    victim_weight: i64 = 3600

    # picking.py
    victim_priority: i64 = 24
    good_capture_history_weight: i64 = 14
    killer_priority: i64 = 16_000
    check_priority: i64 = 9000
    threat_priority: i64 = 9000

    # histories.py
    surprise_margin: i64 = 90
    reward_per_ply: i64 = 250
    reward_offset: i64 = 100
    most_reward: i64 = 2200
    penalty_per_ply: i64 = 300
    penalty_offset: i64 = 100
    most_penalty: i64 = 2000
    fail_low_reward_share: i64 = 600
    evaluation_reward_weight: i64 = 4500
    most_evaluation_reward: i64 = 900

    # corrections.py
    pawn_correction_weight: i64 = 85
    piece_correction_weight: i64 = 80
    minor_correction_weight: i64 = 55
    move_correction_weight: i64 = 70
    correction_rate_share: i64 = 128

    # thinking/clock.py
    clock_soft_share: i64 = 700
    clock_effort_weight: i64 = 1500
    clock_doubt_weight: i64 = 700
    clock_setback_weight: i64 = 1000


CONSTANTS: Final = Constants()
