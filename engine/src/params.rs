//! The numbers that shape the search. Margins are in the evaluation's units, depths in plies.

use std::ops::RangeInclusive;

use dilaram_movegen::{Family, Variant};

/// The most steps in a line. Each takes under 3 KB of stack, so a thread's usual stack is enough.
pub const MAX_HEIGHT: usize = 200;

/// Reductions are counted in this many parts of a ply.
pub const PLY: i32 = 1024;

pub const ASPIRATION_MIN_DEPTH: i32 = 4;
pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 8;
pub const BLUNDER_MARGIN: i32 = 30;
pub const RAZOR_MAX_DEPTH: i32 = 3;

pub const NULL_MIN_DEPTH: i32 = 3;
pub const NULL_MAX_LEAD_REDUCTION: i32 = 3;
/// With fewer pieces, king included, a side is too often in zugzwang to pass.
pub const NULL_MIN_PIECES: u32 = 4;
/// With up to this many, a deep pass that holds only halves the depth, so that zugzwang is seen in the end.
pub const NULL_DOUBT_PIECES: u32 = 7;
pub const NULL_DOUBT_MIN_DEPTH: i32 = 9;

/// From this depth on, a node with no hash move is searched a ply less.
pub const UNGUIDED_MIN_DEPTH: i32 = 5;
pub const FUTILITY_MAX_DEPTH: i32 = 7;
pub const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
/// When the replies here have cut off more often than this, the next move is likely to be refuted too.
pub const MANY_CUTOFFS: u32 = 2;
/// What a reduced move must gain, for each ply of depth, beyond `deeper_search_margin`.
pub const DEEPER_SEARCH_PER_DEPTH: i32 = 2;

pub const SINGULAR_DEPTH_SLACK: i32 = 3;

/// From this depth on, a pioneer begins each depth at least a ply beyond the main thread's.
pub const PIONEER_MIN_DEPTH: i32 = 5;
/// A pioneer takes these off `reduction_base` and `singular_margin`.
const PIONEER_REDUCTION_RELIEF: i32 = 500;
const PIONEER_SINGULAR_RELIEF: i32 = 7;

/// Effects can undo each other for ever, so beyond this many plies quiescence tries only captures.
pub const QUIESCENCE_EFFECT_PLIES: i32 = 4;
/// Beyond this many it only recaptures, or a board full of queens would never be still.
pub const QUIESCENCE_CAPTURE_PLIES: i32 = 5;

/// With this many pieces or fewer, king included, a side may be bared or stalemated at any moment.
pub const FEW_PIECES: u32 = 3;

pub const HISTORY_LIMIT: i32 = 8192;
pub const CORRECTION_LIMIT: i32 = 1024;
pub const CORRECTION_MAX_BONUS: i32 = 256;

/// After the first iteration, if every placement tried gets mated and at most this many pieces wait, all are tried.
pub const PLACEMENT_PROOF_PIECES: u32 = 2;

/// One of the search's tunable numbers, for those who set it by name.
pub struct Parameter {
    pub name: &'static str,
    pub range: RangeInclusive<i32>,
    pub(crate) field: fn(&mut Params) -> &mut i32,
}

impl Parameter {
    /// Its value in `game`, unless it is set.
    pub fn default_in(&self, game: Variant) -> i32 {
        *(self.field)(&mut Params::of(game))
    }
}

const COLUMNS: usize = 5;

/// Which of a parameter's values `game` uses. A game that has not been tuned takes those of its family's first.
fn column(game: Variant) -> usize {
    match (game, game.family()) {
        (Variant::Overload, _) => 3,
        (Variant::Transchess, _) => 4,
        (_, Family::Ancient) => 0,
        (_, Family::CoChess) => 2,
        _ => 1,
    }
}

fn value_in<const N: usize>(values: [i32; N], column: usize) -> i32 {
    const { assert!(N == 1 || N == COLUMNS, "a parameter has one value, or one for each column") };
    values[column % N]
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $($value:literal),+ in $range:expr;)*) => {
        /// The numbers that can be tuned.
        #[derive(Clone, Copy)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub fn of(game: Variant) -> Self {
                let column = column(game);
                Self { $($name: value_in([$($value),+], column),)* }
            }
        }

        pub const PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            range: $range,
            field: |params| &mut params.$name,
        },)*];
    };
}

