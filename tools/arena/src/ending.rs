//! The ways in which a game can end.

use std::time::Duration;
use std::{error, fmt};

use dilaram_movegen::pgn::Verdict;
use dilaram_movegen::{Color, Outcome, Position, Reason};

/// Why an engine loses a game without being beaten on the board. Displays as a phrase that follows its name.
#[derive(Debug)]
pub enum Fault {
    /// The process ended. Holds its exit status.
    Crash(String),
    /// No answer came in this time.
    Hang(Duration),
    Flood,
    /// The engine printed this text instead of an answer.
    Rubbish(String),
    /// Holds the move, or why it is illegal.
    IllegalMove(String),
    /// The move came this much too late.
    Late(Duration),
    /// The engine made this claim that the game is over, or refused a legal move.
    FalseClaim(String),
    /// The engine could not be restarted, for this reason.
    NoRestart(String),
    /// This is not a forfeit, but it also comes in place of a move.
    Resignation,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crash(status) => write!(f, "crashes ({status})"),
            Self::Hang(time) => write!(f, "hangs (no answer in {:.1} s)", time.as_secs_f64()),
            Self::Flood => write!(f, "floods its output"),
            Self::Rubbish(text) => write!(f, "prints rubbish instead of an answer ('{text}')"),
            Self::IllegalMove(reason) => write!(f, "makes an illegal move ({reason})"),
            Self::Late(time) => write!(f, "loses on time (by {} ms)", time.as_micros().div_ceil(1000)),
            Self::FalseClaim(claim) => write!(f, "makes a false claim ('{claim}')"),
            Self::NoRestart(reason) => write!(f, "cannot be restarted ({reason})"),
            Self::Resignation => write!(f, "resigns"),
        }
    }
}

impl error::Error for Fault {}

/// Shortens an engine's output, and makes it safe for a terminal and for a PGN comment.
pub fn excerpt(text: &str) -> String {
    let harmless = |c| match c {
        '{' => '(',
        '}' => ')',
        ' '..='~' => c,
        _ => '?',
    };
    dilaram_text::excerpt(text).chars().map(harmless).collect()
}

/// How a game ended. Displays as a sentence.
pub enum Ending {
    Rules(Outcome),
    /// Adjudicated on scores or length. Holds the winner, if any.
    Adjudicated(Option<Color>),
    /// Adjudicated by the endgame tables. Holds the winner, if any.
    Tables(Option<Color>),
    /// Holds the loser.
    Fault(Color, Fault),
    /// This side's time ran out, but the other could not have won.
    DrawnOnTime(Color),
}

impl Ending {
    /// The end of a game in which the side to move has run out of time, as `fault` shows.
    pub fn on_time(position: &Position, fault: Fault) -> Self {
        let flagged = position.side_to_move();
        match position.winner_on_time(flagged) {
            Some(_) => Self::Fault(flagged, fault),
            None => Self::DrawnOnTime(flagged),
        }
    }

    /// The side whose engine misbehaved, and so must be restarted.
    pub fn culprit(&self) -> Option<Color> {
        match *self {
            Self::Fault(_, Fault::Resignation) | Self::Rules(_) | Self::Adjudicated(_) | Self::Tables(_) => {
                None
            }
            Self::Fault(color, _) | Self::DrawnOnTime(color) => Some(color),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match *self {
            Self::Rules(outcome) => outcome.into(),
            Self::Adjudicated(winner) | Self::Tables(winner) => Verdict::of(winner),
            Self::Fault(loser, _) => Verdict::win(!loser),
            Self::DrawnOnTime(_) => Verdict::Draw,
        }
    }

    /// The `Termination` tag, as Cute Chess words it, and our more detailed `Ending` tag.
    pub fn labels(&self) -> (&'static str, &'static str) {
        match self {
            Self::Rules(outcome) => (NORMAL, rule_name(outcome.reason)),
            Self::Adjudicated(_) => (ADJUDICATION, "adjudication"),
            Self::Tables(_) => (ADJUDICATION, "tables"),
            Self::DrawnOnTime(_) => (TIME_FORFEIT, "time against lone king"),
            Self::Fault(_, fault) => match fault {
                Fault::Crash(_) | Fault::NoRestart(_) => ("abandoned", "crash"),
                Fault::Hang(_) => ("stalled connection", "hang"),
                Fault::Flood => ("rules infraction", "flood"),
                Fault::Rubbish(_) => ("rules infraction", "rubbish"),
                Fault::IllegalMove(_) => ("illegal move", "illegal move"),
                Fault::Late(_) => (TIME_FORFEIT, "time forfeit"),
                Fault::FalseClaim(_) => ("rules infraction", "false claim"),
                Fault::Resignation => (NORMAL, "resignation"),
            },
        }
    }
}

pub const NORMAL: &str = "normal";
const TIME_FORFEIT: &str = "time forfeit";
const ADJUDICATION: &str = "adjudication";

/// Whether a `Termination` tag says that the loser misbehaved.
pub fn is_forfeit(termination: &str) -> bool {
    ![NORMAL, ADJUDICATION].iter().any(|fair| fair.eq_ignore_ascii_case(termination))
}

/// Whether `word` is the result of a finished game.
pub fn is_result(word: &str) -> bool {
    Verdict::parse(word).is_some_and(|verdict| verdict != Verdict::Unknown)
}

pub fn rule_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "mate",
        Reason::Stalemate => "stalemate",
        Reason::BareKing => "bare king",
        Reason::InsufficientMaterial => "insufficient material",
        Reason::MoveClock => "move-count rule",
        Reason::Repetition => "repetition",
        _ => "another rule",
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rules(outcome) => write!(f, "{outcome}"),
            Self::Adjudicated(Some(winner)) => write!(f, "{winner} wins by adjudication"),
            Self::Adjudicated(None) => write!(f, "Draw by adjudication"),
            Self::Tables(Some(winner)) => write!(f, "{winner} wins by the tables"),
            Self::Tables(None) => write!(f, "Draw by the tables"),
            Self::Fault(loser, fault) => write!(f, "{loser} {fault}"),
            Self::DrawnOnTime(flagged) => {
                write!(f, "Draw: {flagged}'s time runs out, and {} has only a king", !*flagged)
            }
        }
    }
}
