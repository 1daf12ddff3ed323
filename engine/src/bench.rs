//! Fixed searches whose node count is the search's signature, and whose speed is its benchmark.

use dilaram_movegen::{Family, Game, Position, Variant};

use crate::{Engine, Limits};

pub const BENCH_DEPTH: u32 = 13;

const SHATRANJ_POSITIONS: &[&str] = &[
    "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w",
    "1rbkqbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBKQBR1 w",
    "1rb1q1nr/3k1ppp/2nbp3/1N1p4/3P4/3BP3/5PPP/1RBKQ1NR w",
    "1r3r2/3k4/2nbqnpp/1NBpp3/2bPPP2/2NBQ1P1/3K3P/1R3R2 w",
    "2r1r3/pp1k1qpp/2pbpn2/3p4/3P1P2/1PNBP1P1/P2KQ2P/2R4R b",
    "8/1p1k2p1/p1nqp2p/3p4/1r1P1P2/2NKP1P1/P1R2Q1P/8 w",
    "8/5k2/3qp1p1/3p1p2/1n1P1P1P/3BPK2/3Q4/4N3 b",
    "8/2r5/4k3/4q1p1/8/3QK1P1/2B5/5R2 w",
];

const CHESS_POSITIONS: &[&str] = &[
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w",
    "2r2rk1/1b2qppp/p3pn2/1p6/3N4/P1N1P3/1P2QPPP/2RR2K1 b",
    "6k1/5pp1/1p1r3p/p7/P1R5/1P4P1/5P1P/6K1 w",
];

/// Searches each position to `depth` with a cleared engine, and returns the nodes in all.
pub fn bench(engine: &mut Engine, variant: Variant, depth: u32) -> u64 {
    let fens = if variant.family() == Family::Ancient { SHATRANJ_POSITIONS } else { CHESS_POSITIONS };
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let search = |fen: &&str| {
        engine.clear();
        let position = Position::from_fen(variant, fen).expect("the bench positions are valid");
        engine.search_silently(&Game::new(position), &limits).nodes
    };
    fens.iter().map(search).sum()
}
