//! The line on standard error that shows how a match stands.

use std::time::{Duration, Instant};

use dilaram_arena::{Elo, Progress, Sprt, Standings};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::columns::percent;
use super::note;

/// A log has no line to redraw, so it gets a new one this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct ProgressLine {
    bar: ProgressBar,
    sprt: Option<Sprt>,
    logged: Instant,
    has_warned_of_repeats: bool,
}

impl ProgressLine {
    /// `has_end` is false for a match that only its SPRT will stop.
    pub fn new(sprt: Option<Sprt>, has_end: bool) -> Self {
        let template = if has_end { "{pos}/{len} games, {msg}, {eta} left" } else { "{pos} games, {msg}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, sprt, logged: Instant::now(), has_warned_of_repeats: false }
    }

    pub fn show(&mut self, &Progress { standings, game, games_left }: &Progress) {
        if let Some(game) = game.filter(|game| game.is_forfeit) {
            let (number, white, black) = (game.number.unwrap_or_default(), &game.white, &game.black);
            self.bar
                .suspend(|| note(format_args!("Game {number} ({white} vs {black}): {}", game.last_words)));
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
        self.bar.update(|state| {
            state.set_len(games + games_left);
            state.set_pos(games);
        });
        if game.is_none() {
            self.bar.reset_eta();
        }
        self.bar.set_message(standing);
    }

    fn standing(&self, standings: &Standings) -> String {
        let Some(tally) = standings.duel() else {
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
        standing.extend(Elo::of(tally.pairs).map(|elo| format!(", Elo {elo}")));
        standing.extend(self.sprt.map(|test| format!(", LLR {:.2}", test.llr(tally.pairs))));
        standing
    }
}
