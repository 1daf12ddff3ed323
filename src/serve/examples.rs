//! What the board offers under Examples. The WebAssembly host compiles this file too.

use dilaram_web_core::Examples;

pub const EXAMPLES: Examples = Examples {
    problems: &[include_str!("../../examples/mansubat.epd")],
    games: &[include_str!("../../examples/cochess.pgn"), include_str!("../../examples/suli-lajlaj.pgn")],
};
