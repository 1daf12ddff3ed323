//! Composed problems: their stipulations, conditions, verdicts and reports.

use serde_json::{Value, json};

use super::{ABU_NAIM, Run, TWO_KEYS, solve, solve_epd};

/// Has ten helpmates in two.
const MANY_LINES: &str = "2KR4/k7/1q6/3r4/3Q4/8/8/8 b - -";
/// In chess, 1. Ra6! leaves Black in zugzwang. The problem is attributed to Paul Morphy.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

fn chess(position: &str, stipulation: &str, args: &[&str]) -> Run {
    solve(&[&["--variant", "chess", "--fen", position, "--stipulation", stipulation], args].concat(), "")
}

/// Each solution's moves in one notation, sorted.
fn solutions(answer: &Value, notation: &str) -> Vec<String> {
    let words = |line: &Value| {
        Vec::from_iter(line[notation].as_array().unwrap().iter().filter_map(Value::as_str)).join(" ")
    };
    let mut lines: Vec<_> = answer["solutions"].as_array().unwrap().iter().map(words).collect();
    lines.sort();
    lines
}

#[test]
fn every_case_of_the_independent_solver_has_the_same_solutions() {
    for case in include_str!("data/composed.txt").lines().filter(|line| !line.starts_with('#')) {
        let [game, fen, stipulation, expected] = case.split(';').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let run = solve(&["--variant", game, "--fen", fen, "--stipulation", stipulation, "--json"], "");
        assert_eq!(solutions(&run.json(), "coordinates").join("|"), expected, "{case}");
    }
}

#[test]
fn the_verdict_compares_the_solutions_with_those_intended() {
    for (fen, operations, verdict, has_passed) in [
        (MANY_LINES, "stipulation h#2; solutions 10;", "sound", true),
        (MANY_LINES, "stipulation h#2;", "cooked", true),
        (MANY_LINES, "stipulation h#2; solutions 11;", "too few solutions", false),
        (MANY_LINES, "stipulation h#1;", "no solution", false),
        (MANY_LINES, "stipulation h#3;", "short", true),
        (ABU_NAIM, "stipulation \"#\"; dm 3; bm Nh5+;", "sound", true),
        (ABU_NAIM, "stipulation #3; bm Re6+;", "sound", false),
        (ABU_NAIM, "stipulation #3; am Nh5+;", "sound", false),
        (ABU_NAIM, "stipulation #4;", "short", true),
        (ABU_NAIM, "stipulation mate; dm 3;", "sound", true),
        (TWO_KEYS, "stipulation #1; bm Rb8# Rc8#;", "sound", true),
        (TWO_KEYS, "stipulation mate; dm 1;", "cooked", true),
        (TWO_KEYS, "stipulation mate; dm 1; solutions 2;", "sound", true),
        (TWO_KEYS, "stipulation mate; dm 1; solutions 1;", "cooked", true),
        (TWO_KEYS, "stipulation mate; dm 1; solutions 3;", "too few solutions", false),
        (MANY_LINES, "stipulation h2#; solutions 10; dm 2;", "sound", true),
        (ABU_NAIM, "stipulation 3‡;", "sound", true),
    ] {
        let run = solve_epd(&format!("{fen} {operations}"), &["--json", "--cooks"]);
        assert_eq!((&run.json()["verdict"], run.has_passed), (&json!(verdict), has_passed), "{operations}");
    }
}

#[test]
fn a_number_of_solutions_and_a_length_are_checked_under_every_stipulation() {
    let run = solve_epd(&format!("{TWO_KEYS} dm 1; solutions 2;"), &[]);
    run.expect(true, &["Solution in 1: ", "No other key wins within 1.", "1 of 1 passed\n"]);
    assert!(!run.out.contains("Not checked"), "{}", run.out);
    solve(&["--fen", TWO_KEYS, "--moves", "1", "--solutions", "3"], "")
        .expect(false, &["Keys found: 2, against 3 intended."]);
    solve_epd(&format!("{TWO_KEYS} stipulation loss; solutions 2;"), &[])
        .expect(false, &["no solutions to count"]);
    solve_epd(&format!("{MANY_LINES} stipulation h#2; dm 3;"), &[])
        .expect(false, &["the length is also given as 3"]);
}

