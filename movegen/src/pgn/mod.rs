//! Games in Portable Game Notation, read one at a time and written back.
//!
//! ```
//! use dilaram_movegen::{Variant, pgn};
//!
//! let file = "[Variant \"Conversion\"]\n1.e4 d6 2.d4 c6 3.Bg5 Qa5+?? (3...h6) 4.Ba6 1-0";
//! for record in pgn::Reader::new(file.as_bytes(), Variant::Chess) {
//!     let mut record = record?;
//!     assert_eq!(record.game().turns().len(), 7);
//!     record.moves.nodes[6].comments.push("The queen changes sides.".into());
//!     assert!(record.to_string().contains("4. Ba6/Qa5"));
//! }
//! # Ok::<(), pgn::Error>(())
//! ```

mod comment;
mod error;
mod header;
mod lexer;
mod parser;
mod reader;
mod record;
pub(crate) mod source;
pub(crate) mod symbols;
mod tag;
mod writer;

pub use error::{Error, ErrorKind};
pub use reader::Reader;
pub use reader::read_moves;
pub use record::{Line, Node, Record, Verdict};
pub use symbols::{tagged_verdict as read_verdict, variant as read_variant};

/// The most text that one game may have. Reading ends at a longer one.
const MAX_GAME_BYTES: usize = 4 << 20;

/// How deep variations may lie within one another.
pub const MAX_DEPTH: usize = 128;

/// How many variations a game may have. A tiny one takes sixty times the memory of its text.
const MAX_VARIATIONS: usize = 100_000;
