//! Where a recorded game began.

use std::fmt;

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Position, Turn};
use dilaram_text::printable;

/// The comment on each move that no engine chose, here and in Cute Chess.
pub const BOOK: &str = "book";

/// Displays as its name or, if it has none, as its start and its moves.
#[derive(Clone)]
pub struct Opening {
    pub start: Position,
    pub turns: Box<[Turn]>,
    pub name: Option<String>,
}

impl Opening {
    pub fn of(record: &Record) -> Self {
        let nodes = record.moves.nodes.iter();
        let book = nodes.take_while(|node| node.comments.first().is_some_and(|comment| comment == BOOK));
        let names = ["ECO", "Opening", "Variation"].into_iter().filter_map(|tag| record.tag(tag));
        let names: Vec<_> = names.filter(|name| !["", "?"].contains(name)).collect();
        Self {
            start: record.start,
            turns: book.map(|node| node.turn.clone()).collect(),
            name: (!names.is_empty()).then(|| printable(&names.join(", "))),
        }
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

    /// Whether the players had the whole game to themselves.
    pub fn is_usual_start(&self) -> bool {
        self.turns.is_empty() && self.start == Position::start(self.start.variant())
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            return f.write_str(name);
        }
        f.write_str(&self.start_name())?;
        if !self.turns.is_empty() {
            write!(f, ": {}", self.start.numbered_line(&self.turns))?;
        }
        Ok(())
    }
}
