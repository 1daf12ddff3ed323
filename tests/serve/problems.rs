use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, line};

const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - -";

fn sans(turns: &Value) -> Vec<&str> {
    turns.as_array().unwrap().iter().map(|turn| turn["san"].as_str().unwrap()).collect()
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
        (r#"bm Kg6; c0 "Kg6 Kg8";"#, false, &["Kg6", "Kg8"]),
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
