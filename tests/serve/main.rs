//! `dilaram serve`, as its page uses it. The page's own tests are in web/tests.

mod composed;
mod guard;
mod pgn;
mod problems;
mod review;
mod search;
mod server;
mod socket;
mod tablebase;
mod view;

const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
