"""Counts of what a search did. They match the original's, which is how a difference is found.

A build with PAWNSTAR_COUNTERS=0 leaves out every statement of the form `counters.name += ...`.
"""

from typing import final

from pawnstar.core.native import i64


@final
class Counters:
    all_nodes: i64 = 0
    alpha_beta_calls: i64 = 0
    best_score_changed: i64 = 0
    beta_cutoffs: i64 = 0
    check_extensions: i64 = 0
    checkmates: i64 = 0
    draws_by_material_2: i64 = 0
    draws_by_material_3: i64 = 0
    draws_by_material_4: i64 = 0
    draws_by_repetition: i64 = 0
    ep_capture_extensions: i64 = 0
    eval_calls: i64 = 0
    eval_hash_hits: i64 = 0
    internal_iterative_reductions: i64 = 0
    killer_beta_cutoffs: i64 = 0
    late_move_prunes: i64 = 0
    late_move_reduction_1: i64 = 0
    late_move_reduction_2: i64 = 0
    late_move_reduction_3: i64 = 0
    late_move_reduction_fails: i64 = 0
    max_ply_reached: i64 = 0
    null_move_attempts: i64 = 0
    null_move_fails: i64 = 0
    promotion_extensions: i64 = 0
    pv_changed: i64 = 0
    pv_nodes: i64 = 0
    pvs_attempts: i64 = 0
    pvs_fails: i64 = 0
    pvs_fails_root_ply: i64 = 0
    quiescent_all_nodes: i64 = 0
    quiescent_beta_cutoffs: i64 = 0
    quiescent_calls: i64 = 0
    quiescent_checks: i64 = 0
    quiescent_eval_beta_cutoffs: i64 = 0
    quiescent_eval_raises_alpha: i64 = 0
    quiescent_max_ply: i64 = 0
    quiescent_pv_changed: i64 = 0
    quiescent_see_prunes: i64 = 0
    reverse_futility_prunes: i64 = 0
    stalemates: i64 = 0
    table_hit_all_node: i64 = 0
    table_hit_all_node_cutoffs: i64 = 0
    table_hit_cut_node: i64 = 0
    table_hit_cut_node_cutoffs: i64 = 0
    table_hit_pv_node: i64 = 0
    table_move: i64 = 0
    table_move_beta_cutoffs: i64 = 0
    table_move_raised_alpha: i64 = 0

    def by_name(self) -> dict[str, int]:
        """The counts that are not zero, under the original's names."""
        counts = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        return {
            name.replace("_", " "): count
            for name, count in counts.items()
            if isinstance(count, int) and count
        }
