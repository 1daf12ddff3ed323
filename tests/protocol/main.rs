//! Both protocols, through the real binary. `DILARAM_SEED=7` gives the `random` tests other sequences.

mod bad_input;
mod book;
mod certain_results;
mod eval_file;
mod host;
mod limits;
mod no_move;
mod random;
mod settings;
mod strength;
mod terminal;
mod uci;
mod xboard;
mod xboard_results;

/// Shatranj: `b1b8` mates.
const MATE_IN_ONE: &str = "7k/p7/6K1/8/8/8/8/1R6 w - - 0 1";
/// Shatranj: White is mated.
const MATED: &str = "8/8/8/8/8/6k1/P7/1r5K w - - 0 1";
