//! Splits a PGN file into games, even if some of them are malformed.

use std::io::Read;

use super::lexer::{self, GameText, Kind, Token};
use super::source::Source;
use super::{Error, MAX_GAME_BYTES, Record, parser, symbols, tag};
use crate::{Game, Position, Variant};

/// The games of a PGN file, one at a time. A bad game gives an error, and the next one is still read.
pub struct Reader<R> {
    source: Source<R>,
    assumed: Variant,
    keeps_nulls: bool,
    stops_at_blank_line: bool,
    count: u64,
    tokens: Vec<Token>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8 from `input`. A game without a `Variant` tag is taken to be one of `assumed`.
    pub fn new(input: R, assumed: Variant) -> Self {
        Self {
            source: Source::new(input, MAX_GAME_BYTES),
            assumed,
            keeps_nulls: false,
            stops_at_blank_line: false,
            count: 0,
            tokens: Vec::new(),
        }
    }

    /// Takes the following games without a `Variant` tag to be of `assumed`.
    pub fn assume(&mut self, assumed: Variant) {
        self.assumed = assumed;
    }

    /// Keeps each null move as a node whose turn is [`Turn::null`](crate::Turn::null).
    /// By default a variation becomes a comment from its null move on, and a main line with one is refused.
    pub fn keeping_nulls(self) -> Self {
        Self { keeps_nulls: true, ..self }
    }

    /// Asks for no input beyond the blank line after a result, so that the rest is left for another reader.
    /// Comments that stand alone at the end of the input then belong to no game, and are skipped.
    pub fn stopping_at_blank_line(self) -> Self {
        Self { stops_at_blank_line: true, ..self }
    }

    /// How many bytes the games so far take up, good and bad, with the blank lines after them.
    /// A file cut to this length holds just those games.
    pub fn offset(&self) -> u64 {
        self.source.offset()
    }

    /// Gathers the tokens of the next game, and returns the length of its text.
    fn gather(&mut self) -> usize {
        self.tokens.clear();
        let (mut end, mut depth, mut has_moves) = (0, 0usize, false);
        let mut first_tag = None;
        while let Some(token) = lexer::token(&mut self.source, end) {
            let follows_blank_line = token.breaks_before > 1;
            let starts_game = match token.kind {
                // Something like [%clk 1:00] among the moves is a fault in this game, not a new one.
                Kind::BareTag | Kind::BrokenTag if has_moves => follows_blank_line,
                Kind::Tag | Kind::BareTag => {
                    let name = |start: usize| tag::name(&self.source.window()[start..]);
                    let repeats = |first| follows_blank_line && name(first) == name(token.span.start);
                    has_moves || first_tag.is_some_and(repeats)
                }
                Kind::Number => {
                    has_moves && follows_blank_line && depth == 0 && self.numbers_first_move(&token)
                }
                _ => false,
            };
            if starts_game {
                return token.span.start;
            }
            let text = &self.source.window()[token.span.clone()];
            let is_result = token.kind == Kind::Word && depth == 0 && symbols::verdict(text).is_some();
            match token.kind {
                Kind::Tag | Kind::BareTag => first_tag = first_tag.or(Some(token.span.start)),
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            has_moves |= !token.kind.is_in_header();
            end = token.span.end;
            self.tokens.push(token);
            if is_result {
                return self.gather_last_comments(end);
            }
        }
        self.source.window().len()
    }

    /// Whether `token` is a `1.` that is not the start of `1. ... e5`.
    fn numbers_first_move(&mut self, token: &Token) -> bool {
        &self.source.window()[token.span.clone()] == b"1."
            && lexer::token(&mut self.source, token.span.end).is_none_or(|next| {
                next.kind != Kind::Number || self.source.window()[next.span.start].is_ascii_digit()
            })
    }

    /// Comments after a result belong to its game up to a blank line, or the line on which the next game
    /// begins. All do if they end the file.
    fn gather_last_comments(&mut self, mut end: usize) -> usize {
        let (mut new_paragraph, mut new_line) = (None, None);
        loop {
            if self.stops_at_blank_line
                && new_paragraph.is_none()
                && let Some(length) = self.blank_line_end(end)
            {
                return length;
            }
            let Some(token) = lexer::token(&mut self.source, end) else { return self.source.window().len() };
            let here = (self.tokens.len(), token.span.start);
            if token.breaks_before > 0 {
                new_line = Some(here);
            }
            if token.breaks_before > 1 {
                new_paragraph.get_or_insert(here);
            }
            if token.kind != Kind::Comment {
                let (count, start) = new_paragraph.or(new_line).unwrap_or(here);
                self.tokens.truncate(count);
                return start;
            }
            end = token.span.end;
            self.tokens.push(token);
        }
    }

    /// The end of the next line, if both it and the rest of this one are blank.
    fn blank_line_end(&mut self, from: usize) -> Option<usize> {
        let mut line_end = |from| {
            let index = self.source.skip(from, |byte| b" \t\r".contains(&byte));
            self.source.has(index, "\n").then_some(index + 1)
        };
        let next_line = line_end(from)?;
        line_end(next_line)
    }

    fn read(&mut self) -> Result<Option<Record>, Error> {
        let length = self.gather();
        self.source.check()?;
        let is_skipped = |token: &Token| self.stops_at_blank_line && token.kind == Kind::Comment;
        if self.tokens.iter().all(is_skipped) {
            return Ok(None);
        }
        let record = self.source.text(length).and_then(|text| {
            let game_text = GameText { text, first_line: self.source.line_at(0) };
            parser::parse(game_text, &self.tokens, self.assumed, self.keeps_nulls)
        });
        let record = record.map_err(|error| Error { text: self.source.window()[..length].to_vec(), ..error });
        self.source.advance(length);
        record.map(Some)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read().transpose()?;
        self.count += 1;
        Some(record.map_err(|error| Error { game: Some(self.count), ..error }))
    }
}

/// Plays PGN movetext, such as `1. e4 e5`, from `start`. The error is a message for the user.
pub fn read_moves(start: Position, moves: &str) -> Result<Game, String> {
    let text = format!("[Variant \"{}\"] [FEN \"{}\"] {moves}", start.variant(), start.fen());
    let mut games = Reader::new(text.as_bytes(), start.variant());
    match (games.next(), games.next()) {
        (Some(Ok(record)), None) => Ok(record.game()),
        (Some(Err(Error { turn: Some(turn), cause, .. })), _) => Err(format!("{turn}: {cause}")),
        (Some(Err(error)), _) => Err(error.cause),
        _ => Err("they make more than one game".into()),
    }
}
