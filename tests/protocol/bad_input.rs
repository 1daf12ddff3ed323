//! What careless hosts and people send. Time budgets are tested exactly in the engine crate.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dilaram_movegen::Variant::{Chess, Shatranj};

use crate::MATE_IN_ONE;
use crate::host::*;

#[test]
fn a_refused_position_is_named_and_never_searched() {
    let mut host = Host::playing(Shatranj);
    for (position, cause) in [
        ("fen 8/8/8/8/8/8/8/K7 w", "Black has 0 kings"),
        ("fen k7/8/8 w", "3 ranks"),
        ("fen", "empty"),
        ("startpos moves e2e3 e7e5", "illegal move 'e7e5' (ply 2"),
        ("startpos moves e2e3 junk", "'junk'"),
        ("startpos e2e3", "expected 'moves'"),
        ("start", "startpos, fen, mujannah"),
        ("", "startpos, fen, mujannah"),
    ] {
        assert_one_line(&host.replies(&format!("position {position}")), &["info string error: ", cause]);
        assert_eq!(host.best_move("go depth 1"), "0000");
        assert_eq!(host.best_move("ucinewgame\ngo movetime 1"), "0000");
        assert_one_line(&host.replies("d"), &["error", "no position"]);
        assert_one_line(&host.replies("go perft 1"), &["error", "no position"]);
        assert_eq!(host.best_move(&format!("position fen {MATE_IN_ONE}\ngo depth 3")), "b1b8");
    }
}

#[test]
fn an_unknown_command_option_value_or_game_is_named_and_changes_nothing() {
    let mut host = Host::playing(Shatranj);
    let search = "ucinewgame\ngo depth 4";
    let before = host.ask(&format!("position startpos moves e2e3\n{search}"), "bestmove");
    for (line, parts) in [
        ("castle now", ["'castle'", "isready"]),
        ("isreadyy", ["'isreadyy'", "isready"]),
        ("setoption name Contempt value 3", ["'Contempt'", "Move Overhead"]),
        ("setoption name My valued thing value 3", ["'My valued thing'", "Hash"]),
        ("setoption Hash 3", ["'Hash 3'", "name NAME"]),
        ("setoption name Hash value lots", ["'lots'", "from 1 to"]),
        ("setoption name Hash", ["Hash", "from 1 to"]),
        ("setoption name Skill Level value -1", ["'-1'", "from 0 to 20"]),
        ("setoption name UCI_ShowWDL value maybe", ["'maybe'", "true or false"]),
        ("setoption name UCI_Variant value xiangqi", ["'xiangqi'", "chaturanga"]),
        ("go perft 99", ["perft", "from 0 to 32"]),
    ] {
        assert_one_line(&host.replies(line), &["info string error: ", parts[0], parts[1]]);
    }
    let after = host.ask(search, "bestmove");
    assert_eq!((before.len(), before.last()), (after.len(), after.last()));
    assert_eq!(number(last_info(&before), "nodes"), number(last_info(&after), "nodes"));
}

#[test]
fn xboard_names_what_it_does_not_know_and_changes_nothing() {
    let mut host = Host::xboard(Shatranj);
    host.send("usermove e2e3");
    for (line, parts) in [
        ("castle now", ["Error (unknown command)", "castle now"]),
        ("variant xiangqi", ["'xiangqi'", "chaturanga"]),
        ("option Contempt=3", ["'Contempt'", "MultiPV"]),
        ("option MultiPV=many", ["'many'", "from 1 to"]),
        ("level 40", ["Error (", "level 40"]),
        ("st NaN", ["Error (", "st NaN"]),
        ("usermove e7e5", ["Illegal move", "e7e5"]),
        ("e3e4", ["Illegal move", "e3e4"]),
    ] {
        assert_one_line(&host.xboard_replies(line), &parts);
    }
    assert_eq!(host.fen(), game(Shatranj, "", "e2e3").position().fen());
}

#[test]
fn a_faulty_go_is_named_and_still_answered() {
    let mut host = Host::new();
    for (go, cause) in [("depth x", "'x'"), ("dpeth 3", "'dpeth'"), ("depth 2 searchmoves e2e5", "'e2e5'")] {
        let lines = host.ask(&format!("go {go}"), "bestmove");
        assert_one_line(&lines[..1], &["info string error: ", cause]);
        assert_legal_search(&game(Chess, "", ""), &lines);
    }
}

