//! A position's accessors, and rebuilding the position from them with `Setup`.

use std::collections::HashSet;

use dilaram_movegen::pgn::Verdict;
use dilaram_movegen::{Color, Kind, Piece, Position, Setup, Square, Turn, Variant, Wing};

use super::{play, position, samples};

fn at(name: &str) -> Square {
    Square::parse(name).unwrap()
}

fn rebuilt(position: &Position) -> Position {
    let mut setup = Setup::new(position.variant());
    for (square, piece) in position.pieces() {
        setup.put(square, piece);
    }
    for color in Color::ALL {
        setup.set_leap(color, position.has_leap(color));
        for wing in Wing::ALL {
            setup.set_castling(color, wing, position.has_castling(color, wing));
        }
    }
    setup.set_side_to_move(position.side_to_move()).set_en_passant(position.en_passant());
    setup.set_clocks(position.half_move_clock(), position.move_number()).position().unwrap()
}

#[test]
fn the_getters_tell_all_that_a_position_is() {
    let en_passant = *play("chess", "e4 a6 e5 d5").position();
    assert_eq!(en_passant.en_passant(), Some(at("d6")));
    for position in samples::positions(15, 500).chain([en_passant]) {
        let copies = [position, rebuilt(&position), Setup::from(position).position().unwrap()];
        assert_eq!(HashSet::from(copies), HashSet::from([position]));
    }
}

#[test]
fn a_change_drops_the_rights_that_it_contradicts() {
    let mut setup = Setup::from(*play("chess", "e4 a6 e5 d5").position());
    setup.remove(at("h1")).remove(at("h4")).put(at("e5"), Piece::new(Color::White, Kind::Knight));
    setup.set_castling(Color::Black, Wing::Queen, false).set_leap(Color::Black, false);
    let expected = "chess rnbqkbnr/1pp1pppp/p7/3pN3/8/8/PPPP1PPP/RNBQKBN1 w Qk - 0 3";
    assert_eq!(setup.position(), Ok(position(expected)));

    let mut setup = Setup::from(Position::start(Variant::Shatranj));
    setup.set_castling(Color::White, Wing::King, true).set_leap(Color::Black, true);
    assert_eq!(setup.position(), Ok(Position::start(Variant::Shatranj)));
}

#[test]
fn a_key_leaves_out_the_clocks_and_never_changes() {
    let (start, again) = (position("chess"), *play("chess", "Nf3 Nf6 Ng1 Ng8").position());
    assert!(start != again && start.key() == again.key());
    let keys = [
        start,
        *play("chess", "e4 a6 e5 d5").position(),
        position("chaturanga"),
        position("overload r~3k3/8/8/8/8/8/8/4K~2R b"),
    ];
    let released = [15009219462298795486, 18316711278525933524, 18360704008100296152, 14091042060765226538];
    assert_eq!(keys.map(|position| position.key()), released);
}

#[test]
fn a_capture_is_a_turn_that_leaves_fewer_pieces_apart_from_its_effect() {
    for position in samples::positions(16, 200).chain([*play("chess", "e4 a6 e5 d5").position()]) {
        for turn in position.turns().take(100) {
            let (after, affected) = position.play_with_effects(&turn).unwrap();
            let removed = affected.iter().filter(|piece| piece.is_removed).count();
            let is_taken = after.pieces().count() + removed < position.pieces().count();
            assert_eq!(position.is_capture(&turn), is_taken, "{position:?} {turn}");
            assert_eq!(turn.to_string().parse(), Ok(turn));
        }
    }
}

#[test]
fn a_turn_is_read_without_a_position() {
    assert_eq!("g1f3,f1d5,a1a3".parse::<Turn>().unwrap().to_string(), "g1f3,a1a3,f1d5");
    for text in ["", "e2", "e2e9", "e7e8p", "e2e3,", "Nf3", &["a1a2"; 32].join(",")] {
        assert!(text.parse::<Turn>().is_err(), "{text}");
    }
}

#[test]
fn a_square_is_found_by_its_index() {
    assert!(Square::all().all(|square| Square::from_index(square.index()) == Some(square)));
    assert_eq!([64, 256, usize::MAX].map(Square::from_index), [None; 3]);
}

#[test]
fn kings_and_pieces_are_found() {
    let position = *play("chess", "e4 e5 Ke2").position();
    assert_eq!(Color::ALL.map(|color| position.king(color)), [at("e2"), at("e8")]);
    let setup = Setup::from(position);
    assert!(Square::all().all(|square| setup.piece_at(square) == position.piece_at(square)));
}

#[test]
fn results_can_be_keys() {
    let outcome = play("chess", "f3 e5 g4 Qh4").outcome().unwrap();
    let verdict = Verdict::from(outcome);
    assert_eq!(HashSet::from([(outcome, verdict); 2]).len(), 1);
    assert_eq!((verdict.winner(), Verdict::Draw.winner()), (Some(Color::Black), None));
}
