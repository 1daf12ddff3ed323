//! Counts and corner cases computed by a separate, literal implementation of the rules.

use std::sync::atomic::AtomicBool;

use dilaram_movegen::internal::perft;
use dilaram_movegen::{Position, Variant};

fn records(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let records: Vec<_> = lines.map(|line| line.split(';').map(str::to_owned).collect()).collect();
    assert!(!records.is_empty(), "{file} is empty");
    records
}

fn count(position: &Position, depth: u32) -> u64 {
    perft(position, depth, &AtomicBool::new(false)).unwrap()
}

fn assert_counts(variant: Variant, fen: &str, counts: &str) {
    let position = Position::from_fen(variant, fen).unwrap();
    assert_eq!(position.turns().count() as u64, count(&position, 1), "{position:?}");
    for (expected, depth) in counts.split(' ').zip(1..) {
        assert_eq!(count(&position, depth).to_string(), expected, "{position:?} at depth {depth}");
    }
}

#[test]
fn perft_counts() {
    for &variant in Variant::ALL {
        for record in records(&format!("perft/{variant}.txt")) {
            assert_counts(variant, &record[0], &record[1]);
        }
    }
}

#[test]
fn perft_counts_with_rule_settings() {
    for record in records("perft/settings.txt") {
        assert_counts(record[0].parse().unwrap(), &record[1], &record[2]);
    }
}

#[test]
fn shatranj_perft_7() {
    assert_eq!(count(&Position::start(Variant::Shatranj), 7), 357_218_656);
}

/// The FEN after a move, the result, and whether the move checks.
fn after(game: &str, fen: &str, turn: &str) -> Vec<String> {
    let position = Position::from_fen(game.parse().unwrap(), fen).unwrap();
    let Ok(turn) = position.parse_coordinates(turn) else { return vec!["illegal".to_owned()] };
    let after = position.play(&turn).unwrap();
    let result = after.outcome().map_or("*", |outcome| outcome.result());
    vec![after.fen(), result.into(), if after.in_check() { "check" } else { "quiet" }.into()]
}

#[test]
fn corner_cases() {
    for record in records("moves.txt") {
        let [game, fen, point, turn, expected @ ..] = &record[..] else { panic!("{record:?}") };
        assert_eq!(after(game, fen, turn), expected, "{game}: {point}");
    }
}

#[test]
fn corner_cases_with_rule_settings() {
    for record in records("settings-moves.txt") {
        let [game, fen, turn, expected @ ..] = &record[..] else { panic!("{record:?}") };
        assert_eq!(after(game, fen, turn), expected, "{game}: {fen}");
    }
}
