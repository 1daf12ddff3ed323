//! The reinforcement learning loop. Each round is self-play, then training, then a gating match.

mod folder;
mod gating;
mod journal;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, anyhow, ensure};
use cpu_time::ProcessTime;
use dilaram_engine::internal::EngineExt;
use dilaram_eval::Network;
use dilaram_movegen::{Position, Variant};
use dilaram_storage::AppendFile;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::folder::Folder;
use self::gating::GatingMatch;
pub use self::journal::Round;
use crate::game_file::GameReader;
use crate::play::engine;
use crate::recipe::can_fine_tune;
use crate::self_play::Mismatch;
use crate::{Dataset, Event, Lambda, Recipe, SelfPlay, Start, Training};

/// The name that selects the plain evaluation in place of a network's path.
const PLAIN: &str = "plain";
/// This many openings begin from the standard array for each one that begins from another array.
const STANDARD_START_WEIGHT: usize = 3;
/// A round trains on its own games and on those of this many rounds before it.
const EARLIER_ROUNDS: u32 = 11;
const DEFAULT_WIDTH: usize = 128;
const LAMBDA: Lambda = Lambda::constant(0.88);
/// Fine-tuning sees about this many positions in all. A large dataset gets fewer epochs and a higher learning
/// rate, since the time is better spent on new games.
const POSITION_BUDGET: usize = 24_000_000;
const SHORT_RUN_RATE: f32 = 0.002;
const SHORT_RUN_DECAY: f32 = 0.05;
/// The CPU time is saved this often, so that a kill loses little of the count.
const GAMES_PER_TIME_SAVE: u64 = 500;

pub struct Learning {
    pub folder: PathBuf,
    pub game: Variant,
    /// The network that a new folder begins with, in place of the built-in network.
    pub from: Option<PathBuf>,
    /// The network is widened to this many neurons.
    pub width: Option<usize>,
    pub games: u64,
    /// Without it, a round that has begun keeps its own, and a new one has [`Learning::DEFAULT_NODES`].
    pub nodes: Option<u64>,
    /// The gating match stops after this many pairs if its SPRT has not decided.
    pub gating_pairs: u64,
    pub gating_nodes: u64,
    pub seed: u64,
    pub threads: usize,
}

/// A part of a round's games.
pub struct Shard<'a> {
    pub name: String,
    /// Whether the game with this index belongs to the shard.
    pub has: &'a (dyn Fn(u64) -> bool + Sync),
}

/// How far a round has come.
pub enum Stage {
    SelfPlay { games: u64, positions: u64 },
    Training { epochs_done: u32, epochs: u32 },
    GatingMatch { pairs: u64 },
}

type Listener<'a> = &'a (dyn Fn(Stage) + Sync);

/// A learning folder that this process has locked.
pub struct Run<'a> {
    learning: &'a Learning,
    folder: Folder,
    _lock: AppendFile,
}

impl Learning {
    /// Many quick games teach more than a few careful ones.
    pub const DEFAULT_NODES: u64 = 100;

