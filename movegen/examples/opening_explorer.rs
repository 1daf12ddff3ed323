//! Reads games from standard input, and tells what was played after the moves given and how it scored.
//! Games that reach the position in another order count too.
//!
//! `cargo run --example opening_explorer -- shatranj c3 c6 < examples/suli-lajlaj.pgn`

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::io::{self, Read};

use dilaram_movegen::pgn::{self, Verdict};
use dilaram_movegen::{Position, Turn, Variant};

const OPENING_PLIES: usize = 40;

/// For each position's key, the turns played there and the results of their games.
type Tree = HashMap<u64, HashMap<Turn, Vec<Verdict>>>;

fn read_tree(input: impl Read, variant: Variant) -> Tree {
    let mut tree = Tree::new();
    let records = pgn::Reader::new(input, variant)
        .filter_map(|record| record.inspect_err(|error| eprintln!("skipping {error}")).ok());
    for record in records.filter(|record| record.start.variant() == variant) {
        let game = record.game();
        // A game that comes back to a position counts once.
        let opening: HashSet<_> =
            game.positions().iter().map(Position::key).zip(game.turns()).take(OPENING_PLIES).collect();
        for (key, turn) in opening {
            tree.entry(key).or_default().entry(turn.clone()).or_default().push(record.result);
        }
    }
    tree
}

/// A row for each turn, the most played first.
fn explore(tree: &Tree, mut position: Position, moves: &[String]) -> Result<Vec<String>, Box<dyn Error>> {
    for text in moves {
        position = position.play(&position.parse_turn(text)?)?;
    }
    let mut rows = Vec::new();
    for (turn, results) in tree.get(&position.key()).into_iter().flatten() {
        let count = |wanted| results.iter().filter(|&&result| result == wanted).count();
        let [white, draw, black] = [Verdict::WhiteWins, Verdict::Draw, Verdict::BlackWins].map(count);
        let (san, games) = (position.san(turn)?, results.len());
        rows.push((std::cmp::Reverse(games), format!("{san:<8} {games:>5}  +{white} ={draw} -{black}")));
    }
    rows.sort();
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (name, moves) = arguments.split_first().ok_or("usage: opening_explorer GAME [MOVE...] < FILE")?;
    let variant = name.parse::<Variant>().map_err(|error| error.to_string())?;
    let tree = read_tree(io::stdin(), variant);
    let rows = explore(&tree, Position::start(variant), moves).map_err(|error| error.to_string())?;
    println!("{}", if rows.is_empty() { "No game goes on from there.".into() } else { rows.join("\n") });
    Ok(())
}

#[test]
fn transpositions_count_together() {
    let games = "1. c3 c6 2. Nf3 d6 1-0  1. Nf3 c6 2. c3 d6 1/2-1/2  1. Nf3 c6 2. c3 a6 0-1  1. e3 0-1";
    let tree = read_tree(games.as_bytes(), Variant::Shatranj);
    let rows = explore(&tree, Position::start(Variant::Shatranj), &["c3", "c6", "Nf3"].map(String::from));
    assert_eq!(rows.unwrap(), ["d6           2  +1 =1 -0", "a6           1  +0 =0 -1"]);
}
