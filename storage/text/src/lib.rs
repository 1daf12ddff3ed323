//! Decodes the text that users and engines give us, and quotes it safely in messages.
//!
//! This crate is internal to Dilaram: any release may change it.

mod encoding;

pub use encoding::Encoding;

/// The characters that word processors and web pages put in place of a hyphen.
pub const DASHES: [char; 5] = ['\u{2010}', '\u{2011}', '–', '—', '−'];

/// Shortens input so that it can be quoted in a one-line message.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    let shown = text.chars().take(MOST_CHARACTERS).map(|c| if c.is_control() { '?' } else { c });
    shown.chain(text.chars().nth(MOST_CHARACTERS).into_iter().flat_map(|_| "...".chars())).collect()
}

/// Replaces control characters with spaces, so that the text is safe in a terminal, a protocol or a PGN tag.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The first word, and the rest without the space around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// `a, b and c`, with `conjunction` before the last item.
pub fn joined(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
