//! The results of a match or a tournament so far.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, ensure};
use dilaram_movegen::{Color, Variant};

use crate::build_id::BuildId;
use crate::record::{Conditions, FinishedGame, hash_of};
use crate::{Breakdown, GroupBy, Results, Tally};

/// The time to fit the ratings grows as the cube of the number of players.
pub const MAX_PLAYERS: usize = 250;

pub struct Standings {
    pub variant: Variant,
    /// Keyed by the engine's name.
    pub entrants: BTreeMap<String, Entrant>,
    /// Keyed by the two names, sorted.
    tallies: BTreeMap<[String; 2], Tally>,
    pub breakdown: Breakdown,
    /// How many games were, move for move, earlier games of the same White and Black.
    pub repeated: u64,
    /// How many of the latest games in a row were such repeats.
    pub repeats_in_a_row: u64,
    game_hashes: HashSet<u64>,
}

#[derive(Default)]
pub struct Entrant {
    /// Empty if all of its games come from another program.
    settings: String,
    /// The build that played its latest game.
    pub(crate) build: BuildId,
    /// Whether its games were played by more than one build.
    pub has_mixed_builds: bool,
    /// Its results as White and as Black.
    pub by_colour: [Results; 2],
}

impl Entrant {
    pub fn results(&self) -> Results {
        self.by_colour[0] + self.by_colour[1]
    }
}

impl Standings {
    pub(crate) fn new(variant: Variant, group_by: &[GroupBy]) -> Self {
        Self {
            variant,
            entrants: BTreeMap::new(),
            tallies: BTreeMap::new(),
            breakdown: Breakdown::new(group_by),
            repeated: 0,
            repeats_in_a_row: 0,
            game_hashes: HashSet::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.breakdown.games()
    }

    /// The tally of a match between exactly two engines.
    pub fn head_to_head(&self) -> Option<&Tally> {
        self.tallies().next().filter(|_| self.entrants.len() == 2)
    }

    pub(crate) fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.values()
    }

    pub(crate) fn tally(&self, names: &[String; 2]) -> Option<&Tally> {
        self.tallies.get(&sorted(names))
    }

    /// Returns the tally of a pairing, and creates it if it is new. Fails if the conditions differ from those
    /// of earlier games, or if an engine's name has been used with other settings.
    pub(crate) fn register(&mut self, conditions: &Conditions) -> anyhow::Result<&mut Tally> {
        self.check_compatible(conditions).context("it is of another match")?;
        for (name, settings) in conditions.names.iter().zip(&conditions.settings) {
            let entrant = self.entrants.entry(name.clone()).or_default();
            if entrant.settings.is_empty() {
                entrant.settings.clone_from(settings);
            }
        }
        ensure!(self.entrants.len() <= MAX_PLAYERS, "there are more than the limit of {MAX_PLAYERS} players");
        Ok(self.tallies.entry(sorted(&conditions.names)).or_insert_with(|| Tally::new(conditions.clone())))
    }

    fn check_compatible(&self, conditions: &Conditions) -> anyhow::Result<()> {
        let (ours, theirs) = (self.variant.name(), conditions.variant.name());
        ensure!(ours == theirs, "its game is {theirs:?}, not {ours:?}");
        if let Some(tally) = self.tally(&conditions.names) {
            tally.conditions.check_compatible(conditions)?;
        }
        for (name, theirs) in conditions.names.iter().zip(&conditions.settings) {
            let ours = self.entrants.get(name).map_or("", |entrant| &entrant.settings);
            let agrees = ours.is_empty() || theirs.is_empty() || ours == theirs;
            ensure!(agrees, "its setup of {name} is {theirs:?}, not {ours:?}");
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, game: &FinishedGame) -> anyhow::Result<()> {
        self.register(&game.conditions)?.add(game)?;
        for (color, name) in Color::ALL.into_iter().zip([&game.white, &game.black]) {
            let entrant = self.entrants.get_mut(name).expect("it has been entered");
            entrant.by_colour[color as usize].count(game.half_points(color));
            let build = &game.builds[color as usize];
            if *build != BuildId::default() {
                entrant.has_mixed_builds |= entrant.build.difference(build).is_some();
                entrant.build.clone_from(build);
            }
        }
        self.breakdown.add(game);
        let game_hash = game.game_hash.map(|game_hash| hash_of((game_hash, &game.white, &game.black)));
        let is_repeat = game_hash.is_some_and(|game_hash| !self.game_hashes.insert(game_hash));
        self.repeated += u64::from(is_repeat);
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
        Ok(())
    }
}

fn sorted(names: &[String; 2]) -> [String; 2] {
    let mut names = names.clone();
    names.sort();
    names
}
