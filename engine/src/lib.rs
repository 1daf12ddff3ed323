//! Search for shatranj, chaturanga, chess and the co-chess family. It knows no protocol and prints nothing.
//!
//! ```
//! use dilaram_engine::{Engine, Limits, Score, Signals};
//! use dilaram_movegen::{Game, Position, Variant};
//!
//! let fen = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w";
//! let game = Game::new(Position::from_fen(Variant::Shatranj, fen)?);
//! let mut limits = Limits::default();
//! limits.depth = Some(12);
//!
//! let answer = Engine::new().search(&game, &limits, &Signals::new(), &mut |_report| {});
//! assert_eq!(answer.best.unwrap().to_string(), "g3h5");
//! assert_eq!(answer.lines[0].score, Score::Mate(3));
//! # Ok::<(), dilaram_movegen::FenError>(())
//! ```

mod announced_win;
mod bench;
mod chances;
mod composed;
mod correction_history;
mod engine;
mod engine_thread;
mod history;
mod iterative_deepening;
mod lazy_smp;
mod limits;
mod line;
mod mate_search;
mod move_stack;
mod network_choice;
mod params;
mod platform;
mod playouts;
mod prove;
mod repetition;
mod report;
mod score;
mod search;
mod short_wins;
mod signals;
mod skill;
mod solver;
mod tablebase;
mod thread_data;
mod time_control;
mod time_manager;
mod transposition;

pub use engine::{Engine, SettingError};
pub use limits::{Clock, Limits};
pub use report::{Answer, Bound, Report, Score};
pub use signals::Signals;
pub use solver::{Proof, Solver, Win};

/// What Dilaram's other crates build on. Not part of the public interface: any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use dilaram_eval::{nearest_preset, network_notice};

    pub use crate::bench::{BENCH_DEPTH, bench};
    pub use crate::engine::EngineExt;
    pub use crate::network_choice::NetworkFile;
    pub use crate::params::{PARAMETERS, Parameter};
    pub use crate::tablebase::{GameVerdict, probe_game};
    pub use crate::time_control::Periods;
    pub use dilaram_tablebase::resources::thread_pool;

    pub mod background {
        pub use crate::engine_thread::*;
    }

    pub mod composed {
        pub use crate::composed::*;
    }

    pub mod prove {
        pub use crate::prove::*;
    }
}
