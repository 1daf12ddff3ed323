//! Turns the tokens of one game into a record, playing every move as it goes.

use super::header::{Header, bad_tag};
use super::lexer::{GameText, Kind, Token};
use super::{Error, Line, MAX_DEPTH, MAX_VARIATIONS, Node, Record, Verdict, comment, symbols};
use crate::internal::VariantExt;
use crate::{Color, Game, MoveError, Position, Turn, Variant};

/// Room for this many moves of a main line is made at once.
const USUAL_PLIES: usize = 256;

pub fn parse(
    game_text: GameText,
    tokens: &[Token],
    assumed: Variant,
    keeps_nulls: bool,
) -> Result<Record, Error> {
    let header_length = header_length(tokens);
    let header = Header::read(game_text, &tokens[..header_length])?;
    let tagged = header.variant()?;
    let variant = tagged.unwrap_or(assumed);
    parse_as(variant, header, game_text, tokens, keeps_nulls).map_err(|mut error| {
        if tagged.is_none() && error.turn.is_some() {
            error.cause += &format!(" (with no Variant tag, the game was read as {assumed})");
        }
        let other = Variant::ferz_chaturanga();
        let is_legal_in_other = || {
            let header = Header::read(game_text, &tokens[..header_length]);
            header.and_then(|header| parse_as(other, header, game_text, tokens, keeps_nulls)).is_ok()
        };
        if variant == Variant::Chaturanga && is_legal_in_other() {
            error.cause += &format!(
                "; the game is legal in the chaturanga of Fairy-Stockfish and pychess, which has no leap and promotes \
                 to a ferz, so set its Variant tag to \"{}\", the short name for {other}",
                other.plain_name()
            );
        }
        error
    })
}

fn parse_as(
    variant: Variant,
    header: Header,
    game_text: GameText,
    tokens: &[Token],
    keeps_nulls: bool,
) -> Result<Record, Error> {
    let (header_length, start) = (header_length(tokens), header.start(variant)?);
    let mut parser = Parser {
        game_text,
        header,
        header_length,
        tokens,
        next: 0,
        keeps_nulls,
        variations: 0,
        ending: None,
    };
    let moves = parser.line(start, 0, 0, None)?;
    let result = parser.header.result(parser.ending)?;
    Ok(Record { tags: parser.header.into_tags(), start, moves, result, cut_short: parser.ending.is_none() })
}

fn header_length(tokens: &[Token]) -> usize {
    tokens.iter().take_while(|token| token.kind.is_in_header()).count()
}

struct Parser<'a> {
    game_text: GameText<'a>,
    header: Header<'a>,
    header_length: usize,
    tokens: &'a [Token],
    /// The index of the first token that is not yet read.
    next: usize,
    keeps_nulls: bool,
    /// How many variations have been read so far.
    variations: usize,
    /// The result after the moves.
    ending: Option<Verdict>,
}

