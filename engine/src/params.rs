//! The search's parameters. Margins are in the evaluation's units, and depths in plies.

use std::ops::RangeInclusive;

use dilaram_movegen::Variant;

/// The most steps in a line. Each takes under 3 KB of stack, so a thread's usual stack is enough.
pub const MAX_HEIGHT: usize = 200;

/// Reductions are fractional, and this is one whole ply.
pub const ONE_PLY: i32 = 1024;

pub const ASPIRATION_MIN_DEPTH: i32 = 4;
/// Each fail high in a row takes a ply off the next search of the root, up to this many.
pub const ASPIRATION_MAX_REDUCTION: i32 = 3;
pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 8;
/// The opponent is worsening if its last move lowered its evaluation by more than this.
pub const OPPONENT_WORSENING_MARGIN: i32 = 30;
pub const RAZOR_MAX_DEPTH: i32 = 3;

pub const NULL_MIN_DEPTH: i32 = 3;
pub const NULL_MAX_LEAD_REDUCTION: i32 = 3;
/// A side with fewer pieces than this, king included, is too often in zugzwang for a null move.
pub const NULL_MIN_PIECES: u32 = 4;
/// A side with at most this many has its deep null move cut-offs verified.
pub const NULL_VERIFICATION_PIECES: u32 = 7;
pub const NULL_VERIFICATION_MIN_DEPTH: i32 = 9;

pub const FUTILITY_MAX_DEPTH: i32 = 7;
pub const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
/// After more cut-offs than this among a node's children, its next move is reduced more (`cutoffCnt` in
/// Stockfish).
pub const MANY_CUTOFFS: u32 = 2;
/// Added to `lmr_deeper_margin` for each ply of depth.
pub const DEEPER_SEARCH_PER_DEPTH: i32 = 2;

/// A TT entry may be this much shallower than its node and still start a singular extension search.
pub const SINGULAR_TT_DEPTH_MARGIN: i32 = 3;

/// From this depth on, a deeper helper thread begins each iteration at least a ply beyond the main thread's.
pub const DEEPER_HELPER_MIN_DEPTH: i32 = 5;
/// A deeper helper thread takes this off the base reduction, and has a singular margin of its own.
const DEEPER_HELPER_LESS_REDUCTION: i32 = 500;
const DEEPER_HELPER_SINGULAR_MARGIN: i32 = 4;

/// Effects can undo each other for ever, so beyond this many plies the quiescence search tries only captures.
pub const QUIESCENCE_EFFECT_PLIES: i32 = 4;
/// Beyond this many it tries only recaptures, or it would never end on a board full of queens.
pub const QUIESCENCE_CAPTURE_PLIES: i32 = 5;

/// A side with at most this many pieces, king included, may be bared or stalemated at any moment.
pub const FEW_PIECES: u32 = 3;

pub const HISTORY_LIMIT: i32 = 8192;
pub const HISTORY_MAX_EVAL_BONUS: i32 = 600;
/// A fail low is a surprise if the move before it came after this many others, if it has this depth, or if its score
/// is this far below an evaluation.
pub const LATE_MOVE_COUNT: i32 = 8;
pub const DEEP_FAIL_LOW_DEPTH: i32 = 6;
pub const FAIL_LOW_SURPRISE_MARGIN: i32 = 55;

pub const CORRECTION_LIMIT: i32 = 1024;
pub const CORRECTION_MAX_BONUS: i32 = 256;

/// If every placement tried is mated and at most this many pieces wait, the other placements are tried too.
pub const PLACEMENT_PROOF_PIECES: u32 = 2;

/// A tunable parameter, for the tuner and the options that set it by name.
pub struct Parameter {
    pub name: &'static str,
    pub range: RangeInclusive<i32>,
    pub(crate) field: fn(&mut Params) -> &mut i32,
}

impl Parameter {
    /// Its value in `game` when it has not been set.
    pub fn default_in(&self, game: Variant) -> i32 {
        *(self.field)(&mut Params::of(game))
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal $(, $game:ident: $value:literal)* in $range:expr;)*) => {
        /// The values of the tunable parameters.
        #[derive(Clone, Copy)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub fn of(game: Variant) -> Self {
                Self { $($name: match game.preset() { $(Variant::$game => $value,)* _ => $default },)* }
            }
        }

        pub const PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            range: $range,
            field: |params| &mut params.$name,
        },)*];
    };
}

