//! Finds the published solution of an EPD record, in `pv` or in the comment `c0`.

use super::Record;
use crate::pgn::{self, symbols};
use crate::{Game, MoveError, Position};

impl Record {
    /// The opcode that holds the published solution: `pv`, or else `c0` if that is a line of moves and not
    /// prose.
    pub fn solution_opcode(&self) -> Option<&'static str> {
        if self.operand("pv").is_some() {
            return Some("pv");
        }
        is_line_of_moves(&self.position, without_closing_words(self.operand("c0")?)).then_some("c0")
    }

    /// The published solution, played from the record's position. It may stop before the game ends.
    /// It fails if a move cannot be played, but does not judge whether the moves are good.
    ///
    /// ```
    /// use dilaram_movegen::{Variant, epd};
    ///
    /// let line = r#"7k/8/5K2/8/8/8/8/R7 w - - c0 "1. Kg6 Kg8 2. Ra8#";"#;
    /// let record = epd::Reader::new(line.as_bytes(), Variant::Chess).next().unwrap()?;
    /// assert_eq!(record.solution()?.unwrap().turns().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solution(&self) -> Result<Option<Game>, String> {
        let Some(opcode) = self.solution_opcode() else { return Ok(None) };
        let moves = without_closing_words(self.operand(opcode).unwrap_or_default()).replace(", ", " ");
        pgn::read_moves(self.position, &moves).map(Some).map_err(|cause| format!("{opcode}: {cause}"))
    }
}

/// Drops the words that close a printed line, as in "3. Ra8 mate" or "2. Kg6 and wins".
fn without_closing_words(mut text: &str) -> &str {
    const WORDS: [&str; 9] =
        ["and", "mate", "mates", "checkmate", "stalemate", "wins", "draw", "draws", "etc"];
    let is_closing =
        |word: &str| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word.trim_end_matches(['.', '!'])));
    while let Some((rest, last)) = text.trim_end().rsplit_once(char::is_whitespace)
        && is_closing(last)
    {
        text = rest.trim_end_matches(',');
    }
    text
}

/// Whether `text` begins with a move and has no prose outside braces. The moves need not be legal or even
/// well formed, because a line with a misprint must be reported and not taken for a comment.
fn is_line_of_moves(position: &Position, text: &str) -> bool {
    let outside_braces = text.split(['{', '}']).step_by(2);
    let mut words = outside_braces
        .flat_map(|part| part.split(|c: char| c.is_whitespace() || ",()".contains(c)))
        .filter(|word| word.contains(char::is_alphabetic) && !symbols::is_afterword(word))
        .map(|word| word.rsplit_once(['.', '…']).map_or(word, |(_, after_number)| after_number))
        .map(|word| symbols::split_glyph(word).0);
    let is_move = |word: &str| !matches!(position.parse_turn(word), Err(MoveError::Malformed(_)));
    words.next().is_some_and(is_move)
        && words.all(|word| word.contains(|c: char| c.is_ascii_digit()) || is_move(word))
}