#[test]
fn another_placement_is_a_cook_of_a_study() {
    let terms = ["--variant", "transchess", "--moves", "1", "--cooks", "--json"];
    let answer = solve_epd("7k/6pp/8/8/8/N7/1P6/KR2N3 w - -", &terms).json();
    assert_eq!((&answer["unique"], &answer["verdict"]), (&json!(false), &json!("cooked")));
}

#[test]
fn a_limit_never_passes_for_a_proof() {
    let start = solve(&["--start", "standard", "--stipulation", "#9", "--nodes", "20000"], "");
    start.expect(false, &["FAILED, unfinished", "no solution was found within the limits"]);
    let capped = solve_epd(
        &format!("{MANY_LINES} stipulation h#2; solutions 4;"),
        &["--json", "--max-solutions", "4"],
    )
    .json();
    assert_eq!(
        (solutions(&capped, "san").len(), &capped["complete"], &capped["verdict"]),
        (4, &json!(false), &json!("unfinished"))
    );
}

#[test]
fn long_solving_reports_its_progress() {
    let run =
        solve(&["--start", "standard", "--stipulation", "#12", "--movetime", "3000", "--threads", "2"], "");
    run.expect(false, &["solving #12, ", " of 16 first moves done"]);
    solve(&["--start", "standard", "--movetime", "2000"], "").expect(false, &["solving for win, "]);
}

#[test]
fn a_direct_mate_has_its_set_play_tries_threats_and_variations() {
    chess(MORPHY, "#2", &[]).expect(true, &["Solution:\n    1. Ra6! zugzwang\n", "      1... bxa6 2. b7#\n"]);
    let answer = chess("6k1/8/5K2/8/8/8/8/R7 w", "#2", &["--json"]).json();
    let set = &answer["set_play"][0];
    assert_eq!((&set["san"], &set["answers"][0]["san"]), (&json!("Kf8"), &json!("Ra8#")));
    let tried = answer["tries"].as_array().unwrap().iter().find(|it| it["san"] == "Kg6").unwrap();
    assert_eq!((&tried["threats"][0]["san"], &tried["refutation"]["san"]), (&json!("Ra8#"), &json!("Kf8")));
    chess("6k1/8/5K2/8/8/8/8/R7 w", "#2", &[]).expect(true, &["1. Kg6? threat: 2. Ra8#", "but 1... Kf8!"]);
}

#[test]
fn lines_are_numbered_from_one_and_black_begins_a_helpmate() {
    let pieces = "white Kb6 Rh1 black Ka8";
    chess(pieces, "h#1", &[]).expect(true, &["    1. Kb8 Rh8#\n"]);
    chess(pieces, "H# 0,5", &[]).expect(true, &["    1... Rh8#\n"]);
    for stipulation in ["ser-h#2", "sh#2"] {
        chess("white Kb6 Rh1 black Kd8", stipulation, &[]).expect(true, &["    1. Kc8 2. Kb8 Rh8#\n"]);
    }
    chess("white Kb6 Pc5 black Ka8", "ser-=2", &[]).expect(true, &["    1. c6 2. c7=\n"]);
    let forced = "white Ka1 Rh3 black Ka3 Pa2 Pb3";
    let [helped, series] =
        ["hs#1", "ser-s#1"].map(|it| solutions(&chess(forced, it, &["--json"]).json(), "san"));
    assert!(helped.contains(&"Rh4".into()) && series.contains(&"Rh4 b2#".into()), "{helped:?} {series:?}");
}

