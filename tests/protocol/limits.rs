//! Each documented limit works at its value and is refused beyond it.

use dilaram_engine::{Engine, Limits};
use dilaram_movegen::Game;
use dilaram_movegen::Variant::{Chess, Shatranj};

use crate::host::*;

const MAX_LINE_BYTES: usize = 1 << 20;

fn shuffle(plies: usize) -> Vec<&'static str> {
    ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(plies).collect()
}

#[test]
fn a_position_cut_by_the_line_limit_is_refused_whole() {
    let padded = |start: &str, length: usize| format!("{start}{}e2e4", " ".repeat(length - start.len() - 4));
    let mut host = Host::new();
    host.send(&padded("position startpos moves", MAX_LINE_BYTES));
    assert_eq!(host.fen(), game(Chess, "", "e2e4").position().fen());
    for line in [padded("position startpos moves", MAX_LINE_BYTES + 1), padded("", 2 * MAX_LINE_BYTES)] {
        assert_one_line(&host.replies(&format!("position startpos\n{line}")), &["error", "1048576 bytes"]);
        assert_eq!(host.best_move("go depth 1"), "0000");
    }

    let mut host = Host::xboard(Chess);
    assert_one_line(
        &host.xboard_replies(&padded("setboard", MAX_LINE_BYTES + 1)),
        &["Error (", "1048576 bytes"],
    );
    assert_one_line(&host.xboard_replies("go"), &["no position"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_refused_at_once_and_takes_no_memory() {
    let (mut host, megabyte) = (Host::with_capped_memory(), vec![b'x'; MAX_LINE_BYTES]);
    (0..2).for_each(|_| host.write(&megabyte));
    assert_one_line(&host.until("info string error"), &["1048576 bytes"]);
    (0..1024).for_each(|_| host.write(&megabyte));
    assert_eq!(host.replies(""), [""; 0]);
}

#[test]
fn a_game_has_a_greatest_length() {
    let position = |plies| format!("position startpos moves {}", shuffle(plies).join(" "));
    let mut host = Host::playing(Shatranj);
    let answer = host.best_move(&format!("{}\ngo depth 3", position(Game::MAX_TURNS)));
    replay(&game(Shatranj, "", ""), &answer);
    assert_one_line(&host.replies(&position(Game::MAX_TURNS + 1)), &["error", "20000 plies"]);
    assert_eq!(host.best_move("go depth 1"), "0000");

    let mut host = Host::xboard(Shatranj);
    assert_one_line(
        &host.xboard_replies(&shuffle(Game::MAX_TURNS + 1).join("\n")),
        &["Illegal move", "limit"],
    );
    assert_one_line(&host.xboard_replies("sd 1\ngo"), &["tellusererror", "20000 plies"]);
}

#[test]
fn hash_threads_and_multipv_are_refused_past_their_ranges() {
    let (mut uci, mut xboard) = (Host::new(), Host::xboard(Chess));
    for (name, command, max) in [
        ("Hash", "memory ", Engine::MAX_HASH_MB),
        ("Threads", "cores ", Engine::MAX_THREADS),
        ("MultiPV", "option MultiPV=", Limits::MAX_LINES),
    ] {
        for value in ["0".into(), (max + 1).to_string(), "9".repeat(30)] {
            let refusal = [name, &format!("from 1 to {max}"), &value];
            assert_one_line(&uci.replies(&format!("setoption name {name} value {value}")), &refusal);
            assert_one_line(&xboard.xboard_replies(&format!("{command}{value}")), &refusal);
        }
    }
    let lines =
        uci.ask(&format!("setoption name MultiPV value {}\ngo depth 2", Limits::MAX_LINES), "bestmove");
    assert_eq!(number(last_info(&lines), "multipv"), 20);
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_the_machine_can_give_are_refused() {
    let mut host = Host::with_capped_memory();
    let lines = host.replies(&format!("setoption name Threads value {}", Engine::MAX_THREADS));
    assert_one_line(&lines, &["info string error: ", "threads"]);
    assert_legal_search(&game(Chess, "", ""), &host.ask("go depth 3", "bestmove"));
}
