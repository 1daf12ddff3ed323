//! Games between engines that behave.

use dilaram_movegen::Variant;
use serde_json::json;

use crate::{TestDir, last_comment};

#[test]
fn dilaram_plays_every_game_to_its_end_in_both_protocols() {
    for variant in Variant::ALL {
        let dir = TestDir::new();
        let engines = "--engine name=uci nodes=200 --engine name=xboard proto=xboard depth=1";
        let result = dir.json(&format!("--variant {variant} {engines} --games 2 --pgn out.pgn"));
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(2), &json!([0, 0])), "{result}");
        for record in dir.games("out.pgn") {
            assert_eq!(record.tag("Variant"), Some(variant.name()));
            assert_eq!(record.tag("Termination"), Some("normal"));
            let outcome = record.game().outcome().unwrap();
            assert_eq!(
                (record.result, last_comment(&record)),
                (outcome.into(), outcome.to_string().as_str())
            );
        }
    }
}

#[test]
fn a_pondering_engine_is_told_whether_it_guessed_right() {
    let dir = TestDir::new();
    let limits = "--tc 1000 --depth 3 --max-moves 30";
    let result = dir.json(&format!("--engine ponder=true log=log {limits} --games 4"));
    assert_eq!((&result["games"], &result["forfeits"]), (&json!(4), &json!([0, 0])), "{result}");
    let [guesses, hits, misses] =
        ["> go ponder", "> ponderhit", "> stop"].map(|command| dir.read("log").matches(command).count());
    assert!(hits > 0 && misses > 0 && guesses == hits + misses, "{guesses} {hits} {misses}");
}

#[test]
fn limits_and_options_reach_the_engine() {
    for (options, commands) in [
        ("--tc 40/1:30+0.5", "go wtime 90000 btime 90000 winc 500 binc 500 movestogo 40"),
        ("--movetime 9000 --depth 4 --nodes 50", "go movetime 9000 depth 4 nodes 50"),
        ("--each nodes=7", "go nodes 7"),
        ("--depth 1 --each option.hash=8", "setoption name Hash value 8"),
        ("--depth 1 --each variant=old", "setoption name UCI_Variant value old"),
        ("--each proto=xboard --tc 40/1:30+0.5 --depth 4", "level 40 1:30 0.5;sd 4;time 9000;otim 9000"),
        ("--each proto=xboard st=9", "variant shatranj;st 9;easy"),
        ("--each proto=xboard nodes=50", "st 1;nps 50"),
    ] {
        let dir = TestDir::scripted("", "");
        dir.text(&format!("--games 1 --openings none --max-moves 1 --each log=log {options}"));
        let log = dir.read("log");
        assert!(
            commands.split(';').all(|command| log.contains(&format!("> {command}\n"))),
            "{options}: {log}"
        );
    }
}

#[test]
fn an_engine_with_a_limit_of_its_own_takes_no_common_one() {
    let dir = TestDir::new();
    dir.text("--games 1 --openings none --max-moves 1 --depth 1 --engine nodes=7 --pgn out.pgn");
    let game = &dir.games("out.pgn")[0];
    assert_eq!((game.tag("WhiteSettings"), game.tag("BlackSettings")), (Some("nodes=7"), Some("depth=1")));
}

#[test]
fn each_move_has_its_score_depth_and_time() {
    for protocol in ["uci", "xboard"] {
        let dir = TestDir::scripted("score:-130", "score:7");
        dir.text(&format!(
            "--games 1 --openings none --max-moves 2 --nodes 1 --pgn out.pgn --each proto={protocol}"
        ));
        let nodes = &dir.games("out.pgn")[0].moves.nodes;
        let comments = nodes.iter().map(|node| node.comments[0].split_once(' ').unwrap());
        let (scores, times): (Vec<_>, Vec<_>) = comments.unzip();
        assert_eq!(scores, ["-1.30/3", "+0.07/3", "-1.30/3", "+0.07/3"]);
        assert!(times.iter().all(|time| time.strip_suffix('s').unwrap().parse::<f64>().is_ok()), "{times:?}");
    }
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    let rules = "--resign score=500 movecount=2 --draw score=10 movecount=1 movenumber=3 --max-moves 5";
    for (first, second, result, plies) in [
        (500, -500, "1-0", 4),
        (-600, 700, "0-1", 4),
        (500, -499, "1/2-1/2", 10),
        (500, 500, "1/2-1/2", 10),
        (10, -3, "1/2-1/2", 6),
        (0, 11, "1/2-1/2", 10),
    ] {
        let dir = TestDir::scripted(&format!("score:{first}"), &format!("score:{second}"));
        dir.text(&format!("--games 1 --openings none --nodes 1 --pgn out.pgn {rules}"));
        let game = &dir.games("out.pgn")[0];
        let seen = (game.tag("Termination"), game.tag("Result"), game.moves.nodes.len());
        assert_eq!(seen, (Some("adjudication"), Some(result), plies), "{first} and {second}");
    }
}

