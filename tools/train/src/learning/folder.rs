//! The files of a learning run, and the order of writing them that lets it go on after a kill.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dilaram_eval::Network;
use dilaram_movegen::Variant;
use dilaram_storage::{Ledger, write_whole};

use crate::journal::{self, Journal, Round};

const JOURNAL: &str = "learn.json";
const BEST: &str = "best.nnue";
const LOCK: &str = "lock";
const GAMES_SUFFIX: &str = ".dat";

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    pub journal: Journal,
}

impl Folder {
    /// Reads the folder and changes nothing in it. One that is new would begin with `first`.
    pub fn read(path: &Path, game: Variant, first: Option<&Network>) -> anyhow::Result<Self> {
        let first_network = first.map_or(0, Network::checksum);
        let new =
            || Journal { game: game.to_string(), first_network, rounds: Vec::new(), seconds_since: 0.0 };
        let journal: Journal = journal::load(&path.join(JOURNAL))?.unwrap_or_else(new);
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

    /// Keeps other runs out for as long as the result lives.
    pub fn lock(path: &Path) -> anyhow::Result<Ledger> {
        fs::create_dir_all(path)?;
        Ok(Ledger::open(&path.join(LOCK))?)
    }

    /// Begins a new folder with `first`, or finishes what a kill interrupted.
    pub fn settle(&self, first: Option<&Network>) -> anyhow::Result<()> {
        if let Some(round) = self.journal.rounds.last()
            && self.candidate(round.number).exists()
        {
            let candidate = self.candidate(round.number);
            if round.promoted {
                fs::rename(candidate, self.best_path())?
            } else {
                fs::remove_file(candidate)?
            }
        }
        let has_promoted = self.journal.rounds.iter().any(|round| round.promoted);
        match first.filter(|_| self.best().is_none()) {
            Some(first) if !has_promoted => write_whole(&self.best_path(), &first.to_bytes())?,
            _ => ensure!(
                self.best().is_some() || !has_promoted,
                "{BEST} is gone; put it back, or begin a new folder"
            ),
        }
        self.save()
    }

    pub fn save(&self) -> anyhow::Result<()> {
        journal::save(&self.path.join(JOURNAL), &self.journal)
    }

    /// The journal comes first, since [`Folder::settle`] can do the rest from it.
    pub fn finish(&mut self, round: Round) -> anyhow::Result<()> {
        self.journal.rounds.push(round);
        self.journal.seconds_since = 0.0;
        self.save()?;
        self.settle(None)
    }

    /// The number of the round to be played, from 1.
    pub fn round(&self) -> u32 {
        self.journal.rounds.len() as u32 + 1
    }

    pub fn best_path(&self) -> PathBuf {
        self.path.join(BEST)
    }

    /// There is none while the game has only the plain evaluation.
    pub fn best(&self) -> Option<PathBuf> {
        Some(self.best_path()).filter(|path| path.exists())
    }

    pub fn candidate(&self, round: u32) -> PathBuf {
        self.path.join(format!("{}nnue", prefix(round)))
    }

    /// `part` tells a shard's file from the others of its round.
    pub fn games(&self, round: u32, part: &str) -> PathBuf {
        self.path.join(format!("{}{part}{GAMES_SUFFIX}", prefix(round)))
    }

    /// The files of games that are there for `round`, in a fixed order.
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
    format!("round-{round:03}.")
}
