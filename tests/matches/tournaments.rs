//! Tournaments of three or more engines.

use std::collections::BTreeMap;

use serde_json::json;

use crate::scripted::scripted;
use crate::{TestDir, wait_until};

/// Real searches, which must not depend on what a process has played before.
const THREE: &str = "--engine name=deep nodes=300 --engine name=middle nodes=100 --engine name=shallow depth=1 \
                     proto=xboard --variant chess --max-moves 15 --resign score=200 movecount=2";

/// Each game's moves and result, by its players and round.
fn played(dir: &TestDir, files: &[&str]) -> BTreeMap<String, String> {
    let mut games = BTreeMap::new();
    for game in files.iter().flat_map(|file| dir.games(file)) {
        let key = ["White", "Black", "Round"].map(|tag| game.tag(tag).unwrap()).join(" ");
        let moves = game.start.numbered_line(game.game().turns());
        assert_eq!(games.insert(key, format!("{moves} {}", game.result)), None, "played twice");
    }
    games
}

fn dir_with_engines(scripts: &[&str]) -> TestDir {
    let engines = scripts.iter().zip('a'..).flat_map(|(script, name)| scripted(&name.to_string(), script));
    TestDir { engines: engines.collect(), ..TestDir::new() }
}

#[test]
fn a_tournament_has_the_same_games_whole_resumed_or_in_shards() {
    let dir = TestDir::new();
    let options = format!("{THREE} --games 6");
    let table = dir.json(&format!("{options} --pgn whole.pgn"));
    let whole = played(&dir, &["whole.pgn"]);
    assert_eq!((whole.len(), &table["games"]), (18, &json!(18)));
    assert_eq!(dir.json("--summarise whole.pgn"), table);

    // With more games, so that it cannot end first.
    let mut runner = dir.spawn(&format!("{THREE} --games 1000 --pgn killed.pgn"));
    wait_until("three games are written", || dir.read("killed.pgn").matches("[Event").count() >= 3);
    runner.kill().unwrap();
    runner.wait().unwrap();
    dir.text(&format!("{options} --pgn killed.pgn --resume --concurrency 2"));
    let mut resumed = played(&dir, &["killed.pgn"]);
    // On a busy machine the kill may have come late.
    resumed.retain(|key, _| key.rsplit(' ').next().unwrap().parse::<u32>().unwrap() <= 6);
    assert_eq!(resumed, whole);

    let files = ["3.pgn", "1.pgn", "4.pgn", "2.pgn"];
    for file in files {
        dir.text(&format!("{options} --shard {}/4 --pgn {file}", &file[..1]));
        assert!((2..=6).contains(&dir.games(file).len()));
    }
    assert_eq!(played(&dir, &files), whole);
    assert_eq!(dir.json(&format!("--summarise {}", files.join(" "))), table);
    dir.refuses("--summarise whole.pgn 2.pgn", "has been counted already");
}

#[test]
fn each_pairing_plays_each_opening_with_both_colours() {
    let options = "--nodes 1 --max-moves 1 --games 3 --openings book.pgn --pgn out.pgn";
    for (format, pairings) in [("round-robin", "ab ac bc ad bd cd"), ("gauntlet", "ab ac ad")] {
        let dir = dir_with_engines(&[""; 4]);
        dir.write("book.pgn", "1. a3 *\n\n1. b3 *\n");
        dir.text(&format!("{options} --tournament {format}"));
        let expected = pairings.split(' ').flat_map(|pairing| {
            let (first, second) = pairing.split_at(1);
            [
                format!("{first} {second} 1 1. a3"),
                format!("{second} {first} 2 1. a3"),
                format!("{first} {second} 3 1. b3"),
            ]
        });
        let mut expected: Vec<_> = expected.collect();
        expected.sort();
        let found =
            played(&dir, &["out.pgn"]).into_iter().map(|(key, moves)| format!("{key} {}", &moves[..5]));
        assert_eq!(found.collect::<Vec<_>>(), expected);
        dir.expect_no_engine_left();
    }
}

