//! What Dilaram's files share: a header with a version and a checksum, locks, and writes that survive a kill.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.

mod append_file;
mod atomic;
mod encoding_hint;
mod envelope;
mod lock;
mod paths;

pub use append_file::AppendFile;
pub use atomic::{
    check_writable, remove_temporary_files, write_atomically, write_new, write_without_syncing,
};
pub use encoding_hint::with_encoding_hint;
pub use envelope::{Envelope, FormatError, Opened, take};
pub use lock::OutputLock;
pub use paths::{ensure_distinct, with_suffix};
