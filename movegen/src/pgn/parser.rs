//! Turns the tokens of one game into a record, playing every move as it goes.

use std::slice;

use super::lexer::{Kind, Token};
use super::{Error, ErrorKind, Line, MAX_DEPTH, Node, Record, Verdict, symbols};
use crate::text::excerpt;
use crate::{Game, MoveError, Position, Turn, Variant};

pub fn parse(
    text: &str,
    tokens: &[Token],
    assumed: Variant,
    line_at: &dyn Fn(usize) -> u64,
) -> Result<Record, Error> {
    let header = tokens.iter().rposition(|token| token.kind == Kind::Tag).map_or(0, |last| last + 1);
    let mut parser = Parser { text, line_at, tokens: tokens.iter(), tags: Vec::new(), ending: None };
    for token in tokens[..header].iter().filter(|token| token.kind != Kind::Comment) {
        parser.read_tag(token)?;
    }
    let variant = parser.variant()?;
    let start = parser.start(variant.unwrap_or(assumed))?;
    let moves = parser.line(start, 0, 0, None).map_err(|mut error| {
        if variant.is_none() && error.turn.is_some() {
            error.cause += &format!(" (with no Variant tag, the game was read as {assumed})");
        }
        error
    })?;
    let result = parser.result()?;
    let tags = parser.tags.into_iter().map(|tag| (tag.name.to_owned(), tag.value)).collect();
    Ok(Record { tags, start, moves, result, cut_short: parser.ending.is_none() })
}

struct Tag<'a> {
    name: &'a str,
    value: String,
    token: &'a Token,
}

struct Parser<'a> {
    text: &'a str,
    line_at: &'a dyn Fn(usize) -> u64,
    tokens: slice::Iter<'a, Token>,
    tags: Vec<Tag<'a>>,
    /// The result after the moves.
    ending: Option<Verdict>,
}

impl<'a> Parser<'a> {
    fn text_of(&self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    fn error(&self, token: &Token, cause: impl ToString) -> Error {
        Error::new(ErrorKind::Invalid, (self.line_at)(token.span.start), cause)
    }

    fn bad_tag(&self, token: &Token) -> Error {
        self.error(
            token,
            format!("'{}' is not a tag of the form [Name \"value\"]", excerpt(self.text_of(token))),
        )
    }

    fn read_tag(&mut self, token: &'a Token) -> Result<(), Error> {
        let parts = self.text_of(token)[1..].split_once('"').filter(|_| token.kind == Kind::Tag);
        let parts = parts.and_then(|(name, rest)| Some((name.trim(), rest.rsplit_once('"')?.0)));
        let parts = parts.filter(|(name, _)| !name.is_empty() && name.chars().all(symbols::is_in_tag_name));
        let (name, value) = parts.ok_or_else(|| self.bad_tag(token))?;
        self.tags.push(Tag { name, value: unescape(value), token });
        Ok(())
    }

    /// A tag that decides how the game is read, and so must not be given two values.
    fn deciding_tag(&self, name: &str) -> Result<Option<&Tag<'a>>, Error> {
        let mut found = self.tags.iter().filter(|tag| tag.name.eq_ignore_ascii_case(name));
        let Some(first) = found.next() else { return Ok(None) };
        match found.find(|other| other.value != first.value) {
            Some(other) => Err(self.error(other.token, format!("the game has two different {name} tags"))),
            None => Ok(Some(first).filter(|tag| !matches!(tag.value.trim(), "" | "?"))),
        }
    }

    fn variant(&self) -> Result<Option<Variant>, Error> {
        let Some(tag) = self.deciding_tag("Variant")? else { return Ok(None) };
        symbols::variant(tag.value.trim()).map(Some).map_err(|error| self.error(tag.token, error))
    }

    fn start(&self, variant: Variant) -> Result<Position, Error> {
        match (self.deciding_tag("FEN")?, self.deciding_tag("SetUp")?) {
            (Some(fen), _) => {
                Position::from_fen(variant, &fen.value).map_err(|error| self.error(fen.token, error))
            }
            (None, Some(set_up)) if set_up.value.trim() == "1" => {
                Err(self.error(set_up.token, "the SetUp tag calls for a FEN tag, and there is none"))
            }
            _ => Ok(Position::start(variant)),
        }
    }

