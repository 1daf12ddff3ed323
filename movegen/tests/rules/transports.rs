//! Transchess moves with too many placements to try one by one.

use dilaram_movegen::{Position, Square, Step};

use crate::agreement::Comparison;
use crate::position;
use crate::samples::scaled;

fn step(text: &str) -> Step {
    Step::new(Square::parse(&text[..2]).unwrap(), Square::parse(&text[2..]).unwrap())
}

/// Nh1 lifts all fourteen pieces on the first rank and the h-file. Twelve free squares are out of the white
/// king's sight, if the second rank is `P1N1P1P`.
fn crowd(second_rank: &str, h2: char) -> Position {
    position(&format!("transchess k2N3q/1N5q/p3N1Pq/5PNq/N2K3q/PP3NNq/{second_rank}{h2}/qqqqqqq1 w"))
}

fn allows_nh1(position: &Position) -> bool {
    position.next_steps(&[]).unwrap().contains(&step("g3h1"))
}

#[test]
fn fourteen_queens_need_fourteen_safe_squares() {
    assert!(!allows_nh1(&crowd("P1N1P1P", 'q')));
    assert!(!allows_nh1(&crowd("2N1P1P", 'q')));
    assert!(allows_nh1(&crowd("2N3P", 'q')));
}

#[test]
fn the_last_piece_can_shield_the_king_from_the_first() {
    let targets = |h2| -> Vec<_> {
        let placings = crowd("P1N1P1P", h2).next_steps(&[step("g3h1")]).unwrap();
        placings.iter().map(|placing| placing.to().to_string()).collect()
    };
    let has = |h2, square: &str| targets(h2).contains(&square.into());
    // A rook can stand between on a diagonal, a bishop on a rank or file.
    assert!(has('r', "g7") && !has('r', "d7"));
    assert!(has('b', "d7") && !has('b', "g7"));
    // A pawn on e5 would give check itself.
    assert!(has('p', "g7") && !has('p', "f6") && has('n', "f6"));
}

#[test]
fn crowded_turns_agree_with_the_plain_rules() {
    let mut comparison = Comparison::new(1);
    for _ in 0..scaled(40) {
        let (reference, first) = comparison.dice.compose_crowd();
        let position = Position::from_fen(reference.variant, &reference.fen()).unwrap();
        if position.next_steps(&[]).unwrap().contains(&first) {
            let (_, begun) = reference.moves().into_iter().find(|&(step, _)| step == first).unwrap();
            comparison.turn(&position, first, begun);
        }
    }
    comparison.assert_seen(&["a placing ruled out by later ones"]);
}
