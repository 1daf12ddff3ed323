//! Parses a line of the XBoard protocol.

use std::num::NonZeroU32;
use std::time::Duration;

use dilaram_engine::internal::Periods;
use dilaram_movegen::{Square, Variant};

use super::clock::TimeControl;
use crate::input::Line;
use crate::options::{self, Setting};
use crate::session::MAX_TIME;
use crate::tokens::integer;

/// What `egtpath` and XBoard's `-egtFormats` call our tables.
pub const TABLE_KIND: &str = "dilaram";

pub enum Command<'a> {
    Protover,
    New,
    Variant(Variant),
    SetBoard(&'a str),
    Move(&'a str),
    /// `undo` or `remove`, with the number of plies.
    TakeBack(usize),
    Force,
    Go,
    PlayOther,
    Analyze,
    Exit,
    MoveNow,
    TimeControl(TimeControl),
    Depth(u32),
    Time(Duration),
    Ponder(bool),
    Post(bool),
    Set(Setting),
    Ping(i64),
    Hint,
    Book,
    Lift(Square),
    Put(Square),
    Show,
    Help,
    Quit,
    /// A valid command that needs no action.
    Ignored,
    /// An unknown word, which may be a move without `usermove`.
    Unknown,
}

impl<'a> Command<'a> {
    pub fn read(line: &'a Line) -> Result<Self, String> {
        let arguments = line.arguments()?;
        let number = || integer(arguments).ok_or("expected a whole number");
        let square = || Square::parse(arguments).ok_or("expected a square");
        let uci_option = |name| options::read(options::all(), name, arguments).map(Self::Set);
        Ok(match line.command.as_str() {
            "protover" => Self::Protover,
            "new" => Self::New,
            "variant" => Self::Variant(arguments.parse::<Variant>().map_err(|error| error.to_string())?),
            "setboard" => Self::SetBoard(arguments),
            "edit" => return Err("use setboard".into()),
            "usermove" => Self::Move(arguments),
            "undo" => Self::TakeBack(1),
            "remove" => Self::TakeBack(2),
            "force" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "?" => Self::MoveNow,
            "level" => Self::TimeControl(level(arguments).ok_or("expected MOVES MINUTES[:SECONDS] SECONDS")?),
            "st" => Self::TimeControl(TimeControl::PerMove(time(arguments, 1.0).ok_or("expected seconds")?)),
            "sd" => Self::Depth(number()?.clamp(1, u16::MAX.into()) as u32),
            "time" => Self::Time(time(arguments, 0.01).ok_or("expected centiseconds")?),
            "hard" => Self::Ponder(true),
            "easy" => Self::Ponder(false),
            "post" => Self::Post(true),
            "nopost" => Self::Post(false),
            "memory" => uci_option("Hash")?,
            "cores" => uci_option("Threads")?,
            "egtpath" => match arguments.split_once(char::is_whitespace).unwrap_or((arguments, "")) {
                (TABLE_KIND, folder) => Self::Set(options::read(options::all(), "TablePath", folder.trim())?),
                _ => return Err(format!("expected {TABLE_KIND} and a folder; no other tables are read")),
            },
            "option" => Self::Set(option(arguments)?),
            "ping" => Self::Ping(number()?),
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "lift" => Self::Lift(square()?),
            "put" => Self::Put(square()?),
            "d" => Self::Show,
            "help" => Self::Help,
            "quit" => Self::Quit,
            "xboard" | "accepted" | "rejected" | "random" | "otim" | "computer" | "name" | "rating"
            | "ics" | "draw" | "hover" | "." => Self::Ignored,
            _ => Self::Unknown,
        })
    }
}

fn option(arguments: &str) -> Result<Setting, String> {
    let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
    options::read(options::all().filter(|option| !option.is_uci_only), name, value.trim())
}

fn level(arguments: &str) -> Option<TimeControl> {
    let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    // The protocol reserves what follows the base time, as in `25+5`, for later periods.
    let base = base.split('+').next()?;
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(TimeControl::Clock(Periods {
        moves: NonZeroU32::new(moves.parse::<u16>().ok()?.into()),
        base: (time(minutes, 60.0)? + time(seconds, 1.0)?).min(MAX_TIME),
        increment: time(increment, 1.0)?,
    }))
}

/// Parses a time that may have a fraction. A negative time counts as zero.
fn time(text: &str, unit_seconds: f64) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|number| number.is_finite())? * unit_seconds;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, MAX_TIME.as_secs_f64())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_as_hosts_write_them() {
        let clock = |moves, base, increment| {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            Some(TimeControl::Clock(Periods { moves: NonZeroU32::new(moves), base, increment }))
        };
        assert_eq!(level("0 0:02 0.02"), clock(0, 2000, 20));
        assert_eq!(level("40 5 0"), clock(40, 300_000, 0));
        assert_eq!(level("40 25+5 0"), clock(40, 1_500_000, 0));
        assert_eq!(level("0 0:00.5 1"), clock(0, 500, 1000));
        for bad in ["", "40 5", "1 2 3 4", "-1 5 0", "0 NaN 0", "0 1:inf 0"] {
            assert_eq!(level(bad), None, "{bad}");
        }
    }
}
