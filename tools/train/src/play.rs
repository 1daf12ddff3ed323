//! Quick games between engines in this process, with the nodes of each move counted in place of time.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use dilaram_engine::internal::thread_pool;
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::{Color, Game, Position, Variant};

use crate::data::Record;

/// Small enough to stay in the cache.
const HASH_MB: usize = 2;
/// What a thread keeps: up to three engines, and for a moment the table that each starts with.
const THREAD_MB: usize = Engine::DEFAULT_HASH_MB + 3 * (HASH_MB + 2);
/// A game is won when both sides have agreed on a lead this large for this many plies.
const WINNING_SCORE: i32 = 1400;
const WINNING_PLIES: usize = 6;
/// It is drawn when nothing has happened for this many plies, and the lead has been no larger than this for
/// that many.
const IDLE_PLIES: u16 = 40;
const DRAWN_SCORE: i32 = 60;
const DRAWN_PLIES: usize = 8;
/// Effects can keep a game going without end.
const MOST_PLIES: usize = 1000;

/// With `network` in place of the built-in one.
pub fn engine(network: Option<&Path>, game: Variant) -> anyhow::Result<Engine> {
    let mut engine = Engine::new();
    engine.set_hash(HASH_MB)?;
    engine.set_network(network, Some(game))?;
    Ok(engine)
}

/// Calls `work` for each of `indices` on `threads` threads, each with a state of its own, until one fails.
pub fn in_parallel<S>(
    threads: usize,
    indices: impl Iterator<Item = u64> + Send,
    new_state: impl Fn() -> anyhow::Result<S> + Sync,
    work: impl Fn(&mut S, u64) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let pool = thread_pool(threads, THREAD_MB)?;
    let (indices, has_failed) = (Mutex::new(indices), AtomicBool::new(false));
    let next_index = || indices.lock().ok()?.next().filter(|_| !has_failed.load(Ordering::Relaxed));
    let run = || {
        let mut state = new_state()?;
        std::iter::from_fn(next_index).try_for_each(|index| work(&mut state, index))
    };
    pool.broadcast(|_| run().inspect_err(|_| has_failed.store(true, Ordering::Relaxed))).into_iter().collect()
}

/// The engines take turns, the first from `start`. One alone plays both sides.
pub fn play(engines: &mut [Engine], start: Position, nodes: u64, index: u64) -> anyhow::Result<Record> {
    let limits = Limits::with_soft_nodes(nodes);
    engines.iter_mut().for_each(Engine::clear);
    let (mut game, mut turns, mut judge) = (Game::new(start), Vec::new(), Judge::default());
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let position = *game.position();
        let answer = engines[turns.len() % engines.len()].search_silently(&game, &limits);
        let line = answer.lines.first().context("a game that is not over has a legal turn")?;
        game.play(&line.turns[0])?;
        turns.push((line.turns[0].clone(), line.value as i16));
        if let Some(winner) = judge.verdict(&position, line.value) {
            break winner;
        }
    };
    Ok(Record { index, winner, start, turns })
}

/// The first engine's half-points, from 0 to 4, in a game with each colour.
pub fn play_pair(engines: &mut [Engine; 2], start: Position, nodes: u64) -> anyhow::Result<usize> {
    let mut half_points = 0;
    for own_color in [start.side_to_move(), !start.side_to_move()] {
        let winner = play(engines, start, nodes, 0)?.winner;
        half_points += winner.map_or(1, |winner| 2 * usize::from(winner == own_color));
        engines.reverse();
    }
    Ok(half_points)
}

/// Ends the games whose result is no longer in doubt.
#[derive(Default)]
struct Judge {
    plies: usize,
    last_score: i32,
    winning_plies: usize,
    drawn_plies: usize,
}

impl Judge {
    /// The winner or none, if the game is to end now that the side to move has given `score`.
    fn verdict(&mut self, position: &Position, score: i32) -> Option<Option<Color>> {
        let run = |plies: usize, goes_on: bool| if goes_on { plies + 1 } else { 0 };
        let agrees = score.abs() >= WINNING_SCORE && score.signum() == -self.last_score.signum();
        *self = Self {
            plies: self.plies + 1,
            last_score: score,
            winning_plies: run(self.winning_plies, agrees),
            drawn_plies: run(self.drawn_plies, score.abs() <= DRAWN_SCORE),
        };
        if self.winning_plies >= WINNING_PLIES {
            return Some(Some(if score > 0 { position.side_to_move() } else { !position.side_to_move() }));
        }
        let is_idle = position.board().clock() >= IDLE_PLIES && self.drawn_plies >= DRAWN_PLIES;
        (is_idle || self.plies >= MOST_PLIES).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_level_score_does_not_draw_a_game() {
        let idle = Position::from_fen(Variant::Shatranj, "4k3/7r/8/8/8/8/R7/4K3 w - - 60 90").unwrap();
        let mut judge = Judge::default();
        let scores = [300, -300, 0, -300].into_iter().chain([0; DRAWN_PLIES]);
        let verdicts: Vec<_> = scores.map(|score| judge.verdict(&idle, score)).collect();
        assert_eq!(verdicts.iter().position(Option::is_some), Some(verdicts.len() - 1));
        assert_eq!(verdicts.last(), Some(&Some(None)));
    }
}
