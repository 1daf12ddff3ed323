//! Result claims. XBoard forfeits an engine whose claim it cannot verify.

use dilaram_movegen::Variant::{self, Chess, Shatranj};

use crate::host::*;
use crate::{MATE_IN_ONE, MATED};

/// What the engine says when its opponent makes the last of `moves`.
fn reply_to(variant: Variant, fen: &str, moves: &str) -> Vec<String> {
    let mut lines: Vec<_> = moves.split(' ').map(|text| format!("usermove {text}")).collect();
    lines.insert(lines.len() - 1, "sd 2\nplayother".into());
    if !fen.is_empty() {
        lines.insert(0, format!("setboard {fen}"));
    }
    Host::xboard(variant).xboard_replies(&lines.join("\n"))
}

fn go(fen: &str) -> Vec<String> {
    Host::xboard(Shatranj).xboard_replies(&format!("setboard {fen}\nsd 3\ngo"))
}

#[test]
fn mate_and_stalemate_are_announced_by_either_side() {
    assert_eq!(go(MATE_IN_ONE), ["move b1b8", "1-0 {White mates}"]);
    assert_eq!(go(MATED), ["0-1 {Black mates}"]);
    assert_eq!(reply_to(Shatranj, MATE_IN_ONE, "b1b8"), ["1-0 {White mates}"]);
    assert_eq!(reply_to(Shatranj, "k7/p1K5/P7/8/8/8/8/4Q3 w", "e1d2"), ["1-0 {White wins by stalemate}"]);
    assert_eq!(reply_to(Chess, "7k/8/8/5Q2/8/8/8/K7 w", "f5f7"), ["1/2-1/2 {Draw by stalemate}"]);
}

#[test]
fn baring_is_announced_one_ply_after_the_capture() {
    let (fen, result) = ("3k4/8/8/8/8/8/r7/R2K4 w 0 1", "1-0 {White wins by baring the king}");
    assert_eq!(go(fen), ["move a1a2"]);
    assert_eq!(reply_to(Shatranj, fen, "a1a2 d8d7"), [result]);
    let lines = reply_to(Shatranj, fen, "a1a2");
    assert_eq!((lines[0].starts_with("move d8"), &lines[1..]), (true, &[result.to_owned()][..]));
}

#[test]
fn a_bared_king_without_a_move_has_lost_at_once() {
    assert_one_line(&reply_to(Shatranj, "1n5k/8/6K1/8/8/8/8/1R6 w", "b1b8"), &["1-0 {"]);
}

#[test]
fn the_clock_ends_shatranj_at_140_plies() {
    let reply = |clock| reply_to(Shatranj, &format!("r2k4/8/8/8/8/8/8/1R1K4 w {clock} 90"), "b1b2");
    assert_one_line(&reply(100), &["move "]);
    assert_eq!(reply(139), ["1/2-1/2 {Draw by the move-count rule}"]);
}

#[test]
fn a_repetition_is_claimed_when_xboard_too_has_counted_three() {
    const DRAW: [&str; 1] = ["1/2-1/2 {Draw by repetition}"];
    let rounds = |count| ["b1c3 b8c6 c3b1 c6b8"].repeat(count).join(" ");
    assert_eq!(reply_to(Shatranj, "", &rounds(2)), DRAW);
    assert_eq!(reply_to(Chess, "", &format!("e2e4 e7e5 {}", rounds(2))), DRAW);

    // XBoard leaves out a shatranj position that was set up, and a double step beside a pinned pawn.
    for (variant, fen, first) in [
        (Shatranj, "1n1k4/8/8/8/8/8/8/1N1K4 w 0 1", ""),
        (Chess, "1n2r2k/3p4/8/4P3/8/8/8/1N2K3 b - - 0 1", "d7d5 "),
    ] {
        assert!(reply_to(variant, fen, &format!("{first}{}", rounds(2)))[0].starts_with("move "));
        assert_eq!(reply_to(variant, fen, &format!("{first}{}", rounds(3))), DRAW);
    }
}
