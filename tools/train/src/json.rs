//! Reads and writes the JSON files of `learn` and `tune`, which carry a format version.

use std::path::Path;

use anyhow::{Context, ensure};
use dilaram_storage::write_atomically;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Returns `None` if the file does not exist.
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
    Ok(write_atomically(path, text.as_bytes())?)
}
