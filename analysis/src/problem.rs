//! What a problem asks for, and what its publisher says of it.

use dilaram_movegen::{Position, Turn, epd};

pub struct Problem {
    pub name: String,
    pub position: Position,
    /// The published keys, if any. Each must win.
    pub keys: Vec<Turn>,
    /// The turns that must not be the key.
    pub avoided: Vec<Turn>,
    /// The stipulated length, if any.
    pub moves: Option<u32>,
}

impl Problem {
    /// A position that is named by its FEN.
    pub fn new(position: Position, moves: Option<u32>) -> Self {
        Self { name: position.fen(), position, keys: Vec::new(), avoided: Vec::new(), moves }
    }

    /// A line of `file`. `moves` serves if the line stipulates no length.
    pub fn from_epd(record: epd::Record, file: &str, moves: Option<u32>) -> Result<Self, String> {
        let id = record.operand("id").filter(|id| !id.is_empty());
        Ok(Self {
            name: id.map_or_else(|| format!("{file}:{}", record.line), str::to_owned),
            position: record.position,
            avoided: record.turns("am").map_err(|cause| format!("line {}: {cause}", record.line))?,
            moves: record.direct_mate.or(moves),
            keys: record.best_turns,
        })
    }
}
