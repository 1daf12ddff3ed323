//! Cuts an EPD line into its position and its operations.

use std::collections::BTreeMap;

use crate::Square;
use crate::pgn::symbols;
use dilaram_text::{DASHES, excerpt};

/// Operands by their opcode, which is in small letters.
pub type Operations = BTreeMap<String, String>;

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| c.is_whitespace() || matches!(c, ';' | '"')).unwrap_or(text.len()))
}

fn is_dash(word: &str) -> bool {
    word.replace(DASHES, "-") == "-"
}

/// Parts the position from the operations. It has from two fields to all six of a FEN.
pub fn split_fen(text: &str) -> (&str, &str) {
    let mut rest = split_word(split_word(text).1).1;
    let is_en_passant = |word: &str| is_dash(word) || Square::parse(word).is_some();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());

    let (word, after) = split_word(rest);
    let is_made_of = |letters: &str| word.chars().all(|c| letters.contains(c.to_ascii_lowercase()));
    // Rights may name files, but then only the next field tells them from an opcode such as `ce`.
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
    let mut operations = BTreeMap::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        if text.is_empty() {
            return Ok(operations);
        }
        let (opcode, rest) = split_word(text);
        let is_name = opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name || !opcode.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(format!("'{}' does not begin with an opcode", excerpt(text)));
        }
        let (operand, rest) = operand(rest).map_err(|cause| format!("{}: {cause}", excerpt(opcode)))?;
        if operations.insert(opcode.to_ascii_lowercase(), operand).is_some() {
            return Err(format!("{} is given twice", excerpt(opcode)));
        }
        text = rest;
    }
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
        _ => Err("a ';' is missing before the next operation"),
    }
}

/// Whether an unquoted operand has run on into an operation that decides what the problem is.
fn hides_operation(operand: &str) -> bool {
    let words: Vec<_> = operand.split_whitespace().map(str::to_ascii_lowercase).collect();
    words.iter().any(|word| matches!(word.as_str(), "bm" | "dm" | "hmvc" | "fmvn"))
        // Alone, this one is an everyday word.
        || words.windows(2).any(|pair| pair[0] == "variant" && symbols::variant(&pair[1]).is_ok())
}
