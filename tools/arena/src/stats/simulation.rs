//! Tests the coverage of the rating intervals on simulated tournaments. `--nocapture` prints the figures.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{PairingResults, groups, ratings};
use crate::Format::{self, Gauntlet, RoundRobin};

const TOURNAMENTS: usize = 1000;
const CLOSE: &[f64] = &[60.0, 35.0, 0.0, -15.0, -80.0];
const FAR: &[f64] = &[300.0, 120.0, 80.0, -100.0, -400.0];

#[derive(Clone, Copy, Debug)]
struct Setting {
    elos: &'static [f64],
    format: Format,
    /// The number of games for each pairing.
    games: u64,
    /// The share of draws between equals from a level opening.
    draws: f64,
    /// How far an opening can favour one colour, from 0 to 1.
    bias: f64,
    anchor: Option<usize>,
}

impl Setting {
    fn play(self, random: &mut ChaCha8Rng) -> Vec<PairingResults> {
        // As in a real tournament, every pairing has the same openings.
        let openings: Vec<f64> =
            (0..self.games / 2).map(|_| random.random_range(-self.bias..=self.bias)).collect();
        let pairing = |players: [usize; 2]| {
            let score = 1.0 / (1.0 + 10_f64.powf((self.elos[players[1]] - self.elos[players[0]]) / 400.0));
            let mut half_points = |bias: f64| {
                let score = score + bias * score.min(1.0 - score);
                let (draws, luck) = (2.0 * self.draws * score.min(1.0 - score), random.random::<f64>());
                usize::from(luck < score - draws / 2.0) + usize::from(luck < score + draws / 2.0)
            };
            let mut pairs = [0; 5];
            openings.iter().for_each(|&bias| pairs[half_points(bias) + half_points(-bias)] += 1);
            PairingResults { players, pairs, singles: [0; 3] }
        };
        self.format.pairings(self.elos.len()).into_iter().map(pairing).collect()
    }

    /// For each player but an anchor, the share of tournaments in which its interval holds its true rating.
    fn coverage(self) -> Vec<f64> {
        let (players, mut random) = (self.elos.len(), ChaCha8Rng::seed_from_u64(1));
        let zero =
            self.anchor.map_or(self.elos.iter().sum::<f64>() / players as f64, |anchor| self.elos[anchor]);
        let mut hits = vec![0; players];
        for _ in 0..TOURNAMENTS {
            let pairings = self.play(&mut random);
            // A tournament that splits into groups has no such intervals, and counts as a miss for every
            // player.
            if groups(players, &pairings).len() == 1 {
                for (player, elo) in ratings(players, &pairings, self.anchor).into_iter().enumerate() {
                    hits[player] += u32::from((elo.low..=elo.high).contains(&(self.elos[player] - zero)));
                }
            }
        }
        let rated = (0..players).filter(|&player| Some(player) != self.anchor);
        rated.map(|player| f64::from(hits[player]) / TOURNAMENTS as f64).collect()
    }
}

#[test]
fn the_intervals_hold_the_true_ratings_92_to_98_times_in_100() {
    let usual = Setting { elos: CLOSE, format: RoundRobin, games: 100, draws: 0.75, bias: 0.2, anchor: None };
    let settings = [
        usual,
        Setting { games: 10, ..usual },
        Setting { games: 20, draws: 0.0, ..usual },
        Setting { games: 40, bias: 0.9, ..usual },
        Setting { games: 40, elos: FAR, ..usual },
        Setting { games: 40, format: Gauntlet, anchor: Some(0), ..usual },
        Setting { games: 30, elos: &CLOSE[..3], ..usual },
    ];
    let coverages = settings.map(Setting::coverage);
    settings.iter().zip(&coverages).for_each(|(setting, coverage)| println!("{setting:?}: {coverage:?}"));
    assert!(coverages.iter().flatten().all(|share| (0.92..=0.98).contains(share)));
}
