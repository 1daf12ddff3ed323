//! Turns games into training samples: quiet positions with TD(lambda) targets.

use anyhow::Context;
use dilaram_eval::features::{self, Feature, Inputs, Perspective};
use dilaram_eval::{AttackMap, Network, ThreatInputs, scale_by_halfmove_clock};
use dilaram_movegen::Position;
use dilaram_movegen::internal::{Board, Cpu, Job, PositionExt, Rights, Rules};

use crate::game_file::GameRecord;

/// Positions with larger scores are skipped, since the search has found a forced result.
pub const MAX_SCORE: u16 = 10_000;
/// 32 pieces, and each king's right to leap.
const MAX_FEATURES: usize = 34;
/// The ending's lambda applies with up to this many pieces, and the middlegame's from that many.
const ENDING_PIECES: f32 = 6.0;
const MIDDLEGAME_PIECES: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct Sample {
    features: [Feature; MAX_FEATURES],
    count: u8,
    threats: ThreatInputs,
    /// The output bucket.
    pub bucket: u8,
    /// The perspectives of the side to move and of its opponent.
    pub views: [Perspective; 2],
    /// The factor by which the search scales the network's output as the half-move clock rises. The stored
    /// scores include it, so training applies it too. Otherwise it would be learnt and then applied twice.
    pub fade: f32,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        Self::of_board(position.board(), target)
    }

    pub fn of_board(board: &Board, target: f32) -> Self {
        const WHOLE: i32 = 1 << 16;
        let (side, settings) = (board.side(), board.settings());
        let mut sample = Self {
            features: [Feature::default(); MAX_FEATURES],
            count: 0,
            threats: ThreatsOf(board).dispatch(board.variant()),
            bucket: features::bucket(board.occupied().len()) as u8,
            views: [side, !side].map(|color| Perspective::new(board, color)),
            fade: scale_by_halfmove_clock(WHOLE, board.clock(), settings.clock_limit) as f32 / WHOLE as f32,
            target,
        };
        let leaps = features::leaps(board).filter(|_| settings.rights() == Rights::Leap);
        for feature in features::pieces(board).chain(leaps) {
            sample.features[usize::from(sample.count)] = feature;
            sample.count += 1;
        }
        sample
    }

    /// Adds to `list` those of `inputs` that are active in `view`.
    #[inline(always)]
    pub fn list_active(&self, inputs: Inputs, view: Perspective, list: &mut Vec<u16>) {
        list.extend(
            self.features[..self.count.into()].iter().map(|&feature| view.input(inputs, feature) as u16),
        );
        if inputs.has_threats() {
            let (first, color) = (inputs.features(), view.color() as usize);
            list.extend(self.threats.by_color().map(|threat| (first + threat[color]) as u16));
        }
    }

    /// How many of `inputs` are active in each view.
    #[inline(always)]
    pub fn active(&self, inputs: Inputs) -> usize {
        usize::from(self.count) + if inputs.has_threats() { self.threats.count() } else { 0 }
    }
}

struct ThreatsOf<'a>(&'a Board);

impl Job for ThreatsOf<'_> {
    type Output = ThreatInputs;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> ThreatInputs {
        if R::IS_SHATRANJ_FAMILY {
            return ThreatInputs::NONE;
        }
        cpu.run(
            #[inline(always)]
            || ThreatInputs::of::<R>(self.0, &AttackMap::of_both::<R>(self.0)),
        )
    }
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The lambda of the TD(lambda) targets, which says how far ahead they look.
#[derive(Clone, Copy, PartialEq)]
pub struct Lambda {
    pub middlegame: f32,
    /// Lambda moves towards this as pieces leave the board. A lead that leads
    /// nowhere is drawn a hundred plies later, and only a long horizon lets the network learn that.
    pub ending: f32,
}

impl Lambda {
    pub const fn constant(lambda: f32) -> Self {
        Self { middlegame: lambda, ending: lambda }
    }

    fn at(self, position: &Position) -> f32 {
        let pieces = position.board().occupied().len() as f32;
        let share = ((pieces - ENDING_PIECES) / (MIDDLEGAME_PIECES - ENDING_PIECES)).clamp(0.0, 1.0);
        self.ending + (self.middlegame - self.ending) * share
    }
}

/// Makes what is wanted of a position and its target, such as a [`Sample`].
pub type Keep<T> = fn(&Position, f32) -> T;

/// The quiet positions of a game, each with its target, as `keep` makes them. Each target is a TD(lambda) return: an
/// exponentially weighted mean of the later scores and the game's result. That is far less noisy than the result alone.
pub fn samples<T>(record: &GameRecord, lambda: Lambda, keep: Keep<T>) -> anyhow::Result<Vec<T>> {
    let mut position = record.start;
    let mut plies = Vec::with_capacity(record.turns.len());
    for (turn, score) in &record.turns {
        let next = position.play(turn).with_context(|| format!("game {}", record.index))?;
        let is_quiet = !position.is_noisy(turn) && !position.in_check() && score.unsigned_abs() < MAX_SCORE;
        plies.push((position, *score, is_quiet));
        position = next;
    }

    let mut target = record.winner.map_or(0.5, |winner| f32::from(winner == position.side_to_move()));
    let mut kept = Vec::with_capacity(plies.len());
    for (position, score, is_quiet) in plies.iter().rev() {
        let lambda = lambda.at(position);
        target = lambda * (1.0 - target)
            + (1.0 - lambda) * sigmoid(f32::from(*score) / Network::SCORE_SCALE as f32);
        if *is_quiet {
            kept.push(keep(position, target));
        }
    }
    kept.reverse();
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::Variant;

    use super::*;

    /// The first target of a drawn game in which White is scored as winning for forty plies.
    fn first_target(fen: &str, lambda: Lambda) -> f32 {
        let start = Position::from_fen(Variant::Shatranj, fen).unwrap();
        let (mut position, mut turns) = (start, Vec::new());
        for (text, score) in [("Nf3", 600), ("Nf6", -600), ("Ng1", 600), ("Ng8", -600)].repeat(10) {
            let turn = position.parse_san(text).unwrap();
            position = position.play(&turn).unwrap();
            turns.push((turn, score));
        }
        samples(&GameRecord { index: 0, winner: None, start, turns }, lambda, |_, target| target).unwrap()[0]
    }

    #[test]
    fn a_lead_that_comes_to_nothing_is_discounted_in_an_ending() {
        let (ending, opening) = ("3k2n1/8/8/8/8/8/8/2QK2N1 w", Position::start(Variant::Shatranj).fen());
        let long = Lambda { middlegame: 0.88, ending: 1.0 };
        assert!(first_target(ending, Lambda::constant(0.88)) > 0.94);
        assert!(first_target(&opening, long) > 0.94);
        assert!(first_target(ending, long) < 0.55);
    }
}
