//! The rules and notation: seeded comparisons with a reference implementation, and worked examples.
//!
//! `DILARAM_SAMPLES=20 cargo test -p dilaram-movegen --test rules` compares twenty times as many positions.

mod agreement;
mod coordinates;
mod endings;
mod fen;
mod garbage;
mod generator;
mod manual;
mod reasons;
mod reference;
mod repetition;
mod samples;
mod san;
mod settings;
mod setup;
mod transports;

use dilaram_movegen::{Game, Position};

/// A game's name, then a FEN or nothing for the usual array.
fn position(text: &str) -> Position {
    match text.split_once(' ') {
        Some((game, fen)) => Position::from_fen(game.parse().unwrap(), fen).unwrap(),
        None => Position::start(text.parse().unwrap()),
    }
}

fn play(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    for text in moves.split_whitespace() {
        game.play(&game.position().parse_san(text).unwrap()).unwrap();
    }
    game
}