#[test]
fn untidy_lines_read_as_clean_ones() {
    let mut host = Host::new();
    let lines = host.replies(
        "\u{feff}setoption\tname  uci_VARIANT   value  Shatranj \r\n\r\n \t\nsetoption name move \t overhead value 5\r\n  \
         position \t fen  3k4/P6p/8/8/8/8/8/3K4  w  moves  a7a8f \t h7h6  d1d2 \r",
    );
    assert_eq!(lines, [""; 0]);
    assert_eq!(host.fen(), "Q2k4/8/7p/8/8/8/3K4/8 b - - 1 2");
    assert_eq!(number(last_info(&host.ask("go\t depth  2 \r", "bestmove")), "depth"), 2);

    let mut host = Host::new();
    let untidy = "xboard\r\n\r\nvariant \t shatranj \rforce\r\noption  multipv = 2\r\nusermove  e2e3\t\r";
    assert_eq!(host.xboard_replies(untidy), [""; 0]);
    assert_eq!(host.fen(), game(Shatranj, "", "e2e3").position().fen());
}

#[test]
fn bytes_that_are_not_text_get_one_line() {
    let mut host = Host::new();
    host.write(b"\xff\xfe\0\x1b[2J\nsetoption name UCI_Variant value x\x0bbestmove a1a2\n");
    let lines = host.replies("");
    assert_eq!(starting(&lines, "info string error: ").len(), 2, "{lines:#?}");
    assert!(!lines.concat().contains(char::is_control), "{lines:#?}");
}

#[test]
fn a_game_over_by_baring_clock_or_repetition_still_gets_a_sensible_move() {
    let hanging_rook = "3k4/7p/8/8/8/8/r7/R2K4";
    let (clock, repeated) = (format!("{hanging_rook} w - - 140 90"), format!("{hanging_rook} w"));
    for (fen, moves, best) in [
        ("3k4/8/8/8/8/8/8/R2K4 b", "", None),
        ("3k4/8/8/8/8/8/8/R2K4 w", "", None),
        (&clock, "", Some("a1a2")),
        (&repeated, "d1e1 d8e8 e1d1 e8d8 d1e1 d8e8 e1d1 e8d8", Some("a1a2")),
    ] {
        let game = game(Shatranj, fen, moves);
        assert!(game.outcome().is_some());
        let uci = Host::playing(Shatranj).best_move(&format!("position fen {fen} moves {moves}\ngo depth 4"));
        let script = format!("setboard {fen}\n{}\nsd 4\ngo", moves.replace(' ', "\n"));
        let xboard = Host::xboard(Shatranj).xboard_replies(&script);
        for answer in [uci.as_str(), field(&xboard[0], "move")] {
            replay(&game, answer);
            assert!(best.is_none_or(|best| best == answer), "{answer} in {fen}");
        }
    }
}

/// A loaded machine can spoil any one try, but an engine that misjudges its time spoils them all.
fn can_answer_in(go: &str, milliseconds: u64, depth: i64) -> bool {
    let (mut host, deadline) = (Host::playing(Shatranj), Instant::now() + PATIENCE / 2);
    while Instant::now() < deadline {
        host.replies("ucinewgame");
        let asked = Instant::now();
        let lines = host.ask(go, "bestmove");
        let is_in_time = asked.elapsed() < Duration::from_millis(milliseconds);
        assert_legal_search(&game(Shatranj, "", ""), &lines);
        if is_in_time && starting(&lines, "info depth").iter().any(|line| number(line, "depth") >= depth) {
            return true;
        }
    }
    false
}

#[test]
fn the_last_move_before_a_control_uses_its_own_clock() {
    assert!(can_answer_in("go wtime 80 btime 60000 movestogo 1", 80, 2));
}

#[test]
fn the_increment_is_not_spent_in_advance() {
    assert!(can_answer_in("go wtime 40 btime 40 winc 2000 binc 2000", 40, 1));
}

#[test]
fn limits_out_of_range_are_clamped() {
    let mut host = Host::playing(Shatranj);
    for go in [
        "wtime -5 btime 100",
        "btime 100",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "depth -3",
        "movetime -1",
        "depth 999\nstop",
        "mate 300\nstop",
        "wtime 300 btime 300 movestogo 300",
        "depth 2 wtime 99999999999999999999 winc 99999999999999999999 movestogo 99999999999999999999",
    ] {
        let lines = host.ask(&format!("go {go}"), "bestmove");
        assert_eq!(starting(&lines, "info string"), [""; 0], "{go}");
        assert_legal_search(&game(Shatranj, "", ""), &lines);
    }
    assert_eq!(host.best_move(&format!("position fen {MATE_IN_ONE}\ngo depth 999")), "b1b8");
}

