//! Reading and writing FEN.

use dilaram_movegen::{Position, Variant};

use crate::{play, position};

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R";

/// Each case is the fields after `pieces` as given, and as written back.
#[track_caller]
fn assert_read(game: &str, pieces: &str, cases: &[(&str, &str)]) {
    for (given, written) in cases {
        assert_eq!(
            position(&format!("{game} {pieces} {given}")).fen(),
            format!("{pieces} {written}"),
            "{given}"
        );
    }
}

#[track_caller]
fn assert_refused(game: &str, fen: &str, message: &str) {
    assert_eq!(Position::from_fen(game.parse().unwrap(), fen).unwrap_err().to_string(), message);
}

#[test]
fn starting_arrays() {
    let (d_file, e_file) =
        ("rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
    assert_eq!(position("shatranj").fen(), format!("{d_file} w - - 0 1"));
    for game in ["chess", "conversion", "overload", "transchess"] {
        assert_eq!(position(game).fen(), format!("{e_file} w KQkq - 0 1"));
    }
    let mujannah = |variant| Position::named(variant, "mujannah").map(|position| position.fen());
    for variant in [Variant::ShatranjLeap, Variant::Chaturanga] {
        assert_eq!(Position::start(variant).fen(), format!("{e_file} w Kk - 0 1"));
        assert_eq!(
            mujannah(variant).unwrap(),
            "1rbqkbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBQKBR1 w Kk - 0 1"
        );
    }
    assert_eq!(
        mujannah(Variant::Shatranj).unwrap(),
        "1rbkqbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBKQBR1 w - - 0 1"
    );
    assert!(mujannah(Variant::Chess).is_err());
}

#[test]
fn later_fields_may_be_missing() {
    let cases = [
        ("b", "b - - 0 1"),
        ("w KQkq", "w KQkq - 0 1"),
        ("w Kq -", "w Kq - 0 1"),
        ("w Kq - 12", "w Kq - 12 1"),
        ("w 12 34", "w - - 12 34"),
        ("w Kq 12 34", "w Kq - 12 34"),
        ("w - - 0 0", "w - - 0 1"),
        ("\t w  qK -  5 6\r\n", "w Kq - 5 6"),
    ];
    assert_read("chess", CASTLES, &cases);
    assert_read("shatranj", CASTLES, &[("w 0 1", "w - - 0 1"), ("w KQkq - 139 80", "w - - 139 80")]);
}

#[test]
fn the_shatranj_family_has_other_letters_for_ferz_and_alfil() {
    for game in ["shatranj", "shatranj-leap", "chaturanga"] {
        assert_eq!(
            position(&format!("{game} fea1k3/8/8/8/8/8/8/FEA1K3 w -")).fen(),
            "qbb1k3/8/8/8/8/8/8/QBB1K3 w - - 0 1"
        );
    }
    assert_refused("chess", "4k3/8/8/8/8/8/8/F3K3 w", "'F' in the FEN is no piece of this game");
}

#[test]
fn leap_rights() {
    for game in ["shatranj-leap", "chaturanga"] {
        let cases = [
            ("w", "w Kk - 0 1"),
            ("w 0 1", "w Kk - 0 1"),
            ("w -", "w - - 0 1"),
            ("w E", "w K - 0 1"),
            ("w q", "w k - 0 1"),
            ("w KQkq", "w Kk - 0 1"),
        ];
        assert_read(game, KINGS, &cases);
        assert_read(game, "3k4/8/8/8/8/8/8/4K3", &[("w", "w K - 0 1"), ("w Kk", "w Kk - 0 1")]);
    }
    assert_read("chaturanga", "k3r3/8/8/8/8/8/8/4K3", &[("w Kk", "w k - 0 1"), ("w", "w - - 0 1")]);
    assert_read("shatranj-leap", "k3r3/8/8/8/8/8/8/4K3", &[("w Kk", "w Kk - 0 1")]);
}

#[test]
fn contradicted_castling_rights_are_dropped() {
    assert_read("chess", "r2k3r/8/8/8/8/8/8/N3K2R", &[("w KQkq", "w K - 0 1")]);
    assert_read("conversion", "rn2kn1R/8/8/8/8/8/8/4K3", &[("w KQkq", "w q - 0 1")]);
    assert_read("overload", "r~3k3/8/8/8/8/8/8/4K~2R", &[("w KQkq", "w Kq - 0 1")]);
}

#[test]
fn the_en_passant_square_stays_only_if_the_capture_is_legal() {
    let (kept, dropped) = ([("w - d6", "w - d6 0 1"), ("w d6", "w - d6 0 1")], [("w - d6", "w - - 0 1")]);
    assert_read("chess", "4k3/8/8/3pP3/8/8/8/4K3", &kept);
    assert_read("chess", "4k3/8/8/3pP3/8/8/8/4K3", &[("w - f6", "w - - 0 1"), ("b - d6", "b - - 0 1")]);
    assert_read("chess", "4k3/8/8/3p4/8/8/8/4K3", &dropped);
    assert_read("chess", "4k3/3n4/8/3pP3/8/8/8/4K3", &dropped);
    assert_read("chess", "4k3/8/8/K2pP2r/8/8/8/8", &dropped);
    assert_read("overload", "4k3/8/8/K2pP2r~/8/8/8/8", &kept);
    assert_read("overload", "4k3/8/8/3p~P3/8/8/8/4K3", &dropped);
    assert_read("shatranj", "4k3/8/8/3pP3/8/8/8/4K3", &dropped);
    assert!(play("chess", "e4").position().fen().ends_with(" b KQkq - 0 1"));
    assert!(play("chess", "e4 a6 e5 d5").position().fen().ends_with(" w KQkq d6 0 3"));
}

#[test]
fn a_malformed_fen_is_refused_with_its_cause() {
    for (fen, message) in [
        (" ", "the FEN is empty"),
        ("4k3/8/8/8/8/8/4K3 w", "the FEN has 7 ranks, not 8"),
        ("4k3/8/7/8/8/8/8/4K3 w", "rank 6 of the FEN does not have 8 squares"),
        ("4k3/8/8/8/8/8/8/4K3R w", "rank 1 of the FEN does not have 8 squares"),
        ("4k3/8/8/8/8/8/8/Z3K3 w", "'Z' in the FEN is no piece of this game"),
        (KINGS, "the FEN does not say whose move it is (w or b)"),
    ] {
        assert_refused("chess", fen, message);
    }
    for (fields, message) in [
        ("white", "'white' in the FEN is no valid side to move"),
        ("w KX", "'KX' in the FEN is no valid set of rights"),
        ("w - e9", "'e9' in the FEN is no valid en passant square"),
        ("w - - -1", "'-1' in the FEN is no valid half-move clock"),
        ("w - - 65536", "'65536' in the FEN is no valid half-move clock"),
        ("w - - 0 4294967296", "'4294967296' in the FEN is no valid move number"),
        ("w - - 0 1 moves", "the FEN goes on after its last field, with 'moves'"),
    ] {
        assert_refused("chess", &format!("{KINGS} {fields}"), message);
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for variant in Variant::ALL {
        for (fen, message) in [
            ("8/8/8/8/8/8/8/4K3 w", "Black has 0 kings, not one"),
            ("4k3/8/8/8/8/8/8/K3K3 w", "White has 2 kings, not one"),
            ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check but is not to move"),
            ("P3k3/8/8/8/8/8/8/4K3 w", "the pawn on a8 stands on an end rank"),
            ("p3k3/8/8/8/8/8/8/4K3 w", "the pawn on a8 stands on an end rank"),
        ] {
            assert_refused(variant.name(), fen, message);
        }
    }
    assert_refused("conversion", "N3k3/8/8/8/8/8/2N5/K7 w", "Black is in check but is not to move");
    assert_refused("shatranj-leap", "4k3/8/3K4/8/8/8/8/8 w K", "Black is in check but is not to move");
}

#[test]
fn only_conversion_allows_more_than_sixteen_pieces_of_a_colour() {
    let seventeen = "4k3/8/8/8/8/P7/PPPPPPPP/RNBQKBNR";
    for variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Conversion) {
        assert_refused(variant.name(), &format!("{seventeen} w"), "White has 17 pieces; the limit is 16");
    }
    assert_read("conversion", "4k3/8/8/PPPPPPP1/PPPPPPPP/PPPPPPPP/8/RNBQKBNR", &[("b", "b - - 0 1")]);
    let too_many = "rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPPP/RNBQKBNR w";
    assert_refused("conversion", too_many, "there are 33 pieces; the limit is 32");
}

#[test]
fn only_overload_has_overloaded_pieces() {
    let pieces = "P~3k~3/8/8/8/8/8/q~7/4K2p~";
    assert_read("overload", pieces, &[("w", "w - - 0 1")]);
    assert_refused("overload", "4k3/8/8/8/8/8/8/P~3K3 w", "the pawn on a1 stands on an end rank");
    for variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Overload) {
        let message = format!("'~' marks an overloaded piece, and {variant} has none");
        assert_refused(variant.name(), &format!("{pieces} w"), &message);
    }
}

#[test]
fn the_largest_counters_do_not_overflow() {
    let game = play(&format!("chess {CASTLES} b - - 65535 4294967295"), "Kd8");
    assert!(game.position().fen().ends_with(" w - - 65535 4294967295"));
}