    fn result(&self) -> Result<Verdict, Error> {
        let known = |verdict: &Verdict| *verdict != Verdict::Unknown;
        let tag = self.deciding_tag("Result")?;
        let tagged =
            tag.and_then(|tag| Some((tag, symbols::verdict(tag.value.trim().as_bytes()).filter(known)?)));
        match (tagged, self.ending.filter(known)) {
            (Some((tag, tagged)), Some(ending)) if tagged != ending => {
                Err(self
                    .error(tag.token, format!("the Result tag says {tagged}, but the moves end in {ending}")))
            }
            (Some((_, verdict)), _) | (_, Some(verdict)) => Ok(verdict),
            (None, None) => Ok(Verdict::Unknown),
        }
    }

    /// Reads the main line, or the variation that `opening` begins, from a position `ply` turns into the game.
    fn line(
        &mut self,
        start: Position,
        ply: usize,
        depth: usize,
        opening: Option<&Token>,
    ) -> Result<Line, Error> {
        let mut line = Line::default();
        let (mut before, mut position) = (start, start);
        // Some programs put a glyph before the first move of a variation.
        let mut early_nags = Vec::new();
        while let Some(token) = self.tokens.next() {
            let text = self.text_of(token);
            match token.kind {
                Kind::Tag | Kind::Number => {}
                Kind::BrokenTag => return Err(self.bad_tag(token)),
                Kind::UnclosedComment => return Err(self.error(token, "the comment has no closing '}'")),
                Kind::Comment => line.last_comments_mut().extend(comment(text)),
                Kind::Open if depth == MAX_DEPTH => {
                    return Err(self.error(token, format!("variations lie more than {MAX_DEPTH} deep")));
                }
                Kind::Open => {
                    let Some((node, earlier)) = line.nodes.split_last_mut() else {
                        return Err(self.error(token, "a variation must follow the move that it replaces"));
                    };
                    node.variations.push(self.line(before, ply + earlier.len(), depth + 1, Some(token))?);
                }
                Kind::Close if opening.is_some() => return Ok(line),
                Kind::Close => return Err(self.error(token, "')' closes no variation")),
                Kind::Word if symbols::is_afterword(text) => {}
                Kind::Word => {
                    if let Some(verdict) = symbols::verdict(text.as_bytes()) {
                        match opening {
                            Some(_) => line.last_comments_mut().push(verdict.to_string()),
                            None => self.ending = Some(verdict),
                        }
                    } else if let Some(nag) = symbols::nag(text) {
                        line.nodes.last_mut().map_or(&mut early_nags, |node| &mut node.nags).push(nag);
                    } else {
                        let (mut node, after) = self.node(token, &position, ply + line.nodes.len())?;
                        node.nags.append(&mut early_nags);
                        line.nodes.push(node);
                        (before, position) = (position, after);
                    }
                }
            }
        }
        match opening {
            Some(token) => Err(self.error(token, "the variation has no closing ')'")),
            None => Ok(line),
        }
    }

    fn node(&self, token: &Token, position: &Position, ply: usize) -> Result<(Node, Position), Error> {
        let text = self.text_of(token).trim_end_matches(',');
        let (written, mut glyph) = symbols::split_glyph(text);
        let played = read_turn(position, written, ply).and_then(|turn| Ok((position.play(&turn)?, turn)));
        let (after, turn) = played.map_err(|error| Error {
            turn: Some(format!("{}'s move {}", position.side_to_move(), position.move_number())),
            ..self.error(token, error)
        })?;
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
}

fn read_turn(position: &Position, text: &str, ply: usize) -> Result<Turn, MoveError> {
    if ply == Game::MAX_TURNS {
        Err(MoveError::GameTooLong)
    } else if text.contains(',') {
        position.parse_coordinates(text.trim_end_matches(['!', '?', '+', '#']))
    } else if text.contains('–') {
        position.parse_san(&text.replace('–', "-"))
    } else {
        position.parse_san(text)
    }
}

/// The text of a comment, unless it has none.
fn comment(token: &str) -> Option<String> {
    let text = token.strip_prefix('{').map_or(&token[1..], |rest| &rest[..rest.len() - 1]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.trim().lines().map(str::trim_end).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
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
