//! Fits logistic Elo ratings to a tournament by maximum likelihood (the Bradley-Terry model).

use std::f64::consts::LN_10;
use std::ops::Index;

use nalgebra::{DMatrix, DVector};

use super::{Elo, Pentanomial, student_t};

/// The fit works in the natural logarithm of the odds.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// Newton steps are scaled down to change no pairing's rating difference by more than this, so that they
/// cannot overshoot.
const MAX_STEP: f64 = 1.0;
const TOLERANCE: f64 = 1e-10;
const MAX_ITERATIONS: usize = 1000;

/// All the games between two players, from the first one's side.
#[derive(Clone, Copy)]
pub struct PairingResults {
    pub players: [usize; 2],
    pub pairs: Pentanomial,
    /// How many games that are in no pair gave 0, ½ and 1 point.
    pub singles: [u64; 3],
}

impl PairingResults {
    pub fn games(&self) -> f64 {
        self.sum(|games, _| games)
    }

    pub fn points(&self) -> f64 {
        self.sum(|_, points| points)
    }

    /// Adds up `term` of the games and the points of each independent sample: a pair, or a game in none.
    fn sum(&self, term: impl Fn(f64, f64) -> f64) -> f64 {
        let over = |games: f64, counts: &[u64]| -> f64 {
            counts
                .iter()
                .zip(0..)
                .map(|(&count, half_points)| count as f64 * term(games, f64::from(half_points) / 2.0))
                .sum()
        };
        over(2.0, &self.pairs) + over(1.0, &self.singles)
    }

    /// The first player's value minus the second's.
    fn gap(&self, values: &impl Index<usize, Output = f64>) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    fn expected_score(&self, strengths: &DVector<f64>) -> f64 {
        1.0 / (1.0 + (-self.gap(strengths)).exp())
    }

    /// The derivative of the expected points by the rating difference. Without draws it is also their
    /// variance.
    fn slope(&self, strengths: &DVector<f64>) -> f64 {
        let expected = self.expected_score(strengths);
        self.games() * expected * (1.0 - expected)
    }
}

/// Rates two or more `players` who form one of the [`groups`](super::groups()). No pairing may be empty.
/// Ratings are relative to the `anchor`, or else to the average. The intervals use a sandwich estimate of the
/// variance.
pub fn ratings(players: usize, pairings: &[PairingResults], anchor: Option<usize>) -> Vec<Elo> {
    let (strengths, sensitivity) = fit(players, pairings);
    let mut games = vec![0.0; players];
    for pairing in pairings {
        pairing.players.iter().for_each(|&player| games[player] += pairing.games());
    }
    let spreads: Vec<_> = pairings
        .iter()
        .map(|pairing| PointsVariance::of(pairing, &strengths, &sensitivity, &games))
        .collect();

    let rating = |player: usize| {
        let relative = |value: &dyn Fn(usize) -> f64| value(player) - anchor.map_or(0.0, value);
        let (mut variance, mut weights, mut uncertainty) = (0.0, 0.0, 0.0);
        for (pairing, spread) in pairings.iter().zip(&spreads) {
            let influence = relative(&|player| pairing.gap(&sensitivity.row(player))).powi(2);
            variance += influence * spread.variance;
            weights += influence * spread.slope;
            uncertainty += (influence * spread.slope).powi(2) / spread.dof;
        }
        // Satterthwaite's degrees of freedom, for a sum of variances that are themselves estimates.
        let dof = ((weights * weights / uncertainty).round() as u64).max(1);
        let estimate = ELO_PER_UNIT * relative(&|player| strengths[player]);
        let error = ELO_PER_UNIT * student_t(dof) * variance.sqrt();
        Elo { estimate, low: estimate - error, high: estimate + error }
    };
    (0..players).map(rating).collect()
}

/// Newton's method. Returns the strengths, which average zero, and the inverse of the information matrix,
/// which says how much each strength changes when a player scores one more point.
fn fit(players: usize, pairings: &[PairingResults]) -> (DVector<f64>, DMatrix<f64>) {
    let (mut strengths, mut sensitivity) = (DVector::zeros(players), DMatrix::zeros(0, 0));
    for _ in 0..MAX_ITERATIONS {
        // Games determine only rating differences. Adding 1 to every entry pins the average at zero.
        let mut information = DMatrix::repeat(players, players, 1.0);
        let mut gradient = DVector::<f64>::zeros(players);
        for pairing in pairings {
            let points = pairing.points() - pairing.games() * pairing.expected_score(&strengths);
            let ([first, second], slope) = (pairing.players, pairing.slope(&strengths));
            for (player, other, points) in [(first, second, points), (second, first, -points)] {
                gradient[player] += points;
                information[(player, player)] += slope;
                information[(player, other)] -= slope;
            }
        }
        sensitivity = information.try_inverse().expect("it is positive definite for a connected group");
        let step = &sensitivity * gradient;
        let longest = pairings.iter().map(|pairing| pairing.gap(&step).abs()).fold(0.0, f64::max);
        if longest < TOLERANCE {
            break;
        }
        strengths += step * (MAX_STEP / longest).min(1.0);
    }
    (strengths, sensitivity)
}

/// How much the points of one pairing would vary if it were played again.
struct PointsVariance {
    variance: f64,
    /// The degrees of freedom of `variance`: the number of samples minus the pairing's leverage.
    dof: f64,
    slope: f64,
}

impl PointsVariance {
    /// `games` holds each player's total number of games.
    fn of(
        pairing: &PairingResults,
        strengths: &DVector<f64>,
        sensitivity: &DMatrix<f64>,
        games: &[f64],
    ) -> Self {
        /// Below this, the fit reproduces the result almost exactly, so the residuals say nothing about
        /// variance.
        const MIN_DOF: f64 = 0.1;
        let (expected, slope) = (pairing.expected_score(strengths), pairing.slope(strengths));
        let [first, second] = pairing.players;
        let leverage = slope * (pairing.gap(&sensitivity.row(first)) - pairing.gap(&sensitivity.row(second)));
        let samples = pairing.sum(|_, _| 1.0);
        let dof = samples - leverage;
        if dof < MIN_DOF {
            return Self { variance: slope, dof: MIN_DOF, slope };
        }
        let observed = pairing.sum(|games, points| (points - games * expected).powi(2)) * samples / dof;
        // A run of draws does not prove zero variance, so each player gets the variance of one more decisive
        // game.
        let minimum = slope / games[first].min(games[second]);
        Self { variance: observed + minimum, dof, slope }
    }
}
