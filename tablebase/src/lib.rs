//! Endgame tablebases: generation by retrograde analysis, the file format, and probing.
//! docs/tables.md says what they guarantee.
//!
//! This crate serves the `dilaram` binary, and any release may change it. Its files stay readable.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use dilaram_movegen::internal::PositionExt;
//! use dilaram_movegen::{Position, Variant};
//! use dilaram_tablebase::{Tables, Verdict};
//!
//! let folder = tempfile::tempdir()?;
//! let position = Position::from_fen(Variant::Shatranj, "3Q3k/8/8/K7/8/8/8/q7 w")?;
//! let tables = Tables::prepare(&position, folder.path(), &AtomicBool::new(false))?;
//! let verdict = tables.probe(position.variant(), position.board())?;
//! assert_eq!(verdict, Some(Verdict::Win { plies: 53, exact: true }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod counts;
mod error;
mod file;
mod generate;
mod indexing;
mod material;
mod memory_folder;
mod move_gen;
mod on_demand;
mod plan;
mod probe;
pub mod resources;
mod ruleset;
mod slice;
mod slice_map;
mod stats;
mod successors;
mod symmetry;
mod value;
mod verify;

pub use error::Error;
pub use generate::Watch;
pub use material::Material;
pub use memory_folder::MemoryFolder;
pub use on_demand::TableProvider;
pub use plan::{Plan, cache_folder};
pub use probe::Tables;
pub use ruleset::most_pieces;
pub use slice::Slice;
pub use stats::{SideStats, Stats};
pub use value::Verdict;

/// The most pieces in any table.
const MAX_PIECES: usize = 5;
