//! Composed problems: playing through them, and listing their solutions.

use std::collections::BTreeSet;

use dilaram_movegen::{Position, Turn, Variant};
use serde_json::{Value, json};

use crate::problems::ask;
use crate::server::{Server, line, sans};

fn epd(game: &str, fen: &str, stipulation: &str) -> String {
    format!(r#"{fen} variant {game}; stipulation "{stipulation}";"#)
}

fn attempt(server: &Server, epd: &str, turns: &[String], tried: &str) -> (String, Option<String>) {
    let ruling = ask(server, json!({ "kind": "attempt", "epd": epd, "turns": turns, "tried": tried }));
    let kind = ruling["kind"].as_str().unwrap_or_else(|| panic!("{ruling}"));
    (kind.into(), ruling["reply"]["turn"].as_str().map(String::from))
}

/// Plays the moves, and returns each ruling with its reply.
fn play(server: &Server, epd: &str, moves: &[&str]) -> Vec<String> {
    let mut turns = Vec::new();
    let rule = |tried: &&str| {
        let (kind, reply) = attempt(server, epd, &turns, tried);
        turns.extend([tried.to_string()].into_iter().chain(reply.clone()));
        reply.map_or(kind.clone(), |reply| format!("{kind} {reply}"))
    };
    moves.iter().map(rule).collect()
}

/// Tries every move wherever the user is to move, and adds the lines that end as solved.
fn explore(server: &Server, epd: &str, position: Position, turns: &[String], solved: &mut BTreeSet<String>) {
    for turn in position.turns() {
        let (kind, reply) = attempt(server, epd, turns, &turn.to_string());
        let turns = [turns, &[turn.to_string()], reply.as_slice()].concat();
        let mut next = position.play(&turn).unwrap();
        if let Some(reply) = &reply {
            let reply = if reply == "--" { Turn::null() } else { next.parse_turn(reply).unwrap() };
            next = next.play_or_pass(&reply).unwrap();
        }
        let before = solved.len();
        match kind.as_str() {
            "solved" => drop(solved.insert(turns.join(" "))),
            "right" => explore(server, epd, next, &turns, solved),
            other => assert_eq!(other, "wrong"),
        }
        assert_eq!(solved.len() > before, kind != "wrong", "{epd}: {turns:?} is {kind}");
    }
}

fn solve(server: &Server, epd: &str) -> Value {
    ask(server, json!({ "kind": "solve", "epd": epd }))
}

#[test]
fn the_moves_that_pass_are_just_those_of_the_solutions() {
    let server = Server::start();
    for (game, fen, stipulation) in [
        ("shatranj", "k1nN4/8/4N3/8/1K1b4/8/8/8 b - -", "h#2"),
        ("shatranj:baring=none", "k7/8/1K6/8/8/8/8/2R5 w - -", "h#0.5"),
        ("chess", "7k/8/5K2/8/8/8/8/R7 w - -", "h#1.5"),
        ("chess", "7k/8/8/5K2/8/8/8/R7 w - -", "ser-#2"),
        ("chess", "8/8/8/6k1/8/5K2/8/R7 b - -", "ser-h#2"),
    ] {
        let (epd, mut solved) = (epd(game, fen, stipulation), BTreeSet::new());
        let position = Position::from_fen(game.parse::<Variant>().unwrap(), fen).unwrap();
        explore(&server, &epd, position, &[], &mut solved);
        let text = |line: &Value| {
            Vec::from_iter(line.as_array().unwrap().iter().map(|it| it["turn"].as_str().unwrap())).join(" ")
        };
        let listed = BTreeSet::from_iter(solve(&server, &epd)["lines"].as_array().unwrap().iter().map(text));
        assert!(!listed.is_empty(), "{epd}");
        assert_eq!(solved, listed, "{epd}");
    }
}

#[test]
fn the_defender_resists_or_refutes() {
    let server = Server::start();
    let direct = epd("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "#2");
    assert_eq!(play(&server, &direct, &["a1a6", "b6b7"]), ["right b7a6", "solved"]);
    assert!(play(&server, &direct, &["a1a7"])[0].starts_with("wrong b8a7"));
    let solutions = solve(&server, &direct);
    assert_eq!(solutions["verdict"], "sound");
    assert!(solutions["report"].as_str().unwrap().contains("1. Ra6! zugzwang"), "{solutions}");
    assert!(solutions["lines"].as_array().unwrap().iter().any(|line| sans(line) == ["Ra6", "bxa6", "b7#"]));

    let fen = "K7/8/k3n3/qN2R3/2N5/8/8/8 w - -";
    let mut moves =
        Position::from_fen(Variant::Conversion, fen).unwrap().turns().map(|turn| turn.to_string());
    let other = moves.find(|turn| turn != "c4b6").unwrap();
    for stipulation in ["s#1", "hs#1", "ser-s#1"] {
        let selfmate = epd("conversion", fen, stipulation);
        assert!(play(&server, &selfmate, &["c4b6"])[0].starts_with("solved "), "{stipulation}");
        assert!(play(&server, &selfmate, &[&other])[0].starts_with("wrong"), "{stipulation}");
    }
    let selfmate = epd("chaturanga", "K2RB3/3Rr3/1k6/p7/1rR5/8/8/8 w - -", "s#2");
    assert!(play(&server, &selfmate, &["d8b8"])[0].starts_with("right "));
}

#[test]
fn conditions_follow_their_pieces() {
    let server = Server::start();
    let rooks = "7k/8/8/8/8/8/1R6/R3K3 w - -";
    let with_a1 = epd("chess", rooks, "#2") + " mate_with a1;";
    assert_eq!(play(&server, &with_a1, &["b2b7", "a1a8"]), ["right h8g8", "solved"]);
    assert!(play(&server, &with_a1, &["a1a7"])[0].starts_with("wrong"));
    let spared = epd("chess", "7k/8/6K1/8/8/8/8/nR6 b - -", "h#1") + " uncapturable a1;";
    assert_eq!(play(&server, &spared, &["a1b3", "b1b3"]), ["wrong", "forbidden"]);
}

#[test]
fn a_typed_stipulation_becomes_a_problem_or_is_refused() {
    let server = Server::start();
    let compose = |stipulation: &str, mate_on: &str| {
        let composition = json!({
            "variant": "chess", "fen": "7k/8/6K1/8/8/8/8/R7 w", "isWhiteFirst": false, "stipulation": stipulation,
            "mateWith": "", "mateOn": mate_on, "uncapturable": " ", "solutions": 2,
        });
        server.post("/api/compose", composition)
    };
    let problem = server.post("/api/epd/read/shatranj/0", compose(" H#1 ", "g8").body).json();
    let text = "h#1: Black begins, and both sides help White to give mate in 1 move. Play both. \
                Conditions: the king ends on g8. It has 2 solutions.";
    assert_eq!(problem["problem"]["stipulation"]["text"], text);
    compose("draw", "").assert_refused(422, "such as #3");
    compose("h#", "").assert_refused(422, "must end in a number");
    compose("h#1", "z9\";").assert_refused(422, "is not a square");
    let over =
        json!({ "kind": "attempt", "epd": compose("h#1", "").body, "turns": ["Kg8", "Ra2"], "tried": "Kh8" });
    assert_eq!(ask(&server, over), "the problem allows no move here");
}

#[test]
fn too_little_material_ends_no_line_of_a_composed_problem() {
    let (server, mut knight) = (Server::start(), line("chess", "7k/8/6K1/8/8/8/8/N7 b", &[]));
    assert_eq!(server.view(knight.clone(), &[]).json()["choices"], json!([]));
    knight["isComposed"] = true.into();
    assert_eq!(server.view(knight, &[]).json()["choices"][0]["step"], "h8g8");
}
