//! Positions with no legal move still have a score.

use dilaram_movegen::Variant::{self, Chaturanga, Chess, Conversion, Shatranj, Transchess};

use crate::MATED;
use crate::host::*;

const CHESS_MATE: &str = "7k/6Q1/6K1/8/8/8/8/8 b";
const CHESS_STALEMATE: &str = "7k/5Q2/8/8/8/8/8/K7 b";
/// With the score in UCI and in XBoard's protocol.
const ENDS: [(Variant, &str, &str, &str); 8] = [
    (Chess, CHESS_MATE, "mate 0", "-100000"),
    (Chess, CHESS_STALEMATE, "cp 0", "0"),
    (Conversion, CHESS_STALEMATE, "cp 0", "0"),
    (Transchess, CHESS_MATE, "mate 0", "-100000"),
    (Shatranj, MATED, "mate 0", "-100000"),
    (Shatranj, "k7/p1K5/P7/8/8/8/8/4Q3 b", "mate 0", "-100000"),
    // Stalemated by a bare king, which only shatranj punishes.
    (Shatranj, "K7/P1k5/8/8/8/8/8/8 w", "mate 1", "100001"),
    (Chaturanga, "K7/P1k5/8/8/8/8/8/8 w", "mate 0", "-100000"),
];

#[test]
fn uci_gives_the_score_and_a_null_move() {
    for (variant, fen, score, _) in ENDS {
        let mut host = Host::playing(variant);
        host.replies(&format!("position fen {fen}"));
        for go in ["go depth 5", "go wtime 9 btime 9", "go mate 1", "go infinite\nstop"] {
            let expected = [&format!("info depth 0 score {score}"), "bestmove 0000"];
            assert_eq!(host.ask(go, "bestmove"), expected, "{variant} {fen} {go}");
        }
    }
}

#[test]
fn an_endless_search_gives_the_score_at_once_and_its_chances_if_asked() {
    let mut host = Host::new();
    let script = format!("setoption name UCI_ShowWDL value true\nposition fen {CHESS_MATE}\ngo infinite");
    assert_eq!(host.replies(&script), ["info depth 0 score mate 0 wdl 0 0 1000"]);
    assert_eq!(host.ask("stop", "bestmove"), ["bestmove 0000"]);
}

#[test]
fn xboards_analysis_gives_the_score_and_the_reason() {
    for (variant, fen, _, score) in ENDS {
        let lines = Host::xboard(variant).xboard_replies(&format!("setboard {fen}\nanalyze"));
        let outcome = game(variant, fen, "").outcome().unwrap();
        assert_eq!(lines, [format!("0 {score} 0 0 ({outcome})")]);
    }
}
