//! The UCI commands and options.

use std::collections::HashSet;

use dilaram_movegen::Variant::{self, Chaturanga, Chess, Shatranj, ShatranjLeap, Transchess};

use crate::MATE_IN_ONE;
use crate::host::*;

#[test]
fn the_handshake_offers_every_option_and_each_takes_its_default() {
    let mut host = Host::new();
    let lines = host.ask("uci", "uciok");
    assert_eq!(lines[0], format!("id name Dilaram {}", env!("CARGO_PKG_VERSION")));
    let mut names = Vec::new();
    for line in starting(&lines, "option") {
        let name = line["option name ".len()..].split(" type ").next().unwrap();
        let value = if line.ends_with("button") { "" } else { field(line, "default") };
        assert_eq!(host.replies(&format!("setoption name {name} value {value}")), [""; 0]);
        names.push(name);
    }
    let expected = "Hash,Clear Hash,Threads,MultiPV,Ponder,Move Overhead,Skill Level,Skill Seed,EvalFile,TablePath,OwnBook,BookFile,UCI_AnalyseMode,UCI_ShowWDL,UCI_Variant";
    assert_eq!(names.join(","), expected);
    let games = "default chess var shatranj var shatranj-leap var chaturanga var chess var conversion var overload \
                 var transchess var chaturanga-ferz";
    assert!(lines.contains(&format!("option name UCI_Variant type combo {games}")));
    assert_eq!(host.replies("debug on\nregister later\nucinewgame\nstop\nponderhit"), [""; 0]);
}

#[test]
fn the_first_uci_or_xboard_picks_the_protocol() {
    assert_one_line(&Host::new().replies("uci\nxboard").split_off(18), &["unknown command 'xboard'"]);
    let lines = Host::new().xboard_replies("isready\nxboard\nuci");
    assert_eq!(lines, ["readyok", "Error (unknown command): uci"]);
}

#[test]
fn the_game_is_chess_until_another_is_chosen() {
    let mut host = Host::new();
    assert_eq!(host.fen(), game(Chess, "", "").position().fen());
    host.send("position startpos moves e2e4\nsetoption name UCI_Variant value chaturanga");
    assert_eq!(host.fen(), game(Chaturanga, "", "").position().fen());

    let mut host = Host::playing(Shatranj);
    assert_one_line(&host.ask("uci", "uciok")[16..17], &["UCI_Variant", "default shatranj var"]);
    assert_eq!(host.fen(), game(Shatranj, "", "").position().fen());
}

#[test]
fn every_game_plays_itself_with_legal_lines() {
    let mut host = Host::new();
    for &variant in Variant::ALL {
        host.send(&format!("setoption name UCI_Variant value {variant}"));
        let (mut game, mut command) = (game(variant, "", ""), String::from("position startpos moves"));
        while game.outcome().is_none() && game.turns().len() < 60 {
            let lines = host.ask(&format!("{command}\ngo nodes 500"), "bestmove");
            assert_legal_search(&game, &lines);
            let best = field(lines.last().unwrap(), "bestmove");
            play(&mut game, best);
            command = format!("{command} {best}");
        }
        host.send(&command);
        assert_eq!(host.fen(), game.position().fen());
    }
}

#[test]
fn mujannah_is_a_start_in_the_shatranj_family_only() {
    let mut host = Host::playing(ShatranjLeap);
    host.send("position mujannah moves e1d3");
    assert_one_line(&host.replies(""), &["illegal move 'e1d3'"]);
    host.send("position mujannah moves e1c2");
    assert_eq!(host.fen(), "1rbqkbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P1K4P/1RBQ1BR1 b k - 1 1");
    assert_one_line(&Host::new().replies("position mujannah"), &["error", "'mujannah' in chess"]);
}

#[test]
fn transchess_is_announced_as_a_reconstruction() {
    let notice = ["info string ", "reconstruction"];
    assert_one_line(&Host::new().replies("setoption name UCI_Variant value transchess"), &notice);
    assert_one_line(&Host::playing(Transchess).replies(""), &notice);
    assert_eq!(Host::new().replies("setoption name UCI_Variant value overload"), [""; 0]);
}

#[test]
fn transports_follow_commas() {
    let mut host = Host::playing(Transchess);
    host.replies("position startpos moves g1f3,f1d5");
    assert_eq!(host.fen(), "rnbqkbnr/pppppppp/8/3B4/8/5N2/PPPPPPPP/RNBQK2R b KQkq - 1 1");
    assert_one_line(&host.replies("position startpos moves g1f3"), &["error", "transport the piece on f1"]);
    assert_eq!(host.best_move("position startpos\ngo depth 2 searchmoves g1f3,f1d5"), "g1f3,f1d5");
}

#[test]
fn perft_divides_and_later_lines_wait_for_it() {
    let mut host = Host::playing(Shatranj);
    host.send("go perft 4\nisready\ngo perft 0\nquit");
    let lines = host.await_exit();
    assert_eq!(lines[16..], ["Nodes searched: 68122", "readyok", "Nodes searched: 1"]);
    let counts = lines[..16].iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap());
    assert_eq!(counts.sum::<u64>(), 68122);
}

#[test]
fn perft_can_be_stopped() {
    assert_eq!(Host::new().replies("go perft 20\ndebug on\nstop"), ["info string perft was stopped"]);
}

