//! Tracks the engine's clock under XBoard's time controls.

use std::num::NonZeroU32;
use std::time::Duration;

use dilaram_engine::Clock;
use dilaram_engine::internal::Periods;
use dilaram_movegen::{Color, Game};

/// A clock that holds this fraction of a period's time is assumed to have just begun a new period.
const FULL_CLOCK: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    Clock(Periods),
    PerMove(Duration),
}

/// XBoard sends neither the moves to go nor the time left before pondering, so the engine keeps count.
pub struct GameClock {
    control: TimeControl,
    /// The length of the game, in plies, when the control began.
    first_ply: usize,
    pub remaining: Duration,
}

impl GameClock {
    pub fn new(control: TimeControl, first_ply: usize) -> Self {
        let (TimeControl::Clock(Periods { base: remaining, .. }) | TimeControl::PerMove(remaining)) = control;
        Self { control, first_ply, remaining }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.control, 0);
    }

    /// Counts plies from 0 again, after a new position has been set up.
    pub fn restart_count(&mut self) {
        self.first_ply = 0;
    }

    pub fn time_per_move(&self) -> Option<Duration> {
        match self.control {
            TimeControl::PerMove(time) => Some(time),
            TimeControl::Clock(_) => None,
        }
    }

    /// The clock for the next move of `game`.
    pub fn clock(&self, game: &Game) -> Option<Clock> {
        let TimeControl::Clock(periods) = self.control else { return None };
        let made = (game.turns().len().saturating_sub(self.first_ply) / 2) as u32;
        let mut moves_to_go = periods.moves_to_go(made);
        // If Black began, XBoard counts a move for White that was never made, so White's periods come a move
        // early. Cute Chess does not, and only the time that the host gives tells the two apart.
        let may_be_early = game.positions()[0].side_to_move() == Color::Black
            && game.position().side_to_move() == Color::White;
        if may_be_early && moves_to_go == Some(1) && self.remaining >= periods.base.mul_f64(FULL_CLOCK) {
            moves_to_go = periods.moves_to_go(0);
        }
        Some(Clock::new(self.remaining, periods.increment, moves_to_go))
    }

    /// Updates the clock for the next move of `game`, which took `spent`.
    pub fn charge(&mut self, spent: Duration, game: &Game) {
        if let (TimeControl::Clock(periods), Some(clock)) = (self.control, self.clock(game)) {
            self.remaining = periods.after_move(self.remaining, spent, clock.moves_to_go);
        }
    }
}

/// XBoard's own default: 40 moves in five minutes.
impl Default for GameClock {
    fn default() -> Self {
        let (base, increment) = (Duration::from_secs(300), Duration::ZERO);
        Self::new(TimeControl::Clock(Periods { moves: NonZeroU32::new(40), base, increment }), 0)
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::{Position, Variant};

    use super::*;

    const BASE: Duration = Duration::from_secs(60);

    fn game_clock(moves: u32, first_ply: usize) -> GameClock {
        let periods =
            Periods { moves: NonZeroU32::new(moves), base: BASE, increment: Duration::from_secs(1) };
        GameClock::new(TimeControl::Clock(periods), first_ply)
    }

    fn game(first: char, plies: usize) -> Game {
        let fen = format!("k7/p7/8/8/8/8/7P/7K {first}");
        let mut game = Game::new(Position::from_fen(Variant::Shatranj, &fen).unwrap());
        let shuffle = ["h1g1", "a8b8", "g1h1", "b8a8"];
        for ply in 0..plies {
            let text = shuffle[(ply ^ usize::from(first == 'b')) % 4];
            game.play(&game.position().parse_coordinates(text).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn moves_to_go_count_down_for_both_colours_and_begin_again() {
        let to_go = |game_clock: GameClock, ply| game_clock.clock(&game('w', ply)).unwrap().moves_to_go;
        assert_eq!(
            [0, 1, 2, 78, 79, 80].map(|ply| to_go(game_clock(40, 0), ply)),
            [40, 40, 39, 1, 1, 40].map(Some)
        );
        assert_eq!(to_go(game_clock(20, 80), 82), Some(19));
        assert_eq!(to_go(game_clock(0, 0), 10), None);
    }

    #[test]
    fn a_move_costs_its_time_and_earns_the_increment_and_any_new_period() {
        let mut game_clock = game_clock(2, 0);
        game_clock.charge(Duration::from_secs(10), &game('w', 0));
        assert_eq!(game_clock.remaining, Duration::from_secs(51));
        game_clock.charge(Duration::from_secs(10), &game('w', 2));
        assert_eq!(game_clock.remaining, Duration::from_secs(102));
    }

    /// White's time for each of 40 moves, if it takes its share of the clock. The host gives a new period
    /// after every ten moves, and begins its count at `counted`.
    fn shares_after_black_began(counted: usize) -> Vec<Duration> {
        let mut game_clock = game_clock(10, 0);
        let share = |made: usize| {
            let share = game_clock.remaining
                / game_clock.clock(&game('b', 2 * made + 1)).unwrap().moves_to_go.unwrap();
            game_clock.remaining -= share;
            if (counted + made + 1).is_multiple_of(10) {
                game_clock.remaining += BASE;
            }
            share
        };
        (0..40).map(share).collect()
    }

    #[test]
    fn time_is_spread_evenly_whether_or_not_the_host_counts_whites_missing_move() {
        assert_eq!(shares_after_black_began(0), [BASE / 10; 40]);
        let early = shares_after_black_began(1);
        assert!(early.iter().all(|share| (BASE / 12..BASE / 8).contains(share)), "{early:?}");
    }

    #[test]
    fn blacks_periods_are_never_early() {
        assert_eq!(game_clock(10, 0).clock(&game('b', 18)).unwrap().moves_to_go, Some(1));
    }
}
