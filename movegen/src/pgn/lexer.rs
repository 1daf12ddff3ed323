//! Splits PGN into tokens. It works on bytes, so that the end of a game in another encoding is still found.

use std::io::Read;
use std::ops::Range;

use super::source::{BYTE_ORDER_MARK, Source, is_line_break, line_breaks};
use super::{Error, ErrorKind, symbols, tag};

/// How many bytes past a line of tags a comment's `}` is looked for. The bound keeps an unclosed comment from
/// drawing the rest of the file into one game.
const COMMENT_LOOKAHEAD: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tag,
    /// A tag without quotes: `[Round 1]`. Among the moves it could be a remark, so there it is an error.
    BareTag,
    /// The text from a `[` to the end of a line that does not close it.
    BrokenTag,
    Comment,
    UnclosedComment,
    Open,
    Close,
    /// A move number, its dots, or both.
    Number,
    /// A move, a glyph or a result.
    Word,
}

impl Kind {
    /// Whether such a token can stand before a game's moves.
    #[inline]
    pub fn is_in_header(self) -> bool {
        matches!(self, Self::Tag | Self::BareTag | Self::BrokenTag | Self::Comment)
    }
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// How many lines end between the last token and this one.
    pub breaks_before: usize,
}

/// The text of one game.
#[derive(Clone, Copy)]
pub struct GameText<'a> {
    pub text: &'a str,
    pub first_line: u64,
}

