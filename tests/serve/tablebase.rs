//! Which searches build and use endgame tables.

use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::Plan;
use serde_json::{Value, json};

use crate::server::{Server, line};

const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w";
const LARGE: &str = "8/1p6/8/8/4k3/8/8/R3K3 w Kk";

fn last_report(server: &Server, fen: &str, goal: Value) -> Value {
    server.last_report(line("shatranj", fen, &[]), goal)
}

fn has_built(server: &Server, variant: Variant, fen: &str) -> bool {
    let folder = server.cache.path().join("dilaram/tables");
    Plan::for_position(&Position::from_fen(variant, fen).unwrap(), &folder).unwrap().slices() == 0
}

#[test]
fn only_full_strength_and_analysis_build_a_table_and_the_graph_then_uses_it() {
    let server = Server::start();
    for goal in [json!({ "kind": "graph" }), json!({ "kind": "play", "level": 19 })] {
        assert_eq!(last_report(&server, DIAMOND, goal)["table"], Value::Null);
    }
    assert!(!has_built(&server, Variant::Shatranj, DIAMOND));

    let played = last_report(&server, DIAMOND, json!({ "kind": "play", "level": 20 }));
    assert_eq!((&played["best"], &played["lines"][0]["score"]["text"]), (&json!("b3b4"), &json!("#20")));
    assert!(has_built(&server, Variant::Shatranj, DIAMOND));

    let graphed = last_report(&server, &DIAMOND.replace('w', "b"), json!({ "kind": "graph" }));
    assert_eq!(graphed["table"]["result"], "Black loses in 5 (10 plies)");
    assert_eq!(last_report(&server, DIAMOND, json!({ "kind": "play", "level": 19 }))["table"], Value::Null);
}

/// Builds take turns, so the second could not begin if the first went on.
#[test]
fn analysis_goes_on_during_a_build_and_the_build_ends_with_it() {
    let server = Server::start();
    let goal = json!({ "kind": "analysis", "lines": 1, "endless": true });
    let first = server.search(line("shatranj-leap", LARGE, &[]), goal.clone()).next().unwrap();
    assert_eq!(first["table"], json!({ "material": "KRvKP", "result": null, "turns": [] }));
    assert!(first["lines"][0]["turns"][0].is_object());

    let table = &last_report(&server, DIAMOND, goal)["table"];
    let best = json!({ "turn": "b3b4", "san": "Kb4", "kind": "win", "result": "wins in 20 (39 plies)" });
    assert_eq!((&table["result"], &table["turns"][0]), (&json!("White wins in 20 (39 plies)"), &best));
    assert!(!has_built(&server, Variant::ShatranjLeap, LARGE));
}

#[test]
fn the_engine_plays_on_if_the_cache_cannot_be_written() {
    let server = Server::start();
    std::fs::write(server.cache.path().join("dilaram"), "a file in the folder's place").unwrap();
    let played = last_report(&server, DIAMOND, json!({ "kind": "play", "level": 20 }));
    assert!(played["best"].is_string() && played["table"].is_null());
}

#[test]
fn a_move_into_a_third_repetition_is_a_draw() {
    let server = Server::start();
    let result_of_kb4 = |turns: &[&str]| {
        let report =
            server.last_report(line("shatranj", DIAMOND, turns), json!({ "kind": "play", "level": 20 }));
        let moves = report["table"]["turns"].as_array().unwrap();
        moves.iter().find(|found| found["san"] == "Kb4").unwrap()["kind"].clone()
    };
    // The position after Kb4 has occurred twice.
    let turns = ["Kb4", "Kd6", "Kb3", "Kd5", "Kb4", "Kd6", "Ka4", "Kd5"];
    assert_eq!(result_of_kb4(&[]), "win");
    assert_eq!(result_of_kb4(&turns), "draw");
}