// One value serves every game. Five are those of the old games, chess, Conversion, O/R and Transchess.
parameters! {
    aspiration_window = 12 in 4..=80;
    reverse_futility_margin = 45, 45, 55, 45, 45 in 10..=250;
    /// Added when a piece is attacked by a cheaper one.
    reverse_futility_threat_margin = 50, 50, 50, 50, 10 in 0..=200;
    /// In 1024ths of the dearest piece that an effect threatens.
    reverse_futility_stake_weight = 0, 0, 300, 0, 0 in 0..=1024;
    /// Taken off when the enemy's last move has cost it more than [`BLUNDER_MARGIN`].
    reverse_futility_blunder_margin = 15, 15, 15, 15, 0 in 0..=60;
    razor_margin = 220, 220, 300, 220, 220 in 50..=700;
    /// In sixteenths of a ply: what beta weighs against the depth of a score above it. In Transchess it hides mates.
    cutoff_doubt = 16, 16, 16, 16, 0 in 0..=48;

    /// In parts of a [`PLY`], as are the next two.
    null_reduction = 4300 in 2048..=6144;
    null_reduction_per_depth = 256 in 100..=500;
    null_reduction_per_16_of_lead = 109 in 20..=300;

    /// Quiet moves tried before the rest are skipped, in sixteenths: this, and the next for each squared ply.
    late_move_base = 80, 80, 96, 70, 150 in 16..=240;
    late_move_growth = 21, 21, 30, 21, 12 in 6..=40;
    late_move_per_1024_of_history = 7 in 0..=20;

    futility_base = 115, 115, 90, 115, 115 in 0..=350;
    futility_margin = 70, 70, 95, 70, 130 in 20..=250;
    futility_per_1024_of_history = 16 in 0..=50;
    history_pruning_margin = 2400 in 500..=6000;
    quiet_exchange_margin = 18 in 0..=90;
    noisy_exchange_margin = 68, 68, 110, 110, 90 in 20..=260;
    /// The loss that a quiet move into an effect's reach counts as, in 1024ths of its piece.
    exposure_pruning_weight = 0, 0, 800, 0, 0 in 0..=2048;
    /// From this depth on a check is tried however much it gives away: attacks are runs of sacrifices.
    checks_kept_min_depth = 3, 3, 1, 3, 3 in 1..=6;

    singular_min_depth = 5, 5, 5, 5, 7 in 4..=10;
    /// In sixteenths, for each ply of depth.
    singular_margin = 11 in 4..=64;
    double_extension_margin = 30 in 4..=80;

    /// In parts of a [`PLY`], as are all reductions.
    reduction_base = 1100, 1100, 1000, 1000, 1300 in 0..=2000;
    /// Times the logarithms of the depth and of the moves tried.
    reduction_growth = 510 in 200..=800;
    reduction_off_pv = 1024 in 0..=2048;
    reduction_at_cut_node = 1050 in 0..=2500;
    reduction_when_worsening = 600 in 0..=1600;
    reduction_for_check = -850 in -2048..=0;
    reduction_for_noisy = -1024, -1024, -1250, -1024, -1024 in -2500..=0;
    reduction_per_1024_of_history = -170, -170, -200, -170, -170 in -600..=0;
    reduction_per_1024_of_noisy_history = -300 in -800..=0;
    reduction_after_cutoffs = 700 in 0..=2048;
    /// A reduced move that beats the best by this much is searched again a ply deeper than usual.
    deeper_search_margin = 48 in 10..=150;

    /// Added to the evaluation of the side to move: a long search makes more of the move than self-play does.
    initiative_bonus = 0, 0, 0, 0, 60 in 0..=150;
    quiescence_futility_margin = 170, 170, 130, 140, 70 in 0..=400;

    history_bonus_per_depth = 260 in 40..=400;
    history_bonus_offset = -60 in -200..=100;
    history_max_bonus = 1750 in 500..=3500;
    /// What a move that failed loses, in 1024ths of the bonus.
    history_malus_weight = 1450 in 500..=2500;
    /// Ordering points for a quiet move that takes a piece out of a cheaper one's reach, or against going into it.
    escape_order_bonus = 3500, 3500, 3500, 3500, 1200 in 0..=8000;
    /// For a quiet check, and for attacking a dearer piece, from a square that no small piece guards.
    check_order_bonus = 2800 in 0..=8000;
    sally_order_bonus = 2200 in 0..=8000;
    /// For each piece that a quiet move transports, and more for one's own.
    transport_order_bonus = 0, 0, 0, 0, 4500 in 0..=8000;
    own_transport_order_bonus = 0, 0, 0, 0, 4000 in 0..=8000;
    /// For each unit of a piece's value, if a quiet move takes it out of an effect's reach, or against going into it.
    exposure_order_weight = 0, 0, 6, 0, 0 in 0..=16;
    /// Ordering points for each unit of material that a noisy move gains.
    gain_order_weight = 6, 6, 4, 6, 6 in 1..=12;
    /// In 1024ths, as are the next two.
    noisy_history_weight = 128 in 0..=600;
    /// Of the error times the depth.
    correction_bonus_weight = 380 in 50..=600;
    /// Of the corrections' sum.
    correction_weight = 30, 30, 30, 42, 30 in 0..=130;

    /// Placements tried after the first, in sixteenths: this, and the next for each ply.
    placement_width_base = 8 in 0..=48;
    placement_width_growth = 24 in 4..=48;
    placement_pv_multiple = 3 in 1..=8;
    /// In whole plies, for each placement after the first.
    placement_reduction = 2 in 1..=5;
    /// Ordering points for placing one's own piece with check.
    placed_check_bonus = 800 in 0..=1500;
    /// In 1024ths, as are the next four: of the dearest piece that it attacks otherwise.
    placed_threat_weight = 220 in 0..=1024;
    /// Of the dearest piece that a placed enemy attacks, and of that enemy if it is attacked.
    placed_foe_threat_weight = 380 in 0..=1536;
    placed_foe_danger_weight = 170 in 0..=1024;
    placement_history_weight = 50 in 0..=200;
    placement_malus_weight = 400 in 0..=1536;

    /// How many placements the hunt for a mate tries on the principal variation, and off it.
    mate_hunt_pv_width = 64 in 8..=128;
    mate_hunt_width = 4 in 0..=32;
    /// At the root and right after the turn to be played, where an oversight costs the game.
    mate_hunt_root_width = 256 in 8..=1024;
    mate_hunt_min_depth = 5 in 1..=12;
}

impl Params {
    pub fn for_pioneer(self) -> Self {
        let reduction_base = self.reduction_base - PIONEER_REDUCTION_RELIEF;
        let singular_margin = (self.singular_margin - PIONEER_SINGULAR_RELIEF).max(1);
        Self { reduction_base, singular_margin, ..self }
    }

    /// `value * weight / 1024`.
    #[inline(always)]
    pub fn weighted(value: i32, weight: i32) -> i32 {
        value * weight / 1024
    }
}
