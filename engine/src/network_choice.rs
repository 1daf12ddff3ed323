//! The evaluation that the user has chosen: the built-in networks, a network file, or no network.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dilaram_eval::{Network, built_in};
use dilaram_movegen::Variant;

/// Selects the handcrafted evaluation. A file with this name can be given as `./plain`.
const PLAIN: &str = "plain";

#[derive(Clone)]
pub enum NetworkChoice {
    BuiltIn,
    Handcrafted,
    /// The built-in networks still serve the games that this one does not suit.
    File(NetworkFile),
}

/// A network that the user has given.
#[derive(Clone)]
pub struct NetworkFile {
    path: PathBuf,
    network: Arc<Network>,
}

impl NetworkFile {
    /// What to tell the user if the network does not suit `variant`.
    pub fn warning(&self, variant: Variant) -> Option<String> {
        (!self.network.suits(variant)).then(|| {
            let (path, game) = (self.path.display(), self.network.game());
            format!("{path} is for {game}, not for {variant}, so the built-in network plays")
        })
    }
}

impl NetworkChoice {
    pub fn named(path: Option<&Path>, game: Option<Variant>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::BuiltIn) };
        if path.as_os_str() == PLAIN {
            return Ok(Self::Handcrafted);
        }
        let refusal = |cause: String| format!("cannot use {}: {cause}", path.display());
        let network = Network::read(path).map_err(|error| refusal(error.to_string()))?;
        match game.filter(|&game| !network.suits(game)) {
            Some(game) => Err(refusal(format!("it is for {}, not for {game}", network.game()))),
            None => Ok(Self::File(NetworkFile { path: path.into(), network: Arc::new(network) })),
        }
    }

    pub fn network(&self, variant: Variant) -> Option<Arc<Network>> {
        match self {
            Self::Handcrafted => None,
            Self::File(NetworkFile { network, .. }) if network.suits(variant) => Some(network.clone()),
            _ => built_in(variant),
        }
    }
}