impl Parser<'_> {
    /// Reads the main line, or the variation that `opening` begins, from a position `ply` turns into the
    /// game.
    fn line(
        &mut self,
        start: Position,
        ply: usize,
        depth: usize,
        opening: Option<&Token>,
    ) -> Result<Line, Error> {
        let (game_text, mut line) = (self.game_text, Line::default());
        line.nodes.reserve(if opening.is_none() { self.tokens.len().min(USUAL_PLIES) } else { 0 });
        let (mut before, mut position) = (start, start);
        // Some programs put a glyph before the first move of a variation.
        let mut early_nags = Vec::new();
        let (mut first_null, mut end) = (None, None);
        while let Some(token) = self.tokens.get(self.next) {
            self.next += 1;
            let (text, ply_now) = (game_text.of(token), ply + line.nodes.len());
            match token.kind {
                Kind::Word
                    if symbols::is_plain_move(text) && ply_now < Game::MAX_TURNS && early_nags.is_empty() =>
                {
                    before = position;
                    let turn =
                        position.play_san(text).map_err(|error| self.bad_move(token, &before, &error))?;
                    line.nodes.push(Node::new(turn));
                }
                Kind::Comment if text.starts_with(';') => {
                    line.last_comments_mut().extend(self.take_comment_lines(text));
                }
                Kind::Comment => match (line.last_comments_mut(), comment::read_braced(text)) {
                    // Most moves that have a comment have only one, and pushing would make room for four.
                    (comments, Some(comment)) if comments.is_empty() => *comments = vec![comment],
                    (comments, comment) => comments.extend(comment),
                },
                _ if self.next <= self.header_length => {}
                Kind::Number => {}
                Kind::Tag | Kind::BareTag | Kind::BrokenTag => return Err(bad_tag(game_text, token)),
                Kind::UnclosedComment => return Err(game_text.error(token, "the comment has no closing '}'")),
                Kind::Open => match (self.take_bracketed_glyph(), line.nodes.split_last_mut()) {
                    (Some(glyph), _) => line.last_comments_mut().push(glyph),
                    (None, Some((node, earlier))) => {
                        node.variations.push(self.variation(
                            before,
                            ply + earlier.len(),
                            depth + 1,
                            token,
                        )?);
                    }
                    _ => {
                        return Err(
                            game_text.error(token, "a variation must follow the move that it replaces")
                        );
                    }
                },
                Kind::Close if opening.is_none() => {
                    return Err(game_text.error(token, "')' closes no variation"));
                }
                Kind::Close => {
                    end = Some(token.span.start);
                    break;
                }
                Kind::Word if symbols::is_afterword(text) => {}
                Kind::Word if opening.is_none() && self.is_nonstandard_ending(&position)? => {
                    self.ending = Some(Verdict::Unknown);
                }
                Kind::Word => {
                    if let Some(verdict) = symbols::verdict(text.as_bytes()) {
                        match opening {
                            Some(_) => line.last_comments_mut().push(verdict.to_string()),
                            None => self.ending = Some(verdict),
                        }
                    } else if let Some(nag) = symbols::nag(text) {
                        line.nodes.last_mut().map_or(&mut early_nags, |node| &mut node.nags).push(nag);
                    } else {
                        let (mut node, after) = self.node(token, &position, ply_now)?;
                        if node.turn.is_null() && !self.keeps_nulls {
                            opening.ok_or_else(|| game_text.error(token, "the main line has a null move"))?;
                            first_null.get_or_insert((line.nodes.len(), position, token.span.start));
                        }
                        node.nags.append(&mut early_nags);
                        line.nodes.push(node);
                        (before, position) = (position, after);
                    }
                }
            }
        }
        if let (Some(token), None) = (opening, end) {
            return Err(game_text.error(token, "the variation has no closing ')'"));
        }
        line.comments.extend(early_nags.iter().map(|nag| format!("${nag}")));
        if let (Some((index, position, from)), Some(end)) = (first_null, end) {
            line.nodes.truncate(index);
            line.last_comments_mut().push(position.turn_label(true) + &remark(&game_text.text[from..end]));
        }
        line.nodes.shrink_to_fit();
        Ok(line)
    }

    fn variation(
        &mut self,
        start: Position,
        ply: usize,
        depth: usize,
        opening: &Token,
    ) -> Result<Line, Error> {
        self.variations += 1;
        if depth > MAX_DEPTH {
            Err(self.game_text.error(opening, format!("variations lie more than {MAX_DEPTH} deep")))
        } else if self.variations > MAX_VARIATIONS {
            Err(self.game_text.error(opening, format!("the game has more than {MAX_VARIATIONS} variations")))
        } else {
            self.line(start, ply, depth, Some(opening))
        }
    }

    /// Reads a comment that begins with `;`, and those on the lines straight after it.
    fn take_comment_lines(&mut self, first: &str) -> Vec<String> {
        let next = self.tokens[self.next..].iter().take_while(|token| token.breaks_before == 1);
        let mut lines = vec![first];
        lines.extend(next.map(|token| self.game_text.of(token)).take_while(|text| text.starts_with(';')));
        self.next += lines.len() - 1;
        comment::read_lines(&lines)
    }

    /// Reads the rest of a glyph in brackets, such as the draw offer `(=)`, which is not a variation.
    fn take_bracketed_glyph(&mut self) -> Option<String> {
        let [glyph, Token { kind: Kind::Close, .. }, ..] = &self.tokens[self.next..] else { return None };
        symbols::nag(self.game_text.of(glyph))?;
        self.next += 2;
        Some(format!("({})", self.game_text.of(glyph)))
    }

    /// Whether the word just read ends the game with a result outside the standard. Such a result can look
    /// like castling (`0-0`), a glyph (`+/-`) or a null move, so the `Result` tag must confirm it.
    fn is_nonstandard_ending(&self, position: &Position) -> Result<bool, Error> {
        let [earlier @ .., token] = &self.tokens[..self.next] else { return Ok(false) };
        let is_not_comment = |token: &&Token| token.kind != Kind::Comment;
        if self.tokens[self.next..].iter().any(|token| is_not_comment(&token))
            || earlier.iter().rfind(is_not_comment).is_some_and(|token| token.kind == Kind::Number)
        {
            return Ok(false);
        }
        let word = self.game_text.of(token);
        if self.header.has_nonstandard_result(word)? {
            return Ok(true);
        }
        let lacks_number =
            position.side_to_move() == Color::White && earlier.iter().any(|token| token.kind == Kind::Number);
        if symbols::with_hyphens(word) == "0-0" && lacks_number {
            let cause =
                "the last '0-0' may be castling or a double forfeit: write O-O, or add [Result \"0-0\"]";
            return Err(self.game_text.error(token, cause));
        }
        Ok(false)
    }

    fn node(&self, token: &Token, position: &Position, ply: usize) -> Result<(Node, Position), Error> {
        let text = self.game_text.of(token).trim_end_matches(',');
        let (written, mut glyph) = symbols::split_glyph(text);
        let mut after = *position;
        let turn =
            play_turn(&mut after, written, ply).map_err(|error| self.bad_move(token, position, &error))?;
        let mut node = Node::new(turn);
        // A mark may stand before the effects or the check sign as well as after them.
        let marks: String = text.chars().filter(|c| matches!(c, '!' | '?')).take(2).collect();
        // The plus of `Qh5+=` is the check sign, if the move needs one.
        if text.ends_with("+=") && after.in_check() && !written.contains(['+', '#']) {
            glyph = symbols::nag("=");
        }
        node.nags.extend(symbols::nag(&marks).into_iter().chain(glyph));
        Ok((node, after))
    }

    #[cold]
    fn bad_move(&self, token: &Token, position: &Position, error: &MoveError) -> Error {
        Error {
            turn: Some(format!("{}'s move {}", position.side_to_move(), position.move_number())),
            ..self.game_text.error(token, position.explain(error))
        }
    }
}

fn play_turn(position: &mut Position, text: &str, ply: usize) -> Result<Turn, MoveError> {
    let turn = if ply == Game::MAX_TURNS {
        return Err(MoveError::GameTooLong);
    } else if symbols::NULL_MOVES.contains(&text.trim_end_matches(['!', '?'])) {
        Turn::null()
    } else if text.contains(',') {
        position.parse_coordinates(text.trim_end_matches(['!', '?', '+', '#']))?
    } else {
        return position.play_san(text);
    };
    *position = position.play_or_pass(&turn)?;
    Ok(turn)
}

/// Puts part of a game's text on one line, without braces, so that it can be a comment.
fn remark(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(['{', '}'], "\"")
}
