//! The reasons for checks, illegal moves and illegal positions.

use dilaram_movegen::{Kind, MoveError, Position, Square, Step, Turn, Variant};

use crate::samples::positions;
use crate::{play, position};

#[track_caller]
fn assert_reason(start: &str, text: &str, reason: &str) {
    let position = position(start);
    let error = position.parse_turn(text).unwrap_err();
    assert_eq!(position.explain(&error), format!("{error}: {reason}"));
}

#[test]
fn checks() {
    let game = play("conversion", "e4 d6 d4 c6 Bg5 Qa5+");
    assert_eq!(game.position().check_reason().unwrap(), "the queen on a5 attacks the king");
    assert_eq!(position("chess").check_reason(), None);
    assert_eq!(
        position("shatranj-leap 8/p7/8/8/8/5k2/P7/4K3 w k").check_reason().unwrap(),
        "the king on f3 attacks the king with its leap"
    );
    let threat = "7k/8/8/8/8/2n5/8/n3K3 w";
    assert_eq!(
        position(&format!("conversion {threat}")).check_reason().unwrap(),
        "the knight on c3 threatens to convert the king by going to e2 or e4"
    );
}

#[test]
fn moves_into_check() {
    let because = |reason| format!("White would be in check, because {reason}");
    for text in ["Nc3", "e2c3"] {
        assert_reason("chess 4r2k/8/8/8/8/8/4N3/4K3 w", text, &because("the rook on e8 attacks the king"));
    }
    assert_reason("chess 4r2k/8/8/8/8/8/4B3/4K3 w", "bd3", &because("the rook on e8 attacks the king"));
    assert_reason("chess 8/8/8/K2pP2r/8/8/8/7k w - d6", "exd6", &because("the rook on h5 attacks the king"));
    assert_reason("shatranj 7k/8/8/8/6b1/8/P7/4K3 w", "Ke2", &because("the alfil on g4 attacks the king"));
    assert_reason(
        "conversion 7k/8/8/8/8/2n5/P7/n3K3 w",
        "a3",
        &because("the knight on c3 threatens to convert the king by going to e2 or e4"),
    );
    assert_reason(
        "chess:effect=remove,king=check 7k/8/8/8/8/2n5/P7/n3K3 w",
        "a3",
        &because("the knight on c3 threatens to remove the king by going to e2 or e4"),
    );
}

#[test]
fn overloaded_pieces() {
    let start = "overload 4k3/8/8/n7/8/8/4P~3/R~3K3 w Q";
    assert_reason(start, "Rxa5", "the rook on a1 is overloaded, so it cannot capture");
    assert_reason(start, "e4", "the pawn on e2 is overloaded, so it has no double step");
    assert_reason(start, "O-O-O", "the rook on a1 is overloaded, so it cannot castle");
}

#[test]
fn castling() {
    assert_reason("shatranj", "O-O", "shatranj has no castling");
    assert_reason("chess", "e1g1", "the bishop on f1 is in the way");
    assert_reason(
        "chess 4k3/8/8/8/8/8/8/R3K2R w Q",
        "O-O",
        "White has lost the right to castle on that side",
    );
    assert_reason("chess 4k3/8/8/8/8/8/4K3/7R w", "O-O", "White has lost the right to castle");
    let attacked = |rank| format!("chess {rank}/8/8/8/8/8/8/4K2R w K");
    assert_reason(&attacked("k3r3"), "O-O", "White is in check, because the rook on e8 attacks the king");
    assert_reason(
        &attacked("k4r2"),
        "O-O",
        "the king would pass through check on f1, where the rook on f8 attacks the king",
    );
    assert_reason(
        &attacked("k5r1"),
        "O-O",
        "White would be in check, because the rook on g8 attacks the king",
    );
}

#[test]
fn leaps_promotions_and_own_pieces() {
    assert_reason("chess", "Nd2", "the pawn on d2 is White's own");
    assert_reason("chess", "e2e4q", "the move promotes no pawn");
    assert_reason("shatranj-leap 7k/p7/8/8/8/8/P7/4K3 w -", "Kf3", "the king no longer has its leap");
    assert_reason("chaturanga 7k/P6p/8/8/8/8/8/4K3 w -", "a8=Q", "on a8 a pawn promotes only to the rook");
    assert_reason(
        "chaturanga 7k/P6p/8/8/8/8/8/RR2K3 w -",
        "a8",
        "a pawn on a8 would become the rook, and White has not lost one",
    );
    assert_reason(
        "chaturanga 8/4P2p/8/8/8/8/RR6/K6k w -",
        "e8=Q",
        "a pawn cannot promote on the king's file",
    );
}

#[test]
fn transports() {
    let start = "transchess 7k/P7/8/8/8/8/8/1N1K1BN1 w";
    assert_reason(start, "Nf3/Bf1-a7", "a7 is not empty");
    assert_reason(start, "g1f3,a7a6", "the move does not transport a piece from a7");
}

#[test]
fn a_position_in_which_the_wrong_side_is_in_check() {
    for text in ["R6k/8/8/8/8/8/8/K7 w", "white Ka1 Ra8 black Kh8"] {
        let error = Position::parse(Variant::Chess, text).unwrap_err();
        assert_eq!(
            error.explain(Variant::Chess, text),
            "Black is in check but is not to move: the rook on a8 attacks the king"
        );
    }
}

/// A knight's jump and a king's step cannot be blocked, so only a rule can forbid them.
#[test]
fn every_forbidden_jump_has_a_reason() {
    let mut explained = 0;
    for position in positions(31, 300) {
        assert_eq!(position.check_reason().is_some(), position.in_check(), "{position:?}");
        let own = position.pieces().filter(|(_, piece)| piece.color() == position.side_to_move());
        for ((from, piece), to) in own.flat_map(|piece| Square::all().map(move |to| (piece, to))) {
            let turn = Turn::from(Step::new(from, to));
            let Err(error @ MoveError::Illegal(_)) = position.parse_coordinates(&turn.to_string()) else {
                continue;
            };
            let distance = from.file().abs_diff(to.file()).pow(2) + from.rank().abs_diff(to.rank()).pow(2);
            let has_reason = position.explain(&error) != error.to_string();
            if matches!((piece.kind(), distance), (Kind::Knight, 5) | (Kind::King, 1 | 2)) {
                assert!(has_reason, "{position:?}: {turn}");
                explained += 1;
            }
        }
    }
    assert!(explained > 1000, "{explained}");
}
