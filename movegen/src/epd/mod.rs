//! Positions in Extended Position Description, one to a line.
//!
//! ```
//! use dilaram_movegen::{Variant, epd};
//!
//! let file = r#"6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w - - bm Nh5+; dm 3; id "abu-naim";"#;
//! for record in epd::Reader::new(file.as_bytes(), Variant::Shatranj) {
//!     let record = record?;
//!     assert_eq!(record.operand("id"), Some("abu-naim"));
//!     assert_eq!(record.best_turns[0].to_string(), "g3h5");
//!     assert_eq!(record.direct_mate, Some(3));
//! }
//! # Ok::<(), epd::Error>(())
//! ```

mod syntax;

use std::io::Read;

use crate::pgn::source::{BYTE_ORDER_MARK, Source};
use crate::pgn::symbols;
pub use crate::pgn::{Error, ErrorKind};
use crate::{Position, Turn, Variant};
use dilaram_text::excerpt;
use syntax::Operations;

/// The longest line. Reading ends at a longer one.
const MAX_LINE_BYTES: usize = 64 << 10;

/// A position and what is said of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Where it stands in the file, counted from 1.
    pub line: u64,
    pub position: Position,
    /// The legal turns that `bm` names.
    pub best_turns: Vec<Turn>,
    /// `dm 3`, or `bm #3`: the side to move wins in this many moves.
    pub direct_mate: Option<u32>,
    operations: Operations,
}

impl Record {
    /// What follows an opcode such as `id` or `c0`, without its quotes.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operations.get(&opcode.to_ascii_lowercase()).map(String::as_str)
    }

    /// The legal turns that an operation such as `am` names, or why it cannot be read.
    #[doc(hidden)]
    pub fn turns(&self, opcode: &str) -> Result<Vec<Turn>, String> {
        if self.operand(opcode).is_some() && self.words(opcode).next().is_none() {
            return Err(format!("{opcode} names no move"));
        }
        let words = self.words(opcode).filter(|word| !word.starts_with('#') && !symbols::is_afterword(word));
        words
            .map(|word| self.position.parse_turn(word).map_err(|error| format!("{opcode}: {error}")))
            .collect()
    }

    fn words(&self, opcode: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.operand(opcode).unwrap_or("").split_whitespace().map(|word| word.trim_end_matches(','))
    }

    /// Programs write `dm 0` where they know of no mate.
    fn stipulation(&self) -> Result<Option<u32>, String> {
        let in_bm = self.words("bm").filter(|word| word.starts_with('#') && *word != "#");
        let mut stipulation = None;
        for (opcode, text) in
            in_bm.map(|word| ("bm", word)).chain(self.operand("dm").map(|text| ("dm", text)))
        {
            let moves = text.strip_prefix('#').unwrap_or(text).parse::<u32>().map_err(|_| {
                format!(
                    "{opcode}: '{}' is not a number of moves for the side to move to win in",
                    excerpt(text)
                )
            })?;
            if moves > 0 && stipulation.replace(moves).is_some_and(|other| other != moves) {
                return Err("two different lengths are given for the win".into());
            }
        }
        Ok(stipulation)
    }
}

/// The records of an EPD file, one at a time. A bad line gives an error, and the next one is still read.
/// Blank lines and lines that begin with `#` are skipped.
pub struct Reader<R> {
    source: Source<R>,
    assumed: Variant,
    is_book: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8 from `input`. A line without a `variant` operation is a position of `assumed`.
    pub fn new(input: R, assumed: Variant) -> Self {
        Self { source: Source::new(input, MAX_LINE_BYTES), assumed, is_book: false }
    }

    /// For a book of openings: operations that are no part of the position are skipped, even faulty ones.
    #[doc(hidden)]
    pub fn positions_only(self) -> Self {
        Self { is_book: true, ..self }
    }

    fn read(&mut self) -> Result<Option<Record>, Error> {
        loop {
            let end = self.source.line_end(0);
            let length =
                end + if self.source.has(end, "\r\n") { 2 } else { self.source.get(end).map_or(0, |_| 1) };
            self.source.check()?;
            if length == 0 {
                return Ok(None);
            }
            let line = self.source.line_at(0);
            let record = self.source.text(end).and_then(|text| {
                let text = text.trim_start_matches(BYTE_ORDER_MARK).trim();
                let record = (!text.is_empty() && !text.starts_with('#'))
                    .then(|| parse(text, line, self.assumed, self.is_book));
                record.transpose().map_err(|cause| Error::new(ErrorKind::Invalid, line, cause))
            });
            let record =
                record.map_err(|error| Error { text: self.source.window()[..end].to_vec(), ..error });
            self.source.advance(length);
            if let Some(record) = record? {
                return Ok(Some(record));
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// The operations that are part of a position.
const POSITION_OPCODES: [&str; 3] = ["variant", "hmvc", "fmvn"];

fn parse(text: &str, line: u64, assumed: Variant, is_book: bool) -> Result<Record, String> {
    let (fen, rest) = syntax::split_fen(text);
    let operations = if is_book { position_operations(rest) } else { syntax::operations(rest) }?;
    let position = position(fen, &operations, assumed)?;
    let mut record = Record { line, position, best_turns: Vec::new(), direct_mate: None, operations };
    record.best_turns = record.turns("bm")?;
    record.direct_mate = record.stipulation()?;
    Ok(record)
}

/// The others may be faulty, unless the fault could hide one of these.
fn position_operations(text: &str) -> Result<Operations, String> {
    let is_wanted = |word: &str| POSITION_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word));
    let has_any = text.split(|c: char| !c.is_alphanumeric()).any(is_wanted);
    let mut operations = if has_any { syntax::operations(text)? } else { Operations::new() };
    operations.retain(|opcode, _| is_wanted(opcode));
    Ok(operations)
}

fn position(fen: &str, operations: &Operations, assumed: Variant) -> Result<Position, String> {
    let [variant, clock, number] = POSITION_OPCODES.map(|opcode| operations.get(opcode).map(String::as_str));
    let variant = variant.map_or(Ok(assumed), symbols::variant).map_err(|error| error.to_string())?;
    let position = Position::from_fen(variant, fen).map_err(|error| error.to_string())?;
    if clock.or(number).is_none() {
        return Ok(position);
    }
    let fen = position.fen();
    let mut fields: Vec<_> = fen.split(' ').collect();
    (fields[4], fields[5]) = (clock.unwrap_or(fields[4]), number.unwrap_or(fields[5]));
    Position::from_fen(variant, &fields.join(" ")).map_err(|error| error.to_string())
}
