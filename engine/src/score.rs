//! Scores inside the search: an evaluation, or the distance in plies from the root to the game's end.

use dilaram_eval::WinRateModel;
use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Outcome, Variant};

use crate::Score;

pub const DRAW: i32 = 0;
pub const WIN: i32 = 32_000;
pub const INFINITE: i32 = WIN + 1;
/// The largest static evaluation. A higher score is a forced win.
pub const MAX_EVAL: i32 = WIN - 1000;

#[inline(always)]
pub const fn win_at(ply: i32) -> i32 {
    WIN - ply
}

#[inline(always)]
pub const fn is_win(score: i32) -> bool {
    score > MAX_EVAL
}

#[inline(always)]
pub const fn is_loss(score: i32) -> bool {
    score < -MAX_EVAL
}

#[inline(always)]
pub const fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

/// Whether the score is decisive, or stands for a Transchess mate that is likely but not proved. Such a mate
/// scores `MAX_EVAL`, less any margin that the search has taken off.
#[inline(always)]
pub const fn is_likely_mate(score: i32) -> bool {
    score.abs() > MAX_EVAL - MAX_EVAL / 4
}

/// The same result, counted from a position `plies` further down the line.
#[inline(always)]
pub const fn shifted(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

/// The score to report for `side` when asked to search a game that is already over.
pub fn of_ended_game(outcome: Outcome, side: Color) -> i32 {
    outcome.winner.map_or(DRAW, |winner| if winner == side { win_at(1) } else { -win_at(1) })
}

pub fn for_users(score: i32, variant: Variant) -> Score {
    if is_decisive(score) {
        Score::Mate(score.signum() * ((WIN - score.abs() + 1) / 2))
    } else {
        Score::Centipawns(WinRateModel::of(variant).centipawns(score))
    }
}

/// Whether a game that has not ended is about to be drawn. Where baring wins, a bare king that has not lost is
/// about to take the last piece.
#[inline(always)]
pub fn is_about_to_bare_back(board: &Board) -> bool {
    board.settings().baring_loses() && !board.color(board.side()).several()
}
