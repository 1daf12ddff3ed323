//! Settings that work as they do in cutechess-cli.

use serde_json::json;

use crate::TestDir;

const SHORT: &str = "--openings none --max-moves 2";

#[test]
fn tc_inf_takes_the_clock_away() {
    for limits in [
        "--each tc=inf nodes=7",
        "--tc inf --nodes 7",
        "--tc inf --each nodes=7",
        "--nodes 7 --each tc=inf",
        "--each tc=5 tc=inf nodes=7",
    ] {
        let dir = TestDir::scripted("", "");
        dir.text(&format!("{SHORT} --games 1 --pgn out.pgn {limits} --each log=log"));
        assert!(dir.read("log").contains("> go nodes 7\n"), "{limits}");
        assert_eq!(dir.games("out.pgn")[0].tag("WhiteSettings"), Some("nodes=7"));
    }
    for limits in ["--tc inf", "--each tc=inf"] {
        TestDir::new().refuses(limits, "tc=inf needs a depth, nodes or a move time");
    }
}

#[test]
fn tc_inf_lifts_the_usual_timeout_of_a_move() {
    for (limits, command) in [("", "st 30"), ("tc=inf", "st 604800"), ("tc=inf --timeout 70", "st 70")] {
        let dir = TestDir::scripted("", "");
        dir.text(&format!("{SHORT} --games 1 --each proto=xboard log=log depth=2 {limits}"));
        assert!(dir.read("log").contains(&format!("> {command}\n")), "{limits}");
    }
}

#[test]
fn timemargin_is_one_engines_own() {
    let mut dir = TestDir::scripted("fault:slow", "fault:slow");
    dir.engines.push("timemargin=0".into());
    // The slow move is within the move time and the second's grace of an engine with no margin of its own.
    let result = dir.json(&format!("{SHORT} --games 1 --movetime 2000 --margin 60000"));
    assert_eq!(result["forfeits"], json!([0, 1]));
    let dir = TestDir::scripted("fault:slow", "");
    assert_eq!(dir.json(&format!("{SHORT} --games 1 --tc 1 --each timemargin=60000"))["draws"], 1);
}

#[test]
fn restart_says_whether_each_game_has_new_processes() {
    for (script, mode, processes) in
        [("", "on", 6), ("", "auto", 2), ("single-use", "auto", 6), ("single-use", "off", 2)]
    {
        let dir = TestDir::scripted(script, script);
        dir.text(&format!("{SHORT} --games 3 --nodes 1 --each proto=xboard restart={mode}"));
        assert_eq!(dir.processes_started(), processes, "{script} {mode}");
        dir.expect_no_engine_left();
    }
    TestDir::new().refuses("--each restart=true", "choose from auto, on, off");
}

#[test]
fn twosided_false_lets_an_engine_resign_alone() {
    for (first, second, sides, result, plies) in [
        (-500, 0, "false", "0-1", 3),
        (0, -500, "false", "1-0", 4),
        (900, -499, "false", "1/2-1/2", 6),
        (-500, 0, "true", "1/2-1/2", 6),
        (-500, 500, "true", "0-1", 4),
    ] {
        let dir = TestDir::scripted(&format!("score:{first}"), &format!("score:{second}"));
        let options = "--games 1 --openings none --nodes 1 --max-moves 3 --pgn out.pgn --resume";
        dir.text(&format!("{options} --resign movecount=2 score=500 twosided={sides}"));
        let game = &dir.games("out.pgn")[0];
        assert_eq!((game.tag("Result"), game.moves.nodes.len()), (Some(result), plies), "{game}");
        assert_eq!(game.tag("Adjudication").unwrap().contains("twosided"), sides == "false");
    }
    TestDir::new().refuses("--draw score=1 movecount=1 twosided=true", "unknown key");
}

#[test]
fn ponder_needs_no_value() {
    TestDir::scripted("", "").refuses("--each ponder", "it cannot ponder");
}