    pub fn open(&self) -> anyhow::Result<Run<'_>> {
        let first = engine(self.from.as_deref(), self.game)?.network(self.game);
        let open = || {
            let lock = Folder::lock(&self.folder)?;
            let folder = Folder::read(&self.folder, self.game, first.as_deref())?;
            ensure!(
                self.from.is_none()
                    || folder.journal.first_network == first.as_deref().map_or(0, Network::checksum),
                "it began with another network; leave out --from, or name a new folder"
            );
            folder.prepare(first.as_deref())?;
            // Refuse a bad width now, rather than after hours of self-play.
            self.training(&folder)?.check(self.game)?;
            Ok(Run { learning: self, folder, _lock: lock })
        };
        open().with_context(|| format!("cannot learn in {}", self.folder.display()))
    }

    /// Plays one shard of the next round's games, while other processes play the rest. Returns its file.
    pub fn play_shard(&self, shard: &Shard, on_stage: Listener) -> anyhow::Result<PathBuf> {
        let folder = Folder::read(&self.folder, self.game, None)
            .with_context(|| format!("cannot learn in {}", self.folder.display()))?;
        ensure!(
            folder.exists(),
            "{} is not a learning folder yet; make it with --rounds 0",
            self.folder.display()
        );
        folder.check_best()?;
        self.play(&folder, shard, on_stage)?;
        Ok(folder.games(folder.round(), &shard.name))
    }

    /// Plays the shard's games that are not yet on disk. Returns its total numbers of games and positions.
    fn play(&self, folder: &Folder, shard: &Shard, on_stage: Listener) -> anyhow::Result<(u64, u64)> {
        let (self_play, path) = (self.self_play(folder)?, folder.games(folder.round(), &shard.name));
        let advise = |error| self.advise_on_mismatch(folder, error);
        let mut elsewhere = HashMap::new();
        for other in folder.all_games(folder.round())?.iter().filter(|&other| *other != path) {
            elsewhere.extend(self_play.games_in(other).map_err(advise)?);
        }
        elsewhere.retain(|&index, _| (shard.has)(index));
        let games = AtomicU64::new(elsewhere.len() as u64);
        let positions = AtomicU64::new(elsewhere.values().sum::<usize>() as u64);
        // More games would not suit the training that has begun.
        let wanted = if folder.is_past_self_play() { 0 } else { self.games };
        let missing = (0..wanted).filter(|index| (shard.has)(*index) && !elsewhere.contains_key(index));
        self_play
            .run(&path, missing, drop, &|more| {
                let positions = positions.fetch_add(more as u64, Relaxed) + more as u64;
                on_stage(Stage::SelfPlay { games: games.fetch_add(1, Relaxed) + 1, positions });
            })
            .map_err(advise)?;
        Ok((games.into_inner(), positions.into_inner()))
    }

    /// Restates a refusal to mix games in the options of `learn`. A file's own seed is derived from the
    /// user's, so it would be useless as advice.
    fn advise_on_mismatch(&self, folder: &Folder, error: anyhow::Error) -> anyhow::Error {
        let round = folder.round();
        let cause = match error.downcast_ref() {
            None => return error,
            Some(Mismatch::Options(found)) if found.variant != self.game => format!("in {}", found.variant),
            Some(Mismatch::Options(found)) => {
                let differs = self.nodes(folder).is_ok_and(|nodes| nodes != found.nodes);
                let nodes = differs.then(|| format!("--nodes {}", found.nodes));
                let seed = (found.seed != self.round_seed(folder)).then(|| "another --seed".into());
                let options = nodes.into_iter().chain(seed).collect::<Vec<_>>().join(" and ");
                format!("with {options}; finish it that way first, with --rounds {round}")
            }
            Some(Mismatch::Start) => "from other starting positions".into(),
            Some(Mismatch::Network) => "with another best network".into(),
        };
        anyhow!(
            "round {round} was begun {cause}. To begin it again, delete {}",
            folder.round_pattern().display()
        )
    }

    fn self_play(&self, folder: &Folder) -> anyhow::Result<SelfPlay> {
        let arrays = self.game.starting_arrays().skip(1).map(|name| Position::named(self.game, name));
        let mut starts = vec![Position::start(self.game); STANDARD_START_WEIGHT];
        starts.extend(arrays.collect::<Result<Vec<_>, _>>()?);
        Ok(SelfPlay {
            starts,
            from_endings: false,
            tables: None,
            seed: self.round_seed(folder),
            nodes: self.nodes(folder)?,
            network: Some(best_or_plain(folder)),
            threads: self.threads,
        })
    }

    fn nodes(&self, folder: &Folder) -> anyhow::Result<u64> {
        // A damaged file is reported when its games are read.
        let begun = folder.all_games(folder.round())?.iter().find_map(|path| GameReader::open(path).ok());
        Ok(self.nodes.or(begun.map(|reader| reader.header.nodes)).unwrap_or(Self::DEFAULT_NODES))
    }

    /// Depends on the first network too, so that a new folder begun from this one's result gets new openings.
    fn round_seed(&self, folder: &Folder) -> u64 {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::from(folder.journal.first_network) << 32 | u64::from(folder.round()));
        random.next_u64()
    }

    fn training(&self, folder: &Folder) -> anyhow::Result<Training> {
        let seed = self.round_seed(folder);
        let Some(path) = folder.best() else {
            return Ok(Training {
                start: Start::Random { width: self.width.unwrap_or(DEFAULT_WIDTH) },
                teacher: None,
                recipe: Recipe::FROM_SCRATCH,
                seed,
            });
        };
        let best = Network::read(&path).with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Training {
            start: Start::Network { path, width: self.width },
            teacher: None,
            recipe: if can_fine_tune(&best, self.game) { Recipe::FINE_TUNING } else { Recipe::FROM_SCRATCH },
            seed,
        })
    }

    fn train(&self, folder: &Folder, candidate: &Path, on_stage: Listener) -> anyhow::Result<()> {
        let rounds = folder.round().saturating_sub(EARLIER_ROUNDS)..=folder.round();
        let files = rounds.map(|round| folder.all_games(round)).collect::<anyhow::Result<Vec<_>>>()?.concat();
        let mut training = self.training(folder)?;
        on_stage(Stage::Training { epochs_done: 0, epochs: training.recipe.epochs });
        dilaram_engine::internal::thread_pool(self.threads, 0)?.install(|| {
            let dataset = Dataset::load(&files, LAMBDA)?;
            // A stored checkpoint that was begun without the epoch budget keeps its recipe.
            if !training.matches_checkpoint(&dataset, candidate) {
                training.recipe = with_epoch_budget(training.recipe, dataset.positions());
            }
            let epochs = training.recipe.epochs;
            on_stage(Stage::Training { epochs_done: 0, epochs });
            training.run(&dataset, candidate, |event| {
                let (Event::Resumed { epochs_done, .. } | Event::Epoch { number: epochs_done, .. }) = event;
                on_stage(Stage::Training { epochs_done, epochs });
            })
        })
    }

    /// Plays the candidate against the best network. Returns the pentanomial counts.
    fn gating_match(
        &self,
        folder: &Folder,
        candidate: &Path,
        on_stage: Listener,
    ) -> anyhow::Result<[u64; 5]> {
        let self_play = &self.self_play(folder)?;
        GatingMatch { self_play, candidate, nodes: self.gating_nodes, max_pairs: self.gating_pairs }
            .play(&|pairs| on_stage(Stage::GatingMatch { pairs }))
    }
}

