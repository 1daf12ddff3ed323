//! Reading and writing SAN.

use dilaram_movegen::Position;

use crate::samples::{Dice, positions};
use crate::{play, position};

const CASTLES: &str = "chess r3k2r/8/8/8/8/8/8/R3K2R w KQkq";
const QUEENS: &str = "chess 8/7k/8/8/Q7/8/8/Q2Q3K w";
const CONVERSIONS: &str = "conversion 5Q2/7k/8/8/1p4r1/1Q3p2/8/5nK1 w";
const RESTORATION: &str = "overload 1P~5R/8/8/4k3/8/8/R7/4K3 w";
const TRANSPORTS: &str = "transchess 4k3/8/8/4p3/8/8/8/3QK2R w K";

/// `turn` is written as the first of `spellings`, and each of them is read as `turn`.
#[track_caller]
fn assert_spelled(start: &str, turn: &str, spellings: &[&str]) {
    let position = position(start);
    let turn = position.parse_coordinates(turn).unwrap();
    assert_eq!(position.san(&turn).unwrap(), spellings[0]);
    for text in spellings {
        assert_eq!(position.parse_san(text).as_ref(), Ok(&turn), "{text}");
    }
}

#[track_caller]
fn assert_refused(start: &str, text: &str, message: &str) {
    assert_eq!(position(start).parse_san(text).unwrap_err().to_string(), message.replace("{}", text));
}

#[test]
fn every_turn_reads_back() {
    let mut dice = Dice::new(7);
    for position in positions(7, 400) {
        for first in position.next_steps(&[]).unwrap() {
            let turn = dice.complete(&position, first);
            let san = position.san(&turn).unwrap();
            assert_eq!(position.parse_san(&san).as_ref(), Ok(&turn), "{position:?}: {san}");
            if turn.steps().len() == 1 && !san.contains('=') {
                let without_effects = san.split('/').next().unwrap();
                assert_eq!(position.parse_san(without_effects), Ok(turn), "{position:?}: {san}");
            }
        }
    }
}

#[test]
fn pawns() {
    assert_spelled("chess", "e2e4", &["e4", "Pe4", "e2-e4", "e4!?"]);
    let capture = "chess 4k3/8/8/3pP3/8/8/8/4K3 w - d6";
    assert_spelled(
        capture,
        "e5d6",
        &["exd6", "e:d6", "ed6", "exd6e.p.", "exd6ep", "exd6e.p+", "e×d6", "♙e5×d6"],
    );
    assert_refused(capture, "d6", "illegal move '{}'");
    let promotion = "chess 1n6/P7/7k/8/8/8/8/4K3 w";
    assert_spelled(promotion, "a7a8n", &["a8=N", "a8N", "a8(N)"]);
    assert_spelled(promotion, "a7b8b", &["axb8=B", "axb8b"]);
    assert_refused(promotion, "a8", "the move '{}' must name the piece to promote to");
    assert_refused(promotion, "a8=K", "illegal move '{}'");
}

#[test]
fn a_small_b_is_a_file_and_a_capital_a_bishop() {
    let both = "chess 4k3/8/8/8/8/2p5/1P1B4/4K3 w";
    assert_spelled(both, "b2c3", &["bxc3"]);
    assert_spelled(both, "d2c3", &["Bxc3", "B:c3", "Bc3", "Axc3", "♗×c3", "♝\u{fe0e}c3"]);
    assert_spelled(both, "d2e3", &["Be3", "be3"]);
    assert_spelled("chess 4k3/8/8/8/8/2p5/3B4/4K3 w", "d2c3", &["Bxc3", "bxc3"]);
    assert_refused(both, "b2e3", "illegal move '{}'");
}

#[test]
fn moves_as_people_type_and_print_them() {
    assert_spelled("chess", "g1f3", &["Nf3", "nf3", "ngf3", "♘f3", "Ng1–f3"]);
    assert_spelled(CASTLES, "a1a8", &["Rxa8+", "rxa8", "RXa8", "♖×a8†"]);
    assert_spelled(CASTLES, "e1c1", &["O-O-O", "o-o-o", "0–0–0"]);
    assert_spelled("chess 1n6/P7/7k/8/8/8/8/4K3 w", "a7a8q", &["a8=Q", "a8♕", "a8q"]);
}

/// Each can mean one move only.
#[test]
fn a_needless_capture_mark_and_castling_as_the_kings_step_are_read() {
    assert_spelled("chess", "g1f3", &["Nf3", "Nxf3"]);
    assert_spelled(CASTLES, "e1g1", &["O-O", "Kg1"]);
}

#[test]
fn the_origin_is_written_as_far_as_needed() {
    assert_spelled(QUEENS, "d1d4", &["Qdd4", "Qd1d4"]);
    assert_spelled(QUEENS, "a4d4", &["Q4d4"]);
    assert_spelled(QUEENS, "a1d4", &["Qa1d4"]);
    assert_refused(QUEENS, "Qad4", "ambiguous move '{}': more than one piece can make it");
    assert_spelled("chess 4r2k/8/8/8/8/8/4N3/1N2K3 w", "b1c3", &["Nc3", "Nbc3"]);
}

#[test]
fn castling() {
    assert_spelled(CASTLES, "e1g1", &["O-O", "0-0", "00", "OO"]);
    assert_spelled(CASTLES, "e1c1", &["O-O-O", "0-0-0", "000"]);
    assert_refused("chess", "O-O", "illegal move '{}'");
    assert_refused("shatranj-leap 4k3/p7/8/8/8/8/8/4K2R w K", "O-O", "illegal move '{}'");
}