#[test]
fn the_conditions_choose_among_the_mates() {
    let keys = |fen, stipulation, args: &[&str]| {
        solutions(&chess(fen, stipulation, &[args, &["--json"]].concat()).json(), "san")
    };
    assert_eq!(keys(TWO_KEYS, "#1", &["--mate-with", "c1"]), ["Rc8#"]);
    assert_eq!(keys(TWO_KEYS, "#1", &["--mate-with", "rook", "--mate-on", "h8"]), ["Rb8#", "Rc8#"]);
    assert!(keys(TWO_KEYS, "#1", &["--mate-with", "P"]).is_empty());
    assert!(keys(TWO_KEYS, "#1", &["--mate-on", "g8"]).is_empty());
    // The mate stands only if the black rook may not capture the white one.
    let fen = "2r4k/6pp/8/8/8/8/8/K3R3 w";
    assert!(keys(fen, "#1", &[]).is_empty());
    assert_eq!(keys(fen, "#1", &["--uncapturable", "Re1"]), ["Re8#"]);
}

#[test]
fn bad_terms_are_refused_by_name() {
    for (stipulation, args, cause) in [
        ("h#", &[][..], "it must end in a number of moves"),
        ("r#2", &[], "it is not a form such as"),
        ("2#3", &[], "it is not a form such as"),
        ("#0", &[], "at least one move"),
        ("#101", &[], "the limit is 100 moves"),
        ("#2.5", &[], "only h and hs take half a move"),
        ("#2", &["--moves", "3"], "the length is also given as 3"),
        ("#2", &["--mate-with", "e4"], "the mating piece: e4 is empty"),
        ("#2", &["--mate-with", "b8"], "is Black's, but White mates"),
        ("=2", &["--mate-with", "P"], "need not end in mate"),
        ("#2", &["--mate-on", "z9"], "'z9' is not a square"),
        ("#2", &["--uncapturable", "Nb6"], "the piece on b6 is not 'N'"),
        ("draw", &["--mate-on", "a8"], "a condition needs a stipulation such as #3"),
        ("#2", &["--tree"], "--tree needs a stipulation such as mate"),
    ] {
        chess(MORPHY, stipulation, args).expect(false, &[cause]);
    }
    for german in ["Weiß: Kb6 Th1 Schwarz: Ka8", "white Kb6 Th1 black Ka8"] {
        chess(german, "#1", &[]).expect(false, &["bad list of pieces", "lists are in English"]);
    }
}

#[test]
fn csv_has_a_row_for_each_line_and_no_formula() {
    let file = format!(
        "{ABU_NAIM} stipulation #3; id \"=HYPERLINK(\\\"x\\\"), 1\";\n{TWO_KEYS} dm 1; id \" @two\";\nnonsense\n{MANY_LINES} stipulation =1;"
    );
    let run = solve_epd(&file, &["--csv"]);
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    let cells = |row: usize| {
        ["name", "stipulation", "verdict", "unique", "keys"].map(|column| rows[row][column].as_str())
    };
    assert_eq!(cells(0), ["'=HYPERLINK(\"x\"), 1", "#3", "sound", "true", "Nh5+"]);
    assert_eq!(cells(1)[..4], ["' @two", "win in 1", "cooked", "false"]);
    assert!(rows[2]["remarks"].starts_with("'-: line 3") && rows[2]["passed"] == "false", "{}", run.out);
    assert_eq!((cells(3)[1], rows.len()), ("'=1", 4));
}

#[test]
fn a_study_and_a_direct_mate_have_the_same_cooks() {
    let fen = "7k/R6p/8/7p/8/2N3p1/8/KRR5 w";
    let [study, direct] = ["mate", "#"].map(|stipulation| {
        let terms = ["--stipulation", stipulation, "--moves", "4", "--nodes", "200000"];
        solve(&[&["--fen", fen, "--cooks", "--json"][..], &terms].concat(), "").json()
    });
    assert!(direct["complete"] == true && solutions(&direct, "san").len() > 2, "{direct}");
    assert_eq!(solutions(&study, "san"), solutions(&direct, "san"));
}
