//! Reads a game's tags, and from them its variant, starting position and result.

use std::borrow::Cow;

use super::lexer::{GameText, Kind, Token};
use super::{Error, Verdict, symbols, tag};
use crate::{Position, Variant};
use dilaram_text::{excerpt, printable};

struct Tag<'a> {
    name: &'a str,
    value: String,
    token: &'a Token,
}

impl Tag<'_> {
    /// The value without control characters or surrounding space. The writer cleans it in the same way, so a
    /// game reads back as it was first read.
    fn word(&self) -> Cow<'_, str> {
        if self.value.contains(char::is_control) {
            printable(&self.value).trim().to_owned().into()
        } else {
            self.value.trim().into()
        }
    }
}

pub struct Header<'a> {
    game_text: GameText<'a>,
    tags: Vec<Tag<'a>>,
}

pub fn bad_tag(game_text: GameText, token: &Token) -> Error {
    game_text
        .error(token, format!("'{}' is not a tag of the form [Name \"value\"]", excerpt(game_text.of(token))))
}

impl<'a> Header<'a> {
    pub fn read(game_text: GameText<'a>, tokens: &'a [Token]) -> Result<Self, Error> {
        let mut tags = Vec::with_capacity(tokens.len());
        for token in tokens.iter().filter(|token| token.kind != Kind::Comment) {
            let parts = (token.kind != Kind::BrokenTag).then(|| tag::read(game_text.of(token))).flatten();
            let (name, value) = parts.ok_or_else(|| bad_tag(game_text, token))?;
            tags.push(Tag { name, value, token });
        }
        Ok(Self { game_text, tags })
    }

    pub fn into_tags(self) -> Vec<(String, String)> {
        self.tags.into_iter().map(|tag| (tag.name.to_owned(), tag.value)).collect()
    }

    /// A tag that decides how the game is read, and so must not be given two values.
    fn deciding_tag(&self, name: &str) -> Result<Option<&Tag<'a>>, Error> {
        let mut found = self.tags.iter().filter(|tag| tag.name.eq_ignore_ascii_case(name));
        let Some(first) = found.next() else { return Ok(None) };
        match found.find(|other| other.word() != first.word()) {
            Some(other) => {
                Err(self.game_text.error(other.token, format!("the game has two different {name} tags")))
            }
            None => Ok(Some(first).filter(|tag| !matches!(&*tag.word(), "" | "?"))),
        }
    }

    pub fn variant(&self) -> Result<Option<Variant>, Error> {
        let Some(tag) = self.deciding_tag("Variant")? else { return Ok(None) };
        symbols::variant(&tag.word()).map(Some).map_err(|error| self.game_text.error(tag.token, error))
    }

    pub fn start(&self, variant: Variant) -> Result<Position, Error> {
        match (self.deciding_tag("FEN")?, self.deciding_tag("SetUp")?) {
            (Some(fen), _) => Position::from_fen(variant, &fen.word())
                .map_err(|error| self.game_text.error(fen.token, error.explain(variant, &fen.word()))),
            (None, Some(set_up)) if set_up.word() == "1" => Err(self
                .game_text
                .error(set_up.token, "the SetUp tag calls for a FEN tag, and there is none")),
            _ => Ok(Position::start(variant)),
        }
    }

    /// Whether the `Result` tag gives `word`, a result outside the standard such as a forfeit.
    pub fn has_nonstandard_result(&self, word: &str) -> Result<bool, Error> {
        let tag = self.deciding_tag("Result")?.filter(|_| symbols::is_nonstandard_result(word));
        Ok(tag.is_some_and(|tag| symbols::with_hyphens(&tag.word()) == symbols::with_hyphens(word)))
    }

    /// `ending` is the result after the moves.
    pub fn result(&self, ending: Option<Verdict>) -> Result<Verdict, Error> {
        let known = |verdict: &Verdict| *verdict != Verdict::Unknown;
        let tag = self.deciding_tag("Result")?;
        let tagged =
            tag.and_then(|tag| Some((tag, symbols::tagged_verdict(tag.word().as_bytes()).filter(known)?)));
        match (tagged, ending.filter(known)) {
            (Some((tag, tagged)), Some(ending)) if tagged != ending => {
                let cause = format!("the Result tag says {tagged}, but the moves end in {ending}");
                Err(self.game_text.error(tag.token, cause))
            }
            (Some((_, verdict)), _) | (_, Some(verdict)) => Ok(verdict),
            (None, None) => Ok(Verdict::Unknown),
        }
    }
}
