//! What an XBoard engine says while it has to move.

use dilaram_movegen::Color;
use dilaram_movegen::pgn::Verdict;
use dilaram_text::split_word;

use crate::client::{Score, Thought};
use crate::ending::{Fault, excerpt, is_result};
use crate::process::Heard;

/// Scores beyond this give the moves to mate.
const MATE: i32 = 100_000;

/// A move, unchecked, or what came in its place.
pub type Answer = Result<String, Fault>;

/// Reads a line from an engine that has to move for `side`.
pub fn hear(line: &str, side: Color, thought: &mut Thought) -> Heard<Answer> {
    match split_word(line) {
        ("move", text) => Heard::Answer(Ok(split_word(text).0.to_owned())),
        (word, _) if word == "resign" || word == Verdict::win(!side).as_str() => {
            Heard::Answer(Err(Fault::Resignation))
        }
        (word, why)
            if is_result(word) || word == "Illegal" || word == "Error" && why.contains("Illegal move") =>
        {
            Heard::Answer(Err(Fault::FalseClaim(excerpt(line))))
        }
        (word, _) if word.starts_with('#') || word.starts_with("tell") || word == "offer" => Heard::Aside,
        _ => read_thought(line).map_or(Heard::Unknown, |read| {
            if !is_bound(line) {
                *thought = read;
            }
            Heard::Aside
        }),
    }
}

/// Reads thinking output: `DEPTH SCORE TIME NODES LINE`.
fn read_thought(line: &str) -> Option<Thought> {
    let mut words = line.split_ascii_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match words.next()?.parse::<i32>().ok()? {
        score if score > MATE => Score::Mate(score - MATE),
        score if score <= -MATE => Score::Mate(score + MATE),
        score => Score::Centipawns(score),
    };
    Some(Thought { score: Some(score), depth })
}

/// Whether a line of thinking gives only a bound on the score. The protocol marks that at the line's end,
/// and some engines before its moves.
fn is_bound(line: &str) -> bool {
    line.ends_with(['!', '?']) || matches!(line.split_ascii_whitespace().nth(4), Some("++" | "--"))
}
