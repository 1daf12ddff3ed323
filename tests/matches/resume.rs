//! Interrupting, resuming and splitting a match.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{TestDir, wait_until};

const MATCH: &str = "--games 8 --max-moves 3 --nodes 1 --timeout 100";

fn rounds(dir: &TestDir, file: &str) -> Vec<u32> {
    dir.games(file).iter().map(|game| game.tag("Round").unwrap().parse().unwrap()).collect()
}

/// Starts a match, and returns when it is stuck in game 4 on an engine that has started a child.
fn stuck_match() -> (TestDir, std::process::Child) {
    let dir = TestDir::scripted("fault:hang-with-child game:4", "");
    let runner = dir.spawn(&format!("{MATCH} --pgn out.pgn"));
    wait_until("game 4 hangs", || dir.processes_started() == 3);
    wait_until("game 3 is written", || dir.read("out.pgn").matches("1/2-1/2\n\n").count() == 3);
    (dir, runner)
}

#[test]
fn a_kill_loses_no_finished_game_and_leaves_no_engine() {
    let (dir, mut runner) = stuck_match();
    let before = dir.read("out.pgn");
    dir.refuses(&format!("{MATCH} --pgn out.pgn --resume"), "another match is writing to it");
    runner.kill().unwrap();
    runner.wait().unwrap();
    dir.expect_no_engine_left();

    // In two runs, so that no process reaches its fourth.
    dir.text(&format!("{} --pgn out.pgn --resume", MATCH.replace("--games 8", "--games 6")));
    let result = dir.json(&format!("{MATCH} --pgn out.pgn --resume"));
    assert_eq!((&result["games"], &result["pentanomial"]), (&json!(8), &json!([0, 0, 4, 0, 0])));
    assert!(dir.read("out.pgn").starts_with(&before));
    assert_eq!(rounds(&dir, "out.pgn"), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_result_so_far() {
    let (dir, runner) = stuck_match();
    let interrupt = format!("kill -s INT {}", runner.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let output = runner.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(summary.contains("+0 =3 -0") && summary.contains("Forfeits:  none"), "{summary}");
    assert_eq!(rounds(&dir, "out.pgn"), [1, 2, 3]);
    dir.expect_no_engine_left();
}

#[test]
fn a_game_cut_short_anywhere_is_played_again() {
    let dir = TestDir::scripted("", "");
    let options = "--games 2 --openings none --max-moves 1 --nodes 1 --pgn out.pgn --resume";
    dir.text(options);
    let whole = dir.read("out.pgn");
    let second = whole.rfind("[Event").unwrap();
    let ends_of_lines = whole.match_indices('\n').map(|(index, _)| index + 1).take(2);
    for length in (1..whole.len())
        .step_by(41)
        .chain(ends_of_lines)
        .chain(second..second + 3)
        .chain(whole.len() - 10..whole.len())
    {
        // A power cut can leave zeros in place of what was not yet on the disk.
        let zeros = if length % 2 == 0 { whole.len() - length } else { 0 };
        dir.write("out.pgn", whole[..length].to_owned() + &"\0".repeat(zeros));
        assert_eq!(dir.json(options)["games"], 2, "cut at {length}");
        assert_eq!(rounds(&dir, "out.pgn"), [1, 2], "cut at {length}");
        assert!(length < second || dir.read("out.pgn").starts_with(&whole[..second]));
    }
}

#[test]
fn no_other_file_is_changed() {
    let dir = TestDir::scripted("", "");
    dir.text(&format!("{MATCH} --pgn out.pgn"));
    let ours = dir.read("out.pgn");
    let (head, tail) = ours.rsplit_once("1. ").unwrap();
    let resume = format!("{MATCH} --resume");
    for (text, options, cause) in [
        (ours.as_str(), MATCH, "it exists already"),
        (&ours, &format!("{resume} --depth 2"), "its setup is"),
        (&ours, &format!("{resume} --each option.Hash=2"), "its setup is"),
        (&ours, &format!("{resume} --each arg=greedy"), "its engine a is"),
        (&ours, &format!("{resume} --each dir=."), "its engine a is"),
        (&ours, &format!("{resume} --each proto=xboard"), "its engine a is"),
        (&ours, &format!("{resume} --start mujannah"), "its openings are"),
        (&ours, &format!("{resume} --draw score=1 movecount=1"), "its adjudication is"),
        (&ours.replace("\"a\"", "\"c\""), &resume, "its pairing is"),
        (&ours.replace("MatchFormat \"1", "MatchFormat \"2"), &resume, "needs a later version"),
        (&format!("{head}1. Ra5 {tail}"), &resume, "illegal move 'Ra5'"),
        ("[White \"a\"]\n[Black \"b\"]\n\n1. e3 1-0\n", &resume, "it was not written by dilaram match"),
        ("Buy milk", &resume, "cannot resume out.pgn"),
    ] {
        dir.write("out.pgn", text);
        dir.refuses(&format!("{options} --pgn out.pgn"), cause);
        assert_eq!(dir.read("out.pgn"), text);
    }
    dir.write(
        "out.pgn",
        format!("\u{feff}{ours}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    dir.refuses(&format!("{resume} --pgn out.pgn --encoding utf-16"), "save it as UTF-8");
}

#[test]
fn engines_of_one_name_cannot_change_places() {
    let mut dir = TestDir::new();
    let engines = ["--engine", &format!("cmd={}", env!("CARGO_BIN_EXE_dilaram")), "--engine", "proto=uci"]
        .map(String::from);
    let options = "--games 1 --openings none --max-moves 1 --depth 1 --pgn out.pgn --resume";
    dir.engines = engines.to_vec();
    dir.text(options);
    dir.text(options);
    dir.engines.swap(1, 3);
    dir.refuses(options, "its engine dilaram-1 is \"cmd=");
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let dir = TestDir::scripted("greedy", "");
    let options = "--games 10 --nodes 1 --seed 7 --concurrency 2";
    let whole = dir.json(&format!("{options} --pgn whole.pgn"));
    for part in 1..=3 {
        // Each machine has its own paths.
        let directory = "./".repeat(part);
        dir.text(&format!("{options} --shard {part}/3 --pgn {part}.pgn --each dir={directory}"));
    }
    assert_eq!(BTreeSet::from_iter(rounds(&dir, "2.pgn")), BTreeSet::from([3, 4, 9, 10]));
    assert_eq!(dir.json("--summarise 3.pgn 1.pgn 2.pgn"), whole);
    dir.refuses("--summarise whole.pgn 2.pgn", "has been counted already");

    dir.text("--games 2 --nodes 1 --seed 8 --pgn more.pgn");
    assert_eq!(dir.json("--summarise whole.pgn more.pgn")["games"], 12);
    dir.text("--games 2 --nodes 2 --seed 9 --pgn other.pgn");
    dir.refuses("--summarise whole.pgn other.pgn", "other.pgn: game 1: it is of another match");
}

#[test]
fn a_file_of_the_first_format_still_opens() {
    let dir = TestDir::scripted("", "");
    dir.write("out.pgn", include_str!("format-1.pgn"));
    let options = "--games 4 --tc 100+1 --max-moves 2 --each option.Hash=2 --pgn out.pgn --resume";
    assert_eq!(dir.json(options)["pentanomial"], json!([0, 0, 2, 0, 0]));
    assert_eq!(rounds(&dir, "out.pgn"), [1, 2, 3, 4]);
}

/// Another build's seed gives other openings.
#[test]
fn the_second_game_of_a_pair_has_the_opening_that_the_file_gave_the_first() {
    let dir = TestDir::scripted("", "");
    let options = "--nodes 1 --max-moves 1 --pgn out.pgn --resume";
    dir.text(&format!("{options} --games 1 --seed 2"));
    dir.write("out.pgn", dir.read("out.pgn").replace("seed 2", "seed 1"));
    dir.text(&format!("{options} --games 2 --seed 1"));
    let games = dir.games("out.pgn");
    assert_eq!(games[0].game().turns(), games[1].game().turns());
}