impl<'a> GameText<'a> {
    #[inline]
    pub fn of(self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    pub fn error(self, token: &Token, cause: impl ToString) -> Error {
        let line = self.first_line + line_breaks(&self.text.as_bytes()[..token.span.start]) as u64;
        Error::new(ErrorKind::Invalid, line, cause)
    }
}

/// The first token at or after `from`.
#[inline]
pub fn token(source: &mut Source<impl Read>, from: usize) -> Option<Token> {
    let (start, breaks_before) = skip_space(source, from);
    let (kind, end) = match source.get(start)? {
        b'a'..=b'z' | b'A'..=b'Z' => (Kind::Word, word_end(source, start, start)),
        b'[' => tag::scan(source, start),
        b'{' => comment(source, start),
        b';' => (Kind::Comment, source.line_end(start)),
        b'(' if !is_bracketed_piece(source, start) => (Kind::Open, start + 1),
        b')' => (Kind::Close, start + 1),
        b'*' => (Kind::Word, start + 1),
        b'$' => (Kind::Word, source.skip(start + 1, |byte| byte.is_ascii_digit())),
        _ => number_or_word(source, start),
    };
    Some(Token { kind, span: start..end, breaks_before })
}

/// Skips white space, and the lines that a `%` in the first column hides from PGN readers. Also returns how many
/// lines ended.
#[inline]
fn skip_space(source: &mut Source<impl Read>, mut index: usize) -> (usize, usize) {
    let mut breaks = 0;
    loop {
        index += match source.get(index) {
            Some(b' ') => 1,
            Some(b'&'..0x80) => return (index, breaks),
            Some(byte @ (b'\r' | b'\n')) => {
                breaks += usize::from(byte == b'\n' || source.get(index + 1) != Some(b'\n'));
                1
            }
            Some(b'%') if starts_line(&source.window()[..index]) => source.line_end(index) - index,
            _ => match space_length(source, index) {
                0 => return (index, breaks),
                length => length,
            },
        };
    }
}

fn starts_line(before: &[u8]) -> bool {
    let before = before.strip_suffix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(before);
    before.last().is_none_or(|&byte| is_line_break(byte))
}

/// Files that were joined have byte-order marks within them, and text from web pages has no-break spaces.
#[inline]
pub fn space_length(source: &mut Source<impl Read>, index: usize) -> usize {
    const DOS_END_OF_FILE: u8 = 0x1a;
    match source.get(index) {
        Some(b' ' | b'\t'..=b'\r' | DOS_END_OF_FILE) => 1,
        Some(0x80..) => {
            [BYTE_ORDER_MARK, "\u{a0}"].into_iter().find(|space| source.has(index, space)).map_or(0, str::len)
        }
        _ => 0,
    }
}

/// A comment that lacks its `}` ends where the next game begins, so that it cannot swallow that game.
fn comment(source: &mut Source<impl Read>, start: usize) -> (Kind, usize) {
    let mut index = start;
    loop {
        let text_end = source.search(index, |bytes| memchr::memchr3(b'}', b'\r', b'\n', bytes));
        match source.get(text_end) {
            Some(b'}') => return (Kind::Comment, text_end + 1),
            Some(_) => index = source.skip(text_end, is_line_break),
            None => return (Kind::UnclosedComment, text_end),
        }
        let follows_blank_line = !matches!(&source.window()[text_end..index], [_] | b"\r\n");
        if (follows_blank_line || source.has(index, "[Event \"")) && is_header_line(source, index) {
            // The tags are only quoted if the comment closes before another one opens.
            return match source.find(index, COMMENT_LOOKAHEAD, |byte| b"{}".contains(&byte)) {
                Some(brace) if source.has(brace, "}") => (Kind::Comment, brace + 1),
                _ => (Kind::UnclosedComment, text_end),
            };
        }
    }
}

/// Whether the line at `index` begins with a tag, and not with a sentence like `[White "A"] played`.
fn is_header_line(source: &mut Source<impl Read>, index: usize) -> bool {
    source.has(index, "[") && {
        let name_end = source.skip(index + 1, |byte| byte.is_ascii_alphanumeric());
        let tag_end = source.skip(name_end, |byte| !b"]}".contains(&byte) && !is_line_break(byte));
        let is_sentence = source.has(tag_end, "] ")
            && source.get(tag_end + 2).is_some_and(|byte| byte.is_ascii_alphabetic());
        source.has(name_end, " \"") && !is_sentence
    }
}

/// `(Q)` is part of a move: an overloaded piece in `(Q)g4`, a promotion in `e8(Q)`.
fn is_bracketed_piece(source: &mut Source<impl Read>, index: usize) -> bool {
    source.has(index, "(")
        && source.get(index + 1).is_some_and(|byte| byte.is_ascii_uppercase())
        && source.has(index + 2, ")")
}

#[inline]
fn number_or_word(source: &mut Source<impl Read>, start: usize) -> (Kind, usize) {
    const ELLIPSIS: &str = "…";
    let digits_end = source.skip(start, |byte| byte.is_ascii_digit());
    let mut end = digits_end;
    loop {
        end += match source.get(end) {
            Some(b'.') => 1,
            Some(0x80..) if source.has(end, ELLIPSIS) => ELLIPSIS.len(),
            _ => break,
        };
    }
    if end > digits_end {
        return (Kind::Number, end);
    }
    let end = word_end(source, start, end);
    // 00 and 000 are castling.
    let is_number = end == digits_end && source.get(start) != Some(b'0');
    (if is_number { Kind::Number } else { Kind::Word }, end)
}

/// The end of the word that begins at `start`, and is known to reach `end` without a mark.
#[inline]
fn word_end(source: &mut Source<impl Read>, start: usize, end: usize) -> usize {
    let mut end = source.skip(end, symbols::is_in_plain_move);
    loop {
        end += match source.get(end) {
            None | Some(b' ' | b'\n' | b'[' | b'{' | b';' | b')' | b'*' | b'$') => return end,
            Some(b'(') if is_bracketed_piece(source, end) => 3,
            Some(b'(') => return end,
            // A move number or a result, straight after a move's marks.
            Some(b'0'..=b'9')
                if matches!(source.window()[start..end], [_, .., b'+' | b'#' | b'!' | b'?']) =>
            {
                return end;
            }
            _ if space_length(source, end) > 0 => return end,
            _ => 1,
        };
    }
}
