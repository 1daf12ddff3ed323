//! An engine that misbehaves forfeits only that game.

use serde_json::json;

use crate::{TestDir, last_comment};

/// The first engine has the fault as Black in game 2, so game 3 needs it started again.
fn forfeit(fault: &str, options: &str, [termination, ending, words]: [&str; 3]) {
    let dir = TestDir::scripted(&format!("fault:{fault} game:2"), "");
    let result = dir.json(&format!("--games 3 --openings none --max-moves 4 --pgn out.pgn {options}"));
    assert_eq!(result["forfeits"], json!([1, 0]), "{fault}: {result}");
    assert_eq!(result["endings"][ending], json!({"wins": 0, "draws": 0, "losses": 1}), "{fault}: {result}");
    assert_eq!(result["draws"], 2);
    let games = dir.games("out.pgn");
    assert_eq!((games[1].tag("Termination"), games[1].tag("Result")), (Some(termination), Some("1-0")));
    assert!(last_comment(&games[1]).starts_with(words), "{}", games[1]);
    assert_eq!(dir.processes_started(), 3 + usize::from(fault.ends_with("child")));
    dir.expect_no_engine_left();
}

fn forfeit_in_both_protocols(fault: &str, options: &str, expected: [&str; 3]) {
    for protocol in ["uci", "xboard"] {
        forfeit(fault, &format!("{options} --each proto={protocol}"), expected);
    }
}

#[test]
fn a_crash() {
    forfeit_in_both_protocols("crash", "--nodes 1", ["abandoned", "crash", "Black crashes (exit"]);
}

#[test]
fn a_crash_that_leaves_a_child_holding_the_pipe() {
    forfeit("crash-with-child", "--nodes 1", ["abandoned", "crash", "Black crashes (exit"]);
}

#[test]
fn an_engine_that_will_not_start_again() {
    let dir = TestDir::scripted("fault:crash-for-good", "");
    let result = dir.json("--games 3 --openings none --nodes 1 --pgn out.pgn");
    assert_eq!(result["endings"]["crash"]["losses"], 3);
    assert!(dir.games("out.pgn")[1].moves.comments[0].starts_with("Black cannot be restarted (it crashes"));
    assert_eq!(dir.json("--summarise out.pgn"), result);
}

#[test]
fn a_hang() {
    let expected = ["stalled connection", "hang", "Black hangs (no answer in"];
    forfeit("hang", "--tc 2 --each proto=xboard", expected);
    forfeit("hang-with-child", "--depth 1 --timeout 4", expected);
}

#[test]
fn a_flood() {
    for fault in ["flood", "endless-line"] {
        forfeit_in_both_protocols(
            fault,
            "--nodes 1",
            ["rules infraction", "flood", "Black floods its output"],
        );
    }
}

#[test]
fn rubbish() {
    let says = |text| format!("Black prints rubbish instead of an answer ('{text}')");
    forfeit_in_both_protocols("garbled", "--nodes 1", ["rules infraction", "rubbish", &says(")?[Event")]);
    forfeit("rubbish", "--movetime 1500", ["rules infraction", "rubbish", &says("? banana")]);
}

#[test]
fn an_illegal_move() {
    let says = |words| ["illegal move", "illegal move", words];
    forfeit_in_both_protocols("illegal", "--nodes 1", says("Black makes an illegal move (a1h7)"));
    forfeit("null", "--nodes 1", says("Black makes an illegal move (null move '0000')"));
}

#[test]
fn a_false_claim_is_overruled_and_loses_if_it_is_repeated() {
    let dir = TestDir::scripted("fault:claim-once", "");
    let result = dir.json("--games 2 --openings none --max-moves 4 --nodes 1 --each proto=xboard");
    assert_eq!(result["endings"]["adjudication"]["draws"], 2, "{result}");

    let words = "Black makes a false claim ('1/2-1/2 (I say so)')";
    forfeit("claim", "--nodes 1 --each proto=xboard", ["rules infraction", "false claim", words]);
}

#[test]
fn a_late_move_loses_unless_the_margin_covers_it() {
    let dir = TestDir::scripted("fault:slow", "");
    let options = "--games 1 --openings none --max-moves 3 --tc 2";
    let result = dir.json(options);
    assert_eq!(result["forfeits"], json!([1, 0]));
    // A machine that is busy enough can make a late engine look like one that hangs.
    assert!(
        result["endings"]["time forfeit"].is_object() || result["endings"]["hang"].is_object(),
        "{result}"
    );
    assert_eq!(dir.json(&format!("{options} --margin 30000"))["forfeits"], json!([0, 0]));
}

