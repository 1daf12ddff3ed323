use std::sync::Arc;

use dilaram_movegen::Variant;
use once_cell::sync::Lazy;

use crate::Network;

/// Read on first use, once for each place that names it.
macro_rules! embedded {
    ($path:expr) => {{
        static NETWORK: Lazy<Arc<Network>> = Lazy::new(|| {
            Arc::new(Network::from_bytes(include_bytes!($path)).expect("the embedded network is sound"))
        });
        Some(NETWORK.clone())
    }};
}

/// The network that ships for `variant`. A new game has none until it has learnt one.
pub fn built_in(variant: Variant) -> Option<Arc<Network>> {
    match variant {
        Variant::Shatranj | Variant::ShatranjLeap | Variant::Chaturanga => {
            embedded!(env!("SHATRANJ_NETWORK"))
        }
        Variant::Chess => embedded!("../networks/chess.nnue"),
        Variant::Conversion => embedded!("../networks/conversion.nnue"),
        Variant::Overload => embedded!("../networks/overload.nnue"),
        Variant::Transchess => embedded!("../networks/transchess.nnue"),
        _ => None,
    }
}