// Each line gives the default, then the games that have a value of their own, then the range for tuning.
// A weight is in 1024ths unless its comment says otherwise.
parameters! {
    aspiration_window = 12, Conversion: 20 in 4..=80;

    /// For each ply of depth.
    reverse_futility_margin = 45, Conversion: 50, Transchess: 55 in 10..=250;
    /// Added when a piece is attacked by a less valuable one.
    reverse_futility_threat_margin = 50, Conversion: 15, Transchess: 10 in 0..=200;
    /// The weight of the most valuable piece that an effect threatens.
    reverse_futility_effect_weight = 0, Conversion: 300 in 0..=1024;
    /// Taken off when the opponent is worsening.
    reverse_futility_opponent_worsening_margin = 15, Transchess: 0 in 0..=60;
    /// For each squared ply of depth.
    razor_margin = 220, Conversion: 300 in 50..=700;
    /// Beta's weight in a blended fail-high score, where the score's weight is 16 for each ply of depth. It
    /// is 0 in Transchess, where blending hides mates.
    fail_high_blend_weight = 16, Transchess: 0 in 0..=48;

    /// The null move's reduction is the sum of these three, in parts of [`ONE_PLY`].
    null_reduction = 4300, Transchess: 3800 in 2048..=6144;
    null_reduction_per_depth = 256 in 100..=500;
    null_reduction_per_16_of_lead = 109 in 20..=300;

    /// Late move pruning (LMP) begins after `(lmp_base + lmp_growth * depth^2) / 16` moves.
    lmp_base = 80, Conversion: 130, Overload: 85, Transchess: 145 in 16..=240;
    lmp_growth = 21, Conversion: 30, Transchess: 12 in 6..=40;
    lmp_per_1024_of_history = 7 in 0..=20;

    futility_base = 85, Conversion: 55, Overload: 115, Transchess: 115 in 0..=350;
    /// For each ply of reduced depth.
    futility_margin = 60, Conversion: 85, Overload: 70, Transchess: 130 in 20..=250;
    futility_per_1024_of_history = 16 in 0..=50;
    history_pruning_margin = 2400 in 500..=6000;
    /// For each squared ply of reduced depth.
    quiet_see_margin = 20, Conversion: 40 in 0..=90;
    /// For each ply of depth.
    noisy_see_margin = 68, Conversion: 165, Overload: 85, Transchess: 120 in 20..=260;
    /// How much of a piece's value counts as lost when it moves to where an effect can reach it.
    exposure_pruning_weight = 0, Conversion: 800 in 0..=2048;
    /// From this depth on a check is never pruned, because mating attacks are often series of sacrifices.
    unpruned_check_min_depth = 3, Conversion: 1 in 1..=6;

    /// Internal iterative reduction: from this depth on, a node with no TT move is searched a ply less.
    iir_min_depth = 5, Transchess: 3 in 2..=8;

    singular_min_depth = 5, Transchess: 7 in 4..=10;
    /// In sixteenths, for each ply of depth.
    singular_margin = 7, Conversion: 11, Overload: 9, Transchess: 18 in 4..=64;
    double_extension_margin = 30 in 4..=80;

    /// Late move reductions (LMR) are in parts of [`ONE_PLY`].
    lmr_base = 1100, Conversion: 1000, Overload: 1000, Transchess: 1300 in 0..=2000;
    /// Multiplied by the logarithms of the depth and of the move count.
    lmr_growth = 450, Transchess: 510 in 200..=800;
    /// Taken off at a node that is, or has been, on a principal variation.
    lmr_less_on_pv = 1024 in 0..=2048;
    lmr_at_cut_node = 1600, Overload: 1200 in 0..=2500;
    lmr_not_improving = 600 in 0..=1600;
    lmr_for_check = -850, Conversion: -1350 in -2048..=0;
    lmr_for_noisy = -1024, Conversion: -1250 in -2500..=0;
    lmr_per_1024_of_history = -140, Conversion: -200 in -600..=0;
    lmr_per_1024_of_noisy_history = -300 in -800..=0;
    lmr_after_cutoffs = 700 in 0..=2048;
    /// A reduced move that beats the best score by this much is searched again a ply deeper than usual.
    lmr_deeper_margin = 48 in 10..=150;

    /// Added to the evaluation of the side to move. Having the move is worth more in a long search than in
    /// the quick games that the network learnt from.
    tempo_bonus = 0, Transchess: 50 in 0..=150;
    quiescence_futility_margin = 170, Conversion: 75, Overload: 70, Transchess: 20 in 0..=400;

    history_bonus_per_depth = 340 in 40..=600;
    history_bonus_offset = -60 in -200..=100;
    history_max_bonus = 1750 in 500..=3500;
    /// The malus as a weight of the bonus.
    history_malus_weight = 1450 in 500..=2500;
    /// The bonus's weight for each surprise in a fail low. Its range keeps five of them within [`HISTORY_LIMIT`].
    history_surprise_weight = 200 in 0..=450;
    /// The bonus's weight after a reduced move has been searched again.
    history_re_search_weight = 700 in 0..=2048;
    /// The bonus as a weight of a quiet move's gain in evaluation.
    history_eval_weight = 3840 in 0..=10240;

    /// Move ordering: a bonus for a quiet move that escapes a less valuable attacker, and a penalty for one
    /// that walks into such an attack.
    escape_order_bonus = 3500, Transchess: 1200 in 0..=8000;
    /// For a quiet check from a square that no pawn, alfil or ferz attacks.
    check_order_bonus = 2800 in 0..=8000;
    /// For a quiet move that attacks a more valuable piece from such a square.
    threat_order_bonus = 2200 in 0..=8000;
    /// For each piece that a quiet move transports.
    transport_order_bonus = 0, Transchess: 4500 in 0..=8000;
    /// Added for each of the mover's own pieces among them.
    own_transport_order_bonus = 0, Transchess: 4000 in 0..=8000;
    /// For each unit of a piece's value, when it leaves an effect's reach, and against it when it enters.
    exposure_order_weight = 0, Conversion: 6 in 0..=16;
    /// For each unit of material that a noisy move gains.
    gain_order_weight = 6, Conversion: 4 in 1..=12;
    noisy_history_weight = 128 in 0..=600;

    /// The weight of the evaluation's error times the depth, in an update of the correction history.
    correction_bonus_weight = 380 in 50..=600;
    /// The weight of the corrections' sum in the evaluation.
    correction_weight = 27, Overload: 40 in 0..=130;

    /// After the first placement, Transchess tries `(base + growth * depth) / 16` more.
    placement_width_base = 8 in 0..=48;
    placement_width_growth = 36 in 4..=64;
    placement_pv_multiple = 3 in 1..=8;
    /// In whole plies, for each placement after the first.
    placement_reduction = 3 in 1..=5;
    /// Placement ordering: the weight of the network's estimate.
    placement_network_weight = 2400 in 0..=6000;
    /// For placing one's own piece with check.
    placed_check_bonus = 720 in 0..=1500;
    /// The weight of the most valuable piece that it attacks, if it gives no check.
    placed_threat_weight = 280 in 0..=1024;
    /// The weight of what is lost if it is captured.
    placed_danger_weight = 450 in 0..=1536;
    /// For each piece of its side that can then be transported, and could not be before.
    placed_transport_bonus = 45 in 0..=200;
    /// The threat, the danger and the transports of an enemy piece that is placed.
    placed_enemy_threat_weight = 380 in 0..=1536;
    placed_enemy_danger_weight = 330 in 0..=1024;
    placed_enemy_transport_penalty = 105 in 0..=300;
    /// For placing it on a line of one of its side's bishops, rooks or queens.
    placed_enemy_block_bonus = 120 in 0..=300;
    placement_history_weight = 50 in 0..=200;
    placement_malus_weight = 400 in 0..=1536;

    /// How many placements the search for a mate in one tries at a PV node, and at other nodes.
    mate_in_one_pv_width = 64 in 8..=128;
    mate_in_one_width = 4 in 0..=32;
    /// The same at the root and one ply below it, where an oversight costs the game.
    mate_in_one_root_width = 256 in 8..=1024;
    mate_in_one_min_depth = 5 in 1..=12;
}

impl Params {
    /// The values for a helper thread that searches deeper and wider than the main thread.
    pub fn for_deeper_helper(self) -> Self {
        let lmr_base = self.lmr_base - DEEPER_HELPER_LESS_REDUCTION;
        Self { lmr_base, singular_margin: DEEPER_HELPER_SINGULAR_MARGIN, ..self }
    }

    /// `value * weight / 1024`.
    #[inline(always)]
    pub fn weighted(value: i32, weight: i32) -> i32 {
        value * weight / 1024
    }
}
