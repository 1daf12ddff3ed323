//! Tells the user when the network given as `EvalFile` does not suit the game being played.

use std::path::PathBuf;

use dilaram_eval::Network;
use dilaram_movegen::Variant;

/// A network file that the engine has accepted.
pub struct EvalFile {
    path: PathBuf,
    network: Network,
    /// The game that was checked last, so that a warning is not repeated at every move.
    checked: Option<Variant>,
}

impl EvalFile {
    /// Returns `None` if `path` names no network file, as `plain` does not.
    pub fn new(path: PathBuf) -> Option<Self> {
        Some(Self { network: Network::read(&path).ok()?, path, checked: None })
    }

    /// The warning for `variant`, if one is needed and has not just been given.
    pub fn warning(&mut self, variant: Variant) -> Option<String> {
        let is_new = self.checked.replace(variant) != Some(variant);
        (is_new && !self.network.suits(variant)).then(|| {
            let (path, game) = (self.path.display(), self.network.game());
            format!("EvalFile {path} is for {game}, not for {variant}, so the built-in network plays")
        })
    }
}
