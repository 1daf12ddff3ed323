//! Building an endgame table while a problem is being solved.

use std::path::Path;
use std::process::Command;

use crate::{Run, run};

/// The first win takes about a million nodes, and the table far longer.
const SLOW_TABLE: [&str; 4] = ["--variant", "conversion", "--fen", "6R1/K2k4/8/8/8/4P3/8/8 w"];
const DIAMOND: [&str; 2] = ["--fen", "8/8/8/3k4/8/1KQ5/8/q7 w"];

fn solve_with_cache(home: &Path, problem: &[&str], options: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
    for variable in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
        command.env(variable, home);
    }
    run(command.arg("solve").args(problem).args(options), "")
}

#[test]
fn quick_does_not_wait_for_a_table() {
    for limit in [["--movetime", "3600000"], ["--nodes", "10000000"]] {
        let home = tempfile::tempdir().unwrap();
        // With the table, the win would be the shortest one.
        solve_with_cache(home.path(), &SLOW_TABLE, &[&["--quick"], &limit[..]].concat())
            .expect(true, &["White wins in 16 (on ply 31), not proved shortest"]);
    }
}

#[test]
fn an_unfinished_table_does_not_cost_the_proof() {
    let home = tempfile::tempdir().unwrap();
    // The first win takes about 100,000 nodes.
    let problem = ["--variant", "conversion", "--fen", "2k5/8/8/4K3/8/4P3/8/7R w"];
    solve_with_cache(home.path(), &problem, &["--movetime", "3000"])
        .expect(true, &["building the KRPvK table", "White wins in"]);
}

#[test]
fn a_table_that_is_finished_in_time_is_used() {
    // In the second case the nodes run out long before the table is ready.
    for options in [&["--movetime", "3600000"][..], &["--movetime", "3600000", "--nodes", "60000"]] {
        let home = tempfile::tempdir().unwrap();
        solve_with_cache(home.path(), &DIAMOND, options)
            .expect(true, &["in 20 (on ply 39), proved shortest"]);
    }
}

#[test]
fn quick_builds_the_table_if_the_search_fails_without_it() {
    let home = tempfile::tempdir().unwrap();
    solve_with_cache(home.path(), &DIAMOND, &["--quick", "--nodes", "60000"])
        .expect(true, &["White wins in"]);
}

#[test]
fn a_file_in_place_of_the_cache_is_kept_and_the_problem_is_still_solved() {
    let home = tempfile::tempdir().unwrap();
    let in_the_way = home.path().join("dilaram");
    std::fs::write(&in_the_way, "mine").unwrap();
    solve_with_cache(home.path(), &DIAMOND, &["--nodes", "3000000"])
        .expect(true, &["going on without tables"]);
    assert_eq!(std::fs::read(in_the_way).unwrap(), b"mine");
}