#[test]
fn d_ends_with_the_result() {
    let mut host = Host::playing(Shatranj);
    let lines = host.replies(&format!("position fen {MATE_IN_ONE}\nd"));
    assert_eq!(lines[0], "8  .  .  .  .  .  .  .  k");
    assert_eq!(lines[9..], [&format!("Fen: {MATE_IN_ONE}"), "Result: *"]);
    let lines = host.replies(&format!("position fen {MATE_IN_ONE} moves b1b8\nd"));
    assert_eq!(lines.last().unwrap(), "Result: 1-0 (White mates)");
}

#[test]
fn wins_by_mate_stalemate_and_baring_are_mate_scores_whose_lines_end_the_game() {
    let mut host = Host::playing(Shatranj);
    for (fen, moves) in [
        (MATE_IN_ONE, 1),
        ("7k/8/6K1/8/p7/P7/8/5Q1R b", -2),
        ("k7/p1K5/P7/8/8/8/8/4Q3 w", 1),
        ("3k4/8/8/8/8/8/r7/R2K4 w", 1),
    ] {
        let lines = host.ask(&format!("position fen {fen}\ngo depth 8"), "bestmove");
        let info = last_info(&lines);
        assert_eq!(number(info, "mate"), moves, "{fen}");
        assert!(replay(&game(Shatranj, fen, ""), info.split_once(" pv ").unwrap().1).outcome().is_some());
    }
}

#[test]
fn go_keeps_to_its_limits() {
    let mut host = Host::playing(Shatranj);
    assert_eq!(number(last_info(&host.ask("go depth 3", "bestmove")), "depth"), 3);
    assert!(number(last_info(&host.ask("go nodes 3000", "bestmove")), "nodes") < 6000);
    assert!(["a2a3", "h2h3"].contains(&host.best_move("go searchmoves a2a3 h2h3 depth 3").as_str()));
    assert_legal_search(&game(Shatranj, "", ""), &host.ask("go movetime 20", "bestmove"));
    assert_legal_search(&game(Shatranj, "", ""), &host.ask("go mate 2", "bestmove"));
    assert_eq!(number(last_info(&host.ask("go mate 20 depth 3", "bestmove")), "depth"), 3);
    assert_eq!(host.best_move(&format!("position fen {MATE_IN_ONE}\ngo mate 1")), "b1b8");
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut host = Host::new();
    host.ask("go ponder wtime 200 btime 200", "info depth");
    assert_legal_search(&game(Chess, "", ""), &host.ask("ponderhit", "bestmove"));
}

#[test]
fn multipv_gives_different_moves_best_first() {
    let lines = Host::new().ask("setoption name MultiPV value 3\ngo depth 4", "bestmove");
    let [.., first, second, third, best] = &lines[..] else { panic!("{lines:#?}") };
    let top = [first, second, third];
    assert_eq!(top.map(|line| number(line, "multipv")), [1, 2, 3]);
    assert!(top.is_sorted_by_key(|line| -number(line, "cp")));
    assert_eq!(HashSet::from(top.map(|line| field(line, "pv"))).len(), 3);
    assert_eq!(field(first, "pv"), field(best, "bestmove"));
}

#[test]
fn chances_are_shown_on_request() {
    let mut host = Host::playing(Shatranj);
    assert!(!host.ask("go depth 2", "bestmove").concat().contains("wdl"));
    let script = format!("setoption name UCI_ShowWDL value true\nposition fen {MATE_IN_ONE}\ngo depth 2");
    assert!(last_info(&host.ask(&script, "bestmove")).contains("score mate 1 wdl 1000 0 0 nodes"));
}

#[test]
fn clearing_the_hash_makes_a_search_repeat_itself() {
    let mut host = Host::new();
    let mut nodes =
        |before: &str| number(last_info(&host.ask(&format!("{before}\ngo depth 6"), "bestmove")), "nodes");
    let cold = nodes("");
    assert_ne!(nodes(""), cold);
    assert_eq!(nodes("setoption name Clear Hash"), cold);
    assert_eq!(nodes("ucinewgame"), cold);
}

#[test]
fn settings_sent_in_mid_search_leave_it_running() {
    let mut host = Host::new();
    let settings = ["Hash value 2", "Threads value 2", "UCI_Variant value shatranj"];
    let mut lines =
        host.replies(&format!("go infinite\nsetoption name {}", settings.join("\nsetoption name ")));
    assert_eq!(starting(&lines, "bestmove"), [""; 0]);
    lines.extend(host.ask("stop", "bestmove"));
    assert_legal_search(&game(Chess, "", ""), &lines);
    assert_legal_search(&game(Shatranj, "", ""), &host.ask("go depth 4", "bestmove"));
}

#[test]
fn quit_ends_any_search_with_its_move() {
    let mut host = Host::new();
    host.send("go depth 99\ngo infinite\nquit");
    assert_eq!(starting(&host.await_exit(), "bestmove").len(), 2);
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let mut host = Host::new();
    assert_eq!(host.ask("joho isready", "readyok"), ["readyok"]);
    assert_eq!(host.replies("joho debug on\n1 2 POSITION startpos moves e2e4"), [""; 0]);
    assert_eq!(host.fen(), game(Chess, "", "e2e4").position().fen());
    assert_one_line(&host.replies("joho d"), &["unknown command 'joho'"]);

    // Also where a line must be seen behind a search that waits for another.
    let lines = host.ask("x go movetime 10000000\nx go depth 1\nx isready", "readyok");
    assert_eq!(starting(&lines, "bestmove"), [""; 0]);
    host.send("x stop\nx quit");
    assert_eq!(starting(&host.await_exit(), "bestmove").len(), 2);
}
