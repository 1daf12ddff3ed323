//! Runs the game review of `dilaram-analysis` for the page, and reports the scores, mistakes and accuracy so far.

use std::ops::Range;

use dilaram_analysis::{Accuracy, GameHistory, JudgedMove, judge_moves};
use dilaram_movegen::{Color, Game, Position};
use serde::Serialize;

use crate::refutation::until_quiet;
use crate::score::{ScoredLine, WhiteScore};
use crate::view::NamedTurn;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewProgress {
    scores: Vec<PositionScore>,
    /// In the order of the game.
    mistakes: Vec<Mistake>,
    accuracy: Accuracies,
}

/// In per cent, for each side that has made a move.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Accuracies {
    white: Option<u8>,
    black: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PositionScore {
    /// How many plies of the game come before the position.
    index: usize,
    score: WhiteScore,
    depth: u32,
}

/// The page stores these as they are, so fields may be added but not changed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Mistake {
    /// How many plies of the game come before the move.
    index: usize,
    name: &'static str,
    nag: u8,
    /// The score after the move.
    score: WhiteScore,
    /// The opponent's best reply, in SAN.
    reply: Option<String>,
    /// The line to play instead.
    better: Vec<NamedTurn>,
    better_score: WhiteScore,
}

/// Reviews `parts`, which are the stretches of a game between its null moves, from the ply `first` on.
/// After each move it calls `on_progress`, and stops if that returns false.
pub fn review(
    parts: &[Game],
    first: usize,
    search: &mut dyn FnMut(&Game) -> ScoredLine,
    on_progress: &mut dyn FnMut(&ReviewProgress) -> bool,
) -> ReviewProgress {
    let mut progress = ReviewProgress::default();
    let (mut white, mut black) = (Accuracy::default(), Accuracy::default());
    let mut offset: usize = parts.iter().map(|part| part.positions().len()).sum();
    for part in parts.iter().rev() {
        offset -= part.positions().len();
        let plies = Range { start: first.saturating_sub(offset), end: part.turns().len() };
        let played = GameHistory::new(part.clone());
        for judged in judge_moves(&played, plies.clone(), &mut *search) {
            let index = offset + judged.ply;
            if judged.ply + 1 == plies.end {
                progress.add_score(index + 1, &judged.after);
            }
            progress.add_score(index, &judged.before);
            match part.positions()[judged.ply].side_to_move() {
                Color::White => white.add(judged.loss),
                Color::Black => black.add(judged.loss),
            }
            progress.accuracy = Accuracies { white: white.percent(), black: black.percent() };
            if let Some(mistake) = Mistake::new(index, &part.positions()[judged.ply..], judged) {
                progress.mistakes.insert(0, mistake);
            }
            if !on_progress(&progress) {
                return progress;
            }
        }
    }
    progress
}

impl ReviewProgress {
    fn add_score(&mut self, index: usize, line: &ScoredLine) {
        self.scores.push(PositionScore { index, score: line.score.clone(), depth: line.depth });
    }
}

impl Mistake {
    /// `positions` begin with those before and after the move.
    fn new(index: usize, positions: &[Position], judged: JudgedMove<ScoredLine>) -> Option<Self> {
        let (judgement, better) = judged.mistake?;
        Some(Self {
            index,
            name: judgement.name(),
            nag: judgement.nag(),
            reply: judged.after.turns.first().and_then(|turn| positions[1].san(turn).ok()),
            score: judged.after.score,
            better: NamedTurn::line(&positions[0], until_quiet(&positions[0], &better.turns)),
            better_score: better.score,
        })
    }
}
