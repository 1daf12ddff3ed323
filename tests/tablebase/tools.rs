//! Tables in the protocols, `solve`, `analyse` and `match`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{DIAMOND, assert_has, command, files_in, tables};

/// Whether it succeeds, and both of its outputs.
fn run(home: &Path, words: &str, fen: &str) -> (bool, String) {
    let output = command(home, words, Some(fen)).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// What the engine says to `script`, up to the first line that begins with `last`.
fn converse(home: &Path, script: &str, last: &str) -> String {
    let mut child = command(home, "", None).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{script}").unwrap();
    let (mut said, mut lines) = (String::new(), BufReader::new(child.stdout.take().unwrap()).lines());
    while !said.lines().last().is_some_and(|line| line.starts_with(last)) {
        said += &(lines.next().unwrap().unwrap() + "\n");
    }
    child.wait().unwrap();
    said
}

#[test]
fn hosts_name_a_folder_and_hear_of_its_faults() {
    let home = tempfile::tempdir().unwrap();
    let (home, folder) = (home.path(), home.path().join("my tables"));
    tables(home, "build KQvKQ --dir built", None).unwrap();
    fs::rename(home.join("built"), &folder).unwrap();
    let uci = |path: &str, fen: &str| {
        let options =
            format!("setoption name UCI_Variant value shatranj\nsetoption name TablePath value {path}");
        converse(home, &format!("uci\n{options}\nposition fen {fen}\ngo depth 4"), "bestmove")
    };
    let won = uci("my tables", DIAMOND);
    ["score mate 20 ", " tbhits ", "bestmove b3b4"].iter().for_each(|part| assert_has(&won, part));
    let drawn = uci("my tables", "7k/8/8/4q3/8/8/8/KQ6 w");
    assert!(drawn.lines().filter(|line| line.starts_with("info depth")).all(|line| line.contains(" cp 0 ")));
    assert_has(&drawn, " tbhits ");
    assert_has(&uci("nowhere", DIAMOND), "cannot use \"nowhere\"");
    assert_has(&uci(".", DIAMOND), "holds no table");

    let setup = format!("new\nvariant shatranj\nforce\negtpath dilaram my tables\nsetboard {DIAMOND} 0 1");
    let said = converse(home, &format!("xboard\nprotover 2\n{setup}\npost\nsd 2\ngo"), "move");
    ["egt=\"dilaram\"", " 100020 ", "move b3b4"].iter().for_each(|part| assert_has(&said, part));

    for file in files_in(&folder) {
        let mut bytes = fs::read(&file).unwrap();
        bytes.iter_mut().skip(200).for_each(|byte| *byte ^= 1);
        fs::write(file, bytes).unwrap();
    }
    let said = uci("my tables", DIAMOND);
    assert_has(&said, "is damaged");
    assert!(!said.contains("score mate"), "{said}");
}

#[test]
fn solve_and_analyse_build_the_table_that_they_need() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let (has_passed, said) = run(home, "solve --nodes 100000", "7k/8/6K1/8/8/p7/8/R7 w");
    assert!(has_passed && files_in(home).is_empty(), "an easy problem needs none: {said}");

    let (has_passed, said) = run(home, "solve --nodes 100000 --cooks", DIAMOND);
    assert!(has_passed, "{said}");
    assert_has(&said, "White wins in 20 (on ply 39), proved shortest.\n  Key: Kb4");
    assert_has(&said, "No other key wins within 20.");
    assert_has(&said, "note: building the KQvKQ table");

    let black = DIAMOND.replace(" w", " b");
    let (has_passed, said) = run(home, "solve --nodes 100000", &black);
    assert!(!has_passed && !said.contains("building"), "{said}");
    assert_has(&said, "Black loses in 5 (on ply 10), proved shortest.");
    let (_, said) = run(home, "solve --nodes 100000", &format!("{DIAMOND} - - 102 99"));
    assert_has(&said, "White cannot force a win.\n  It is a draw.");
    let (_, said) = run(home, "solve --nodes 100000 --stipulation mate --moves 20", DIAMOND);
    assert_has(&said, "FAILED");

    let (_, said) = run(home, "solve --nodes 100000 --pv Qd2 Ke4 Qc3 Kd5 Qd2 Ke4 Qc3", DIAMOND);
    assert_has(&said, "first bad move is");
    let (_, said) =
        run(home, "solve --nodes 9 --variant chess --tables dilaram/tables", "7k/8/5K2/8/8/8/8/R7 w");
    assert_has(&said, "has no tables of chess");

    assert_has(&run(home, "analyse --depth 1", DIAMOND).1, "#20 ");
    assert!(!run(home, "analyse --depth 1 --no-tables", DIAMOND).1.contains("#20"));
    assert_has(&run(home, "analyse --depth 1", "8/3k4/1R6/4q3/8/8/8/2K5 w").1, "#11 ");
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("dilaram"), "a file in the folder's place").unwrap();
    let (has_succeeded, said) = run(home.path(), "analyse --depth 2", DIAMOND);
    assert!(has_succeeded, "{said}");
    assert_has(&said, "going on without tables: cannot use");
}

