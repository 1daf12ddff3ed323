//! The files of a learning folder. They are written in an order that lets a run resume after a kill.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dilaram_eval::Network;
use dilaram_movegen::Variant;
use dilaram_storage::{AppendFile, remove_temporary_files, write_new};

use super::journal::{Journal, Round};
use crate::{Training, json};

const JOURNAL: &str = "learn.json";
const BEST: &str = "best.nnue";
const LOCK: &str = "lock";
const ROUND_PREFIX: &str = "round-";
const GAMES_SUFFIX: &str = ".dat";

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    pub journal: Journal,
}

impl Folder {
    /// Reads the folder without changing it. `first` is the network that a new folder would begin with.
    pub fn read(path: &Path, game: Variant, first: Option<&Network>) -> anyhow::Result<Self> {
        let first_network = first.map_or(0, Network::checksum);
        let new =
            || Journal { game: game.to_string(), first_network, rounds: Vec::new(), seconds_since: 0.0 };
        let journal: Journal = json::load(&path.join(JOURNAL))?.unwrap_or_else(new);
        ensure!(
            journal.game.parse() == Ok(game),
            "it is learning {}; give that --variant",
            journal.game.parse::<Variant>()?
        );
        Ok(Self { path: path.into(), journal })
    }

    pub fn exists(&self) -> bool {
        self.path.join(JOURNAL).exists()
    }

    /// Creates the folder if need be, and keeps other runs out for as long as the result lives.
    pub fn lock(path: &Path) -> anyhow::Result<AppendFile> {
        fs::create_dir_all(path)?;
        // A run writes its journal before any of these files, so without a journal they are the user's.
        let is_reserved = |name: &String| {
            let round = name.strip_prefix(ROUND_PREFIX).and_then(|rest| rest.split_once('.'));
            name.eq_ignore_ascii_case(BEST) || round.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
        };
        let names = fs::read_dir(path)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        if let Some(name) = names.filter(is_reserved).min()
            && !path.join(JOURNAL).exists()
        {
            bail!(
                "it has no {JOURNAL}, and learning would overwrite its {name}; \
                 name a new folder, and give any network to begin with as --from"
            );
        }
        let lock = AppendFile::open(&path.join(LOCK))?;
        [JOURNAL, BEST].iter().for_each(|name| remove_temporary_files(&path.join(name)));
        Ok(lock)
    }

    /// Begins a new folder with `first`, or finishes what a kill interrupted.
    pub fn prepare(&self, first: Option<&Network>) -> anyhow::Result<()> {
        self.save()?;
        self.apply_last_result()?;
        if let Some(first) = first.filter(|first| first.checksum() == self.journal.first_network)
            && self.best().is_none()
            && !self.has_promoted()
        {
            write_new(&self.best_path(), &first.to_bytes())?;
        }
        self.check_best()
    }

    /// Only a folder that began with the plain evaluation may lack a best network, until one is promoted.
    pub fn check_best(&self) -> anyhow::Result<()> {
        ensure!(
            self.best().is_some() || self.journal.first_network == 0 && !self.has_promoted(),
            "{BEST} is gone; put it back, or begin a new folder"
        );
        Ok(())
    }

    fn has_promoted(&self) -> bool {
        self.journal.rounds.iter().any(|round| round.promoted)
    }

    /// Promotes or deletes the last round's candidate, if it is still there.
    fn apply_last_result(&self) -> anyhow::Result<()> {
        let Some(round) = self.journal.rounds.last() else { return Ok(()) };
        match self.candidate(round.number) {
            candidate if !candidate.exists() => {}
            candidate if round.promoted => {
                // The user may have put a network of their own there, so the replaced one is always kept.
                let kept = candidate.with_extension("replaced.nnue");
                if let Some(best) = self.best().filter(|_| !kept.exists()) {
                    write_new(&kept, &fs::read(best)?)?;
                }
                fs::rename(candidate, self.best_path())?
            }
            candidate => fs::remove_file(candidate)?,
        }
        Ok(())
    }

    pub fn save(&self) -> anyhow::Result<()> {
        json::save(&self.path.join(JOURNAL), &self.journal)
    }

    /// Records a round. The journal is saved first, since [`Folder::prepare`] can redo the rest from it.
    pub fn finish(&mut self, round: Round) -> anyhow::Result<()> {
        self.journal.rounds.push(round);
        self.journal.seconds_since = 0.0;
        self.save()?;
        self.apply_last_result()
    }

    /// The number of the round to be played, from 1.
    pub fn round(&self) -> u32 {
        self.journal.rounds.len() as u32 + 1
    }

    fn best_path(&self) -> PathBuf {
        self.path.join(BEST)
    }

    /// There is none while the folder has only the plain evaluation.
    pub fn best(&self) -> Option<PathBuf> {
        Some(self.best_path()).filter(|path| path.exists())
    }

    /// The network that `round` trained, which is there until its gating match is over.
    pub fn candidate(&self, round: u32) -> PathBuf {
        self.path.join(format!("{}nnue", prefix(round)))
    }

    /// Whether the round to be played has a trained network, or a checkpoint of one.
    pub fn is_past_self_play(&self) -> bool {
        let candidate = self.candidate(self.round());
        candidate.exists() || Training::checkpoint_path(&candidate).exists()
    }

    /// A shell pattern for all the files of the round to be played.
    pub fn round_pattern(&self) -> PathBuf {
        self.path.join(format!("{}*", prefix(self.round())))
    }

    /// The path of a self-play file. `part` is the name of its shard.
    pub fn games(&self, round: u32, part: &str) -> PathBuf {
        self.path.join(format!("{}{part}{GAMES_SUFFIX}", prefix(round)))
    }

    /// The self-play files that exist for `round`, in a fixed order.
    pub fn all_games(&self, round: u32) -> anyhow::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in
            fs::read_dir(&self.path).with_context(|| format!("cannot list {}", self.path.display()))?
        {
            let (entry, prefix) = (entry?, prefix(round));
            let is_named = |name: &str| name.starts_with(&prefix) && name.ends_with(GAMES_SUFFIX);
            // A shard that is killed as it starts leaves an empty file.
            if entry.file_name().to_str().is_some_and(is_named) && entry.path().metadata()?.len() > 0 {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }
}

fn prefix(round: u32) -> String {
    format!("{ROUND_PREFIX}{round:03}.")
}
