//! Decodes the text that users and engines give us, and quotes it safely in messages.
//!
//! This crate is internal to Dilaram: any release may change it.

mod encoding;

pub use encoding::Encoding;

/// What word processors and web pages put for a hyphen.
pub const DASHES: [char; 5] = ['\u{2010}', '\u{2011}', '–', '—', '−'];

/// Enough of some input to recognise it in a message of one line.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    let shown = text.chars().take(MOST_CHARACTERS).map(|c| if c.is_control() { '?' } else { c });
    shown.chain(text.chars().nth(MOST_CHARACTERS).into_iter().flat_map(|_| "...".chars())).collect()
}

/// The text with a space for each control character, so that in a terminal, a protocol or a PGN tag it
/// stays text, on one line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The first word, and the rest without the space around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
