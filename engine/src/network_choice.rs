//! The evaluation that the user has chosen: the built-in networks, a network file, or no network.

use std::path::Path;
use std::sync::Arc;

use dilaram_eval::{Network, built_in};
use dilaram_movegen::Variant;

/// In the place of a file's name. A file that is called this can be given as `./plain`.
const PLAIN: &str = "plain";

pub enum NetworkChoice {
    BuiltIn,
    Plain,
    /// With the built-in networks for the games that it does not suit.
    Own(Arc<Network>),
}

impl NetworkChoice {
    pub fn named(path: Option<&Path>, game: Option<Variant>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::BuiltIn) };
        if path.as_os_str() == PLAIN {
            return Ok(Self::Plain);
        }
        let refusal = |cause: String| format!("cannot use {}: {cause}", path.display());
        let network = Network::read(path).map_err(|error| refusal(error.to_string()))?;
        match game.filter(|&game| !network.suits(game)) {
            Some(game) => Err(refusal(format!("it is for {}, not for {game}", network.game()))),
            None => Ok(Self::Own(Arc::new(network))),
        }
    }

    pub fn network(&self, variant: Variant) -> Option<Arc<Network>> {
        match self {
            Self::Plain => None,
            Self::Own(network) if network.suits(variant) => Some(network.clone()),
            _ => built_in(variant),
        }
    }
}
