//! Parses `go` into search limits.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use dilaram_engine::{Clock, Limits};
use dilaram_movegen::internal::MAX_PERFT_DEPTH;
use dilaram_movegen::{Color, Position};
use dilaram_text::excerpt;

use crate::session::MAX_TIME;
use crate::tokens::integer;

const KEYWORDS: [&str; 13] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "infinite",
    "ponder",
    "searchmoves",
    "perft",
];

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// A parsed `go`. The host waits for a move whatever it wrote, so an invalid part is reported and skipped.
#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub is_infinite: bool,
    pub is_pondering: bool,
    pub is_perft: bool,
    pub perft_depth: Option<u32>,
    /// The first thing that was wrong.
    pub error: Option<String>,
    /// Indexed by colour.
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

impl Go {
    pub fn read(arguments: Result<&str, String>, position: Option<&Position>, limits: Limits) -> Self {
        let mut go = Self { limits, error: arguments.clone().err(), ..Self::default() };
        let mut words = arguments.unwrap_or_default().split_whitespace().peekable();
        while let Some(word) = words.next() {
            if let Err(error) = go.read_part(&word.to_ascii_lowercase(), &mut words, position) {
                go.error.get_or_insert(error);
            }
        }
        let side = position.map_or(Color::White, Position::side_to_move);
        go.limits.clock = go.times[side as usize]
            .or(go.times[!side as usize])
            .map(|remaining| Clock::new(remaining, go.increments[side as usize], go.moves_to_go));
        if go.is_infinite {
            // This is how a host asks for analysis, which is at full strength.
            (go.limits.clock, go.limits.move_time, go.limits.skill) = (None, None, Limits::FULL_SKILL);
        } else if !go.is_bounded() {
            // The search must end even if there is no mate, or if the invalid part was its only limit.
            let mate_depth = go.limits.mate.map(|moves| 2 * moves);
            go.limits.depth = mate_depth.or(go.error.as_ref().map(|_| 1)).or(go.limits.depth);
        }
        go
    }

    /// Whether the search will end without being told to.
    pub fn is_bounded(&self) -> bool {
        let Limits { depth, nodes, move_time, clock, .. } = self.limits;
        depth.is_some_and(|depth| depth < Limits::MAX_DEPTH)
            || nodes.is_some()
            || move_time.is_some()
            || clock.is_some()
    }

    fn read_part(
        &mut self,
        keyword: &str,
        words: &mut Words,
        position: Option<&Position>,
    ) -> Result<(), String> {
        let mut number = || {
            let text = value(words).ok_or_else(|| format!("'{keyword}' needs a number"))?;
            integer(text).ok_or_else(|| format!("'{keyword}' needs a whole number, not '{}'", excerpt(text)))
        };
        let time = |milliseconds: i64| Duration::from_millis(milliseconds.max(0) as u64).min(MAX_TIME);
        let count = |number: i64| number.clamp(1, u16::MAX.into()) as u32;
        match keyword {
            "wtime" => self.times[Color::White as usize] = Some(time(number()?)),
            "btime" => self.times[Color::Black as usize] = Some(time(number()?)),
            "winc" => self.increments[Color::White as usize] = time(number()?),
            "binc" => self.increments[Color::Black as usize] = time(number()?),
            "movestogo" => self.moves_to_go = Some(number()?).filter(|&moves| moves > 0).map(count),
            "movetime" => self.limits.move_time = Some(time(number()?)),
            "depth" => self.limits.depth = Some(count(number()?)),
            "nodes" => self.limits.nodes = Some(number()?.max(1) as u64),
            "mate" => self.limits.mate = Some(count(number()?)),
            "infinite" => self.is_infinite = true,
            "ponder" => self.is_pondering = true,
            "searchmoves" => self.read_search_moves(words, position),
            "perft" => {
                self.is_perft = true;
                let depth = u32::try_from(number()?).ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
                let error_message = || format!("the depth of 'perft' must be from 0 to {MAX_PERFT_DEPTH}");
                self.perft_depth = Some(depth.ok_or_else(error_message)?);
            }
            _ => {
                let (word, choices) = (excerpt(keyword), KEYWORDS.join(", "));
                return Err(format!("unknown word '{word}' after 'go'; choose from {choices}"));
            }
        }
        Ok(())
    }

    fn read_search_moves(&mut self, words: &mut Words, position: Option<&Position>) {
        while let Some(text) = value(words) {
            match position.map(|position| position.parse_coordinates(text)) {
                Some(Ok(turn)) => self.limits.turns.push(turn),
                Some(Err(error)) if self.error.is_none() => {
                    self.error = Some(format!("{error} in 'searchmoves'"));
                }
                _ => {}
            }
        }
    }
}

/// The next word, unless it begins another part.
fn value<'a>(words: &mut Words<'a>) -> Option<&'a str> {
    words.next_if(|word| !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::Variant;

    use super::*;

    fn read(arguments: &str, side: char) -> Go {
        let position = Position::from_fen(Variant::Shatranj, &format!("r2k4/8/8/8/8/8/8/1R1K4 {side}"));
        Go::read(Ok(arguments), Some(&position.unwrap()), Limits::default())
    }

    fn clock(arguments: &str, side: char) -> (u128, u128, Option<u32>) {
        let clock = read(arguments, side).limits.clock.unwrap();
        (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        let arguments = "wtime 80 btime 60000 winc 5 binc 2000 movestogo 300";
        assert_eq!(clock(arguments, 'w'), (80, 5, Some(300)));
        assert_eq!(clock(arguments, 'b'), (60000, 2000, Some(300)));
    }

    #[test]
    fn times_are_clamped() {
        assert_eq!(clock("wtime -5 btime 100 winc -1 movestogo 0", 'w'), (0, 0, None));
        assert_eq!(clock("wtime 99999999999999999999999", 'w').0, MAX_TIME.as_millis());
    }

    #[test]
    fn ponder_is_kept_beside_a_clock() {
        let go = read("ponder wtime 1 btime 1", 'w');
        assert!(go.is_pondering && go.is_bounded() && go.error.is_none());
    }

    #[test]
    fn a_missing_value_does_not_swallow_the_next_part() {
        let go = read("depth nodes 7", 'w');
        assert_eq!((go.limits.depth, go.limits.nodes), (None, Some(7)));
        assert_eq!(go.error.as_deref(), Some("'depth' needs a number"));
    }
}
