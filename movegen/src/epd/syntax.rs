//! Splits an EPD line into its position, its operations and its notes.

use std::collections::BTreeMap;

use super::opcodes;
use crate::Square;
use crate::pgn::symbols;
use dilaram_text::{DASHES, excerpt};

const MISSING_SEMICOLON: &str = "a ';' is missing before the next operation";

/// Everything on a line after the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    /// The keys are opcodes in lower case.
    pub operands: BTreeMap<String, String>,
    pub notes: Vec<String>,
}

impl Operations {
    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.operands.get(opcode).map(String::as_str)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| c.is_whitespace() || matches!(c, ';' | '"')).unwrap_or(text.len()))
}

fn is_dash(word: &str) -> bool {
    word.replace(DASHES, "-") == "-"
}

/// Splits the position from the operations. The position has between two and six fields of a FEN.
pub fn split_fen(text: &str) -> (&str, &str) {
    let mut rest = split_word(split_word(text).1).1;
    let is_en_passant = |word: &str| is_dash(word) || Square::parse(word).is_some();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && !is_time(word);

    let (word, after) = split_word(rest);
    let is_made_of = |letters: &str| word.chars().all(|c| letters.contains(c.to_ascii_lowercase()));
    // Castling rights may be file letters. Only the next field then tells them from an opcode such as `ce`.
    let next = split_word(after).0;
    let are_rights = is_dash(word) || is_made_of("kq-") || is_made_of("kqabcdefgh") && is_en_passant(next);
    // Mistyped rights must be refused, not skipped as an unknown operation.
    if are_rights || is_dash(next) {
        rest = after;
    }
    for fits in [is_en_passant, is_number, is_number] {
        let (word, after) = split_word(rest);
        // `c3 "..."` is a comment, not a square.
        if fits(word) && !after.trim_start().starts_with('"') {
            rest = after;
        }
    }
    text.split_at(text.len() - rest.len())
}

pub fn operations(mut text: &str) -> Result<Operations, String> {
    let mut operations = Operations::default();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        if text.is_empty() {
            return Ok(operations);
        }
        if let Some((opcode, rest)) = split_opcode(text) {
            let (operand, rest) = operand(rest).map_err(|cause| format!("{}: {cause}", excerpt(opcode)))?;
            if operations.operands.insert(opcode.to_ascii_lowercase(), operand).is_some() {
                return Err(format!("{} is given twice", excerpt(opcode)));
            }
            text = rest;
        } else {
            // A note has no quoted strings: in `3'20"` the mark means seconds.
            let (note, rest) = text.split_once(';').unwrap_or((text, ""));
            if hides_operation(note) {
                return Err(format!("'{}': {MISSING_SEMICOLON}", excerpt(note)));
            }
            if !is_time(split_word(note).0) {
                operations.notes.push(note.trim_end().to_owned());
            }
            text = rest;
        }
    }
}

/// Splits off the letters, digits and underscores at the start of `text`.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// The opcode at the start of `text` and what follows it, or `None` if a note starts there.
fn split_opcode(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_name(text);
    // `bm#3` and `PV: e2e4` must not be skipped as notes.
    if opcodes::is_interpreted(&name.to_ascii_lowercase()) {
        return Some((name, rest.strip_prefix(':').unwrap_or(rest)));
    }
    let is_whole_word = name == split_word(text).0;
    (is_whole_word && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some((name, rest))
}

/// Whether `word` is a solving time, such as `00:03`, `12:40+` or `--:--`.
fn is_time(word: &str) -> bool {
    word.contains(':') && word.chars().all(|c| c.is_ascii_digit() || ":+-()".contains(c))
}

/// Reads up to the semicolon that ends an operation. The last one on a line may lack it.
fn operand(text: &str) -> Result<(String, &str), &'static str> {
    let mut rest = text.trim_start();
    let mut strings = Vec::new();
    while let Some(quoted) = rest.strip_prefix('"') {
        let closes = |&(index, _): &(usize, _)| !quoted[..index].ends_with('\\');
        let (end, _) = quoted.match_indices('"').find(closes).ok_or("the closing quote is missing")?;
        strings.push(quoted[..end].replace("\\\"", "\""));
        rest = quoted[end + 1..].trim_start();
    }
    let (plain, rest) = rest.split_once(';').unwrap_or((rest, ""));
    match (strings.is_empty(), plain.trim()) {
        (true, plain) if !plain.contains('"') && !hides_operation(plain) => Ok((plain.to_owned(), rest)),
        (false, "") => Ok((strings.join(" "), rest)),
        _ => Err(MISSING_SEMICOLON),
    }
}

/// Whether unquoted text has run on into an operation that defines the problem.
fn hides_operation(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().map(str::to_ascii_lowercase).collect();
    words.iter().enumerate().any(|(index, word)| match (word.as_str(), &words[index + 1..]) {
        ("bm" | "dm" | "hmvc" | "fmvn", _) => true,
        // These also occur in prose, so they count only before something that could be their operand.
        ("am" | "pv", [next, ..]) => next.contains(|c: char| c.is_ascii_digit()) || next.starts_with("o-o"),
        ("variant", [next, ..]) => symbols::variant(next).is_ok(),
        ("stipulation", [_]) => true,
        _ => false,
    })
}
