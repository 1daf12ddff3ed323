//! Time management: the soft and hard limits of a move.

use std::time::Duration;

use dilaram_movegen::{Family, Variant};

use crate::{Clock, Limits};

/// The moves that the clock is spread over in sudden death. Games of the shatranj family last over twice as long as chess.
const SHATRANJ_HORIZON: u32 = 68;
const CHESS_HORIZON: u32 = 26;
const INCREMENT_SHARE: f64 = 0.75;
/// No depth is begun after this share of a move's time, as scaled by the search's [`Progress`].
const SOFT_SHARE: f64 = 0.82;
const HARD_MULTIPLE: f64 = 3.5;
/// A move's usual time is at most the clock divided by this, whatever the increment, in case the machine
/// stalls.
const RESERVE_MOVES: u32 = 16;
/// No move takes more of the clock than this, the last before a time control excepted.
const MOST_OF_CLOCK: f64 = 0.5;
const MOST_OF_CLOCK_ON_LAST_MOVE: f64 = 0.75;
/// The overhead is reserved for this many moves, but takes at most this share of the clock.
const LONG_GAME_MOVES: u32 = 250;
const MOST_FOR_OVERHEAD: f64 = 0.92;
/// Roughly the time that the shortest possible search takes.
const SHORTEST_MOVE: Duration = Duration::from_micros(500);
/// Longer clocks count as this long, which keeps the arithmetic in range.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// The soft limit is multiplied by `BASE - SLOPE * share`, where `share` is the best move's share of the
/// nodes.
const NODE_SHARE_BASE: f64 = 2.4;
const NODE_SHARE_SLOPE: f64 = 2.0;
/// It is also multiplied by this, for the number of iterations in which the best move has not changed.
const STABILITY: [f64; 5] = [1.5, 1.2, 1.05, 0.95, 0.85];
/// It also grows by this share for each unit that the score has fallen, within the next two bounds.
const PER_UNIT_FALLEN: f64 = 0.012;
const LEAST_FOR_FALL: f64 = 0.75;
const MOST_FOR_FALL: f64 = 1.6;

/// How sure a search is of its move, after an iteration.
#[derive(Clone, Copy)]
pub struct Progress {
    /// The share of the nodes that were spent on the best move.
    pub best_move_share: f64,
    pub stable_depths: usize,
    /// How far the score is below what was expected.
    pub fall: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct TimeManager {
    /// No depth is begun after this.
    soft: Option<Duration>,
    /// The search is cut off at this.
    pub hard: Option<Duration>,
}

impl TimeManager {
    pub fn new(limits: &Limits, variant: Variant) -> Self {
        let share = limits.clock.map(|clock| share_of(clock, limits.move_overhead, variant));
        // A fixed move time is the user's wish, so the overhead takes only a little of it.
        let fixed = limits.move_time.map(|time| time - limits.move_overhead.min(time / 20));
        Self {
            soft: share.map(|(soft, _)| soft),
            hard: share.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
        }
    }

    pub fn is_on_clock(&self) -> bool {
        self.soft.is_some()
    }

