//! Finds puzzles in games, and prints them as EPD. A puzzle is a short win in which only one move wins as fast at
//! each turn but the last. A small proof suggests them, and larger ones make sure.
//!
//! | arguments | input | output |
//! | --- | --- | --- |
//! | none | games, as PGN | their puzzles |
//! | `play GAME SEED COUNT REMOVED` | none | the puzzles of self-play games that start with `REMOVED` pieces a side fewer |
//! | `pick COUNT` | puzzles | the most interesting of each grade of difficulty, at most one from each game |
//!
//! `cargo run --example random_player -- shatranj 50 | cargo run --example puzzle_miner`

mod grading;
mod picking;
mod proof;
mod self_play;
mod sidelines;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};

use dilaram_engine::Engine;
use dilaram_movegen::{Position, Turn, Variant, pgn};

const USAGE: &str = "usage: puzzle_miner [play GAME SEED COUNT REMOVED | pick COUNT]";
const QUICK_PROOF_NODES: u64 = 8_000;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// An EPD line, to which more operations can be added.
fn epd_line(position: &Position, solution: &[Turn], id: &str) -> Fallible<String> {
    let (fen, variant) = (position.fen(), position.variant());
    let (key, moves, line) =
        (position.san(&solution[0])?, solution.len().div_ceil(2), position.numbered_line(solution));
    Ok(format!(r#"{fen} variant {variant}; bm {key}; dm {moves}; id "{id}"; c0 "{line}";"#))
}

/// Each item of `games` is the positions to examine in one game.
fn mine(
    games: impl Iterator<Item = Fallible<Vec<Position>>>,
    source: &str,
    out: &mut impl Write,
) -> Fallible<()> {
    let (mut engine, mut seen) = (Engine::new(), HashSet::new());
    for (positions, number) in games.zip(1..) {
        // A threat that both players overlook would give the same puzzle again and again.
        let mut ideas = HashSet::new();
        for position in positions? {
            if seen.insert((position.variant(), position.key()))
                && let Some(win) = proof::quick_win(position, QUICK_PROOF_NODES)
                && win.moves() > 1
                && ideas.insert((win.turns[0].first(), win.moves()))
                && let Some(solution) = proof::only_solution(&mut engine, position, win.moves())
            {
                writeln!(out, "{}", epd_line(&position, &solution, &format!("{source}game {number}"))?)?;
            }
        }
    }
    Ok(())
}

fn run(arguments: &[&str], input: impl io::Read, out: &mut impl Write) -> Fallible<()> {
    match arguments {
        [] => {
            let records = pgn::Reader::new(input, Variant::Chess);
            mine(records.map(|record| Ok(record?.game().positions().to_vec())), "", out)
        }
        ["play", game, seed, count, removed] => {
            let games = self_play::games(game.parse()?, seed.parse()?, removed.parse()?).take(count.parse()?);
            mine(games.map(|game| Ok(sidelines::near_wins(&game?))), &format!("seed {seed}, "), out)
        }
        ["pick", count] => picking::pick(input, count.parse()?, out),
        _ => Err(USAGE.into()),
    }
}

fn main() -> Result<(), String> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    run(&arguments, io::stdin(), &mut io::stdout()).map_err(|error| error.to_string())
}
