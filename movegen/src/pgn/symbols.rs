//! The ways that results, glyphs, games and tag names are spelt.

use super::Verdict;
use crate::{UnknownName, Variant};

/// Glyphs 1 to 6, which are written straight after their move.
pub const MOVE_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub fn verdict(word: &[u8]) -> Option<Verdict> {
    if !matches!(word.first()?, b'0' | b'1' | b'*' | 0x80..) {
        return None;
    }
    match str::from_utf8(word).ok()?.replace(['–', ':'], "-").as_str() {
        "½-½" | "1/2" | "½" => Some(Verdict::Draw),
        word => Verdict::parse(word),
    }
}

/// The number of a glyph written as `$14` or as its symbol.
pub fn nag(word: &str) -> Option<u8> {
    match word {
        "=" => Some(10),
        "∞" => Some(13),
        "+=" | "+/=" | "⩲" => Some(14),
        "=+" | "=/+" | "⩱" => Some(15),
        "+/-" | "±" => Some(16),
        "-/+" | "∓" => Some(17),
        "+-" => Some(18),
        "-+" => Some(19),
        _ => match word.strip_prefix('$') {
            Some(number) => number.parse().ok(),
            None => MOVE_MARKS.iter().zip(1..).find(|&(&mark, _)| mark == word).map(|(_, nag)| nag),
        },
    }
}

/// Parts a move from a glyph such as `+-` or `±` that is joined to it. Move marks stay with the move.
pub fn split_glyph(word: &str) -> (&str, Option<u8>) {
    const LONGEST_BYTES: usize = 3;
    let bare = word.trim_end_matches(['!', '?']);
    let starts = bare.len().saturating_sub(LONGEST_BYTES).max(1)..bare.len();
    let found = starts
        .filter_map(|start| bare.split_at_checked(start))
        .find_map(|(turn, glyph)| Some((turn, nag(glyph)?)));
    found.map_or((word, None), |(turn, nag)| (turn, Some(nag)))
}

/// Whether `word` only ends the move before it.
pub fn is_afterword(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "+" | "++" | "#")
}

/// The game that a `Variant` tag names.
pub fn variant(name: &str) -> Result<Variant, UnknownName> {
    // What online chess sites write.
    let is_chess = ["Standard", "From Position"].iter().any(|alias| alias.eq_ignore_ascii_case(name));
    if is_chess { Ok(Variant::Chess) } else { name.parse() }
}

pub fn is_in_tag_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_+#=:-.".contains(letter)
}
