//! Playouts, which test in an analysis whether a large lead makes any progress.
//!
//! A network cannot see that a wall is closed for good, and no search reaches the end of the half-move clock. So the
//! engine plays the position out against itself with short searches. In most positions the side ahead wins something
//! within a few moves, and that ends the test at little cost.

use dilaram_eval::Network;
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Game};

use crate::thread_data::Shared;
use crate::{Engine, Limits, score};

/// The first playout begins once the search has had this many nodes, and each later one at four times as many.
const FIRST_SEARCH_NODES: u64 = 400_000;
/// The soft node limit for each move of the first playout. It doubles for each later one.
const FIRST_MOVE_NODES: u64 = 1500;
/// A playout lasts as long as the half-move clock, but at least this long, since pawn moves restart a short clock.
const MIN_PLIES: u16 = 100;
/// A lead is tested if it wins this many thousandths of timed games, or of quick ones.
const MIN_WIN_CHANCE: u32 = 650;
/// The most that the chance of a win can be after each playout without progress, in thousandths. It falls slowly,
/// because short searches also fail in some hard wins.
const WIN_CAPS: [u32; 4] = [450, 300, 200, 100];

/// What the playouts have shown so far.
#[derive(Default)]
pub struct Playouts {
    /// The side whose lead is being tested.
    leader: Option<Color>,
    /// The playouts in which it made no progress.
    stalls: usize,
    has_progressed: bool,
}

impl Playouts {
    /// Runs the next playout if it is due. `value` is the search's score. `spend` is given the nodes of each move, and
    /// returns how many are left, which is 0 if the search must stop.
    pub fn run(&mut self, shared: &Shared, value: i32, search_nodes: u64, spend: &mut dyn FnMut(u64) -> u64) {
        let (position, side) = (shared.game.position(), shared.game.position().side_to_move());
        let score = score::for_users(value, position.variant());
        let is_large = !score::is_likely_mate(value)
            && [score.chances_in(position), score.chances(position.variant())]
                .iter()
                .any(|&[win, _, loss]| win.max(loss) >= MIN_WIN_CHANCE);
        let leader = if value > 0 { side } else { !side };
        if self.leader != Some(leader) {
            *self = Self { leader: Some(leader), ..Self::default() };
        }
        let is_due = self.stalls < WIN_CAPS.len() && search_nodes >= FIRST_SEARCH_NODES << (2 * self.stalls);
        if is_large && is_due && !self.has_progressed {
            let (engine, nodes) = ((shared.playout_engine)(), FIRST_MOVE_NODES << self.stalls);
            match makes_progress(engine, shared.game.clone(), leader, nodes, spend) {
                Some(true) => (self.has_progressed, self.stalls) = (true, 0),
                Some(false) => self.stalls += 1,
                None => {}
            }
        }
    }

    /// A line's score and its chances, both faded if the lead in it has stalled. `side` is to move at the root.
    pub fn faded(&self, side: Color, is_best_line: bool, value: i32, chances: [u32; 3]) -> (i32, [u32; 3]) {
        // The defender's other moves may well lose.
        let is_stalled = if self.leader == Some(side) { value > 0 } else { value < 0 && is_best_line };
        let Some(&cap) = WIN_CAPS[..self.stalls].last().filter(|_| is_stalled && !score::is_decisive(value))
        else {
            return (value, chances);
        };
        let [win, loss] = [chances[0].min(cap), chances[2].min(cap)];
        // A score is the logit of the expected result.
        let odds = f64::from(1000 + cap) / f64::from(1000 - cap);
        let most = (f64::from(Network::SCORE_SCALE) * odds.ln()) as i32;
        (value.clamp(-most, most), [win, 1000 - win - loss, loss])
    }
}

/// Whether `leader` gains material, or either side wins, within one playout. Returns `None` if the search must stop
/// first.
fn makes_progress(
    mut engine: Engine,
    mut game: Game,
    leader: Color,
    nodes: u64,
    spend: &mut dyn FnMut(u64) -> u64,
) -> Option<bool> {
    let mut nodes_left = spend(0);
    for _ in 0..game.position().variant().settings().clock_limit.max(MIN_PLIES) {
        if game.outcome().is_some() {
            break;
        }
        if nodes_left < 2 * nodes {
            return None;
        }
        let answer = engine
            .search_silently(&game, &Limits { nodes: Some(2 * nodes), ..Limits::with_soft_nodes(nodes) });
        nodes_left = spend(answer.nodes);
        let (position, turn) = (game.position(), answer.best?);
        if position.side_to_move() == leader && position.is_noisy(&turn) {
            return Some(true);
        }
        game.play(&turn).ok()?;
    }
    Some(game.outcome().is_some_and(|outcome| outcome.winner.is_some()))
}
