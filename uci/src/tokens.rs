//! Finds keywords and parses numbers in a line of input.

use std::num::{IntErrorKind, ParseIntError};

use dilaram_text::split_word;

/// Splits `text` around the first word that equals `keyword`, ignoring case.
pub fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (text, "")
}

/// Parses an integer of any size, and clamps it to `i64`.
pub fn integer(text: &str) -> Option<i64> {
    match text.parse::<i64>().as_ref().map_err(ParseIntError::kind) {
        Ok(&number) => Some(number),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => None,
    }
}
