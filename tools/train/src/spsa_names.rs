//! The names that stored tuning files have for parameters that have since been renamed.

/// The beginning of a stored name, and what replaces it. The first match applies.
const RENAMED: &[(&str, &str)] = &[
    ("reverse_futility_stake_weight", "reverse_futility_effect_weight"),
    ("reverse_futility_blunder_margin", "reverse_futility_opponent_worsening_margin"),
    ("cutoff_doubt", "fail_high_blend_weight"),
    ("late_move_", "lmp_"),
    ("quiet_exchange_margin", "quiet_see_margin"),
    ("noisy_exchange_margin", "noisy_see_margin"),
    ("checks_kept_min_depth", "unpruned_check_min_depth"),
    ("reduction_off_pv", "lmr_less_on_pv"),
    ("reduction_when_worsening", "lmr_not_improving"),
    ("reduction_", "lmr_"),
    ("deeper_search_margin", "lmr_deeper_margin"),
    ("initiative_bonus", "tempo_bonus"),
    ("sally_order_bonus", "threat_order_bonus"),
    ("placed_foe_", "placed_enemy_"),
    ("mate_hunt_", "mate_in_one_"),
];

/// The present name of the parameter that a file calls `stored`.
pub fn present_name(stored: String) -> String {
    let renamed = |&(old, new): &(&str, &str)| Some(format!("{new}{}", stored.strip_prefix(old)?));
    RENAMED.iter().find_map(renamed).unwrap_or(stored)
}
