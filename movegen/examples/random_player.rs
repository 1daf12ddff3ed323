//! Plays random games and prints them as PGN.
//!
//! `cargo run --example random_player -- transchess 10`

use std::error::Error;
use std::io::{self, Write};

use dilaram_movegen::{Game, MoveError, Position, Turn, Variant, pgn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Chooses step by step, since a Transchess position can have too many turns to list.
fn random_turn(position: &Position, chance: &mut impl Rng) -> Result<Option<Turn>, MoveError> {
    let mut steps = Vec::new();
    while let Some(&step) = position.next_steps(&steps)?.choose(chance) {
        steps.push(step);
    }
    Ok(Turn::new(&steps))
}

fn random_game(variant: Variant, seed: u64) -> Result<Game, MoveError> {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(Position::start(variant));
    while game.outcome().is_none()
        && let Some(turn) = random_turn(game.position(), &mut chance)?
    {
        game.play(&turn)?;
    }
    Ok(game)
}

fn print_games(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [variant, games] = arguments else { return Err("usage: random_player GAME COUNT".into()) };
    let variant = variant.parse()?;
    for round in 1..=games.parse()? {
        let mut record = pgn::Record::new(&random_game(variant, round)?);
        record.set_tag("Round", round.to_string());
        write!(io::stdout(), "{record}")?;
    }
    Ok(())
}

fn main() -> Result<(), String> {
    print_games(&Vec::from_iter(std::env::args().skip(1))).map_err(|error| error.to_string())
}

#[test]
fn every_game_is_played_to_its_end() {
    for &variant in Variant::ALL {
        assert!(random_game(variant, 1).unwrap().outcome().is_some(), "{variant}");
    }
}
