//! A program that uses every public item of `dilaram-movegen` and `dilaram-engine` 0.1.0. Types are
//! written out, and matches are exhaustive where the release allows it, so that a change does not compile.

mod files;
mod rules;
mod search;

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

fn is_sent<T: Send + Unpin + 'static>() {}
fn is_shared<T: Send + Sync + Unpin + 'static>() {}
fn is_plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_value<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_copied<T: Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_key<T: Hash>() {}
fn is_ordered<T: Ord>() {}
fn is_error<T: Error + Send + Sync + 'static>() {}

/// `have!(is_key: Step, Turn)`
macro_rules! have {
    ($traits:ident: $($type:ty),+) => { $(super::$traits::<$type>();)+ };
}
use have;
