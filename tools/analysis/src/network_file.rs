//! Tells the user when the network that they gave does not suit a game in their file.

use std::path::{Path, PathBuf};

use dilaram_eval::Network;
use dilaram_movegen::Variant;

/// A network file that the engine has accepted.
pub struct NetworkFile {
    path: PathBuf,
    network: Network,
}

impl NetworkFile {
    /// Returns `None` if `path` names no network file, as `plain` does not.
    pub fn new(path: &Path) -> Option<Self> {
        Some(Self { network: Network::read(path).ok()?, path: path.to_owned() })
    }

    /// The warning for games of `variant`, if one is needed.
    pub fn warning(&self, variant: Variant) -> Option<String> {
        (!self.network.suits(variant)).then(|| {
            let (path, game) = (self.path.display(), self.network.game());
            format!("{path} is for {game}, not for {variant}, so the built-in network analyses {variant}")
        })
    }
}
