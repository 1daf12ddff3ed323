//! Answers every request but a search or a proof. A route that is added here works in both hosts.

use dilaram_movegen::{Variant, pgn};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Serialize};

use crate::book_cache::{BookCache, CachedBook};
use crate::catalogue::{Catalogue, GameRequest};
use crate::composed::Composition;
use crate::diagram::{DiagramRequest, draw_shapes};
use crate::explorer::ExplorerRequest;
use crate::line::Line;
use crate::listing::{File, Format};
use crate::record::GameRecord;
use crate::view::View;
use crate::{Error, ErrorKind, Examples};

pub const MAX_REQUEST_BYTES: usize = 16 << 20;

pub struct Core {
    catalogue: Catalogue,
    books: BookCache,
}

pub struct Request<'a> {
    /// What follows `/api/`, up to any `?`.
    pub route: &'a str,
    /// What follows the `?`.
    pub query: &'a str,
    pub body: &'a [u8],
}

pub struct Reply {
    pub media_type: &'static str,
    pub text: String,
}

impl Core {
    /// The page shows `notice` as a warning.
    pub fn new(examples: &Examples, notice: Option<String>) -> Result<Self, Error> {
        Ok(Self { catalogue: Catalogue::new(examples, notice)?, books: BookCache::default() })
    }

    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        let body = request.body;
        check_size(body.len() as u64)?;
        match request.route.split('/').collect::<Vec<_>>()[..] {
            ["catalogue"] => Reply::json(&self.catalogue),
            ["game"] => Reply::json(&parse::<GameRequest>(body)?.answer()?),
            ["begin"] => Reply::json(&GameRecord::new(&pgn::Record::new(&parse::<Line>(body)?.game()?))?),
            ["view"] => {
                let ViewRequest { line, made } = parse(body)?;
                Reply::json(&View::new(&line.game()?, &made, line.is_composed)?)
            }
            ["compose"] => Ok(Reply::plain(parse::<Composition>(body)?.to_epd()?)),
            ["diagram"] => {
                Ok(Reply { media_type: "image/svg+xml", text: parse::<DiagramRequest>(body)?.draw()? })
            }
            ["shapes"] => Reply::json(&draw_shapes(&parse::<Vec<String>>(body)?)?),
            // The game is in the address for the static site, which has to fetch its built-in book first.
            ["explorer", _game] => Reply::json(&parse::<ExplorerRequest>(body)?.answer(&self.books)?),
            ["explorer", game, "add", id, ref source @ ..] => {
                self.books.add(id, request.book(game.parse()?, source)?);
                Ok(Reply::plain(String::new()))
            }
            [format, "list", variant] => Reply::json(&request.file(format, variant)?.list()),
            [format, "read", variant, index] => {
                Reply::json(&request.file(format, variant)?.read(index.parse().map_err(malformed)?)?)
            }
            ["pgn", "split", variant] => Reply::json(&request.file("pgn", variant)?.split()),
            ["pgn", "write"] => Ok(Reply::plain(parse::<GameRecord>(body)?.to_pgn()?.to_string())),
            _ => Err(no_such_route()),
        }
    }
}

#[derive(Deserialize)]
struct ViewRequest {
    line: Line,
    /// The steps so far of a turn that is under way.
    made: Vec<String>,
}

#[derive(Deserialize)]
struct FileQuery {
    encoding: Option<String>,
}

impl<'a> Request<'a> {
    fn file(&self, format: &str, variant: &str) -> Result<File<'a>, Error> {
        let format = Format::deserialize(format.into_deserializer()).map_err(malformed::<value::Error>)?;
        let query: FileQuery = serde_urlencoded::from_str(self.query).map_err(malformed)?;
        let encoding = query.encoding.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(File { bytes: self.body, format, encoding, assumed: variant.parse()? })
    }

    fn book(&self, variant: Variant, source: &[&str]) -> Result<CachedBook, Error> {
        match source {
            ["book"] => CachedBook::of_file(variant, self.body),
            ["pgn", assumed] => CachedBook::of_games(variant, &mut self.file("pgn", assumed)?.games()),
            ["games"] => {
                let games: Vec<GameRecord> = parse(self.body)?;
                let mut records = games.iter().map(|game| game.to_pgn().map_err(|error| error.cause));
                CachedBook::of_games(variant, &mut records)
            }
            _ => Err(no_such_route()),
        }
    }
}

impl Reply {
    fn json(value: &impl Serialize) -> Result<Self, Error> {
        Ok(Self { media_type: "application/json", text: serde_json::to_string(value)? })
    }

    fn plain(text: String) -> Self {
        Self { media_type: "text/plain; charset=utf-8", text }
    }
}

/// A host calls this before it takes in a request whose size it knows.
pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= MAX_REQUEST_BYTES as u64 {
        return Ok(());
    }
    let cause = format!("the request is larger than the limit of {} MB", MAX_REQUEST_BYTES >> 20);
    Err(Error::new(ErrorKind::TooLarge, cause))
}

pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|error| {
        let kind = if error.is_data() { ErrorKind::Impossible } else { ErrorKind::Malformed };
        Error::new(kind, format!("cannot read the request's JSON: {error}"))
    })
}

fn no_such_route() -> Error {
    Error::new(ErrorKind::NoSuchRoute, "no such page")
}

fn malformed<E: std::fmt::Display>(error: E) -> Error {
    Error::new(ErrorKind::Malformed, format!("cannot read the request's address: {error}"))
}
