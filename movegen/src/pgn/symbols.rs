//! The accepted spellings of results, annotation glyphs (NAGs), variant names and tag names.

use super::Verdict;
use crate::internal::VariantExt;
use crate::{UnknownName, Variant};
use dilaram_text::DASHES;

/// Glyphs 1 to 6, which are written straight after their move.
pub const MOVE_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The first is the one that is written.
pub const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

/// Reads a result in any accepted spelling, such as `1-0`, `1:0` or `½-½`.
#[inline]
pub fn verdict(word: &[u8]) -> Option<Verdict> {
    if !matches!(word.first()?, b'0' | b'1' | b'*' | 0x80..) {
        return None;
    }
    let word = str::from_utf8(word).ok()?;
    Verdict::parse(word).or_else(|| match with_hyphens(word).as_str() {
        "½-½" | "1/2" | "½" => Some(Verdict::Draw),
        word => Verdict::parse(word),
    })
}

/// Reads the value of a `Result` tag, which may also have spaces and decimals, as in `1 - 0` or `0.5-0.5`.
pub fn tagged_verdict(value: &[u8]) -> Option<Verdict> {
    verdict(value).or_else(|| {
        let word = str::from_utf8(value).ok()?.replace(char::is_whitespace, "");
        verdict(word.replace(',', ".").replace("0.5", "½").as_bytes())
    })
}

/// Whether `byte` is a letter, a digit, `-`, `=` or `/`.
#[inline]
pub fn is_in_plain_move(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 0x80 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'=' | b'/');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether `word` is written as programs write a move, with no glyph. It is then none of the other symbols in this
/// file, which saves testing it for each of them.
#[inline]
pub fn is_plain_move(word: &str) -> bool {
    let word = word.as_bytes();
    let bare = if let [bare @ .., b'+' | b'#'] = word { bare } else { word };
    let [first, middle @ .., last] = bare else { return false };
    matches!(first, b'a'..=b'h' | b'K' | b'Q' | b'R' | b'B' | b'N' | b'O')
        && matches!(last, b'1'..=b'8' | b'A'..=b'Z')
        && middle.iter().all(|&byte| is_in_plain_move(byte))
}

/// A result, with the standard's sign between its two scores.
pub fn with_hyphens(result: &str) -> String {
    result.replace(DASHES, "-").replace(':', "-")
}

/// Whether `word` could be a result outside the standard: `0-0`, `+/-`, `1/2-0`, `1F-0F`.
pub fn is_nonstandard_result(word: &str) -> bool {
    verdict(word.as_bytes()).is_none() && with_hyphens(word).chars().all(|c| "012½F+-=/".contains(c))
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

/// Separates a move from a glyph such as `+-` or `±` that is joined to it. Move marks stay with the move.
pub fn split_glyph(word: &str) -> (&str, Option<u8>) {
    const LONGEST_BYTES: usize = 3;
    let bare = word.trim_end_matches(['!', '?']);
    let starts = bare.len().saturating_sub(LONGEST_BYTES).max(1)..bare.len();
    let found = starts
        .filter_map(|start| bare.split_at_checked(start))
        .find_map(|(turn, glyph)| Some((turn, nag(glyph)?)));
    found.map_or((word, None), |(turn, nag)| (turn, Some(nag)))
}

/// Whether `word` is a suffix of the previous move that was written after a space.
pub fn is_afterword(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "+" | "++" | "#")
}

/// What online chess sites write for chess.
const SITE_NAMES: [&str; 2] = ["Standard", "From Position"];

/// The manual's titles that are not a game's own.
const OTHER_TITLES: [(&str, Variant); 3] = [
    ("FIDE Chess", Variant::Chess),
    ("Overloader/Restorer Chess", Variant::Overload),
    ("Transportation Chess", Variant::Transchess),
];

/// The game that a `Variant` tag names, by its name or its title.
pub fn variant(name: &str) -> Result<Variant, UnknownName> {
    let normalized = |title: &str| {
        let letters = title.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        letters.strip_suffix("chess").filter(|rest| !rest.is_empty()).map(str::to_owned).unwrap_or(letters)
    };
    name.parse().or_else(|error| {
        // Without its punctuation, a faulty setting could read as the name of another game.
        if name.contains(':') {
            return Err(error);
        }
        let own = Variant::ALL.iter().flat_map(|&game| [(game.name(), game), (game.info().title, game)]);
        let mut titles = own.chain(OTHER_TITLES).chain(SITE_NAMES.map(|name| (name, Variant::Chess)));
        let wanted = normalized(name);
        titles.find(|(title, _)| normalized(title) == wanted).map(|(_, game)| game).ok_or(error)
    })
}

/// Whether another program calls `game` by `name`, and we do not.
pub fn is_foreign_name(name: &str, game: Variant) -> bool {
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    !is(game.name()) && (is(game.xboard_name()) || game == Variant::Chess && SITE_NAMES.into_iter().any(is))
}

pub fn is_in_tag_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_+#=:-.".contains(letter)
}
