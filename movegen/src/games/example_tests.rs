//! The game that docs/architecture.md adds as an example.

use crate::{Position, Variant};

fn position(fen: &str) -> Position {
    Position::from_fen(Variant::Example, fen).unwrap()
}

#[test]
fn the_manual_shows_the_text_that_is_compiled() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/architecture.md"));
    let block = format!("```rust\n{}```", include_str!("example.rs"));
    assert!(manual.unwrap().replace('\r', "").contains(&block.replace('\r', "")));
}

#[test]
fn a_removed_piece_is_reported_and_loses_its_right() {
    let before = position("4k2r/8/8/8/8/8/R6R/K7 w k");
    let turn = before.parse_san("Ra8").unwrap();
    let (after, affected) = before.play_with_effects(&turn).unwrap();
    assert_eq!(before.san(&turn).unwrap(), "Ra8/Rh8+");
    assert_eq!(after.fen(), "R3k3/8/8/8/8/8/7R/K7 b - - 1 1");
    assert_eq!(affected.iter().map(|piece| piece.from.to_string()).collect::<Vec<_>>(), ["h8"]);
}

#[test]
fn a_removal_may_not_open_a_line_to_the_movers_king() {
    let exposed = position("k6r/8/8/7p/8/8/8/3Q3K w");
    assert!(exposed.parse_san("Qd5").is_err() && exposed.parse_san("Qd4").is_ok());
}
