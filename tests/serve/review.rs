//! The review of a game.

use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, line, sans};

/// The indices of the positions that were scored, and the blunders.
fn review(turns: &[&str], first: usize) -> (Vec<u64>, Vec<Value>) {
    let goal = json!({ "kind": "review", "first": first });
    let review = Server::start().last_report(line("chess", CHESS_START, turns), goal)["review"].take();
    let indices = review["scores"].as_array().unwrap().iter().map(|score| score["index"].as_u64().unwrap());
    let blunders = review["mistakes"].as_array().unwrap().iter().filter(|found| found["name"] == "blunder");
    (indices.rev().collect(), blunders.cloned().collect())
}

#[test]
fn a_blunder_comes_with_its_punishment_and_a_better_line() {
    let game = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7"];
    for first in [0, 5] {
        let (scored, blunders) = review(&game, first);
        assert_eq!(scored, Vec::from_iter(first as u64..=7));
        let [blunder] = &blunders[..] else { panic!("{blunders:?}") };
        assert_eq!((&blunder["index"], &blunder["reply"]), (&json!(5), &json!("Qxf7#")));
        assert!(["g6", "Qe7", "Qf6", "Nh6"].contains(&sans(&blunder["better"])[0]), "{blunder}");
    }
    assert_eq!(review(&game, 99), (Vec::new(), Vec::new()));
}

#[test]
fn a_null_move_is_not_blamed_and_the_moves_around_it_are_reviewed() {
    let (scored, blunders) = review(&["e4", "--", "Bc4", "e5", "Qh5", "Nf6", "Qxf7"], 0);
    assert_eq!(scored, Vec::from_iter(0..=7));
    assert!(blunders.iter().all(|blunder| blunder["index"] != 1));
    assert_eq!(blunders.last().unwrap()["index"], 5);
}

#[test]
fn each_side_that_moved_has_an_accuracy() {
    let server = Server::start();
    let accuracy = |turns: &[&str]| {
        let goal = json!({ "kind": "review", "first": 5 });
        server.last_report(line("chess", CHESS_START, turns), goal)["review"]["accuracy"].take()
    };
    // Only the blunder and the mate are reviewed.
    let game = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7"];
    let both = accuracy(&game);
    assert_eq!(both["white"], 100);
    assert!(both["black"].as_u64().unwrap() <= 13, "{both}");
    assert_eq!(accuracy(&game[..6])["white"], Value::Null);
}
