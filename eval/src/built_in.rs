//! The networks that come with Dilaram.

use std::sync::Arc;

use dilaram_movegen::internal::{Effect, KingThreat, Leap, LeapCaptures, Promotion, VariantExt, Victims};
use dilaram_movegen::{Family, Variant};
use dilaram_storage::FormatError;
use once_cell::sync::OnceCell;

use crate::Network;

/// A network that comes with Dilaram. It is embedded, and read on first use, except in WebAssembly, where the
/// page fetches and supplies just those that it needs.
pub struct Shipped {
    path: &'static str,
    embedded: Option<&'static [u8]>,
    network: OnceCell<Arc<Network>>,
}

macro_rules! embedded {
    ($path:expr) => {{
        static SHIPPED: Shipped = Shipped {
            path: $path,
            embedded: if cfg!(target_family = "wasm") { None } else { Some(include_bytes!($path)) },
            network: OnceCell::new(),
        };
        Some(&SHIPPED)
    }};
}

/// The network that ships for `variant`, or for the nearest preset. A new preset has none until it has learnt one.
pub fn built_in(variant: Variant) -> Option<Arc<Network>> {
    let shipped = Shipped::of(variant)?;
    if let Some(bytes) = shipped.embedded {
        shipped.supply(bytes).expect("the embedded network is sound");
    }
    shipped.network.get().cloned()
}

/// The preset whose network plays `variant` best. That need not be the one that it is named after, because what the
/// pieces are worth matters more to a network than how the game ends.
pub fn nearest_preset(variant: Variant) -> Variant {
    let settings = variant.settings();
    match (variant.family(), settings.effect, settings.victims) {
        (Family::Ancient, ..) if settings.promotion == Promotion::File => Variant::Chaturanga,
        (Family::Ancient, ..)
            if settings.leap == Leap::None || settings.leap_captures == LeapCaptures::No =>
        {
            Variant::Shatranj
        }
        (Family::Ancient, ..) => Variant::ShatranjLeap,
        (_, Effect::Convert, Victims::Own) | (_, Effect::Transport, Victims::Enemy) => Variant::Chess,
        (_, Effect::Remove, _) if settings.king_threat == KingThreat::Check => Variant::Conversion,
        _ => variant.preset(),
    }
}

/// What to tell the user about the built-in network of a game with rule settings.
pub fn network_notice(variant: Variant) -> Option<String> {
    let preset = Some(nearest_preset(variant)).filter(|&preset| preset != variant)?;
    Some(format!(
        "The built-in network for {variant} is that of {preset}, the nearest one. `dilaram learn` can train another."
    ))
}

impl Shipped {
    pub fn of(variant: Variant) -> Option<&'static Self> {
        match nearest_preset(variant) {
            Variant::Shatranj => embedded!(env!("SHATRANJ_NETWORK")),
            Variant::ShatranjLeap => embedded!("../networks/shatranj-leap.nnue"),
            Variant::Chaturanga => embedded!("../networks/chaturanga.nnue"),
            Variant::Chess => embedded!("../networks/chess.nnue"),
            Variant::Conversion => embedded!("../networks/conversion.nnue"),
            Variant::Overload => embedded!("../networks/overload.nnue"),
            Variant::Transchess => embedded!("../networks/transchess.nnue"),
            _ => None,
        }
    }

    pub fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Gives the network its bytes. Once a valid network has been supplied, later calls change nothing.
    pub fn supply(&self, bytes: &[u8]) -> Result<(), FormatError> {
        self.network.get_or_try_init(|| Network::from_bytes(bytes).map(Arc::new)).map(drop)
    }
}