#[test]
fn check_marks_are_written_and_not_needed() {
    assert_spelled(CASTLES, "a1a8", &["Rxa8+", "Rxa8", "R:a8+??"]);
    assert_spelled("chess k7/8/1K6/8/8/8/8/7R w", "h1h8", &["Rh8#", "Rh8+", "Rh8"]);
    assert_spelled("shatranj k7/p7/P7/8/8/8/8/2R1K3 w", "c1b1", &["Rb1"]);
}

#[test]
fn the_shatranj_family() {
    assert_spelled("shatranj", "c1e3", &["Be3", "Ee3", "Ae3"]);
    assert_spelled("shatranj 4k3/7p/8/8/8/8/8/3QK3 w", "d1e2", &["Qe2", "Fe2"]);
    assert_spelled("shatranj 4k3/P6p/8/8/8/8/8/4K3 w", "a7a8q", &["a8=Q", "a8=F", "a8"]);
    assert_spelled("chaturanga 4k3/2P5/8/8/8/8/8/4K3 w", "c7c8b", &["c8=B", "c8=E", "c8"]);
    assert_spelled("shatranj-leap", "e1f3", &["Kf3"]);
    assert_refused(QUEENS, "Fb5", "'{}' is not written as a move");
}

#[test]
fn effects_are_written_in_order_and_may_be_left_out() {
    assert_spelled(CONVERSIONS, "f8f4", &["Qf4/Nf1/f3/b4/Rg4", "Qf4", "Qf4/Rg4/Pf3"]);
    assert_spelled("overload 4k3/8/8/8/7q~/8/8/4K3 b", "h4g4", &["Qg4", "(Q)g4"]);
}

#[test]
fn a_wrong_effect_is_refused() {
    for effect in ["Qg4", "Pf1", "a1", "Qb3"] {
        let message = format!("the move '{{}}' does not have the effect '{effect}'");
        assert_refused(CONVERSIONS, &format!("Qf4/{effect}"), &message);
    }
    assert_refused("chess", "Nf3/Bf1", "the move '{}' does not have the effect 'Bf1'");
    assert_refused(CONVERSIONS, "Qf4/", "'{}' is not written as a move");
}

#[test]
fn a_restored_pawn_names_its_promotion() {
    assert_spelled(RESTORATION, "a2b2r", &["Rb2/b8=R", "Rb2/Pb8=R"]);
    assert_refused(RESTORATION, "Rb2/b8", "the move '{}' must name the piece to promote to");
    let two = "overload 1P~P~5/8/8/7k/8/1R6/2R5/R3K3 w";
    assert_spelled(two, "a1a8n", &["Ra8/b8=N/c8=N", "Ra8/c8=N"]);
    assert_refused(two, "Ra8/b8=N/c8=Q", "the move '{}' does not have the effect 'c8=Q'");
    assert_spelled("overload R4P~2/8/8/2k5/8/8/8/4K2R w K", "e1g1n", &["O-O/f8=N"]);
}

#[test]
fn transports_must_be_written() {
    assert_spelled("transchess", "g1f3,f1d5", &["Nf3/Bf1-d5", "Nf3/f1-d5"]);
    assert_spelled(TRANSPORTS, "d1h5,h1d1,e5a3", &["Qh5/Rh1-d1/e5-a3+", "Qh5/Pe5-a3/Rh1-d1"]);
    assert_refused("transchess", "Nf3", "the move 'g1f3' must also transport the piece on f1");
    assert_refused("transchess", "Nf3/Bf1-e2", "illegal transport 'f1e2' after 'g1f3'");
    assert_refused("transchess", "Nf3/Qf1-d5", "the move '{}' does not have the effect 'Qf1-d5'");
}

/// Three AISE games, as published on chessvariants.com and as we write them.
#[test]
fn published_games_replay_with_their_effects() {
    let games = [
        (
            "conversion",
            "Nf3?! d5 d4?? Bh3/Nf3+ g:f3 Bg2/f2+ Kd2 B:h1/Bf1 Q:f1/Pf2 Qd6 Q:h1 Qf4+ Kd3 Qf5+ Kc3 Nc6 e3 000+",
            "Nf3 d5 d4 Bh3/Nf3+ gxf3 Bg2/f2+ Kd2 Bxh1/Bf1 Qxf1/f2 Qd6 Qxh1 Qf4+ Kd3 Qf5+ Kc3 Nc6 e3 O-O-O+",
        ),
        ("conversion", "e4 d6 d4 c6 Ag5 Qa5+?? Ba6/Qa5", "e4 d6 d4 c6 Bg5 Qa5+ Ba6/Qa5+"),
        (
            "overload",
            "e4 e5 Nf3 Nc6 Bb5 Bc5 00 d6 d4 B:d4 B:c6+ b:c6 N:d4 e:d4 Q:d4 Qf6 Qc4 Ne7 Nc3 Qh4/e4?? Kh1/Qh4 Rb8 \
             Bg5 (Q)g4 B:e7",
            "e4 e5 Nf3 Nc6 Bb5 Bc5 O-O d6 d4 Bxd4 Bxc6+ bxc6 Nxd4 exd4 Qxd4 Qf6 Qc4 Ne7 Nc3 Qh4/e4 Kh1/Qh4 Rb8 \
             Bg5 Qg4 Bxe7",
        ),
    ];
    for (variant, published, ours) in games {
        let game = play(variant, published);
        let written =
            game.positions().iter().zip(game.turns()).map(|(before, turn)| Position::san(before, turn));
        assert_eq!(written.collect::<Result<Vec<_>, _>>().unwrap().join(" "), ours);
    }
}
