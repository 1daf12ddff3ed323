//! Problems: what they ask for, and how a move is judged.

use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, line, sans};

const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - -";
const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w - -";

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
        server.post("/api/prove", json!({ "line": line("chess", fen, &[]), "key": key, "moves": moves }))
    };
    let won = prove(MATE_IN_TWO, "Kf7", Some(2)).json();
    assert_eq!((&won["verdict"], sans(&won["turns"])), (&json!("won"), vec!["Kf7", "Kh7", "Rh1#"]));
    for moves in [0, 2] {
        assert_eq!(prove(MATE_IN_TWO, "Ra2", Some(moves)).json()["verdict"], "refuted");
    }
    assert_eq!(prove(CHESS_START, "e4", None).json()["verdict"], "unknown");
    prove(MATE_IN_TWO, "Rb2", None).assert_refused(422, "illegal move 'Rb2'");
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
        let claim = json!({ "line": line(game, fen, &[]), "key": key, "rival": rival });
        let proof = server.post("/api/prove", claim).json();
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
