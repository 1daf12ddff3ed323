//! Search limits, time controls and clocks.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;
use dilaram_engine::internal::Periods;

use crate::settings::{in_seconds, positive_time, time};

/// An engine's search stops at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time_control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    /// Set by `tc=inf`. A move that only depth or nodes limit then has no timeout.
    pub is_untimed: bool,
}

impl Limits {
    pub fn set_clock(&mut self, Timing(time_control): Timing) {
        (self.time_control, self.is_untimed) = (time_control, time_control.is_none());
    }

    /// Whether nothing here would end a search.
    pub(crate) fn is_empty(self) -> bool {
        Self { is_untimed: false, ..self } == Self::default()
    }

    /// These limits, or the `common` ones if there are none.
    pub(crate) fn or(self, common: Self) -> Self {
        let limits = match self.is_empty() {
            true => Self { time_control: common.time_control.filter(|_| !self.is_untimed), ..common },
            false => self,
        };
        Self { is_untimed: self.is_untimed || common.is_untimed, ..limits }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            self.time_control.map(|control| format!("tc={control}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// A [`TimeControl`], or `inf` for none.
#[derive(Clone, Copy)]
pub struct Timing(Option<TimeControl>);

impl FromStr for Timing {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(Self(if text == "inf" { None } else { Some(text.parse()?) }))
    }
}

/// `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl(pub(crate) Periods);

impl Default for TimeControl {
    fn default() -> Self {
        Self(Periods { moves: None, base: Duration::from_secs(2), increment: Duration::from_millis(20) })
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        const FORM: &str = "write [MOVES/][MINUTES:]SECONDS[+INCREMENT], as in 2+0.02 or 40/1:30";
        let (moves, rest) = text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let number = |text: &str| text.parse().ok().filter(|&number: &f64| number >= 0.0).context(FORM);
        Ok(Self(Periods {
            moves: moves.filter(|&moves| moves != "inf").map(str::parse).transpose().ok().context(FORM)?,
            base: positive_time(number(minutes)? * 60.0 + number(seconds)?)?,
            increment: time(number(increment)?)?,
        }))
    }
}

/// Writes the value of PGN's `TimeControl` tag.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Periods { moves, base, increment } = self.0;
        if let Some(moves) = moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", in_seconds(base))?;
        if !increment.is_zero() {
            write!(f, "+{}", in_seconds(increment))?;
        }
        Ok(())
    }
}

/// One side's clock in one game.
#[derive(Clone, Copy)]
pub struct Clock {
    pub control: Periods,
    pub remaining: Duration,
    moves_made: u32,
}

impl Clock {
    /// `moves_made` counts this side's book moves. They count towards the first period, as XBoard engines
    /// expect.
    pub fn new(TimeControl(control): TimeControl, moves_made: u32) -> Self {
        Self { control, remaining: control.base, moves_made }
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves_to_go(self.moves_made)
    }

    pub fn press(&mut self, used: Duration) {
        self.remaining = self.control.after_move(self.remaining, used, self.moves_to_go());
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (given, written) in [
            ("2+0.02", "2+0.02"),
            ("40/1:30", "40/90"),
            ("0:08+0", "8"),
            ("inf/8", "8"),
            ("1.118+.1", "1.118+0.1"),
        ] {
            assert_eq!(given.parse::<TimeControl>().unwrap().to_string(), written);
        }
        for bad in ["", "0", "0/10", "2+", "-1", "1:-30", "inf", "nan", "1e30", "2+1e30", "2,5", "1+2+3"] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_its_periods() {
        let mut clock = Clock::new("3/10+1".parse().unwrap(), 1);
        let mut seen = Vec::new();
        for _ in 0..3 {
            clock.press(Duration::from_secs(3));
            seen.push((clock.remaining.as_secs(), clock.moves_to_go().unwrap()));
        }
        assert_eq!(seen, [(8, 1), (16, 3), (14, 2)]);
    }
}
