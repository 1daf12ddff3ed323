//! The opening of a game: its starting position, its book moves and its name.

use std::fmt;

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Position, Turn};
use dilaram_text::printable;

/// The PGN comment that marks a book move, here and in Cute Chess.
pub const BOOK: &str = "book";

/// How the `Openings` tag begins when every game starts from the same position.
pub const NO_OPENINGS: &str = "none";
/// The PGN tags that name an opening.
const NAME_TAGS: [&str; 3] = ["ECO", "Opening", "Variation"];

/// Displays as its name or, if it has none, as its start and its moves.
#[derive(Clone)]
pub struct Opening {
    pub start: Position,
    pub turns: Box<[Turn]>,
    /// Those of [`NAME_TAGS`] that it has, with their values.
    pub(crate) tags: Box<[(&'static str, String)]>,
}

impl Opening {
    /// All the moves of `game`, with no name.
    pub fn new(game: &Game) -> Self {
        Self { start: game.positions()[0], turns: game.turns().into(), tags: Box::default() }
    }

    /// The moves of a recorded game that are marked as book moves.
    pub(crate) fn of(record: &Record) -> Self {
        let nodes = record.moves.nodes.iter();
        let book = nodes.take_while(|node| node.comments.first().is_some_and(|comment| comment == BOOK));
        let turns = book.map(|node| node.turn.clone()).collect();
        Self { start: record.start, turns, tags: Box::default() }.named_from(record)
    }

    pub(crate) fn named_from(self, record: &Record) -> Self {
        self.named(NAME_TAGS.map(|tag| record.tag(tag)))
    }

    /// Takes the values of [`NAME_TAGS`].
    pub(crate) fn named(self, values: [Option<&str>; 3]) -> Self {
        let tags =
            NAME_TAGS.into_iter().zip(values).filter_map(|(tag, value)| Some((tag, printable(value?))));
        Self { tags: tags.filter(|(_, value)| !["", "?"].contains(&value.as_str())).collect(), ..self }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.turns.iter().for_each(|turn| game.play(turn).expect("it was played once already"));
        game
    }

    /// The name of its starting array, or else its FEN.
    pub fn start_name(&self) -> String {
        let variant = self.start.variant();
        let is_it = |array: &&str| Position::named(variant, array).is_ok_and(|named| named == self.start);
        variant.starting_arrays().find(is_it).map_or_else(|| self.start.fen(), str::to_owned)
    }

    /// Whether this is the standard starting position, with no book moves.
    pub fn is_usual_start(&self) -> bool {
        self.turns.is_empty() && self.start == Position::start(self.start.variant())
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.tags.is_empty() {
            let names: Vec<_> = self.tags.iter().map(|(_, value)| value.as_str()).collect();
            return f.write_str(&names.join(", "));
        }
        f.write_str(&self.start_name())?;
        if !self.turns.is_empty() {
            write!(f, ": {}", self.start.numbered_line(&self.turns))?;
        }
        Ok(())
    }
}
