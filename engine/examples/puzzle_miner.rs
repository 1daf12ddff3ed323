//! Reads games from standard input, and prints as EPD each position that has a short win with only one key.
//! A quick search suggests them, and the solver makes sure. `dilaram solve --cooks` checks the output.
//!
//! `cargo run --example random_player -- shatranj 50 | cargo run --example puzzle_miner`

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Proof, Score, Signals, Solver, Win};
use dilaram_movegen::{Game, Position, Variant, pgn};

const MOVES: RangeInclusive<i32> = 2..=4;
const SEARCH_NODES: u64 = 2_000;
const PROOF_NODES: u64 = 1_000_000;

fn puzzle(engine: &mut Engine, position: Position) -> Option<Win> {
    // A puzzle must not depend on repetitions of the game's earlier positions.
    let game = Game::new(position);
    let mut limits = Limits::default();
    limits.nodes = Some(SEARCH_NODES);
    let answer = engine.search(&game, &limits, &Signals::new(), &mut |_| {});
    if !matches!(answer.lines.first()?.score, Score::Mate(moves) if MOVES.contains(&moves)) {
        return None;
    }

    let mut solver = Solver::default();
    (solver.nodes, solver.cooks) = (Some(PROOF_NODES), true);
    let Proof::Won(win) = solver.solve(&game, &Signals::new()) else { return None };
    let is_sound = win.is_shortest && win.has_all_cooks && win.cooks.is_empty();
    (is_sound && MOVES.contains(&win.moves().cast_signed())).then_some(win)
}

fn mine(games: impl Read, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (mut engine, mut seen) = (Engine::new(), HashSet::new());
    for record in pgn::Reader::new(games, Variant::Chess) {
        for &position in record?.game().positions() {
            if seen.insert((position.variant(), position.key()))
                && let Some(win) = puzzle(&mut engine, position)
            {
                let (fen, key, line) =
                    (position.fen(), position.san(&win.turns[0])?, position.numbered_line(&win.turns));
                writeln!(
                    out,
                    r#"{fen} variant {}; bm {key}; dm {}; c0 "{line}";"#,
                    position.variant(),
                    win.moves()
                )?;
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), String> {
    mine(io::stdin(), &mut io::stdout()).map_err(|error| error.to_string())
}

#[test]
fn a_medieval_problem_is_found_again() {
    let game =
        r#"[Variant "shatranj"] [FEN "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w"] 1. Nh5+ Rxh5 2. Rxg6+ Kxg6 *"#;
    let mut out = Vec::new();
    mine(game.as_bytes(), &mut out).unwrap();
    let puzzles = dilaram_movegen::epd::Reader::new(&out[..], Variant::Chess).map(Result::unwrap);
    let found: Vec<_> =
        puzzles.map(|puzzle| (puzzle.best_turns[0].to_string(), puzzle.direct_mate)).collect();
    assert_eq!(found, [("g3h5".into(), Some(3)), ("g1g6".into(), Some(2))]);
}
