//! The advice that every command gives for a file that is not UTF-8.

use dilaram_movegen::pgn::{Error, ErrorKind};

/// A reader's error for the command line, with the remedy if the encoding is to blame.
pub fn with_encoding_hint(error: &Error) -> String {
    let is_to_blame = error.kind() == ErrorKind::Encoding;
    format!("{error}{}", if is_to_blame { "; name its encoding, as in --encoding latin1" } else { "" })
}