impl Run<'_> {
    pub fn rounds(&self) -> &[Round] {
        &self.folder.journal.rounds
    }

    /// There is none while the folder has only the plain evaluation.
    pub fn best_network(&self) -> Option<PathBuf> {
        self.folder.best()
    }

    /// The nodes of a move in the next round's self-play.
    pub fn nodes(&self) -> anyhow::Result<u64> {
        self.learning.nodes(&self.folder)
    }

    /// Plays the next round, or what is left of it.
    pub fn play_round(&mut self, on_stage: Listener) -> anyhow::Result<Round> {
        let (learning, folder, started) = (self.learning, &self.folder, ProcessTime::now());
        let seconds = || folder.journal.seconds_since + started.elapsed().as_secs_f64();
        let copy = Mutex::new(folder.clone());
        let saving_time = |stage: Stage| {
            let is_due = match stage {
                Stage::SelfPlay { games: done, .. } | Stage::GatingMatch { pairs: done } => {
                    done % GAMES_PER_TIME_SAVE == 0
                }
                Stage::Training { .. } => true,
            };
            if is_due && let Ok(mut copy) = copy.lock() {
                copy.journal.seconds_since = seconds();
                // Only the time is lost if this fails. A lasting fault is reported at the round's end.
                let _ = copy.save();
            }
            on_stage(stage);
        };

        let (games, positions) =
            learning.play(folder, &Shard { name: "games".into(), has: &|_| true }, &saving_time)?;
        let (number, candidate) = (folder.round(), folder.candidate(folder.round()));
        if !candidate.exists() {
            learning.train(folder, &candidate, &saving_time)?;
        }
        let pentanomial = learning.gating_match(folder, &candidate, &saving_time)?;
        let promoted = gating::promotes(pentanomial);
        let round = Round {
            number,
            nodes: learning.nodes(folder)?,
            games,
            positions,
            seconds: seconds(),
            pentanomial,
            promoted,
        };
        self.folder.finish(round.clone())?;
        Ok(round)
    }
}

fn with_epoch_budget(recipe: Recipe, positions: usize) -> Recipe {
    match (POSITION_BUDGET / positions).max(1) as u32 {
        epochs if recipe == Recipe::FINE_TUNING && epochs < Recipe::FINE_TUNING.epochs => {
            Recipe { epochs, rate: SHORT_RUN_RATE, decay: SHORT_RUN_DECAY }
        }
        _ => recipe,
    }
}

fn best_or_plain(folder: &Folder) -> PathBuf {
    folder.best().unwrap_or(PLAIN.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_positions_get_fewer_epochs_unless_the_network_is_new() {
        let epochs =
            |recipe| [1, 6_000_000, 10_000_000, 500_000_000].map(|it| with_epoch_budget(recipe, it).epochs);
        assert_eq!((epochs(Recipe::FINE_TUNING), epochs(Recipe::FROM_SCRATCH)), ([4, 4, 2, 1], [10; 4]));
    }
}
