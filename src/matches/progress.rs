//! The line on standard error that shows how a match stands.

use std::time::{Duration, Instant};

use dilaram_arena::{Elo, Progress, Sprt, Standings};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::note;
use crate::columns::percent;

/// When standard error is not a terminal, a new progress line is printed this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct ProgressLine {
    bar: ProgressBar,
    sprt: Option<Sprt>,
    has_end: bool,
    /// When play began, and how many games were left to play then.
    start: (Instant, u64),
    logged: Instant,
    has_warned_of_repeats: bool,
}

impl ProgressLine {
    /// `has_end` is false for a match that only its SPRT will stop.
    pub fn new(sprt: Option<Sprt>, has_end: bool) -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            sprt,
            has_end,
            start: (Instant::now(), 0),
            logged: Instant::now(),
            has_warned_of_repeats: false,
        }
    }

    pub fn show(&mut self, &Progress { standings, game, games_left }: &Progress) {
        if let Some(game) = game.filter(|game| game.is_forfeit) {
            let (number, white, black) = (game.number.unwrap_or_default(), &game.white, &game.black);
            self.bar
                .suspend(|| note(format_args!("Game {number} ({white} vs {black}): {}", game.last_comment)));
        }
        if standings.repeated > 0 && !std::mem::replace(&mut self.has_warned_of_repeats, true) {
            self.bar
                .suspend(|| note("warning: the same games are being repeated; give them more --openings"));
        }
        let (games, standing) = (standings.games(), self.standing(standings));
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            note(format_args!("{games} games, {standing}"));
            self.logged = Instant::now();
        }
        if game.is_none() {
            self.start = (Instant::now(), games_left);
        }
        self.bar.set_message(match self.has_end {
            true => format!("{games}/{} games, {standing}{}", games + games_left, self.time_left(games_left)),
            false => format!("{games} games, {standing}"),
        });
    }

    /// Empty until a game has ended, since there is nothing to estimate from.
    fn time_left(&self, games_left: u64) -> String {
        let (started, games_left_at_start) = self.start;
        match games_left_at_start - games_left {
            0 => String::new(),
            played => {
                let time = started.elapsed().mul_f64(games_left as f64 / played as f64);
                format!(", {:#} left", HumanDuration(time))
            }
        }
    }

    fn standing(&self, standings: &Standings) -> String {
        let Some(tally) = standings.head_to_head() else {
            let scores = standings
                .entrants
                .iter()
                .filter_map(|(name, entrant)| Some((name, entrant.results().score()?)));
            let best = scores.max_by(|(_, one), (_, other)| one.total_cmp(other));
            return best.map_or("no result yet".into(), |(name, score)| {
                format!("{name} leads with {}", percent(score))
            });
        };
        let mut standing = tally.results.to_string();
        standing.extend(Elo::of(tally.pairs()).map(|elo| format!(", Elo {elo}")));
        standing.extend(self.sprt.map(|test| format!(", LLR {:.2}", test.llr(tally.pairs()))));
        standing
    }
}
