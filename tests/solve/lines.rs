//! The check of a published line, in `pv`, `c0` or `--pv`.

use crate::{ABU_NAIM, TWO_KEYS, example, solve, solve_epd};

#[test]
fn a_sound_line_passes() {
    solve_epd(&format!("{ABU_NAIM} dm 3; pv Nh5+ Rxh5 Rxg6+ Kxg6 Re6#;"), &[])
        .expect(true, &["line is sound"]);
    solve(&["--fen", ABU_NAIM, "--pv", "1. Nh5+ Rxh5", "2. Rxg6+"], "").expect(true, &["line is sound"]);
}

#[test]
fn the_first_bad_move_is_named() {
    let run = solve_epd(&format!("{ABU_NAIM} dm 3; pv Nh5+ Rxh5 Re6+ Kxe6 Rxg6+;"), &[]);
    run.expect(false, &["FAILED", "first bad move is 2. Re6+: after it White cannot force a win"]);
}

#[test]
fn a_defence_that_lets_an_unsound_problem_work_is_the_bad_move() {
    let run = solve_epd("7k/8/8/5K2/8/p7/P7/1R6 w - - dm 2; pv Kg6 Kg8 Rb8#;", &[]);
    run.expect(true, &["line is sound"]);
    let run = solve_epd("6k1/8/8/5K2/8/p7/P7/1R6 w - - dm 2; stipulation mate; pv Kg6 Kh8 Rb8#;", &[]);
    run.expect(false, &["first bad move is 1... Kh8: after it White mates in 1"]);
}

#[test]
fn a_slow_move_fails_only_where_a_length_is_stipulated() {
    let with = |operations| solve_epd(&format!("{TWO_KEYS} pv Rb2; {operations}"), &[]);
    with("").expect(true, &["Its 1. Rb2 is not the fastest: the win then takes 2, not 1."]);
    with("dm 1;").expect(false, &["first bad move is 1. Rb2: after it White has no move left to win in"]);
}

#[test]
fn a_line_that_cannot_be_played_is_refused_by_its_move() {
    solve_epd(&format!("{ABU_NAIM} pv Nh5+ Rxh5 Ra8;"), &[])
        .expect(false, &["line 1: pv: White's move 2: illegal move 'Ra8'"]);
    let past_the_end = ["--fen", "7k/8/5K2/8/8/p7/8/R7 w", "--pv", "Rxa3 Kg8"];
    solve(&past_the_end, "").expect(false, &["bad --pv: 1... Kg8: the game is already over"]);
}

#[test]
fn a_move_that_allows_a_third_repetition_is_bad() {
    let with = |line| solve_epd(&format!("7k/8/5K2/8/8/8/8/R7 w - - variant chess; pv {line};"), &[]);
    with("Ra2 Kh7 Ra1 Kh8 Ra2 Kh7").expect(true, &["line is sound"]);
    for line in ["Ra2 Kh7 Ra1 Kh8 Ra2 Kh7 Ra1", "Ra2 Kh7 Ra1 Kh8 Ra2 Kh7 Ra1 Kh8"] {
        with(line).expect(false, &["first bad move is 4. Ra1"]);
    }
}

#[test]
fn a_line_in_c0_is_checked_as_one_in_pv_is() {
    let with = |comment| solve_epd(&format!("{ABU_NAIM} dm 3; c0 \"{comment}\";"), &[]);
    with("1. Nh5+ Rxh5 2. Rxg6+").expect(true, &["The published line is sound."]);
    with("Nh5+ Rxh5 Re6+").expect(false, &["first bad move is 2. Re6+"]);
    with("Nh5+ Rxh5 Ra8").expect(false, &["line 1: c0: White's move 2: illegal move 'Ra8'"]);
    for closing in ["Nh5+ Rxh5 Ra8 mate", "Nh5+ Rxh5 Ra8, and wins."] {
        with(closing).expect(false, &["line 1: c0: White's move 2: illegal move 'Ra8'"]);
    }
    with("Nh5+ is the key").expect(true, &["Not checked: c0."]);
}

#[test]
fn a_slower_move_is_named_although_the_problem_is_not_proved_shortest() {
    // Black passes up the mate, and sends the king round the wheel once more.
    let wheel = example("water-wheel").replace("dm 36;", "");
    let slower = wheel.replace("Nh4+ Kf1 Ng3+ Ke1 Nxf3#", "Nh4+ Kf1 Ng3+ Ke1 Ng2+");
    let run = solve(&["-", "--nodes", "3000000"], slower);
    run.expect(
        true,
        &["not proved shortest", "36... Ng2+ is not the fastest", "earlier moves is unfinished"],
    );
}

#[test]
fn a_check_for_slower_moves_that_is_unfinished_says_so() {
    let wheel = example("water-wheel");
    solve_epd(wheel, &[]).expect(true, &["line is sound, but the check for slower moves is unfinished."]);
    let pv = |problem: &str| solve_epd(problem, &["--json"]).json()["pv"].take();
    assert_eq!(pv(wheel)["unfinished"], true);
    assert_eq!(pv(&format!("{ABU_NAIM} pv Nh5+ Rxh5 Rxg6+;"))["unfinished"], false);
}
