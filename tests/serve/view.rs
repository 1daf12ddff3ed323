//! What the page is told about a position.

use dilaram_movegen::{Position, Variant};
use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, line};

fn choice<'a>(view: &'a Value, step: &str) -> &'a Value {
    view["choices"].as_array().unwrap().iter().find(|choice| choice["step"] == step).unwrap()
}

/// The squares that an action or a check has framed.
fn co_squares(marked: &Value) -> Vec<&str> {
    let rectangles = marked["marks"]["rectangles"].as_str().unwrap();
    rectangles.split("data-square=\"").skip(1).map(|rest| &rest[..2]).collect()
}

#[test]
fn the_catalogue_has_every_game_and_each_can_be_begun() {
    let server = Server::start();
    let catalogue = server.get("/api/catalogue").json();
    let games = catalogue["games"].as_array().unwrap();
    assert_eq!(games.len(), Variant::ALL.len());
    for (game, &variant) in games.iter().zip(Variant::ALL) {
        assert_eq!(game["notice"].as_str(), variant.notice());
        let view =
            server.view(line(variant.name(), game["arrays"][0]["fen"].as_str().unwrap(), &[]), &[]).json();
        let moves = Position::start(variant).next_steps(&[]).unwrap();
        assert_eq!(view["choices"].as_array().unwrap().len(), moves.len());
    }
    assert_eq!(catalogue["examples"][0]["caption"], "White wins in 6");
    assert_eq!(catalogue["examples"][0]["record"]["result"], "1-0");
}

#[test]
fn a_choice_shows_its_rectangle_and_effect() {
    let turns = ["e4", "d6", "d4", "c6", "Bg5", "Qa5+"];
    let view = Server::start().view(line("conversion", CHESS_START, &turns), &[]).json();
    let bishop = choice(&view, "f1a6");
    assert_eq!(co_squares(bishop), ["a5", "g6"]);
    assert_eq!(bishop["effects"], json!([{ "kind": "converted", "from": "a5", "to": "a5" }]));
    assert_eq!(bishop["description"], "This move converts the queen on a5.");
    assert_eq!(view["played"], json!({ "turn": "d8a5", "san": "Qa5+" }));
}

#[test]
fn a_check_is_explained() {
    let server = Server::start();
    let check = |variant, fen| server.view(line(variant, fen, &[]), &[]).json()["check"].clone();
    let threat = check("conversion", "4k2N/8/8/8/8/8/8/K5N1 b");
    assert_eq!(
        threat["description"],
        "Check: the knight on g1 threatens to convert the king by going to e2."
    );
    assert_eq!(co_squares(&threat), ["e8", "h2"]);
    let several = check("conversion", "2k5/8/8/5q2/8/2K5/8/8 w");
    assert_eq!(
        several["description"],
        "Check: the queen on f5 threatens to convert the king by going to d3, f3 or h3."
    );
    let leap = check("shatranj-leap", "8/p7/8/8/4k3/8/P4K2/8 b K");
    assert_eq!(leap["description"], "Check: the king on f2 attacks the king with its leap.");
    let touch = check("overload", "8/8/8/Qp2k~3/4K3/8/8/8 b");
    assert_eq!(touch["description"], "Check: the king on e4 attacks the king.");
}

#[test]
fn transports_are_offered_one_at_a_time() {
    let server = Server::start();
    let view = |made| server.view(line("transchess", "4k3/8/8/4p3/8/8/8/3QK2R w K", &[]), made);
    assert_eq!(choice(&view(&[]).json(), "d1h5")["endsTurn"], false);
    let begun = view(&["d1h5"]).json();
    assert_eq!(begun["waiting"], json!(["h1", "e5"]));
    assert_eq!(begun["last"]["description"], "This move transports the rook on h1 and the pawn on e5.");
    assert_eq!(choice(&view(&["d1h5", "h1d1"]).json(), "e5a3")["endsTurn"], true);
    view(&["d1h5", "e5a3"]).assert_refused(422, "illegal move 'e5a3'");
    view(&["d1h5", "h1d1", "e5a3"]).assert_refused(422, "whole turn");
}

#[test]
fn a_repetition_ends_the_game() {
    let turns = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2);
    let view = Server::start().view(line("chess", CHESS_START, &turns), &[]).json();
    assert_eq!(view["outcome"]["description"], "Draw by repetition");
    assert_eq!(view["choices"], json!([]));
}

#[test]
fn a_null_move_hands_over_the_turn_but_not_in_check() {
    let server = Server::start();
    let view = |turns| server.view(line("chess", CHESS_START, turns), &[]);
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(view(&["e4", "--"]).json()["fen"], fen);
    view(&["e4", "f6", "Qh5", "--"]).assert_refused(422, "check");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let server = Server::start();
    server.view(line("go", CHESS_START, &[]), &[]).assert_refused(422, "unknown game 'go'");
    server.view(line("chess", "8/8 w", &[]), &[]).assert_refused(422, "2 ranks");
    server.view(line("chess", CHESS_START, &["e2e5"]), &[]).assert_refused(422, "illegal move 'e2e5'");
    server.post("/api/view", "{").assert_refused(400, "JSON");
    server.post("/api/view", "{}").assert_refused(422, "line");
    server.post("/api/doc/list/chess", "").assert_refused(400, "pgn");
    server.get("/api/nothing").assert_refused(404, "no such page");
}

#[test]
fn a_premove_is_legal_after_some_reply() {
    let view = Server::start().view(line("chess", "4k3/P7/4p3/3Q4/4P3/8/8/4K3 b", &[]), &[]).json();
    let premoves = view["premoves"].as_array().unwrap();
    let has = |step: &str| premoves.iter().any(|premove| premove["step"] == step);
    assert!(has("e4d5") && has("a7a8q"));
    assert!(!has("e4f5") && !has("a7a8n") && !has("e6e5"));
}

#[test]
fn a_game_lists_its_settings_and_takes_changes() {
    let server = Server::start();
    let ask = |name, change| server.post("/api/game", json!({ "name": name, "change": change }));
    let game = ask("chess:effect=remove,king=check", "effect=convert").json();
    assert_eq!(game["name"], "conversion");
    let game = ask("shatranj", "clock=100").json();
    assert_eq!([&game["name"], &game["preset"]], ["shatranj:clock=100", "shatranj"]);
    assert_eq!(game["settings"][4]["range"], json!([2, 1000]));
    ask("chess", "victims=own").assert_refused(422, "'victims' applies only with");

    let view =
        server.view(line("chess:effect=remove,king=check", "8/8/8/k7/8/B7/8/3K1B2 b", &[]), &[]).json();
    assert_eq!(
        view["check"]["description"],
        "Check: the bishop on f1 threatens to remove the king by going to b5."
    );
}