#[test]
fn a_resumed_tournament_may_gain_engines_and_games_but_lose_or_change_none() {
    let mut dir = dir_with_engines(&["", ""]);
    let options = "--nodes 1 --max-moves 1 --pgn out.pgn --resume";
    dir.text(&format!("{options} --games 2"));
    dir.engines = dir_with_engines(&["", "", ""]).engines;
    assert_eq!(dir.json(&format!("{options} --games 2 --tournament gauntlet"))["games"], 4);
    assert_eq!(dir.json(&format!("{options} --games 4"))["games"], 12);

    let before = dir.read("out.pgn");
    let [a, b, c] = ["a", "b", "c"].map(|name| scripted(name, ""));
    for (engines, cause) in [
        ([&a[..], &b].concat(), "its pairing is \"a vs c\""),
        ([&a[..], &c, &b].concat(), "the other order"),
        ([&a[..], &b, &scripted("c", "greedy")].concat(), "its engine c is"),
        ([&a[..], &b, &c, &["option.Hash=2".into()]].concat(), "its setup is"),
    ] {
        dir.engines = engines;
        dir.refuses(options, cause);
        assert_eq!(dir.read("out.pgn"), before);
    }
}

#[test]
fn one_name_cannot_stand_for_two_setups() {
    let dir = TestDir::new();
    let options = "--games 1 --openings none --max-moves 1";
    dir.text(&format!("{options} --engine name=a --engine name=b --nodes 1 --pgn 1.pgn"));
    dir.text(&format!("{options} --engine name=c --engine name=a --nodes 1 --pgn 2.pgn"));
    dir.text(&format!("{options} --engine name=c --engine name=a --nodes 2 --pgn 3.pgn"));
    assert!(dir.text("--summarise 1.pgn 2.pgn").starts_with("3 engines: 2 games"));
    dir.refuses("--summarise 1.pgn 3.pgn", "its setup of a is \"nodes=2\", not \"nodes=1\"");
}

#[test]
fn a_crashing_engine_forfeits_only_its_own_games() {
    let dir = dir_with_engines(&["", "fault:crash", ""]);
    let table = dir.json("--nodes 1 --max-moves 3 --games 2 --openings none");
    let last = &table["engines"][2];
    assert_eq!((&last["name"], &last["forfeits"], &last["elo"]), (&json!("b"), &json!(4), &json!(null)));
    assert_eq!(table["endings"], json!({"adjudication": 2, "crash": 4}));
    dir.expect_no_engine_left();
}

#[test]
fn a_tournament_that_cannot_be_played_is_refused_before_it_begins() {
    let dir = dir_with_engines(&["", "", ""]);
    for (options, cause) in [
        ("--engine cmd=./nothing", "engine nothing: cannot run"),
        ("--sprt", "--sprt compares two engines, and there are 3"),
        ("--anchor z", "choose from a, b, c"),
        ("--games 4000000", "12000000 games in all"),
        ("--tournament knockout", "gauntlet"),
        (&"--engine depth=1 ".repeat(248), "at most 250 times"),
    ] {
        dir.refuses(&format!("--pgn out.pgn {options}"), cause);
        assert!(!dir.path("out.pgn").exists());
    }
    dir.expect_no_engine_left();
}

#[cfg(unix)]
#[test]
fn the_slurm_script_plays_its_tasks_shard() {
    let dir = dir_with_engines(&["", "", ""]);
    for task in ["1", "2", "1"] {
        let mut script = std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/slurm/tournament"));
        script.env("DILARAM", env!("CARGO_BIN_EXE_dilaram")).env("SLURM_ARRAY_TASK_ID", task);
        script.args(["my games", "2", "--games", "4", "--nodes", "1", "--max-moves", "1"]).args(&dir.engines);
        let output = script.current_dir(dir.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(played(&dir, &["my games/1-of-2.pgn", "my games/2-of-2.pgn"]).len(), 12);
}

#[cfg(target_os = "linux")]
#[test]
fn the_progress_line_has_no_gaps_and_estimates_nothing_before_the_first_game() {
    let engines = "--engine nodes=1 --engine nodes=2 --engine nodes=3";
    let command = format!("'{}' match {engines} --games 2 --max-moves 1", env!("CARGO_BIN_EXE_dilaram"));
    // `script` runs it in a terminal.
    let mut script = std::process::Command::new("script");
    let output = script.args(["-qec", &command, "/dev/null"]).env("TERM", "xterm").output().unwrap();
    let screen = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = screen.split('\r').filter(|line| line.contains("/6 games")).map(str::trim).collect();
    assert!(lines[0].ends_with("0/6 games, no result yet"), "{lines:?}");
    assert!(lines[1].contains("1/6 games, dilaram-") && lines[1].ends_with(" left"), "{lines:?}");
}
