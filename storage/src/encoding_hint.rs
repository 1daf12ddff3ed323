//! The advice that every command gives for a file that is not UTF-8.

use dilaram_movegen::pgn::{Error, ErrorKind};

/// Formats a PGN or EPD error for the command line, and suggests `--encoding` if that may help.
pub fn with_encoding_hint(error: &Error) -> String {
    let is_to_blame = error.kind() == ErrorKind::Encoding;
    format!("{error}{}", if is_to_blame { "; name its encoding, as in --encoding latin1" } else { "" })
}
