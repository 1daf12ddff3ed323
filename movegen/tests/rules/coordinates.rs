//! Reading and writing moves in coordinate notation.

use crate::position;
use crate::samples::{Dice, positions};

const PROMOTION: &str = "4k3/P6p/8/8/8/8/8/4K3 w";
const TRANSPORTS: &str = "transchess 4k3/8/8/4p3/8/8/8/3QK2R w K";

/// The turn as it is written back, or the refusal.
fn read(start: &str, text: &str) -> String {
    position(start).parse_coordinates(text).map_or_else(|error| error.to_string(), |turn| turn.to_string())
}

#[test]
fn every_turn_reads_back() {
    let mut dice = Dice::new(6);
    for position in positions(6, 400) {
        for first in position.next_steps(&[]).unwrap() {
            let turn = dice.complete(&position, first);
            assert_eq!(position.parse_coordinates(&turn.to_string()), Ok(turn), "{position:?}");
        }
    }
}

#[test]
fn castling_and_the_leap_are_the_kings_step() {
    assert_eq!(read("chess 4k3/8/8/8/8/8/8/4K2R w K", "e1g1"), "e1g1");
    assert_eq!(read("chess 4k3/8/8/8/8/8/8/4K2R w K", "e1h1"), "illegal move 'e1h1'");
    assert_eq!(read("shatranj-leap", "e1f3"), "e1f3");
}

#[test]
fn a_promotion_may_be_left_out_only_if_there_is_no_choice() {
    for text in ["a7a8", "a7a8q", "a7a8Q", "a7a8f"] {
        assert_eq!(read(&format!("shatranj {PROMOTION}"), text), "a7a8q");
    }
    assert_eq!(read(&format!("chaturanga {PROMOTION}"), "a7a8"), "a7a8r");
    assert_eq!(read(&format!("chaturanga {PROMOTION}"), "a7a8q"), "illegal move 'a7a8q'");
    assert_eq!(
        read(&format!("chess {PROMOTION}"), "a7a8"),
        "the move 'a7a8' must name the piece to promote to"
    );
    assert_eq!(read("chess", "e2e4q"), "illegal move 'e2e4q'");
}

#[test]
fn transports_are_read_in_any_order_and_written_in_ascending_order() {
    assert_eq!(read(TRANSPORTS, "d1h5,e5a3,h1d1"), "d1h5,h1d1,e5a3");
}

#[test]
fn wrong_transports_are_refused() {
    assert_eq!(read(TRANSPORTS, "d1h5,h1a4"), "the move 'd1h5,h1a4' must also transport the piece on e5");
    assert_eq!(read(TRANSPORTS, "d1h5,e5a3"), "the move 'd1h5' must also transport the piece on h1");
    assert_eq!(read(TRANSPORTS, "d1h5,h1a4,e5a8"), "illegal transport 'e5a8' after 'd1h5'");
    assert_eq!(read(TRANSPORTS, "d1h5,h1a4q,e5a3"), "illegal transport 'h1a4q' after 'd1h5'");
    assert_eq!(read("chess", "e2e4,e7e5"), "illegal transport 'e7e5' after 'e2e4'");
}

#[test]
fn other_text_is_not_a_move() {
    for text in ["", "e2", "e2e9", "e2e4,", "e2e4qq", "0000", "e2é4", "Nf3"] {
        assert_eq!(read("chess", text), format!("'{text}' is not written as a move"));
    }
}

#[test]
fn typed_text_may_be_in_either_notation() {
    let start = position("chess");
    for text in ["g1f3", "Nf3", "g1-f3", "Ng1-f3"] {
        assert_eq!(start.parse_turn(text).unwrap().to_string(), "g1f3", "{text}");
    }
    assert_eq!(start.parse_turn("g1f4").unwrap_err().to_string(), "illegal move 'g1f4'");
}
