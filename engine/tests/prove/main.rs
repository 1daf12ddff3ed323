//! Compares the prover with plain searches that use only the public rules.

mod composed;
mod endings;
mod exhaustive;
mod problems;
#[path = "../samples/mod.rs"]
mod samples;
mod solver;

use dilaram_engine::internal::prove::{Prover, Verdict, Win};
use dilaram_movegen::{Game, Position, Variant};

const MEGABYTES: usize = 64;

fn game(variant: Variant, fen: &str, turns: &str) -> Game {
    let mut game = Game::new(Position::from_fen(variant, fen).unwrap());
    for text in turns.split_whitespace() {
        game.play(&game.position().parse_turn(text).unwrap()).unwrap();
    }
    game
}

/// A prover that is never stopped.
fn prover(game: &Game, megabytes: usize) -> Prover<'_> {
    Prover::new(game, megabytes, &|_| false)
}

/// The win, or `None` if it is proved that there is none.
fn decided(verdict: Verdict) -> Option<Win> {
    match verdict {
        Verdict::Won(win) => Some(win),
        Verdict::NeverWon | Verdict::NotWonWithin(_) => None,
        Verdict::Unknown(_) => panic!("nothing stopped the prover"),
    }
}

fn shortest(prover: &mut Prover, most_moves: u32) -> Option<Win> {
    let mut win = decided(prover.find(&[], most_moves))?;
    assert!(prover.shorten(&mut win));
    Some(win)
}
