//! Logistic Elo for several players at once: the ratings at which each player's expected score is its real one.

use std::f64::consts::LN_10;

use super::{Elo, Pentanomial, student_t};

/// The fit works in the natural logarithm of the odds.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// A step of Newton's method that changes no pairing's gap by more than this cannot overshoot.
const SAFE_STEP: f64 = 1.0;
const SETTLED: f64 = 1e-10;
const MOST_STEPS: usize = 1000;

type Matrix = Vec<Vec<f64>>;

/// All the games between two players, from the first one's side.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub players: [usize; 2],
    pub pairs: Pentanomial,
    /// How many games that are in no pair gave 0, ½ and 1 point.
    pub singles: [u64; 3],
}

impl Meeting {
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

    /// The first player's value less the second's.
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.gap(strengths)).exp())
    }

    /// How fast the expected points grow with the gap. It is also their variance, were there no draws.
    fn slope(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected_score(strengths);
        self.games() * expected * (1.0 - expected)
    }
}

/// The ratings of `players`, two or more who make one of the [`groups`](super::groups()), from their `meetings`,
/// none of them empty. Zero is their average, or else the `anchor`.
pub fn ratings(players: usize, meetings: &[Meeting], anchor: Option<usize>) -> Vec<Elo> {
    let (strengths, response) = fit(players, meetings);
    let mut games = vec![0.0; players];
    for meeting in meetings {
        meeting.players.iter().for_each(|&player| games[player] += meeting.games());
    }
    let noises: Vec<_> =
        meetings.iter().map(|meeting| Noise::of(meeting, &strengths, &response, &games)).collect();

    let rating = |player: usize| {
        let relative = |value: &dyn Fn(usize) -> f64| value(player) - anchor.map_or(0.0, value);
        let (mut variance, mut weights, mut uncertainty) = (0.0, 0.0, 0.0);
        for (meeting, noise) in meetings.iter().zip(&noises) {
            let influence = relative(&|player| meeting.gap(&response[player])).powi(2);
            variance += influence * noise.variance;
            weights += influence * noise.slope;
            uncertainty += (influence * noise.slope).powi(2) / noise.freedom;
        }
        // Satterthwaite's degrees of freedom, for a sum of variances that are themselves estimates.
        let freedom = ((weights * weights / uncertainty).round() as u64).max(1);
        let estimate = ELO_PER_UNIT * relative(&|player| strengths[player]);
        let error = ELO_PER_UNIT * student_t(freedom) * variance.sqrt();
        Elo { estimate, low: estimate - error, high: estimate + error }
    };
    (0..players).map(rating).collect()
}

/// The strengths, which average zero, and how each responds to a point more for each player.
fn fit(players: usize, meetings: &[Meeting]) -> (Vec<f64>, Matrix) {
    let (mut strengths, mut response) = (vec![0.0; players], Matrix::new());
    for _ in 0..MOST_STEPS {
        // Games fix only the gaps. The constant in every entry fixes the average.
        let (mut slopes, mut surplus) = (vec![vec![1.0; players]; players], vec![0.0; players]);
        for meeting in meetings {
            let points = meeting.points() - meeting.games() * meeting.expected_score(&strengths);
            let ([first, second], slope) = (meeting.players, meeting.slope(&strengths));
            for (player, other, points) in [(first, second, points), (second, first, -points)] {
                surplus[player] += points;
                slopes[player][player] += slope;
                slopes[player][other] -= slope;
            }
        }
        response = inverse(slopes);
        let step: Vec<f64> =
            response.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = meetings.iter().map(|meeting| meeting.gap(&step).abs()).fold(0.0, f64::max);
        if longest < SETTLED {
            break;
        }
        let share = (SAFE_STEP / longest).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
    }
    (strengths, response)
}

/// How much the points of one meeting would vary if it were played again.
struct Noise {
    variance: f64,
    /// The samples that `variance` rests on, less the share of them that went into fitting the ratings.
    freedom: f64,
    slope: f64,
}

impl Noise {
    /// `games` are each player's against all.
    fn of(meeting: &Meeting, strengths: &[f64], response: &Matrix, games: &[f64]) -> Self {
        /// With less freedom than this, the fit has all but copied the result, and it surprises no one.
        const LEAST_FREEDOM: f64 = 0.1;
        let (expected, slope) = (meeting.expected_score(strengths), meeting.slope(strengths));
        let [first, second] = meeting.players;
        let leverage = slope * (meeting.gap(&response[first]) - meeting.gap(&response[second]));
        let samples = meeting.sum(|_, _| 1.0);
        let freedom = samples - leverage;
        if freedom < LEAST_FREEDOM {
            return Self { variance: slope, freedom: LEAST_FREEDOM, slope };
        }
        let seen = meeting.sum(|games, points| (points - games * expected).powi(2)) * samples / freedom;
        // A run of draws is no proof of no variance, so each player is given that of one decisive game more.
        let unseen = slope / games[first].min(games[second]);
        Self { variance: seen + unseen, freedom, slope }
    }
}

/// By Gauss-Jordan elimination in place, which a positive definite matrix allows without exchanging rows.
fn inverse(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot_entry)| *entry -= factor * pivot_entry);
        }
        matrix[index] = pivot_row;
    }
    matrix
}
