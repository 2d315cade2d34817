"""The numbers that the modern search bets with. docs/strength.md says how they were tuned.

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
    aspiration_window: i64 = 26
    aspiration_score_scale: i64 = 15_675
    aspiration_growth_share: i64 = 422

    # Node pruning, in selectivity.py
    rfp_depth: i64 = 13
    razoring_depth: i64 = 2
    move_futility_depth: i64 = 11
    rfp_per_ply: i64 = 120
    rfp_improving: i64 = 63
    rfp_opponent_worsening: i64 = 25
    rfp_tt_pv: i64 = 59
    rfp_least: i64 = 18
    rfp_correction_weight: i64 = 485
    razoring_base: i64 = 392
    razoring_per_square_ply: i64 = 310
    null_move_depth: i64 = 4
    null_move_base: i64 = 330
    null_move_per_ply: i64 = 20
    null_move_reduction: i64 = 5300
    null_move_reduction_per_ply: i64 = 385
    null_move_verifying_depth: i64 = 12
    probcut_margin: i64 = 200
    probcut_improving: i64 = 60
    probcut_see_weight: i64 = 400

    # Move pruning
    lmp_base: i64 = 2691
    lmp_per_square_ply: i64 = 818
    move_futility_base: i64 = 150
    move_futility_per_ply: i64 = 95
    capture_futility_base: i64 = 266
    capture_futility_per_ply: i64 = 334
    history_pruning_depth: i64 = 4
    history_pruning_per_ply: i64 = 4745
    lmr_depth_history_weight: i64 = 145
    quiet_see_per_square_ply: i64 = 24
    capture_see_per_ply: i64 = 89
    capture_see_history_weight: i64 = 8

    # Reductions
    iir_depth: i64 = 3
    hindsight_margin: i64 = 176
    quiet_reduction: i64 = 624
    quiet_reduction_growth: i64 = 500
    quiet_reduction_levelling: i64 = 55
    tactical_reduction: i64 = 170
    tactical_reduction_growth: i64 = 259
    lmr_non_pv: i64 = 623
    lmr_tt_pv: i64 = 926
    lmr_tt_pv_fail_high: i64 = 700
    lmr_tt_pv_cut_node: i64 = 900
    lmr_cut_node: i64 = 1300
    lmr_not_improving: i64 = 596
    lmr_tt_capture: i64 = 591
    lmr_tt_fail_low: i64 = 532
    lmr_tt_depth: i64 = 803
    lmr_no_tt_move: i64 = 945
    lmr_cutoff_count: i64 = 671
    lmr_cutoff_count_all_node: i64 = 800
    lmr_good_capture: i64 = 700
    lmr_bad_capture: i64 = 700
    lmr_check: i64 = 1150
    lmr_killer: i64 = 639
    lmr_history_weight: i64 = 42
    lmr_correction_weight: i64 = 4570
    deeper_margin: i64 = 42
    shallower_margin: i64 = 8

    # Extensions
    singular_depth: i64 = 5
    singular_margin_share: i64 = 1701
    double_extension_margin: i64 = 23
    triple_extension_margin: i64 = 74

    # quiescence.py
    quiescence_margin: i64 = 287
    quiescence_see: i64 = 33
    victim_weight: i64 = 5913

    # move_picker.py
    victim_priority: i64 = 24
    good_capture_history_weight: i64 = 14
    killer_priority: i64 = 12_072
    check_priority: i64 = 10_033
    threat_priority: i64 = 9059

    # move_history.py
    surprise_margin: i64 = 63
    bonus_per_ply: i64 = 499
    bonus_offset: i64 = 95
    bonus_per_failure: i64 = 69
    most_bonus: i64 = 2866
    malus_per_ply: i64 = 441
    malus_offset: i64 = 86
    most_malus: i64 = 1005
    next_malus_share: i64 = 910
    tt_bonus_share: i64 = 621
    fail_low_bonus_share: i64 = 950
    evaluation_bonus_weight: i64 = 3836
    most_evaluation_bonus: i64 = 652
    quiet_history_share: i64 = 806

    # correction_history.py
    pawn_correction_weight: i64 = 86
    piece_correction_weight: i64 = 142
    move_correction_weight: i64 = 145
    correction_rate_share: i64 = 126

    # thinking/clock.py
    clock_soft_share: i64 = 700
    clock_effort_weight: i64 = 1993
    clock_instability_weight: i64 = 663
    clock_setback_weight: i64 = 713
    clock_discovery_weight: i64 = 159


CONSTANTS: Final = Constants()
