//! Answers [`Limits::mate`] with the prover, which finds long forced wins far sooner than the search.

use std::sync::atomic::Ordering::Relaxed;

use crate::platform::Instant;
use crate::prove::{Prover, Verdict, Win};
use crate::thread_data::Shared;
use crate::{Limits, Report, score};

const PROVER_MEGABYTES: usize = 32;

/// Up to `lines` wins with different first moves, as found in half of the time and the nodes.
pub fn prove(shared: &Shared, limits: &Limits, lines: usize, started: Instant) -> Vec<Report> {
    let Some(moves) = limits.mate else { return Vec::new() };
    let moves = moves.min(limits.depth.map_or(u32::MAX, |plies| plies.div_ceil(2).max(1)));
    let is_half_spent = |nodes: u64| {
        let spent = shared.signals.spent().zip(shared.time.hard);
        shared.must_stop(nodes.saturating_mul(2)) || spent.is_some_and(|(spent, hard)| spent >= hard / 2)
    };
    let mut prover = Prover::new(shared.game, PROVER_MEGABYTES, &is_half_spent);
    let (mut wins, mut keys) = (Vec::<Win>::new(), limits.turns.clone());
    while wins.len() < lines
        && let Verdict::Won(win) = prover.find(&keys, moves)
    {
        keys.retain(|key| key != win.key());
        if limits.turns.is_empty() && lines > 1 {
            wins = prover.other_keys(win.key(), moves).0;
        }
        wins.insert(0, win);
        if keys.is_empty() {
            break;
        }
    }
    wins.sort_by_key(Win::moves);
    shared.nodes.store(prover.nodes(), Relaxed);

    let report = |(rank, win): (usize, Win)| {
        let value = score::win_at(win.turns.len() as i32);
        Report::of_certain_line(rank, win.turns, value, shared.game.position(), started.elapsed())
    };
    (1..).zip(wins).map(report).collect()
}
