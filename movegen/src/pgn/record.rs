//! A PGN game as a tree of moves, with its tags, comments and result.

use std::fmt;

use crate::{Color, Game, Outcome, Position, Turn};

/// A game with its tags and annotations. Displays as PGN that ends in a blank line, so that records
/// written one after another make a file.
///
/// ```
/// use dilaram_movegen::{Game, Position, Variant, pgn};
///
/// let mut game = Game::new(Position::start(Variant::Shatranj));
/// game.play(&game.position().parse_san("e3")?)?;
/// let mut record = pgn::Record::new(&game);
/// record.set_tag("White", "as-Suli");
/// assert!(record.to_string().ends_with("[Variant \"shatranj\"]\n\n1. e3 *\n\n"));
/// # Ok::<(), dilaram_movegen::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in order. `Variant`, `FEN`, `SetUp` and `Result` are written from the fields below.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The main line.
    pub moves: Line,
    /// From the end of the moves or, failing that, from the `Result` tag.
    pub result: Verdict,
    /// Whether the text ended without a result after its moves, as a game that was cut short does.
    pub cut_short: bool,
}

/// Turns played one after another: the main line or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first turn.
    pub comments: Vec<String>,
    pub nodes: Vec<Node>,
}

/// A turn with its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    pub turn: Turn,
    /// Numeric annotation glyphs. 1 to 6 stand for `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub nags: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this turn.
    pub variations: Vec<Line>,
}

/// The result that a record gives. Displays as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    WhiteWins,
    BlackWins,
    Draw,
    Unknown,
}

impl Record {
    /// The turns of `game`, with no tags, and its result if the rules have ended it.
    pub fn new(game: &Game) -> Self {
        Self {
            tags: Vec::new(),
            start: game.positions()[0],
            moves: game.turns().iter().cloned().collect(),
            result: game.outcome().map_or(Verdict::Unknown, Verdict::from),
            cut_short: false,
        }
    }

    /// The value of a tag. Its name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Changes a tag, or adds it after the others.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// The main line, played out. A record that was read has only legal turns; in one that was changed
    /// since, play stops before an illegal one.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        game.reserve(self.moves.nodes.len());
        let _ = self.moves.nodes.iter().try_for_each(|node| game.play(&node.turn));
        game
    }
}

impl Line {
    /// The comments after the line's last move, or the line's own comments if it has no moves.
    pub fn last_comments_mut(&mut self) -> &mut Vec<String> {
        self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments)
    }
}

impl FromIterator<Turn> for Line {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Self {
        Self { comments: Vec::new(), nodes: turns.into_iter().map(Node::new).collect() }
    }
}

impl Node {
    #[inline]
    pub fn new(turn: Turn) -> Self {
        Self { turn, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

impl Verdict {
    pub fn win(winner: Color) -> Self {
        Self::of(Some(winner))
    }

    /// The result of a finished game. With no winner it is drawn.
    pub const fn of(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// `None` for a draw and for an unknown result.
    pub fn winner(self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| Self::win(color) == self)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// Reads exactly what [`Verdict::as_str`] writes.
    pub fn parse(text: &str) -> Option<Self> {
        [Self::WhiteWins, Self::BlackWins, Self::Draw, Self::Unknown]
            .into_iter()
            .find(|it| it.as_str() == text)
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self::of(outcome.winner)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}
