//! Positions that are given as lists of pieces.

use dilaram_movegen::{Color, FenError, Position, Setup, Variant};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn read(game: &str, text: &str) -> Result<String, String> {
    Position::parse(game.parse().unwrap(), text).map(|it| it.fen()).map_err(|error| error.to_string())
}

#[test]
fn the_forms_that_people_type_give_one_position() {
    for text in [
        "white Kd1 Rb7 Rh1 Pc3 Pa2 black Kd5 Ne5",
        "Pieces White Kd1 Rb7h1 Pa2c3\r\n\tBlack Kd5 Se5\r\n",
        "White: Kd1, Rb7, Rh1, a2, c3 (5); Black: Kd5, Ne5 (2).",
        "White: Kd1, Rb7, h1, Pa2, c3. Black: Kd5 and Ne5 (5 + 2)",
        "WHITE KD1 RB7H1 PA2C3 BLACK KD5 SE5",
        "black kd5 se5 white kd1 rb7,rh1,a2c3",
        "W: Kd1 Rb7h1 Pa2,c3 B: Kd5 Se5 w",
        "wKd1 wRb7h1 wPa2, c3 bKd5 bSe5",
        "Kd1 Rb7 Rh1 a2 c3 – Kd5 Se5",
        "White - Kd1 Rb7h1 Pa2c3 / Black - Kd5 Se5",
        "♔d1 ♖b7h1 ♙a2c3 ♚d5 ♞e5",
        "white ♔d1 ♖b7h1 ♙a2c3 black\u{a0}♔d5 ♘e5",
        "White to play. white Kd1 Rb7h1 Pa2c3 black Kd5 Se5",
        "8/1R6/8/3kn3/8/2P5/P7/3K3R w",
    ] {
        assert_eq!(read("shatranj", text).as_deref(), Ok("8/1R6/8/3kn3/8/2P5/P7/3K3R w - - 0 1"), "{text}");
    }
}

#[test]
fn each_game_has_its_own_pieces_and_rights() {
    for (game, text, fen) in [
        ("shatranj", "white Ke1 Fd1 Aa1 Ec1 bb2 black Ke8 FEd8 ALf8", "3qkb2/8/8/8/8/8/1B6/B1BQK3 w - - 0 1"),
        ("chaturanga", "white Ke1 Ra1 black Kd8 b7", "3k4/1p6/8/8/8/8/8/R3K3 w K - 0 1"),
        ("chess", "white Ke1 Ra1h2 black Ke8 Rh8", "4k2r/8/8/8/8/8/7R/R3K3 w Qk - 0 1"),
        ("overload", "white Kd1 Q~a5 black Kh8 Pa7~b7", "7k/p~p6/8/Q~7/8/8/8/3K4 w - - 0 1"),
    ] {
        assert_eq!(read(game, text).as_deref(), Ok(fen), "{text}");
    }
}

#[test]
fn a_side_that_is_named_moves_first_and_otherwise_the_callers() {
    let side =
        |text: &str, first| Setup::parse("chess".parse().unwrap(), text, first).unwrap().side_to_move();
    for first in Color::ALL {
        assert_eq!(side("white Kd1 black Kd5", first), first);
        assert_eq!(side("white Kd1 black Kd5, Black to move", first), Color::Black);
        assert_eq!(side("Kd1 - Kd5 b", first), Color::Black);
        assert_eq!(side("white Kd1 black Kd5 white begins", first), Color::White);
        assert_eq!(side("8/8/8/3k4/8/8/8/3K4 w", first), Color::White);
    }
}

#[test]
fn a_fault_is_named() {
    for (text, cause) in [
        ("white Kd1 Fb7 black Kd5", "'Fb7' is not a piece of this game"),
        ("white Kd1 Rb9 black Kd5", "'Rb9' is not a piece"),
        ("white Kd1 Ré4 black Kd5", "'Ré4' is not a piece"),
        ("white Kd1 B c3 black Kd5", "'B' is not a piece"),
        ("white Kd1 blak Kd5", "'blak' is not a piece"),
        ("Kd1 Rb7 Kd5", "'Kd1' has no colour"),
        ("wKd1 bKd5 bc3", "'bc3' has no colour"),
        ("white Kd1 Rb7 black Kd5 Nb7", "b7 is listed twice"),
        ("white Kd1 Rb7 c3 black Kd5 Pa7", "write Pc3 or Rc3"),
        ("white Kd1 Rb7 black Kd5 (3+1)", "given as 3, but the list has 2"),
        ("white Kd1 black Kd5 black to move w", "both sides"),
        ("white Kd1 Rb7", "Black has 0 kings"),
        ("white Kd1 Rb5 black Kd5", "Black is in check but is not to move"),
        ("white Kd1 Rb7~ black Kd5", "'~' marks an overloaded piece"),
        ("8/8/8 w", "the FEN has 3 ranks"),
        ("", "the FEN is empty"),
    ] {
        let error = read("chess", text).expect_err(text);
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn lists_are_named_where_only_a_fen_will_do() {
    assert_eq!(Position::from_fen(Variant::Chess, "White: Kd1 Black: Kd5"), Err(FenError::ListOfPieces));
}

#[test]
fn random_positions_are_read_back_and_damage_causes_no_panic() {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for &variant in Variant::ALL {
        let mut position = Position::start(variant);
        for _ in 0..60 {
            let turns: Vec<_> = position.turns().take(200).collect();
            let Some(turn) = turns.choose(&mut dice) else { break };
            position = position.play(turn).unwrap();

            let mut pieces: Vec<_> = position.pieces().collect();
            pieces.shuffle(&mut dice);
            let mut text = format!("{} to move", position.side_to_move());
            for (square, piece) in pieces {
                let gap = [" ", ", ", "; ", "\n"].choose(&mut dice).unwrap();
                text += &format!("{gap}{} {piece}{square}", piece.color());
            }
            let read = Position::parse(variant, &text).unwrap();
            assert!(read.pieces().eq(position.pieces()), "{text}");
            assert_eq!(read.side_to_move(), position.side_to_move());

            for scrap in ["é", "♔", "~", "-", "+", "9", " b ", "İ", "/"] {
                let mut damaged = text.clone();
                damaged.insert_str(dice.random_range(0..text.len()), scrap);
                if let Err(error) = Position::parse(variant, &damaged) {
                    assert!(error.to_string().len() < 150, "{error}");
                }
            }
        }
    }
}
