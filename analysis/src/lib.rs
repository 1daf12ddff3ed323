//! Annotation of games and positions, for `dilaram analyse`.
//!
//! This crate is internal to the `dilaram` program: any release may change it.

#![doc(hidden)]

mod analyst;
mod annotate;
mod batch;
mod evaluation;
mod json;
mod review;
mod study;

pub use analyst::Analyst;
pub use batch::review_games;
pub use study::Study;