#[test]
fn a_capture_or_a_pawn_move_restarts_the_count_for_a_draw() {
    let dir = TestDir::scripted("", "");
    for movecount in 2..=4 {
        let file = format!("{movecount}.pgn");
        dir.text(&format!(
            "--games 1 --openings none --nodes 1 --draw score=300 movecount={movecount} --pgn {file}"
        ));
        let game = dir.games(&file)[0].game();
        let mut count = 0;
        let last_ply = game.positions()[1..].iter().position(|after| {
            count = if after.half_move_clock() == 0 { 1 } else { count + 1 };
            count == 2 * movecount
        });
        assert_eq!(last_ply, Some(game.turns().len() - 1));
        assert!(movecount < 4 || game.turns().len() > 8, "no move restarted the count");
    }
}

#[test]
fn bad_options_are_named() {
    let dir = TestDir::new();
    for (options, cause) in [
        ("--tc 2,5", "as in 2+0.02"),
        ("--movetime 0", "at least a millisecond"),
        ("--games 0", "--games"),
        ("--engine ./new", "'./new' is not KEY=VALUE"),
        ("--engine colour=white", "unknown key; choose from cmd"),
        ("--engine proto=usi", "choose from uci, xboard"),
        ("--engine name=a --engine name=a --engine name=a-2", "two engines would be called a-2"),
        ("--nodes 1 --each ponder=true", "needs a clock to ponder"),
        ("--each tc=0.3+0.01 --nodes 100", "neither engine would use nodes=100"),
        ("--engine depth=1 --engine nodes=5 --tc 2", "neither engine would use tc=2"),
        ("--resign score=5", "needs both score"),
        ("--sprt elo0=5 elo1=0", "must be less than"),
        ("--sprt elo1=nan", "within 200"),
        ("--sprt alpha=0", "between 0 and 0.5"),
        ("--sprt --shard 1/2", "cannot be used with"),
        ("--summarise a.pgn --games 2", "cannot be used with"),
        ("--summarise a.pgn", "a.pgn"),
        ("--resume", "--pgn"),
    ] {
        dir.refuses(options, cause);
    }
}

#[test]
fn a_bound_is_neither_recorded_nor_adjudicated_on() {
    for protocol in ["uci", "xboard"] {
        let dir = TestDir::scripted("score:12 bound", "score:-900");
        let rules = "--resign score=500 movecount=1 --max-moves 2";
        dir.text(&format!(
            "--games 1 --openings none --nodes 1 --pgn out.pgn {rules} --each proto={protocol}"
        ));
        let game = &dir.games("out.pgn")[0];
        assert!(game.moves.nodes[0].comments[0].starts_with("+0.12/3 "), "{game}");
        assert_eq!(last_comment(game), "Draw by adjudication");
    }
}

#[test]
fn an_xboard_engine_gets_whole_seconds_and_is_told_when_a_fraction_is_up() {
    let dir = TestDir::new();
    let options = "--games 1 --openings none --max-moves 2 --movetime 20 --margin 60000 --each proto=xboard";
    assert_eq!(dir.json(&format!("{options} --engine log=log"))["forfeits"], json!([0, 0]));
    let log = dir.read("log");
    let game = log.rsplit_once("> new\n").unwrap().1;
    assert!(game.contains("> st 1\n") && game.matches("> ?\n").count() == 2, "{log}");

    TestDir::scripted("deaf", "").refuses(options, "engine a: it cannot be given 20 ms a move");
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_cannot_be_written_stops_the_match_at_once() {
    let dir = TestDir::scripted("", "");
    dir.refuses("--nodes 1 --pgn out.pgn --each log=/dev/full", "cannot write to the log /dev/full");
    dir.refuses("--nodes 1 --pgn out.pgn --each log=nowhere/log", "cannot open nowhere/log");
    assert!(!dir.path("out.pgn").exists());
}
