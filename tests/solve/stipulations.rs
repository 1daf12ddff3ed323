//! Stipulations other than a win, the opcodes that state them, and JSON output.

use serde_json::{Value, json};

use crate::{ABU_NAIM, solve, solve_epd};

/// After the key of Abu Na'im's problem.
const DOOMED: &str = "6K1/3r3r/5kn1/5p1N/5P2/8/8/4R1R1 b - -";
/// Taking the pawn bares the king at once. Mate takes a move longer.
const BARING_FIRST: &str = "7k/8/5K2/8/8/p7/8/R7 w - -";
/// Chess: only giving up the rook with check holds, by stalemate.
const DESPERADO: &str = "6rk/6pp/8/8/8/1q6/7R/K7 w - -";
const PERPETUAL: &str = "6k1/6p1/8/7Q/8/8/qr6/7K w - -";

#[test]
fn baring_is_no_mate() {
    solve_epd(BARING_FIRST, &[]).expect(true, &["wins in 1", "baring"]);
    solve_epd(&format!("{BARING_FIRST} dm 1; stipulation mate;"), &[])
        .expect(false, &["cannot force a mate in 1"]);
    solve_epd(BARING_FIRST, &["--stipulation", "mate", "--cooks"])
        .expect(true, &["No other key mates within", "White mates in ", "{White mates}"]);
}

#[test]
fn stalemate_is_no_mate() {
    let args = ["--variant", "chaturanga", "--moves", "1", "--stipulation", "mate"];
    solve_epd("k7/2K5/8/8/3N4/8/8/8 w - -", &args).expect(false, &["cannot force a mate"]);
}

#[test]
fn the_defender_can_be_to_move() {
    let loss = "Black loses in 2 (on ply 4), proved shortest.\n  Line: 1... Rxh5 2. Rxg6+";
    solve_epd(DOOMED, &[]).expect(false, &["Black cannot force a win.", loss]);
    solve_epd(&format!("{DOOMED} dm 2;"), &["--stipulation", "loss"]).expect(true, &[loss]);
    solve_epd(&format!("{DOOMED} stipulation mated;"), &[]).expect(true, &["Black is mated in 2"]);
    solve_epd(&format!("{DOOMED} dm 1; stipulation loss;"), &[])
        .expect(false, &["White cannot force a win in 1"]);
    solve_epd(&format!("{DOOMED} bm Rxh5; stipulation loss;"), &[]).expect(false, &["has no key"]);
    solve_epd(&format!("{DOOMED} stipulation help;"), &[]).expect(false, &["unknown stipulation 'help'"]);
}

#[test]
fn a_draw_needs_a_key_that_leaves_no_win() {
    let args = ["--variant", "chess", "--stipulation", "draw", "--cooks"];
    let draw = |fen: &str, operations: &str| solve_epd(&format!("{fen} {operations}"), &args);
    let only = "White draws: Black cannot force a win.\n  Key: Rxh7+\n  No other key draws.";
    draw(DESPERADO, "bm Rxh7+;").expect(true, &[only]);
    draw(DESPERADO, "bm Rh1;").expect(false, &["With the published Rh1, Black wins in 1"]);
    draw(DESPERADO, "am Rxh7+;").expect(false, &["to be avoided"]);
    draw(PERPETUAL, "").expect(true, &["Black cannot force a win.\n  Key: Qe8+"]);
    draw(PERPETUAL, "pv Qe8+ Kh7 Qa8;").expect(false, &["first bad move is 2. Qa8: after it Black wins"]);
    draw("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "dm 2;").expect(true, &["cooked", "White wins in 1"]);
    solve_epd(&format!("{DOOMED} stipulation draw;"), &[]).expect(false, &["FAILED", "Black loses in 2"]);
    solve_epd(&format!("{ABU_NAIM} stipulation draw;"), &[]).expect(true, &["cooked", "White wins in 3"]);
}

#[test]
fn json_has_a_line_for_each_problem() {
    let run = solve(&["-", "--json", "--cooks"], format!("{ABU_NAIM} dm 3; pv Nh5+;\n8/8 w\n{DOOMED}"));
    let lines: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [won, bad, lost] = &lines[..] else { panic!("{}", run.out) };
    assert_eq!([&won["version"], &won["passed"], &won["key"]], [&json!(1), &json!(true), &json!("Nh5+")]);
    assert_eq!(won["result"]["line"]["coordinates"], json!(["g3h5", "h7h5", "g1g6", "f6g6", "e1e6"]));
    assert_eq!([&won["result"]["moves"], &won["result"]["shortest"]], [&json!(3), &json!(true)]);
    assert_eq!([&won["cooks"], &won["pv"]["sound"]], [&json!([]), &json!(true)]);
    assert!(bad["error"].as_str().unwrap().contains("line 2"));
    assert_eq!([&lost["result"]["finding"], &lost["converse"]["side"]], [&json!("no win"), &json!("white")]);
    run.expect(false, &["1 of 3 passed"]);
}

#[test]
fn a_negative_length_says_that_the_side_to_move_is_mated() {
    let mated = "7k/5K2/8/8/8/8/8/R7 b - - variant chess; bm #-1;";
    solve_epd(mated, &[]).expect(true, &["Black is mated in 1 (on ply 2)"]);
    solve_epd(&format!("{DOOMED} dm -2;"), &[]).expect(true, &["Black loses in 2"]);
    solve_epd(&format!("{DOOMED} dm -2;"), &["--stipulation", "mate"]).expect(true, &["Black is mated in 2"]);
    solve_epd(&format!("{DOOMED} bm #-1;"), &[]).expect(false, &["White cannot force a win in 1"]);
    solve_epd(&format!("{ABU_NAIM} bm #-3;"), &[]).expect(false, &["FAILED"]);
    solve_epd(&format!("{mated} stipulation win;"), &[]).expect(false, &["but the stipulation is 'win'"]);
}

#[test]
fn a_misspelt_opcode_is_an_error_and_an_unknown_one_is_named() {
    let with = |operations| solve_epd(&format!("{ABU_NAIM} bm #3; {operations}"), &[]);
    with("stipulaton draw;")
        .expect(false, &["line 1: unknown opcode 'stipulaton'; did you mean 'stipulation'?"]);
    with("ce 900; Duals(2); 00:04; sm Re6+;").expect(true, &["Not checked: ce, sm, Duals(2)."]);
    assert_eq!(with("00:00;").findings(), with("").findings());
}
