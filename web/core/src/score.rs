use dilaram_engine::Score;
use dilaram_movegen::{Outcome, Position};
use serde::Serialize;

/// A position's worth to White.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub struct WhiteScore {
    text: String,
    /// The points that White can expect, from 0 to 1.
    share: f64,
}

impl WhiteScore {
    pub fn new(score: Score, position: &Position) -> Self {
        let [wins, draws, _] = score.chances(position.variant()).map(f64::from);
        let side = position.side_to_move();
        let share = 0.5 + side.for_white((wins + draws / 2.0) / 1000.0 - 0.5);
        let text = match score {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(side.for_white(centipawns)) / 100.0),
            Score::Mate(moves) => format!("#{}", side.for_white(moves)),
        };
        Self { text: text.replace('-', "−"), share }
    }
}

impl From<Outcome> for WhiteScore {
    fn from(outcome: Outcome) -> Self {
        let share = 0.5 + outcome.winner.map_or(0.0, |winner| winner.for_white(0.5));
        Self { text: outcome.result().replace("1/2", "½").replace('-', "–"), share }
    }
}
