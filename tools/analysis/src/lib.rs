//! Annotation of games and positions, and grading of problems, for `dilaram analyse` and `dilaram solve`.
//!
//! This crate is internal to the `dilaram` program: any release may change it.

mod analyst;
mod annotate;
mod batch;
mod evaluation;
mod game_history;
mod json;
mod position;
mod review;
mod solve;

pub use analyst::Analyst;
pub use batch::review_games;
pub use evaluation::Evaluation;
pub use game_history::GameHistory;
pub use json::{
    ending as outcome_json, evaluation as evaluation_json, turns as turns_json, write as write_json,
    write_bad_game,
};
pub use position::PositionAnalysis;
pub use review::{Accuracy, BestPlay, JudgedMove, Judgement, judge_moves};
pub use solve::{
    AnyProblem, DEFAULT_COMPOSED_MOVETIME, DEFAULT_MOVETIME, Effort, Problem, Row, Solution, Soundness,
    Stipulation, Terms, composed,
};
