//! Problems: what they ask for, and how a move is judged.

use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, line, sans};

const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - -";
const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w - -";

/// The prover's answer, or else its refusal.
pub fn ask(server: &Server, question: Value) -> Value {
    let mut report = server.stream("prove", question).last().unwrap();
    if report["refusal"].is_null() { report["answer"].take() } else { report["refusal"].take() }
}

#[test]
fn a_problem_comes_back_from_its_own_epd_line() {
    let server = Server::start();
    let operations = r#"bm Kg6 Kf7; dm 2; hmvc 7; id "a \"quoted\"; name"; c0 "Kg6 Kg8 Ra8#";"#;
    let first = server.post("/api/epd/read/chess/0", format!("{MATE_IN_TWO} {operations}")).json();
    let again = server.post("/api/epd/read/shatranj/0", first["problem"]["epd"].as_str().unwrap()).json();
    assert_eq!(again, first);
    assert_eq!(sans(&again["problem"]["keys"]), ["Kg6", "Kf7"]);

    // A tick goes by the position and the task, and not by the name.
    let file = [r#"dm 2; id "another";"#, "dm 3;"].map(|task| format!("{MATE_IN_TWO} {task}\n")).concat();
    let listed = server.post("/api/epd/list/chess", file).json();
    assert_eq!(listed["games"][0]["id"], first["problem"]["id"]);
    assert_ne!(listed["games"][1]["id"], first["problem"]["id"]);
}

#[test]
fn a_published_line_is_trusted_only_if_it_fits_the_problem() {
    let server = Server::start();
    let read = |operations: &str| {
        server.post("/api/epd/read/chess/0", format!("{MATE_IN_TWO} {operations}")).json()["problem"].take()
    };
    assert_eq!(read(r#"id "only a position";"#), Value::Null);
    server.post("/api/epd/read/chess/0", format!("{MATE_IN_TWO} am Zz9;")).assert_refused(422, "line 1: am:");
    assert_eq!(sans(&read("am Ra2;")["avoided"]), ["Ra2"]);
    for (operations, is_win, solution) in [
        (r#"c0 "Kg6 Kg8 Ra8#";"#, true, &["Kg6", "Kg8", "Ra8#"][..]),
        (r#"pv Kg6 Kg8 Ra8#;"#, true, &["Kg6", "Kg8", "Ra8#"]),
        (r#"bm Kg6; c0 "1. Kg6 Kg8";"#, true, &["Kg6", "Kg8"]),
        (r#"bm Ra8+; c0 "Ra8+ Kh7 Rh8+";"#, false, &["Ra8+", "Kh7", "Rh8+"]),
        (r#"bm Kf7; c0 "Kg6 Kg8 Ra8#";"#, false, &[]),
        (r#"dm 1; c0 "Kg6 Kg8 Ra8#";"#, true, &[]),
        (r#"dm 2; c0 "Kg6 is the key";"#, true, &[]),
    ] {
        let problem = read(operations);
        assert_eq!((&problem["isWin"], &sans(&problem["solution"])[..]), (&json!(is_win), solution));
    }
}

#[test]
fn a_try_is_called_refuted_only_when_that_is_proved() {
    let server = Server::start();
    let prove = |fen, key: &str, moves: Option<u32>| {
        ask(&server, json!({ "kind": "claim", "line": line("chess", fen, &[]), "key": key, "moves": moves }))
    };
    let won = prove(MATE_IN_TWO, "Kf7", Some(2));
    assert_eq!((&won["verdict"], sans(&won["turns"])), (&json!("won"), vec!["Kf7", "Kh7", "Rh1#"]));
    for moves in [0, 2] {
        assert_eq!(prove(MATE_IN_TWO, "Ra2", Some(moves))["verdict"], "refuted");
    }
    assert_eq!(prove(CHESS_START, "e4", None)["verdict"], "unknown");
    assert_eq!(prove(MATE_IN_TWO, "Rb2", None), "illegal move 'Rb2'");
}

#[test]
fn a_win_is_called_slower_only_when_the_rival_is_faster() {
    let server = Server::start();
    for (game, fen, key, rival, slower) in [
        ("shatranj", DIAMOND, "Kc2", "Kb4", Some("likely")),
        ("shatranj", DIAMOND, "Kb4", "Kc2", None),
        ("chess", MATE_IN_TWO, "Ra2", "Kg6", Some("proved")),
        ("chess", MATE_IN_TWO, "Kf7", "Kg6", None),
    ] {
        let claim = json!({ "kind": "claim", "line": line(game, fen, &[]), "key": key, "rival": rival });
        let proof = ask(&server, claim);
        assert_eq!((&proof["verdict"], &proof["slower"]), (&json!("won"), &json!(slower)), "{key}");
    }
}

#[test]
fn a_file_is_offered_the_game_that_its_moves_fit() {
    let server = Server::start();
    let list = |path: &str, file: &str| server.post(&format!("/api/{path}"), file).json();
    let problems = include_str!("../../examples/mansubat.epd");
    for game in ["chess", "conversion", "overload", "transchess"] {
        assert_eq!(list(&format!("epd/list/{game}"), problems)["fittingGame"], "shatranj");
    }
    assert_eq!(list("epd/list/shatranj", problems)["fittingGame"], Value::Null);
    assert_eq!(list("epd/list/conversion", DIAMOND)["fittingGame"], Value::Null);
    assert_eq!(list("pgn/list/shatranj", "1. e4 e5 *")["fittingGame"], "chess");
    assert_eq!(list("pgn/list/shatranj", "[Variant \"conversion\"] 1. e4 e5 *")["fittingGame"], Value::Null);

    let warning = |operations| {
        list("epd/list/chess", &format!("{MATE_IN_TWO} {operations}"))["games"][0]["warning"].take()
    };
    assert!(warning(r#"dm 2; c0 "Kg6 Kg8 Rb8#";"#).as_str().unwrap().contains("Rb8"));
    assert_eq!(warning(r#"dm 2; c0 "Kg6 is the key";"#), Value::Null);
}
