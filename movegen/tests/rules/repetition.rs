//! Draws by repetition.

use dilaram_movegen::internal::GameExt;
use dilaram_movegen::{Game, Reason};

use crate::play;

/// The game is drawn by repetition on the last of `moves`, and not before.
#[track_caller]
fn assert_drawn_at_the_end(start: &str, moves: &str) {
    let mut game = play(start, moves);
    let outcome = game.outcome().map(|outcome| (outcome.winner, outcome.reason));
    assert_eq!(outcome, Some((None, Reason::Repetition)));
    assert_eq!(game.occurrences().count(), 3);
    let whole = game.clone();
    while game.undo().is_some() {
        assert_eq!(game.outcome(), None, "after {:?}", game.turns());
        assert_eq!(game.outcome_after(&whole.positions()[game.positions().len()..]), whole.outcome());
    }
}

#[test]
fn the_third_occurrence_draws() {
    for game in ["shatranj", "shatranj-leap", "chaturanga", "chess", "conversion", "overload"] {
        assert_drawn_at_the_end(game, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    }
}

#[test]
fn the_side_to_move_is_part_of_a_position() {
    let lost_tempo = "Kd1 Kd8 Kd2 Ke8 Ke1 Kd8 Kd1 Ke8 Kd2 Kf8 Ke1 Ke8";
    assert_drawn_at_the_end("chess 4k3/p7/8/8/8/8/P7/4K3 w", &format!("{lost_tempo} Kf1 Kf8 Ke1 Ke8"));
}

#[test]
fn rights_are_part_of_a_position() {
    let shuffle = "Kd8 Rh1 Ke8 Rh2 ".repeat(2);
    assert_drawn_at_the_end("chess 4k3/8/8/8/8/8/8/4K2R w K", &format!("Rh2 {shuffle}"));
    let shuffle = "Ke1 Ke8 Ke2 Kd8 ".repeat(2);
    assert_drawn_at_the_end("shatranj-leap 4k3/p7/8/8/8/8/P7/4K3 w K", &format!("Kf3 Kd7 Ke2 Kd8 {shuffle}"));
}

#[test]
fn en_passant_is_part_of_a_position_only_if_it_is_legal() {
    let shuffles = "Kb5 Kd8 Ka5 Ke8 ".repeat(2);
    assert_drawn_at_the_end("chess 4k3/4p3/8/K4P2/8/8/8/8 b", &format!("e5 {shuffles} Kb5"));
    assert_drawn_at_the_end("chess 4k3/4p3/8/K4P1r/8/8/8/8 b", &format!("e5 {shuffles}"));
}

#[test]
fn a_converted_pawn_repeats_a_position_across_its_own_moves() {
    let cycle = "d5 Rd8/d5 Kg1 d4 Rd1/d4 Re8 Rc1 Kb8 Kh2 Ka7 Kh1 Ka8 ";
    assert_drawn_at_the_end("conversion k3r3/8/8/1r6/3P2R1/8/8/2R4K w", &cycle.repeat(2));
}

#[test]
fn a_transported_pawn_repeats_a_position_across_its_own_moves() {
    let cycle = "c4 Kh7 Rc1/c4-c3 Kg8 Rb1 Kh8 ";
    assert_drawn_at_the_end("transchess 7k/8/8/8/R7/2P5/8/1R2K3 w", &cycle.repeat(2));
}

#[test]
fn a_game_has_a_longest_length() {
    let mut game = play("shatranj", &"Nf3 Nf6 Ng1 Ng8 ".repeat(Game::MAX_TURNS / 4));
    let turn = game.turns()[0].clone();
    assert_eq!(game.play(&turn).unwrap_err().to_string(), "the game is longer than the limit of 20000 plies");
}

#[test]
fn taking_moves_back_forgets_their_positions() {
    let mut game = crate::play("chess 4k3/8/8/8/8/8/8/R3K3 w", &["Ra2 Kd8 Ra1 Ke8"; 2].join(" "));
    let whole = game.clone();
    assert_eq!(whole.part(4, 8).outcome(), None);
    while game.undo().is_some() {
        assert_eq!((game.outcome(), &game), (None, &whole.part(0, game.turns().len())));
    }
    whole.turns().iter().for_each(|turn| game.play(turn).unwrap());
    assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Repetition));
}
