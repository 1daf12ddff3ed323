//! Published keys, keys to avoid, and cooks.

use crate::{ABU_NAIM, TWO_KEYS, example, solve, solve_epd};

/// In chess, only Ra8 mates at once.
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - variant chess;";

#[test]
fn a_key_as_fast_as_the_published_one_is_a_cook() {
    for (published, other) in [("Rb8", "Rc8"), ("Rc8", "Rb8")] {
        let run = solve_epd(&format!("{TWO_KEYS} bm {published}; dm 1;"), &["--cooks"]);
        let (key, cook) = (format!("Key: {published}#"), format!("Cook in 1: 1. {other}#"));
        run.expect(true, &["passed, cooked", &key, &cook, "No other key wins within 1."]);
        assert_eq!(run.out.matches("Cook in").count(), 1);
    }
    solve_epd(&format!("{TWO_KEYS} bm Rb8 Rc8; dm 1;"), &["--cooks"]).expect(true, &["passed ("]);
}

#[test]
fn a_faster_key_is_a_cook() {
    let run = solve_epd(&format!("{TWO_KEYS} bm Rg1;"), &[]);
    run.expect(true, &["passed, cooked", "White wins in 1", "With the published Rg1, White wins in"]);
}

#[test]
fn a_published_key_that_does_not_win_fails() {
    let run = solve_epd(&format!("{ABU_NAIM} bm Ra1; dm 3;"), &[]);
    run.expect(false, &["FAILED", "Key: Nh5+", "With the published Ra1, White cannot force a win"]);
}

#[test]
fn a_published_key_that_is_neither_proved_nor_refuted_fails() {
    let fools_mate = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - bm a6; variant chess;";
    let run = solve(&["-", "--nodes", "5000"], fools_mate);
    run.expect(false, &["FAILED, the published key is NOT CONFIRMED", "Key: Qh4#"]);
    assert!(!run.out.contains("cooked"), "{}", run.out);
}

#[test]
fn every_published_key_must_meet_the_stipulation() {
    for (problem, options, finding) in [
        (format!("{BACK_RANK} bm Ra7; dm 1;"), &[][..], "Ra7, White cannot force a win in 1."),
        (format!("{BACK_RANK} bm Ra7 #1;"), &["--quick"], "Ra7, White cannot force a win in 1."),
        (format!("{BACK_RANK} bm Ra7;"), &["--moves", "1"], "Ra7, White cannot force a win in 1."),
        (format!("{BACK_RANK} bm Ra8 Ra7; dm 1;"), &["--cooks"], "Ra7, White cannot force a win in 1."),
        (
            "7k/8/5K2/8/8/8/8/R7 w - - bm Ra2; dm 2; variant chess".into(),
            &[],
            "Ra2, White cannot force a win in 2.",
        ),
    ] {
        solve_epd(&problem, options).expect(false, &["FAILED (", finding, "0 of 1 passed"]);
    }
    let slower = solve_epd(&format!("{TWO_KEYS} bm Rg1; dm 3;"), &[]);
    slower.expect(true, &["passed, cooked", "With the published Rg1, White wins in"]);
}

#[test]
fn a_key_that_is_to_be_avoided_does_not_pass() {
    for problem in [format!("{BACK_RANK} am Ra8;"), format!("{TWO_KEYS} am Rb8 Rc8; dm 1;")] {
        let finding = "The key is to be avoided (am), and without it White cannot force a win in 1.";
        solve_epd(&problem, &[]).expect(false, &["FAILED", finding]);
    }
    for (avoided, other) in [("Rb8", "Rc8"), ("Rc8", "Rb8")] {
        solve_epd(&format!("{TWO_KEYS} am {avoided}; dm 1;"), &[]).expect(true, &[&format!("Key: {other}#")]);
    }
    solve_epd(&format!("{BACK_RANK} am Ra7;"), &[]).expect(true, &["passed (", "Key: Ra8#"]);
    solve_epd(&format!("{BACK_RANK} bm Ra8; am Ra8;"), &[]).expect(false, &["Ra8# is also to be avoided"]);
    solve_epd(&format!("{BACK_RANK} am Qa8;"), &[]).expect(false, &["line 1: am: illegal move 'Qa8'"]);
}

#[test]
fn a_length_in_bm_is_the_stipulation() {
    solve_epd(&format!("{ABU_NAIM} bm #3;"), &[]).expect(true, &["passed ("]);
    solve_epd(&format!("{ABU_NAIM} bm #2;"), &[]).expect(false, &["cannot force a win in 2."]);
}

#[test]
fn the_search_for_cooks_says_what_length_it_covered() {
    let cooks = |options: &[&str]| solve(&[&["--cooks", "--fen", ABU_NAIM], options].concat(), "");
    cooks(&["--nodes", "300000"]).expect(true, &["No other key wins within 3."]);
    cooks(&["--nodes", "3000000", "--moves", "5"]).expect(true, &["No other key wins within 5."]);
    cooks(&["--nodes", "5000", "--moves", "30"])
        .expect(true, &["keys that win within 30 are not ruled out."]);
}

#[test]
fn the_verdict_and_the_summary_name_a_short_solution_and_unchecked_cooks() {
    let problems =
        format!("{ABU_NAIM} dm 3;\n{ABU_NAIM} dm 4;\n{}", example("water-wheel").replace("dm 36", "dm 37"));
    let run = solve_epd(&problems, &["--cooks"]);
    let endings: Vec<_> = run.out.lines().filter_map(|line| Some(line.split_once(" s)")?.1)).collect();
    assert_eq!(endings, ["", ", short solution", ", short solution, cooks not checked"]);
    run.expect(true, &["3 of 3 passed; cooks not checked: 1; short solution: 2\n"]);

    solve_epd(&format!("{ABU_NAIM} dm 3;"), &[]).expect(true, &["1 of 1 passed; cooks not checked: 1\n"]);
    solve_epd(&format!("{TWO_KEYS} dm 1;"), &["--cooks"]).expect(true, &["1 of 1 passed; cooked: 1\n"]);
    solve_epd(&format!("{ABU_NAIM} dm 4;"), &["--tree"]).expect(true, &["{passed, short solution."]);
    let json = solve_epd(&format!("{ABU_NAIM} dm 4;"), &["--json"]).json();
    assert_eq!([&json["short_solution"], &json["unchecked_cooks"]], [true, true]);
}

#[test]
fn a_slower_key_that_is_found_first_is_no_cook() {
    let diamond = example("suli-diamond");
    let run = solve(&["-", "--quick", "--nodes", "10000000"], diamond);
    run.expect(true, &["suli-diamond: passed (", "Key: Kb4"]);
}