#[test]
fn searches_sent_in_one_write_are_answered_once_each_and_in_order() {
    let mut host = Host::playing(Shatranj);
    let round = "position startpos\ngo ponder wtime 60000 btime 60000\nstop\nposition startpos moves e2e3\ngo depth 2\n";
    host.send(&round.repeat(200));
    for moves in ["", "e2e3"].repeat(200) {
        assert_legal_search(&game(Shatranj, "", moves), &host.until("bestmove"));
    }
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn a_finished_search_keeps_its_move_until_asked() {
    let mut host = Host::playing(Shatranj);
    host.send(&format!("position fen {MATE_IN_ONE}"));
    for (go, release) in [
        ("go infinite", "stop"),
        ("go ponder wtime 10 btime 10", "ponderhit"),
        ("go ponder depth 1", "stop"),
        ("go ponder infinite depth 1\nponderhit", "stop"),
    ] {
        host.ask(go, "info depth");
        std::thread::sleep(Duration::from_millis(150));
        assert_eq!(starting(&host.replies(""), "bestmove"), [""; 0], "{go}");
        assert_eq!(host.best_move(release), "b1b8");
    }
}

#[test]
fn isready_is_answered_while_the_search_goes_on() {
    for go in ["go infinite", "go movetime 1000000", "go depth 99\nsetoption name Hash value 2\ngo depth 1"] {
        let mut host = Host::new();
        let mut lines = host.replies(go);
        lines.extend(host.until("info depth"));
        lines.extend(host.replies(""));
        assert_eq!(starting(&lines, "bestmove"), [""; 0], "{go}");
        let lines = host.ask("stop\nd", "Result:");
        assert_eq!(starting(&lines, "bestmove").len(), go.matches("go ").count());
    }
}

#[test]
fn at_the_end_of_input_a_bounded_search_finishes() {
    let mut host = Host::playing(Shatranj);
    host.write(b"go depth 6\nposition startpos moves e2e3\ngo depth 7");
    let lines = host.finish();
    let searches: Vec<_> = lines.split_inclusive(|line| line.starts_with("bestmove")).collect();
    assert_eq!(searches.iter().map(|lines| number(last_info(lines), "depth")).collect::<Vec<_>>(), [6, 7]);
    assert_legal_search(&game(Shatranj, "", "e2e3"), searches[1]);

    let mut host = Host::xboard(Shatranj);
    host.send("hard\nsd 6\ngo");
    assert_one_line(&host.finish(), &["move "]);
}

#[test]
fn at_the_end_of_input_an_unbounded_search_stops() {
    for go in ["go", "go infinite", "go ponder wtime 1000 btime 1000", "go depth 999"] {
        let mut host = Host::new();
        host.send(go);
        assert_legal_search(&game(Chess, "", ""), &host.finish());
    }
    let mut host = Host::xboard(Chess);
    host.send("analyze");
    assert_eq!(starting(&host.finish(), "move"), [""; 0]);
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    for script in ["uci\n", "go infinite\n", "go perft 3\n", "xboard\nanalyze\n"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let mut child = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(script.as_bytes()).unwrap();
        // A process that another test is starting may hold the pipe open for a moment.
        let deadline = Instant::now() + PATIENCE;
        while child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "{script}");
            std::thread::sleep(Duration::from_millis(200));
            let _ = still_open.write_all(b"d\n");
        }
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_too_large_for_the_machine_leaves_the_old_table() {
    let nodes = |host: &mut Host| number(last_info(&host.ask("go depth 7", "bestmove")), "nodes");
    let (mut host, mut undisturbed) = (Host::with_capped_memory(), Host::new());
    let cold = nodes(&mut host);
    assert_eq!(cold, nodes(&mut undisturbed));
    assert_one_line(&host.replies("setoption name Hash value 4096"), &["info string error: ", "4096"]);
    let warm = nodes(&mut host);
    assert_eq!(warm, nodes(&mut undisturbed));
    assert_ne!(warm, cold);
}

#[test]
fn undo_straight_after_setboard_is_an_error() {
    let mut host = Host::xboard(Shatranj);
    host.send(&format!("usermove e2e3\nsetboard {MATE_IN_ONE}"));
    assert_one_line(&host.xboard_replies("undo"), &["Error (", "): undo"]);
    assert_eq!(host.fen(), MATE_IN_ONE);
    assert_one_line(&host.xboard_replies("usermove b1b2\nremove"), &["Error (", "): remove"]);
    assert_eq!(host.fen(), game(Shatranj, MATE_IN_ONE, "b1b2").position().fen());
}

#[test]
fn mate_outranks_the_clock() {
    let script = "position fen 7k/p7/6K1/8/8/8/8/1R6 w - - 139 90\ngo depth 5";
    let lines = Host::playing(Shatranj).ask(script, "bestmove");
    assert_eq!((number(last_info(&lines), "mate"), lines.last().unwrap().as_str()), (1, "bestmove b1b8"));
}
