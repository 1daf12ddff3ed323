//! The public interface to the prover, which proves forced wins.

use std::time::Duration;

use dilaram_movegen::{Game, Turn};

use crate::Signals;
use crate::prove::{Prover, Verdict};

/// Proves forced wins for the side to move. Unlike a search it prunes nothing, so its answers are certain.
///
/// Start from [`Solver::default`] and set fields. Values out of range are clamped.
///
/// ```
/// use dilaram_engine::{Proof, Signals, Solver};
/// use dilaram_movegen::{Game, Position, Variant};
///
/// let position = Position::from_fen(Variant::Shatranj, "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w")?;
/// let mut solver = Solver::default();
/// solver.moves = Some(3);
///
/// let Proof::Won(win) = solver.solve(&Game::new(position), &Signals::new()) else { panic!("no win") };
/// assert_eq!(position.numbered_line(&win.turns), "1. Nh5+ Rxh5 2. Rxg6+ Kxg6 3. Re6#");
/// assert!(win.is_shortest);
/// # Ok::<(), dilaram_movegen::FenError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solver {
    /// The most moves that the win may take, up to 100.
    pub moves: Option<u32>,
    pub nodes: Option<u64>,
    /// With neither this nor `nodes`, the solver runs until it has an answer or is stopped.
    pub time: Option<Duration>,
    /// The most memory to use. The default is 256.
    pub megabytes: usize,
    /// Whether to look for faster wins after the first one. The default is true.
    pub shorten: bool,
    /// Whether to look for other first moves that win within `moves` or, if that is not set, as fast. In
    /// Transchess each way to place the transported pieces is a move of its own.
    pub cooks: bool,
}

/// What a [`Solver`] found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    Won(Win),
    /// There is no forced win, however long, or the game is over already.
    NeverWon,
    /// There is no forced win within this many moves, which is at least the limit searched.
    NotWonWithin(u32),
    /// A limit or a stop ended the search after it had ruled out a win within this many moves.
    Unknown(u32),
}

/// A forced win: by mate or, where the rules say so, by stalemate or baring.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The main line, which no defence outlasts. It begins with the key and ends with the game.
    pub turns: Vec<Turn>,
    /// Whether it is proved that no win is faster.
    pub is_shortest: bool,
    /// The other keys that were found, if [`Solver::cooks`] asked for them.
    pub cooks: Vec<Turn>,
    /// Whether cooks were asked for, and it is proved that there are no more.
    pub has_all_cooks: bool,
}

impl Win {
    /// The length in the winner's moves.
    pub fn moves(&self) -> u32 {
        self.turns.len().div_ceil(2) as u32
    }
}

impl Solver {
    /// Solves the present position of `game`, whose past counts towards repetitions.
    pub fn solve(&self, game: &Game, signals: &Signals) -> Proof {
        let should_stop = |nodes| {
            signals.is_stopped()
                || self.nodes.is_some_and(|most| nodes >= most)
                || self.time.zip(signals.spent()).is_some_and(|(most, spent)| spent >= most)
        };
        let mut prover = Prover::new(game, self.megabytes, &should_stop);
        let mut win = match prover.find(&[], self.moves.unwrap_or(Prover::MAX_MOVES).max(1)) {
            Verdict::Won(win) => win,
            Verdict::NeverWon => return Proof::NeverWon,
            Verdict::NotWonWithin(moves) => return Proof::NotWonWithin(moves),
            Verdict::Unknown(moves) => return Proof::Unknown(moves),
        };
        let is_shortest = if self.shorten { prover.shorten(&mut win) } else { win.moves() == 1 };
        let length = self.moves.unwrap_or(0).max(win.moves());
        let (cooks, mut has_all_cooks) =
            if self.cooks { prover.other_keys(win.key(), length) } else { Default::default() };
        let mut cooks: Vec<_> = cooks.iter().map(|cook| cook.key().clone()).collect();
        if has_all_cooks {
            let keys = [&cooks[..], &win.turns[..1]].concat();
            let (placements, has_all) = prover.other_placements(&keys, length, usize::MAX);
            cooks.extend(placements.iter().map(|cook| cook.key().clone()));
            has_all_cooks = has_all;
        }
        Proof::Won(Win { turns: win.turns, is_shortest, cooks, has_all_cooks })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self { moves: None, nodes: None, time: None, megabytes: 256, shorten: true, cooks: false }
    }
}
