//! Scores that minimax can compare: centipawns, or the distance in plies to the end of the game.

use dilaram_engine::Score;
use dilaram_movegen::{Color, Outcome};

pub type Value = i16;

pub const DRAW: Value = 0;
pub const WIN: Value = 32_000;
const MAX_CENTIPAWNS: Value = 20_000;

pub fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_CENTIPAWNS
}

pub fn from_score(score: Score) -> Value {
    let win_in = |plies: i32| (i32::from(WIN) - plies).max(i32::from(MAX_CENTIPAWNS) + 1) as Value;
    match score {
        Score::Centipawns(lead) => lead.clamp((-MAX_CENTIPAWNS).into(), MAX_CENTIPAWNS.into()) as Value,
        Score::Mate(moves @ 1..) => win_in(2 * moves - 1),
        Score::Mate(moves) => -win_in(-2 * moves),
    }
}

pub fn to_score(value: Value) -> Score {
    if is_decisive(value) {
        Score::Mate((value.signum() * ((WIN - value.abs() + 1) / 2)).into())
    } else {
        Score::Centipawns(value.into())
    }
}

/// The value of a move, given that of the position to which it leads.
pub fn backed_up(value: Value) -> Value {
    if value.abs() > MAX_CENTIPAWNS + 1 { value.signum() - value } else { -value }
}

/// The value of a move that ends the game.
pub fn of_last_move(outcome: Outcome, mover: Color) -> Value {
    outcome.winner.map_or(DRAW, |winner| if winner == mover { WIN - 1 } else { 1 - WIN })
}
