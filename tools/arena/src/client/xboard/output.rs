//! Parses the output of an XBoard engine while it is thinking.

use dilaram_movegen::Color;
use dilaram_movegen::pgn::Verdict;
use dilaram_text::split_word;

use crate::client::{Score, SearchInfo};
use crate::ending::{Fault, excerpt, is_result};
use crate::process::Parsed;

/// Scores beyond this give the moves to mate.
const MATE: i32 = 100_000;

/// The text of a move, not yet checked, or the fault that came in its place.
pub type Answer = Result<String, Fault>;

/// Reads a line from an engine that has to move for `side`.
pub fn parse_line(line: &str, side: Color, info: &mut SearchInfo) -> Parsed<Answer> {
    match split_word(line) {
        ("move", text) => Parsed::Answer(Ok(split_word(text).0.to_owned())),
        (word, _) if word == "resign" || word == Verdict::win(!side).as_str() => {
            Parsed::Answer(Err(Fault::Resignation))
        }
        (word, why)
            if is_result(word) || word == "Illegal" || word == "Error" && why.contains("Illegal move") =>
        {
            Parsed::Answer(Err(Fault::FalseClaim(excerpt(line))))
        }
        (word, _) if word.starts_with('#') || word.starts_with("tell") || word == "offer" => Parsed::Other,
        _ => parse_info(line).map_or(Parsed::Unknown, |read| {
            if !is_bound(line) {
                *info = read;
            }
            Parsed::Other
        }),
    }
}

/// Reads thinking output: `DEPTH SCORE TIME NODES LINE`.
fn parse_info(line: &str) -> Option<SearchInfo> {
    let mut words = line.split_ascii_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match words.next()?.parse::<i32>().ok()? {
        score if score > MATE => Score::Mate(score - MATE),
        score if score <= -MATE => Score::Mate(score + MATE),
        score => Score::Centipawns(score),
    };
    Some(SearchInfo { score: Some(score), depth })
}

/// Whether a line of thinking gives only a bound on the score. The protocol marks a bound at the end of the
/// line, and some engines mark it before the moves.
fn is_bound(line: &str) -> bool {
    line.ends_with(['!', '?']) || matches!(line.split_ascii_whitespace().nth(4), Some("++" | "--"))
}