#[test]
fn a_flag_that_falls_against_a_lone_king_draws() {
    let options = "--variant chaturanga --each variant=shatranj --games 1 --tc 0.5 --pgn out.pgn --fen";
    for fault in ["slow", "hang"] {
        for (fen, result) in [("7k/8/8/8/8/8/8/KR6_w", "1/2-1/2"), ("7k/7p/8/8/8/8/8/KR6_w", "0-1")] {
            let dir = TestDir::scripted(&format!("fault:{fault} move:1"), "");
            let summary = dir.json(&format!("{options} {fen}"));
            let game = &dir.games("out.pgn")[0];
            assert_eq!(game.tag("Result"), Some(result), "{game}");
            assert_eq!(summary["forfeits"], json!([u8::from(result == "0-1"), 0]));
            assert_eq!(last_comment(game).ends_with("Black has only a king"), result != "0-1");
            dir.expect_no_engine_left();
        }
    }
    let dir = TestDir::scripted("fault:crash move:1", "");
    assert_eq!(dir.json(&format!("{} 7k/8/8/8/8/8/8/KR6_w", options.replace("0.5", "500")))["losses"], 1);
}

#[test]
fn noise_before_a_move_and_a_resignation_are_no_faults() {
    let dir = TestDir::scripted("fault:noise", "fault:resign game:2");
    let result = dir.json("--games 3 --openings none --max-moves 4 --nodes 1 --each proto=xboard");
    assert_eq!((&result["forfeits"], &result["draws"]), (&json!([0, 0]), &json!(2)));
    assert_eq!(result["endings"]["resignation"]["wins"], 1);
}

#[test]
fn an_engine_that_cannot_play_the_match_is_refused_before_it_begins() {
    let dir = TestDir::scripted("", "");
    for (options, cause) in [
        ("--each dir=nowhere", "engine a: nowhere is no directory"),
        ("--variant conversion", "engine a: it does not play conversion"),
        ("--variant chaturanga --each proto=xboard", "engine a: it does not play chaturanga"),
        ("--each option.Hsah=1", "it has no option 'Hsah'; choose from"),
        ("--each option.hash=65", "takes a whole number from 1 to 64, not '65'"),
        ("--each ponder=true", "it cannot ponder"),
        ("--each proto=xboard --tc 1 --nodes 1", "takes only one of"),
    ] {
        dir.refuses(&format!("--pgn out.pgn {options}"), cause);
        assert!(!dir.path("out.pgn").exists());
    }
    dir.expect_no_engine_left();

    let dir = TestDir::scripted("fault:mute", "");
    dir.refuses("--timeout 3", "engine a: it hangs (no answer in 3.0 s) after 'uci'");
    dir.expect_no_engine_left();
}

#[test]
fn a_command_goes_through_no_shell() {
    let dir = TestDir::new();
    dir.refuses("--engine cmd=echo_>made", "cannot run 'echo >made'");
    let dir = TestDir::scripted("$(echo>made) ;echo>made", "");
    assert_eq!(dir.json("--games 1 --openings none --max-moves 1 --nodes 1")["draws"], 1);
    assert!(!dir.path("made").exists());
}

#[test]
fn an_option_that_the_engine_complains_of_stops_the_match() {
    let dir = TestDir::new();
    for protocol in ["uci", "xboard"] {
        let options = format!("--games 1 --depth 1 --each proto={protocol} option.EvalFile=nope.nnue");
        dir.refuses(&options, "it refuses its option 'EvalFile': '");
    }
    dir.refuses("--games 1 --depth 1 --each variant=nope", "it refuses its option 'UCI_Variant'");
}

#[test]
fn a_network_or_a_book_of_another_game_stops_the_match() {
    let dir = TestDir::new();
    dir.write("net", include_bytes!("../../eval/networks/shatranj.nnue"));
    dir.write("book", include_bytes!("../../tools/book/books/shatranj.book"));
    for (settings, cause) in [
        ("option.EvalFile=net", "its option 'EvalFile'"),
        ("option.OwnBook=true option.BookFile=book", "BookFile is a book of shatranj"),
        ("option.BookFile=book option.OwnBook=true", "BookFile is a book of shatranj"),
    ] {
        for protocol in ["uci", "xboard"] {
            let options = format!("--games 1 --depth 1 --max-moves 1 --each proto={protocol} {settings}");
            dir.refuses(&format!("--variant chess {options}"), cause);
            dir.refuses(&format!("--variant conversion {options}"), cause);
            assert_eq!(dir.json(&options)["draws"], 1);
        }
    }
}

#[test]
fn complaints_about_anything_else_stop_nothing() {
    let dir = TestDir::scripted("grumbling", "");
    let options = "--games 1 --openings none --max-moves 1 --nodes 1 --each";
    for settings in ["variant=shatranj option.Hash=2", "proto=xboard option.Hash=2"] {
        assert_eq!(dir.json(&format!("{options} {settings}"))["draws"], 1);
    }
}
