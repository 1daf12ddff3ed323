//! What Dilaram's files have in common: their envelope, and ways of writing them that survive a kill.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.

mod encoding_hint;
mod envelope;
mod ledger;
mod whole;

pub use encoding_hint::with_encoding_hint;
pub use envelope::{Envelope, FormatError, Opened, take};
pub use ledger::Ledger;
pub use whole::{check_writable, with_suffix, write_whole};