    pub fn allows_another_depth(&self, spent: Duration, progress: Progress) -> bool {
        let scale = (NODE_SHARE_BASE - NODE_SHARE_SLOPE * progress.best_move_share)
            * STABILITY[progress.stable_depths.min(STABILITY.len() - 1)]
            * (1.0 + PER_UNIT_FALLEN * f64::from(progress.fall)).clamp(LEAST_FOR_FALL, MOST_FOR_FALL);
        self.soft.is_none_or(|soft| spent < soft.mul_f64(scale))
    }
}

/// The soft and the hard limit of one move.
fn share_of(clock: Clock, overhead: Duration, variant: Variant) -> (Duration, Duration) {
    let horizon = if variant.family() == Family::Ancient { SHATRANJ_HORIZON } else { CHESS_HORIZON };
    let moves = clock.moves_to_go.unwrap_or(horizon).clamp(1, 2 * horizon);
    let remaining = clock.remaining.min(LONGEST);
    let usable = remaining - overhead.min(remaining * 3 / 4);
    // The overhead is lost again on every later move, as far as the increment does not repay it.
    let loss_per_move = (overhead.min(LONGEST) + SHORTEST_MOVE).saturating_sub(clock.increment);
    let later_moves = clock.moves_to_go.unwrap_or(LONG_GAME_MOVES).clamp(1, LONG_GAME_MOVES) - 1;
    let usable = usable - (loss_per_move * later_moves).min(usable.mul_f64(MOST_FOR_OVERHEAD));
    let per_move = usable / moves + clock.increment.min(LONGEST).mul_f64(INCREMENT_SHARE);
    let per_move = per_move.min(usable / moves.min(RESERVE_MOVES));
    let most = usable.mul_f64(if moves == 1 { MOST_OF_CLOCK_ON_LAST_MOVE } else { MOST_OF_CLOCK });
    let hard = per_move.mul_f64(HARD_MULTIPLE).min(most);
    (per_move.mul_f64(SOFT_SHARE).min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hard_limit(remaining: Duration, increment: u64, moves_to_go: Option<u32>) -> Duration {
        let clock = Clock { remaining, increment: Duration::from_millis(increment), moves_to_go };
        TimeManager::new(&Limits { clock: Some(clock), ..Limits::default() }, Variant::Shatranj).hard.unwrap()
    }

    #[test]
    fn no_move_outlasts_the_clock_whatever_the_increment() {
        for remaining in
            [0, 1, 5, 40, 80, 2000, u64::MAX].map(Duration::from_millis).into_iter().chain([Duration::MAX])
        {
            for increment in [0, 20, 2000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    assert!(hard_limit(remaining, increment, moves_to_go) <= remaining / 4 * 3);
                }
            }
        }
    }

    #[test]
    fn a_falling_score_earns_more_time_but_only_so_much() {
        let budget = TimeManager { soft: Some(Duration::from_millis(100)), hard: None };
        let allowed = [-60_000, 0, 25, 60_000].map(|fall| {
            let progress = Progress { best_move_share: 0.9, stable_depths: 0, fall };
            (0..).find(|&spent| !budget.allows_another_depth(Duration::from_millis(spent), progress)).unwrap()
        });
        assert!(allowed.is_sorted_by(|less, more| less < more), "{allowed:?}");
        assert!(allowed[0] > allowed[1] / 2 && allowed[3] < allowed[1] * 2, "{allowed:?}");
    }

    /// Every move takes a quarter more than its soft limit, and the host's lag equals the overhead.
    #[test]
    fn a_long_game_is_not_lost_to_the_lag_of_the_host() {
        let millis = Duration::from_millis;
        for variant in [Variant::Shatranj, Variant::Chess] {
            for (base, increment, lag, period) in [
                (10_000, 0, 10, None),
                (60_000, 0, 100, None),
                (10_000, 5, 10, None),
                (1000, 10, 10, None),
                (3000, 0, 10, Some(200)),
            ] {
                let mut remaining = millis(base);
                for made in 0..200 {
                    let clock = Clock::new(remaining, millis(increment), period.map(|period| period - made));
                    let (soft, hard) = share_of(clock, millis(lag), variant);
                    let spent = soft.mul_f64(1.25).min(hard).max(SHORTEST_MOVE) + millis(lag);
                    assert!(spent < remaining, "{variant} at {base}+{increment}: move {made}");
                    remaining = remaining - spent + clock.increment;
                }
            }
        }
    }

    #[test]
    fn a_low_clock_is_left_to_recover_on_its_increment() {
        assert!(hard_limit(Duration::from_millis(100), 20, None) <= Duration::from_millis(20));
    }

    #[test]
    fn the_last_move_before_a_time_control_gets_most_of_the_clock() {
        assert!(hard_limit(Duration::from_millis(80), 0, Some(1)) > Duration::from_millis(40));
    }
}