#[test]
fn a_match_is_adjudicated_by_the_tables() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    tables(home, "build KQvKQ --dir t", None).unwrap();
    let engines = "--engine name=a option.TablePath=t --engine name=b option.TablePath=t --depth 2";
    let words = format!("match {engines} --openings none --games 2 --tables t");
    let (has_succeeded, said) = run(home, &format!("{words} --pgn games.pgn"), DIAMOND);
    assert!(has_succeeded, "{said}");
    let games = fs::read_to_string(home.join("games.pgn")).unwrap();
    assert_eq!(games.matches("White wins by the tables").count(), 2, "{games}");
    assert_has(&games, "[Adjudication \"tables of 4 pieces\"]");
    assert_has(&run(home, &format!("{words} --variant chess"), DIAMOND).1, "has no tables of chess");
}

#[test]
fn the_search_and_the_prover_know_that_a_bare_king_can_stalemate() {
    let home = tempfile::tempdir().unwrap();
    let fen = "8/8/8/8/3K4/2n5/8/k7 w K";
    for tables in ["", "--no-tables"] {
        let (_, said) = run(home.path(), &format!("analyse --variant chaturanga --depth 3 {tables}"), fen);
        ["#1 ", "Kxc3"].iter().for_each(|part| assert_has(&said, part));
        let (_, said) = run(home.path(), &format!("solve --variant chaturanga --nodes 100000 {tables}"), fen);
        assert_has(&said, "White wins in 1 ");
    }
}

#[test]
fn probes_and_counts_are_written_as_json() {
    let home = tempfile::tempdir().unwrap();
    let run = |words, fen| tables(home.path(), words, fen).unwrap();
    let object = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    let probe = object(run("probe --json", Some(DIAMOND)));
    assert_eq!(
        (&probe["version"], &probe["result"], &probe["plies"]),
        (&json!(1), &json!("win"), &json!(39))
    );
    assert_eq!(
        probe["moves"][0],
        json!({"san": "Kb4", "coordinates": "b3b4", "result": "win", "plies": 39, "exact": true})
    );
    assert_eq!(probe["moves"].as_array().unwrap().len(), run("probe", Some(DIAMOND)).lines().count() - 1);

    let over = object(run("probe --json --variant chess", Some("R6k/8/7K/8/8/8/8/8 b")));
    assert_eq!((&over["result"], &over["plies"], &over["moves"]), (&json!("loss"), &json!(0), &json!([])));
    assert_eq!(over["check"], "the rook on a8 attacks the king");
    assert_eq!(over["outcome"]["result"], "1-0");

    let (stats, text) = (object(run("stats KQvKQ --json", None)), run("stats KQvKQ", None));
    let (white, longest) = (&stats["white"], &stats["white"]["longest"]);
    assert_has(
        &text,
        &format!("White to move: {} won, {} drawn, {} lost", white["wins"], white["draws"], white["losses"]),
    );
    assert_has(
        &text,
        &format!(
            "in plies {}, longest run {}: {}",
            longest["plies"],
            white["longest_run"],
            longest["fen"].as_str().unwrap()
        ),
    );
    assert_eq!((&stats["material"], &stats["complete"]), (&json!("KQvKQ"), &json!(false)));
}
