//! Decides when to claim a result. XBoard forfeits an engine whose claim it cannot verify.

use dilaram_movegen::internal::{Baring, VariantExt};
use dilaram_movegen::{Game, Kind, Outcome, Piece, Position, Reason, Square, Turn, Variant};

/// The result, if XBoard will agree that the game is over. `is_set_up` means that it began with `setboard`.
pub fn claimable(game: &Game, is_set_up: bool) -> Option<Outcome> {
    let position = game.position();
    game.outcome().filter(|outcome| match outcome.reason {
        // XBoard always lets the bared king move once more. Under the Medinese rule that could turn a win into a draw.
        Reason::BareKing if position.variant().settings().baring == Baring::Medinese => true,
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

/// XBoard does not count a position towards a repetition if an en passant capture might be possible. It
/// ignores pins, and its shatranj FEN has no en passant field.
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
