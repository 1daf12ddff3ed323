//! What a learning folder remembers: its game, and the rounds that are done.

use std::path::Path;

use anyhow::{Context, ensure};
use dilaram_storage::write_whole;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Journal {
    pub game: String,
    /// The checksum of the network that the folder began with, or 0.
    pub first_network: u32,
    pub rounds: Vec<Round>,
    /// Processor time that has gone into the round after those.
    pub seconds_since: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub nodes: u64,
    pub games: u64,
    pub positions: u64,
    /// Processor time, over all threads.
    pub seconds: f64,
    /// In how many pairs of the gate the new network scored 0, ½, 1, 1½ and 2 points.
    pub gate: [u64; 5],
    pub promoted: bool,
}

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Reads a JSON file of ours, if it is there.
pub fn load<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Option<T>> {
    let read = || {
        // Reading a pipe would block.
        ensure!(path.is_file(), "it is not a plain file");
        let Versioned::<serde_json::Value> { version, contents } =
            serde_json::from_slice(&std::fs::read(path)?)?;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this release reads version {VERSION}"
        );
        Ok(serde_json::from_value(contents)?)
    };
    path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))
}

pub fn save(path: &Path, contents: &impl Serialize) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: VERSION, contents })? + "\n";
    Ok(write_whole(path, text.as_bytes())?)
}
