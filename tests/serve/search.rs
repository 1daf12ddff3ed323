//! Play and analysis.

use std::time::{Duration, Instant};

use dilaram_engine::Score;
use dilaram_movegen::{Position, Variant};
use serde_json::{Value, json};

use crate::CHESS_START;
use crate::server::{Server, TIMEOUT, line};
use crate::socket::Reports;

const MAX_SEARCHES: usize = 16;

fn analyse(server: &Server, line: Value) -> Reports {
    server.search(line, json!({ "kind": "analysis", "lines": 3, "endless": true }))
}

#[test]
fn the_engine_plays_a_legal_move_in_every_game() {
    let server = Server::start();
    for &variant in Variant::ALL {
        let start = Position::start(variant);
        let last = server
            .last_report(line(variant.name(), &start.fen(), &[]), json!({ "kind": "play", "level": 0 }));
        assert_eq!(last["isOver"], true);
        start.parse_coordinates(last["best"].as_str().unwrap()).unwrap();
    }
}

#[test]
fn analysis_streams_distinct_lines_scored_for_white() {
    let server = Server::start();
    let mut reports = analyse(&server, line("chess", CHESS_START, &["f3", "e5", "g4"]));
    let lines = &reports.find(|report| report["lines"][2]["depth"].as_u64() >= Some(2)).unwrap()["lines"];
    assert_eq!(lines[0]["turns"], json!([{ "turn": "d8h4", "san": "Qh4#" }]));
    assert_eq!(lines[0]["score"], json!({ "text": "#−1", "share": 0.0 }));
    assert_ne!(lines[1]["turns"][0], lines[2]["turns"][0]);
}

#[test]
fn a_finished_game_is_scored_and_not_searched() {
    let last =
        Server::start().last_report(line("chess", "k7/8/K7/8/8/8/8/8 w", &[]), json!({ "kind": "graph" }));
    assert_eq!((&last["lines"][0]["score"]["text"], &last["best"]), (&json!("½–½"), &Value::Null));
}

/// With every place taken by an endless search, another can start only once one has stopped.
#[test]
fn a_search_stops_when_its_connection_closes() {
    let server = Server::start();
    let start_one = || {
        let mut reports = analyse(&server, line("chess", CHESS_START, &[]));
        reports.next().unwrap()["refusal"].as_str().map(str::to_owned).map_or(Ok(reports), Err)
    };
    let running: Vec<_> = (0..MAX_SEARCHES).map(|_| start_one().unwrap()).collect();
    assert!(start_one().is_err_and(|refusal| refusal.contains("16 searches are running")));
    drop(running);
    let deadline = Instant::now() + TIMEOUT;
    while start_one().is_err() {
        assert!(Instant::now() < deadline, "the searches went on");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The position is a draw that a short search cannot prove. From the score alone, Black would often win.
#[test]
fn a_lone_king_gets_no_chance_of_winning() {
    let position = line("conversion", "7k/8/8/7P/8/8/8/4K3 w", &[]);
    let last = Server::start().last_report(position, json!({ "kind": "graph" }));
    let score = &last["lines"][0]["score"];
    let pawns: f64 = score["text"].as_str().unwrap().replace('−', "-").parse().unwrap();
    let [wins, ..] = Score::Centipawns((100.0 * pawns).round() as i32).chances(Variant::Conversion);
    let expected = if pawns == 0.0 { 0.5 } else { 0.5 + f64::from(wins / 2) / 1000.0 };
    assert!((score["share"].as_f64().unwrap() - expected).abs() < 1e-9, "{score}");
}

#[test]
fn each_level_knows_the_book_for_one_more_move() {
    let (server, start) = (Server::start(), Position::start(Variant::Shatranj).fen());
    // A move from the book comes without the lines of a search.
    let book_move = |turns: &[&str], goal: Value| {
        let last = server.last_report(line("shatranj", &start, turns), goal);
        (last["lines"] == json!([])).then(|| last["best"].as_str().unwrap().to_owned())
    };
    let with_book = |level: u8| json!({ "kind": "play", "level": level, "bookSeed": 1 });
    let first = book_move(&[], with_book(0)).unwrap();
    let second = book_move(&[&first], with_book(0)).unwrap();
    assert_eq!(book_move(&[&first, &second], with_book(0)), None);
    assert!(book_move(&[&first, &second], with_book(1)).is_some());
    assert_eq!(book_move(&[], json!({ "kind": "play", "level": 0 })), None);
}
