//! Plays fixed-node games between engines in this process, with win and draw adjudication.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use dilaram_engine::internal::thread_pool;
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Color, Game, Position, Variant};
use dilaram_tablebase::{Tables, Verdict};

use crate::game_file::GameRecord;

/// The transposition table is small enough to stay in the CPU cache.
const HASH_MB: usize = 2;
/// A thread's memory: up to three engines, and briefly the default transposition table of a new one.
const THREAD_MB: usize = Engine::DEFAULT_HASH_MB + 3 * (HASH_MB + 2);
/// Win adjudication: both sides agree on a lead of `WIN_SCORE` for `WIN_PLIES` in a row.
const WIN_SCORE: i32 = 1400;
const WIN_PLIES: usize = 6;
/// Draw adjudication: the half-move clock has reached this, and the last `DRAW_PLIES` scores were all within
/// `DRAW_SCORE` of zero.
const DRAW_MIN_HALFMOVE_CLOCK: u16 = 40;
const DRAW_SCORE: i32 = 60;
const DRAW_PLIES: usize = 8;
/// Co-chess effects can keep a game going for ever, so a game this long is drawn.
const MAX_PLIES: usize = 1000;

/// Makes an engine that uses `network`, or else the built-in one.
pub fn engine(network: Option<&Path>, game: Variant) -> anyhow::Result<Engine> {
    let mut engine = Engine::new();
    engine.set_hash(HASH_MB)?;
    engine.set_network(network, Some(game))?;
    Ok(engine)
}

/// Calls `work` for each of `indices` on `threads` threads, each with its own state. Stops at an error.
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

/// Plays a game in which the first engine moves first. A single engine plays both sides. `nodes` has each
/// engine's soft node limit. The game ends when it reaches a position of `tables`.
pub fn play(
    engines: &mut [Engine],
    start: Position,
    nodes: &[u64],
    index: u64,
    tables: Option<&Tables>,
) -> anyhow::Result<GameRecord> {
    engines.iter_mut().for_each(Engine::clear);
    let (mut game, mut turns, mut adjudicator) = (Game::new(start), Vec::new(), Adjudicator::default());
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let position = *game.position();
        let mover = turns.len() % engines.len();
        let answer = engines[mover].search_silently(&game, &Limits::with_soft_nodes(nodes[mover]));
        let line = answer.lines.first().context("a game that is not over has a legal move")?;
        game.play(&line.turns[0])?;
        turns.push((line.turns[0].clone(), line.value as i16));
        if let Some(tables) = tables.filter(|_| game.outcome().is_none())
            && let Some(verdict) = tables.probe(start.variant(), game.position().board())?
        {
            break match verdict {
                Verdict::Win { .. } => Some(!position.side_to_move()),
                Verdict::Draw => None,
                Verdict::Loss { .. } => Some(position.side_to_move()),
            };
        }
        if let Some(winner) = adjudicator.adjudicate(&position, line.value) {
            break winner;
        }
    };
    Ok(GameRecord { index, winner, start, turns })
}

/// Plays a game with each colour. Returns the first engine's half-points, from 0 to 4.
pub fn play_pair(engines: &mut [Engine; 2], start: Position, mut nodes: [u64; 2]) -> anyhow::Result<usize> {
    let mut half_points = 0;
    for own_color in [start.side_to_move(), !start.side_to_move()] {
        let winner = play(engines, start, &nodes, 0, None)?.winner;
        half_points += winner.map_or(1, |winner| 2 * usize::from(winner == own_color));
        engines.reverse();
        nodes.reverse();
    }
    Ok(half_points)
}

/// Ends the games whose result is no longer in doubt.
#[derive(Default)]
struct Adjudicator {
    plies: usize,
    last_score: i32,
    winning_plies: usize,
    drawn_plies: usize,
}

impl Adjudicator {
    /// Takes the score of the side to move. Returns `Some(winner)` to end the game, with no winner for a draw.
    fn adjudicate(&mut self, position: &Position, score: i32) -> Option<Option<Color>> {
        let streak = |plies: usize, holds: bool| if holds { plies + 1 } else { 0 };
        let agrees = score.abs() >= WIN_SCORE && score.signum() == -self.last_score.signum();
        *self = Self {
            plies: self.plies + 1,
            last_score: score,
            winning_plies: streak(self.winning_plies, agrees),
            drawn_plies: streak(self.drawn_plies, score.abs() <= DRAW_SCORE),
        };
        if self.winning_plies >= WIN_PLIES {
            return Some(Some(if score > 0 { position.side_to_move() } else { !position.side_to_move() }));
        }
        let is_drawn = position.board().clock() >= DRAW_MIN_HALFMOVE_CLOCK && self.drawn_plies >= DRAW_PLIES;
        (is_drawn || self.plies >= MAX_PLIES).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_level_score_does_not_draw_a_game() {
        let idle = Position::from_fen(Variant::Shatranj, "4k3/7r/8/8/8/8/R7/4K3 w - - 60 90").unwrap();
        let mut adjudicator = Adjudicator::default();
        let scores = [300, -300, 0, -300].into_iter().chain([0; DRAW_PLIES]);
        let verdicts: Vec<_> = scores.map(|score| adjudicator.adjudicate(&idle, score)).collect();
        assert_eq!(verdicts.iter().position(Option::is_some), Some(verdicts.len() - 1));
        assert_eq!(verdicts.last(), Some(&Some(None)));
    }
}
