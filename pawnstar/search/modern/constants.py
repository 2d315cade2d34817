"""The numbers that the modern search bets with and a tuner may change. Games chose most of them.

Margins are in the evaluator's units, of which the shipped net gives about 360 for a pawn. Exchange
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


def over_depth(amount: i64, depth: Depth) -> i64:
    """The amount over depth + 1. A division might raise an error, and every caller must check."""
    return amount * RECIPROCALS[depth] >> RECIPROCAL_BITS


@final
class Constants:
    # deepening.py
    aspiration_depth: i64 = 4
    aspiration_window: i64 = 27
    aspiration_score_scale: i64 = 12_000
    aspiration_growth_share: i64 = 406

    # Node pruning, in selectivity.py
    # These three depths, and the null move's reduction, are kept low by hand, as higher ones hide
    # sacrifices for too long. Games would reduce the null move more.
    rfp_depth: i64 = 6
    razoring_depth: i64 = 2
    move_futility_depth: i64 = 5
    rfp_per_ply: i64 = 117
    rfp_improving: i64 = 85
    rfp_opponent_worsening: i64 = 24
    rfp_tt_pv: i64 = 55
    rfp_least: i64 = 15
    rfp_correction_weight: i64 = 440
    razoring_base: i64 = 360
    razoring_per_square_ply: i64 = 285
    null_move_depth: i64 = 4
    null_move_base: i64 = 320
    null_move_per_ply: i64 = 24
    null_move_reduction: i64 = 3700
    null_move_reduction_per_ply: i64 = 260
    null_move_verifying_depth: i64 = 14
    probcut_margin: i64 = 360

    # Move pruning
    lmp_base: i64 = 2740
    lmp_per_square_ply: i64 = 1017
    move_futility_base: i64 = 148
    move_futility_per_ply: i64 = 102
    capture_futility_base: i64 = 307
    capture_futility_per_ply: i64 = 342
    history_pruning_depth: i64 = 5
    history_pruning_per_ply: i64 = 6153
    lmr_depth_history_weight: i64 = 124
    quiet_see_per_square_ply: i64 = 25
    capture_see_per_ply: i64 = 92
    capture_see_history_weight: i64 = 8

    # Reductions
    iir_depth: i64 = 3
    hindsight_margin: i64 = 185
    quiet_reduction: i64 = 697
    quiet_reduction_growth: i64 = 358
    tactical_reduction: i64 = 186
    tactical_reduction_growth: i64 = 286
    lmr_non_pv: i64 = 655
    lmr_tt_pv: i64 = 840
    lmr_cut_node: i64 = 1235
    lmr_not_improving: i64 = 542
    lmr_tt_capture: i64 = 661
    lmr_tt_fail_low: i64 = 638
    lmr_tt_depth: i64 = 709
    lmr_no_tt_move: i64 = 1017
    lmr_cutoff_count: i64 = 780
    lmr_check: i64 = 1400  # raised by hand, to find combinations sooner
    lmr_killer: i64 = 750
    lmr_history_weight: i64 = 47
    lmr_correction_weight: i64 = 4082
    pawn_race_lmr_share: i64 = 620
    deeper_margin: i64 = 41
    shallower_margin: i64 = 8

    # Extensions
    singular_depth: i64 = 5
    singular_margin_share: i64 = 1576
    seeming_singular_margin: i64 = 25
    double_extension_margin: i64 = 20
    triple_extension_margin: i64 = 107

    # quiescence.py
    quiescence_margin: i64 = 321
    quiescence_see: i64 = 29
    victim_weight: i64 = 4820

    # move_picker.py
    victim_priority: i64 = 22
    good_capture_history_weight: i64 = 15
    killer_priority: i64 = 13_682
    check_priority: i64 = 9188
    threat_priority: i64 = 9245

    # move_history.py
    surprise_margin: i64 = 72
    bonus_per_ply: i64 = 380
    bonus_offset: i64 = 79
    bonus_per_failure: i64 = 64
    most_bonus: i64 = 2874
    malus_per_ply: i64 = 369
    malus_offset: i64 = 97
    most_malus: i64 = 1327
    next_malus_share: i64 = 872
    tt_bonus_share: i64 = 546
    fail_low_bonus_share: i64 = 712
    evaluation_bonus_weight: i64 = 3999
    most_evaluation_bonus: i64 = 803
    quiet_history_share: i64 = 768

    # correction_history.py
    pawn_correction_weight: i64 = 72
    piece_correction_weight: i64 = 93
    minor_correction_weight: i64 = 65
    move_correction_weight: i64 = 94
    correction_rate_share: i64 = 145

    # thinking/clock.py
    clock_soft_share: i64 = 700
    clock_effort_weight: i64 = 1618
    clock_instability_weight: i64 = 692
    clock_setback_weight: i64 = 911
    clock_discovery_weight: i64 = 180


CONSTANTS: Final = Constants()
