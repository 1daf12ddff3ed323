//! Parses `position` into a game.

use dilaram_movegen::{Game, Position, Variant};
use dilaram_text::{excerpt, split_word};

use crate::tokens::split_at_keyword;

/// Reads what follows `position`: `startpos`, `fen FEN` or the name of an array, and then any `moves`.
pub fn read(arguments: &str, variant: Variant) -> Result<Game, String> {
    let (start, moves) = split_at_keyword(arguments, "moves");
    let mut game = Game::new(read_start(start, variant)?);
    for (index, text) in moves.split_whitespace().enumerate() {
        let played = game.position().parse_coordinates(text).and_then(|turn| game.play(&turn));
        played.map_err(|error| format!("{error} (ply {} of the moves, in {variant})", index + 1))?;
    }
    Ok(game)
}

fn read_start(text: &str, variant: Variant) -> Result<Position, String> {
    let (word, rest) = split_word(text);
    let named = match word.to_ascii_lowercase().as_str() {
        "fen" => return Position::from_fen(variant, rest).map_err(|error| format!("bad FEN: {error}")),
        "startpos" => Some(Position::start(variant)),
        array => Position::named(variant, array).ok(),
    };
    let Some(position) = named else {
        let choices: Vec<_> =
            ["startpos", "fen"].into_iter().chain(variant.starting_arrays().skip(1)).collect();
        return Err(format!(
            "unknown start '{}' in {variant}; choose from {}",
            excerpt(word),
            choices.join(", ")
        ));
    };
    match rest {
        "" => Ok(position),
        _ => Err(format!("expected 'moves' after '{word}', not '{}'", excerpt(rest))),
    }
}
