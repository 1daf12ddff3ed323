//! When to announce the end of a game. XBoard forfeits a claim that it does not see for itself.

use dilaram_movegen::{Game, Kind, Outcome, Piece, Position, Reason, Square, Turn, Variant};

/// The result, if the game is over in XBoard's eyes too. `is_set_up` says that it began with `setboard`.
pub fn claimable(game: &Game, is_set_up: bool) -> Option<Outcome> {
    let position = game.position();
    game.outcome().filter(|outcome| match outcome.reason {
        // XBoard always lets the bared king move once more.
        Reason::BareKing => {
            outcome.winner != Some(!position.side_to_move()) || position.turns().next().is_none()
        }
        Reason::Repetition => {
            let counted = game.occurrences().filter(|&ply| !may_allow_en_passant(game, ply, is_set_up));
            counted.count() >= Game::DRAWING_OCCURRENCES
        }
        _ => true,
    })
}

/// XBoard counts no position towards a repetition where it cannot rule out an en passant capture. It
/// ignores pins, and its shatranj FEN has no field for that.
fn may_allow_en_passant(game: &Game, ply: usize, is_set_up: bool) -> bool {
    let position = &game.positions()[ply];
    match ply.checked_sub(1) {
        None => is_set_up && position.variant() == Variant::Shatranj,
        Some(last) => is_double_step_beside_pawn(&game.turns()[last], position),
    }
}

fn is_double_step_beside_pawn(turn: &Turn, after: &Position) -> bool {
    let (from, to, side) = (turn.first().from(), turn.first().to(), after.side_to_move());
    let has_pawn = |square, color| after.piece_at(square) == Some(Piece::new(color, Kind::Pawn));
    let beside = [to.file().wrapping_sub(1), to.file() + 1].map(|file| Square::new(file, to.rank()));
    has_pawn(to, !side)
        && from.rank().abs_diff(to.rank()) == 2
        && beside.into_iter().flatten().any(|square| has_pawn(square, side))
}
