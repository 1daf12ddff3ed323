//! Finds the end of a PGN tag and reads its value, allowing for common deviations from the standard.

use std::io::Read;

use super::lexer::{Kind, space_length};
use super::source::{Source, is_line_break, line_breaks};
use super::symbols;

/// The kind and the end of the tag that begins at `start`.
pub fn scan(source: &mut Source<impl Read>, start: usize) -> (Kind, usize) {
    let name = skip_space(source, start + 1);
    let mut name_end = source.skip(name, |byte| byte.is_ascii_alphanumeric());
    while space_length(source, name_end) == 0 && source.get(name_end).is_some_and(|it| !b"\"[]".contains(&it))
    {
        name_end += 1;
    }
    let value = skip_space(source, name_end);
    let found = if source.has(value, "\"") {
        quoted_end(source, value + 1).map(|end| (Kind::Tag, end))
    } else {
        let end = source.skip(name, |byte| !is_line_break(byte) && !b"\"[]".contains(&byte));
        let is_named = source.get(name).is_some_and(|byte| byte.is_ascii_uppercase());
        (is_named && source.has(end, "]")).then_some((Kind::BareTag, end + 1))
    };
    found.unwrap_or_else(|| (Kind::BrokenTag, source.line_end(start)))
}

fn skip_space(source: &mut Source<impl Read>, mut index: usize) -> usize {
    while let length @ 1.. = space_length(source, index) {
        index += length;
    }
    index
}

/// A value ends at the first quote that a bracket follows: many writers do not escape the others. Nor do
/// they escape a backslash, so `\"]` ends a value that has no better end.
fn quoted_end(source: &mut Source<impl Read>, mut index: usize) -> Option<usize> {
    let (mut fallback_end, mut is_wrapped) = (None, false);
    loop {
        index = source.skip(index, |byte| !matches!(byte, b'\\' | b'"' | b'[' | b'\r' | b'\n'));
        match source.get(index) {
            None => return fallback_end,
            Some(b'\\') if source.has(index + 1, "\\") => index += 1,
            Some(b'\\') if source.has(index + 1, "\"") => {
                index += 1;
                fallback_end = bracket_end(source, index + 1).or(fallback_end);
            }
            Some(b'"') => {
                if let Some(end) = bracket_end(source, index + 1).or(fallback_end) {
                    return Some(end);
                }
            }
            // Mail wraps long lines. A value that lacks its end must not take in the next tag or the moves.
            Some(b'[') if is_wrapped => return None,
            Some(byte) if is_line_break(byte) => {
                let next = skip_space(source, index);
                if fallback_end.is_some() || line_breaks(&source.window()[index..next]) > 1 {
                    return fallback_end;
                }
                (index, is_wrapped) = (next - 1, true);
            }
            Some(_) => {}
        }
        index += 1;
    }
}

fn bracket_end(source: &mut Source<impl Read>, index: usize) -> Option<usize> {
    let index = skip_space(source, index);
    source.has(index, "]").then_some(index + 1)
}

/// The name of the tag that `text` begins with.
pub fn name(text: &[u8]) -> &str {
    let end = text.iter().position(|byte| b"\"]".contains(byte)).unwrap_or(text.len());
    let text = text[1..end].utf8_chunks().next().map_or("", |it| it.valid());
    text.split_whitespace().next().unwrap_or("")
}

/// The name and the value of a whole tag, unless its name is not one.
pub fn read(text: &str) -> Option<(&str, String)> {
    if let Some((name, value)) = read_plain(text) {
        return Some((name, value.to_owned()));
    }
    let name = name(text.as_bytes());
    let value = text[1..text.len() - 1].trim().strip_prefix(name)?.trim_start();
    let quotes = [('"', '"'), ('“', '”'), ('„', '“'), ('\'', '\'')];
    let unquoted = quotes.into_iter().find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close));
    let is_name = !name.is_empty() && name.chars().all(symbols::is_in_tag_name);
    is_name.then(|| (name, unescape(&unwrap_lines(unquoted.unwrap_or(value)))))
}

/// Reads a tag in the standard's own form with nothing to unescape, as nearly all are.
fn read_plain(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text[1..].split_at(text[1..].bytes().take_while(u8::is_ascii_alphanumeric).count());
    let value = rest.strip_prefix(" \"")?.strip_suffix("\"]")?;
    let is_plain = !name.is_empty() && !value.bytes().any(|byte| matches!(byte, b'\\' | b'\r' | b'\n'));
    is_plain.then_some((name, value))
}

fn unwrap_lines(value: &str) -> String {
    if !value.contains(['\r', '\n']) {
        return value.to_owned();
    }
    let lines = value.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// A backslash that escapes nothing stands for itself, as in a Windows path.
fn unescape(value: &str) -> String {
    let mut letters = value.chars().peekable();
    let unescaped = std::iter::from_fn(|| match letters.next()? {
        '\\' => letters.next_if(|next| matches!(next, '\\' | '"')).or(Some('\\')),
        letter => Some(letter),
    });
    unescaped.collect()
}
