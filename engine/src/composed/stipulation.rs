//! The short stipulations of composed problems, such as `#3`, `h#2.5` and `ser-s=8`.

use std::fmt;
use std::str::FromStr;

use dilaram_movegen::Color;

/// Who moves, and whether the other side helps or resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Direct,
    Selfmate,
    Help,
    HelpSelf,
    Series,
    SeriesHelp,
    SeriesSelf,
}

impl Play {
    const ALL: [Self; 7] = [
        Self::Direct,
        Self::Selfmate,
        Self::Help,
        Self::HelpSelf,
        Self::Series,
        Self::SeriesHelp,
        Self::SeriesSelf,
    ];

    fn prefix(self) -> &'static str {
        match self {
            Self::Direct => "",
            Self::Selfmate => "s",
            Self::Help => "h",
            Self::HelpSelf => "hs",
            Self::Series => "ser-",
            Self::SeriesHelp => "ser-h",
            Self::SeriesSelf => "ser-s",
        }
    }

    /// Whether the other side resists throughout, so that a solution is a key and not a line.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Direct | Self::Selfmate)
    }

    /// Whether the last move is one that the other side is forced to make.
    pub fn ends_in_selfmate(self) -> bool {
        matches!(self, Self::Selfmate | Self::HelpSelf | Self::SeriesSelf)
    }

    pub fn is_series(self) -> bool {
        matches!(self, Self::Series | Self::SeriesHelp | Self::SeriesSelf)
    }
}

/// How the play must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Mate,
    Stalemate,
    Either,
    /// Mate, stalemate or baring. No stipulation has it: it serves to rule out wins for the prover.
    Win,
}

impl Goal {
    fn sign(self) -> &'static str {
        match self {
            Self::Mate => "#",
            Self::Stalemate => "=",
            Self::Either | Self::Win => "#=",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub play: Play,
    pub goal: Goal,
    /// Whether reaching the goal sooner is a failure.
    pub is_exact: bool,
    pub moves: u8,
    /// Whether half a move is added, as in `h#2.5`.
    pub has_half_move: bool,
}

impl Stipulation {
    pub const MATE_SIGNS: [char; 3] = ['#', '‡', '≠'];
    pub const MAX_MOVES: u8 = 100;
    pub const MAX_SERIES_MOVES: u8 = 200;

    /// The number of plies up to the goal, at full length.
    pub fn plies(self) -> u32 {
        let moves = u32::from(self.moves);
        match self.play {
            Play::Direct => 2 * moves - 1,
            Play::Selfmate | Play::Help | Play::HelpSelf => 2 * moves + u32::from(self.has_half_move),
            Play::Series => moves,
            Play::SeriesHelp | Play::SeriesSelf => moves + 1,
        }
    }

    /// The side that is mated or stalemated when `first` begins.
    pub fn victim(self, first: Color) -> Color {
        if matches!(self.play, Play::Direct | Play::Series) || self.has_half_move { !first } else { first }
    }

    /// The stipulation with each length that counts as a solution, shortest first.
    pub(super) fn lengths(self) -> impl Iterator<Item = Self> {
        let least =
            if self.is_exact { self.moves } else { u8::from(self.play != Play::Help || !self.has_half_move) };
        (least..=self.moves).map(move |moves| Self { moves, ..self })
    }
}

impl FromStr for Stipulation {
    type Err = &'static str;

    /// Takes any letter case, spaces, a decimal comma, the printed signs for mate, `sh#3` and `2#`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const UNKNOWN: &str =
            "it is not a form such as #3, exact-#3, s#3, h#2, h#2.5, hs#3, ser-#8, ser-h#8 or ser-s#8";
        let text = text.to_lowercase().replace(char::is_whitespace, "").replace(',', ".").replace('½', ".5");
        let text = text.replace(Self::MATE_SIGNS, "#").replace("ser.", "ser-");
        let (is_exact, text) = text.strip_prefix("exact-").map_or((false, &*text), |rest| (true, rest));
        let (prefix, rest) = text.split_at(text.find(['#', '=']).ok_or(UNKNOWN)?);
        let (prefix, before) =
            prefix.split_at(prefix.find(|c: char| c.is_ascii_digit()).unwrap_or(prefix.len()));
        let prefix = match prefix {
            "sd" => "ser-",
            "sh" => "ser-h",
            "ss" => "ser-s",
            other => other,
        };
        let play = Play::ALL.into_iter().find(|play| play.prefix() == prefix).ok_or(UNKNOWN)?;
        let (goal, length) = [Goal::Either, Goal::Mate, Goal::Stalemate]
            .into_iter()
            .find_map(|goal| Some((goal, rest.strip_prefix(goal.sign())?)))
            .ok_or(UNKNOWN)?;
        let length = match (before, length) {
            ("", length) | (length, "") => length,
            _ => return Err(UNKNOWN),
        };
        let (has_half_move, whole) = length.strip_suffix(".5").map_or((false, length), |whole| (true, whole));
        if whole.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("it must end in a number of moves");
        }
        let most = if play.is_series() { Self::MAX_SERIES_MOVES } else { Self::MAX_MOVES };
        let moves = whole.parse().ok().filter(|&moves| moves <= most);
        let moves = moves.ok_or("the limit is 100 moves, or 200 in a series")?;
        if has_half_move && !matches!(play, Play::Help | Play::HelpSelf) {
            return Err("only h and hs take half a move");
        }
        if moves == 0 && !(has_half_move && play == Play::Help) {
            return Err("it needs at least one move");
        }
        Ok(Self { play, goal, is_exact, moves, has_half_move })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let exact = if self.is_exact { "exact-" } else { "" };
        let half = if self.has_half_move { ".5" } else { "" };
        write!(f, "{exact}{}{}{}{half}", self.play.prefix(), self.goal.sign(), self.moves)
    }
}
