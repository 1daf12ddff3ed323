//! Reads and writes Extended Position Description (EPD), which has one position and its operations on each line.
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

mod illustration;
mod opcodes;
mod solution;
mod syntax;
mod writer;

use std::io::Read;

use crate::pgn::source::{BYTE_ORDER_MARK, Source};
use crate::pgn::symbols;
pub use crate::pgn::{Error, ErrorKind};
use crate::{Position, Turn, Variant};
use dilaram_text::{DASHES, excerpt};
pub use illustration::Illustration;
use syntax::Operations;

/// Reading stops at a line that is longer than this.
const MAX_LINE_BYTES: usize = 64 << 10;

/// One line of EPD: a position and its operations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line number, counted from 1.
    pub line: u64,
    pub position: Position,
    /// The moves that `bm` names, all of which are legal.
    pub best_turns: Vec<Turn>,
    /// `dm 3`, or `bm #3`: the side to move wins in this many moves.
    pub direct_mate: Option<u32>,
    /// `dm -3`, or `bm #-3`: the side to move loses in this many of the winner's moves.
    pub mated_in: Option<u32>,
    operations: Operations,
}

impl Record {
    /// The operand of an opcode such as `id` or `c0`, without its quotes.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operations.get(&opcode.to_ascii_lowercase())
    }

    /// The line's opcodes, in lower case and in alphabetical order.
    pub fn opcodes(&self) -> impl Iterator<Item = &str> {
        self.operations.operands.keys().map(String::as_str)
    }

    /// The texts between semicolons that are not operations, such as `Duals(2)`. Solving times such as
    /// `00:03`, which public mate suites have on most lines, are left out.
    pub fn notes(&self) -> &[String] {
        &self.operations.notes
    }

    /// Fails if an unknown opcode looks like a misspelling of one that defines the problem, as `stipulaton`
    /// does. The reader accepts such a line, because EPD allows any opcode.
    pub fn check_spelling(&self) -> Result<(), String> {
        let refuse = |name: &str, meant: Option<&str>| {
            meant.map_or(Ok(()), |meant| {
                Err(format!("unknown opcode '{}'; did you mean '{meant}'?", excerpt(name)))
            })
        };
        let in_notes = self.notes().iter().map(|note| syntax::split_name(note).0);
        for name in self.opcodes().chain(in_notes) {
            refuse(name, opcodes::near_miss(&name.to_ascii_lowercase()))?;
        }
        let first_words = self.notes().iter().filter_map(|note| note.split_whitespace().next());
        for word in self.opcodes().chain(first_words) {
            refuse(word, opcodes::miswritten_condition(&word.to_ascii_lowercase()))?;
        }
        Ok(())
    }

    /// The moves that an operation such as `am` names, or none if the line lacks it. It fails if one of them
    /// is not legal in the position.
    pub fn turns(&self, opcode: &str) -> Result<Vec<Turn>, String> {
        if self.operand(opcode).is_some() && self.words(opcode).next().is_none() {
            return Err(format!("{opcode} names no move"));
        }
        let words = self.words(opcode).filter(|word| !word.starts_with('#') && !symbols::is_afterword(word));
        words
            .map(|word| {
                self.position
                    .parse_turn(word)
                    .map_err(|error| format!("{opcode}: {}", self.position.explain(&error)))
            })
            .collect()
    }

    fn words(&self, opcode: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.operand(opcode).unwrap_or("").split_whitespace().map(|word| word.trim_end_matches(','))
    }

    /// The length that `dm` or `bm #N` gives, which is negative if the side to move loses. Programs write
    /// `dm 0` where they know of no mate.
    fn mate_length(&self) -> Result<Option<i32>, String> {
        let in_bm = self.words("bm").filter(|word| word.starts_with('#') && *word != "#");
        let mut length = None;
        for (opcode, text) in
            in_bm.map(|word| ("bm", word)).chain(self.operand("dm").map(|text| ("dm", text)))
        {
            let moves = text
                .strip_prefix('#')
                .unwrap_or(text)
                .replace(DASHES, "-")
                .parse::<i32>()
                .map_err(|_| format!("{opcode}: '{}' is not a number of moves", excerpt(text)))?;
            if moves != 0 && length.replace(moves).is_some_and(|other| other != moves) {
                return Err("two different lengths are given for the win".into());
            }
        }
        Ok(length)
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

    /// Makes the reader skip all operations but `variant`, `hmvc`, `fmvn`, `id` and `eco`, even faulty ones.
    /// This suits an opening book.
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

fn parse(text: &str, line: u64, assumed: Variant, is_book: bool) -> Result<Record, String> {
    let (fen, rest) = syntax::split_fen(text);
    let operations = if is_book { position_operations(rest) } else { syntax::operations(rest) }?;
    let position = position(fen, &operations, assumed)?;
    let mut record =
        Record { line, position, best_turns: Vec::new(), direct_mate: None, mated_in: None, operations };
    record.best_turns = record.turns("bm")?;
    match record.mate_length()? {
        Some(moves @ ..0) => record.mated_in = Some(moves.unsigned_abs()),
        moves => record.direct_mate = moves.map(i32::unsigned_abs),
    }
    Ok(record)
}

/// Reads only the operations that belong to the position or name it. The line may be faulty, unless the fault
/// could hide one that belongs to the position.
fn position_operations(text: &str) -> Result<Operations, String> {
    const NAMES: [&str; 2] = ["id", "eco"];
    let is_among =
        |opcodes: &[&str], word: &str| opcodes.iter().any(|opcode| opcode.eq_ignore_ascii_case(word));
    let needs_any = text.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(&opcodes::POSITION, word));
    let mut operations = match syntax::operations(text) {
        Err(_) if !needs_any => Operations::default(),
        operations => operations?,
    };
    operations.operands.retain(|opcode, _| is_among(&opcodes::POSITION, opcode) || is_among(&NAMES, opcode));
    operations.notes.clear();
    Ok(operations)
}

fn position(fen: &str, operations: &Operations, assumed: Variant) -> Result<Position, String> {
    let [variant, clock, number] = opcodes::POSITION.map(|opcode| operations.get(opcode));
    let variant = variant.map_or(Ok(assumed), symbols::variant).map_err(|error| error.to_string())?;
    let position = Position::from_fen(variant, fen).map_err(|error| error.explain(variant, fen))?;
    if clock.or(number).is_none() {
        return Ok(position);
    }
    let fen = position.fen();
    let mut fields: Vec<_> = fen.split(' ').collect();
    (fields[4], fields[5]) = (clock.unwrap_or(fields[4]), number.unwrap_or(fields[5]));
    let fen = fields.join(" ");
    Position::from_fen(variant, &fen).map_err(|error| error.explain(variant, &fen))
}
