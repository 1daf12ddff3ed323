//! Games that end in a draw, or go on past one.

use crate::annotate;

const SHUFFLE: &str = "Qf1 Kh7 Qg1 Kh8 Qf1 Kh7 Qg1 Kh8";

/// For each move of a game of queen against king: whether it leaves White winning, and whether it is marked.
fn notes(clock: u32, moves: &str) -> Vec<(bool, bool)> {
    let game = format!("[FEN \"7k/8/8/8/8/8/P7/K5Q1 w - - {clock} 1\"] {moves}");
    let json = annotate(game, "--depth 4 --json").json();
    let note = |turn: &serde_json::Value| {
        (turn["eval"]["chances"][0].as_u64().unwrap() > 900, !turn["judgement"].is_null())
    };
    json[0]["moves"].as_array().unwrap().iter().map(note).collect()
}

#[test]
fn a_draw_that_the_players_went_on_from_earns_no_mark() {
    for (clock, moves) in [
        (0, format!("{SHUFFLE} Kb2")),
        (0, format!("{SHUFFLE} Qf1 Kg8 Kb2")),
        (0, format!("{SHUFFLE} {SHUFFLE} {SHUFFLE} Kb2 Kh7")),
        (96, "Kb2 Kh7 Kc3 Kh6 Kd4 Kh7 a3 Kh6".into()),
    ] {
        assert_eq!(notes(clock, &moves), vec![(true, false); moves.split(' ').count()], "{moves}");
    }
}

#[test]
fn the_move_that_allows_the_final_repetition_is_marked() {
    let (won, blunder, drawn) = ((true, false), (false, true), (false, false));
    assert_eq!(notes(0, SHUFFLE), [&[won; 6][..], &[blunder, drawn]].concat());
    assert_eq!(notes(0, &format!("{SHUFFLE} Qf1")), [&[won; 6][..], &[blunder, drawn, drawn]].concat());
}

#[test]
fn a_move_that_draws_the_game_has_certain_chances() {
    let stalemate = "[FEN \"7k/8/8/5Q2/8/8/8/K7 w\"] Qf7";
    for game in [stalemate, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"] {
        let json = annotate(game, "--depth 3 --json").json();
        let last = json[0]["moves"].as_array().unwrap().last().unwrap();
        assert_eq!(last["eval"], serde_json::json!({"centipawns": 0, "chances": [0, 1000, 0]}), "{game}");
    }
}
