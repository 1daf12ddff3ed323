//! A game's history of positions, which the rule on repetition needs.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::internal::{PositionExt, VariantExt};
use crate::{MoveError, Outcome, Position, Reason, Turn};

/// A starting position and the turns played from it.
///
/// ```
/// use dilaram_movegen::{Game, Position, Variant};
///
/// let mut game = Game::new(Position::start(Variant::Shatranj));
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(&game.position().parse_san(text)?)?;
/// }
/// assert_eq!(game.outcome().unwrap().to_string(), "Draw by repetition");
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), dilaram_movegen::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The starting position, then the position after each turn.
    positions: Vec<Position>,
    turns: Vec<Turn>,
    /// How often each key occurs in `positions`, so that a repetition is found without a scan.
    counts: HashMap<u64, usize, BuildHasherDefault<KeyHasher>>,
}

/// A position's key is a hash already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _bytes: &[u8]) {
        unreachable!("only keys are hashed");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Game {
    /// The most turns that a game can hold.
    pub const MAX_TURNS: usize = 20_000;

    /// A position draws when it has occurred this many times.
    pub const DRAWING_OCCURRENCES: usize = 3;

    /// A game in which no move has been played yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], turns: Vec::new(), counts: HashMap::from_iter([(start.key(), 1)]) }
    }

    pub(crate) fn reserve(&mut self, turns: usize) {
        self.positions.reserve(turns);
        self.turns.reserve(turns);
        self.counts.reserve(turns);
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.turns.len()]
    }

    /// Every position from the start to now.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The turns played so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Plays a legal turn, even if the game is over, because GUIs differ on when a game ends.
    pub fn play(&mut self, turn: &Turn) -> Result<(), MoveError> {
        if self.turns.len() == Self::MAX_TURNS {
            return Err(MoveError::GameTooLong);
        }
        self.positions.extend_from_within(self.turns.len()..);
        if let Err(error) = self.positions[self.turns.len() + 1].advance(turn, &mut Vec::new()) {
            self.positions.pop();
            return Err(error);
        }
        self.turns.push(turn.clone());
        *self.counts.entry(self.position().key()).or_default() += 1;
        Ok(())
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        let key = self.positions.pop()?.key();
        match self.count(key) {
            1 => self.counts.remove(&key),
            count => self.counts.insert(key, count - 1),
        };
        Some(turn)
    }

    /// The game from index `first` of [`Game::positions`] to index `last`, without the history before it.
    ///
    /// # Panics
    ///
    /// If `first` is after `last`, or `last` is after the current position.
    pub fn part(&self, first: usize, last: usize) -> Self {
        let (positions, mut counts) = (self.positions[first..=last].to_vec(), HashMap::default());
        positions.iter().for_each(|position| *counts.entry(position.key()).or_default() += 1);
        Self { positions, turns: self.turns[first..last].to_vec(), counts }
    }

    fn count(&self, key: u64) -> usize {
        self.counts.get(&key).copied().unwrap_or(0)
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_after(&[])
    }

    /// The indices in [`Game::positions`] at which the current position has occurred, including the last.
    pub fn occurrences(&self) -> impl Iterator<Item = usize> {
        let plies = self.positions.len() - self.repeatable().len()..self.positions.len();
        plies.filter(|&ply| self.positions[ply].repeats(self.position()))
    }
}

/// The methods of [`Game`] with which a search looks ahead for repetitions.
/// They are exported only from `internal`.
pub trait GameExt {
    /// The outcome if play continued through the positions `later`.
    fn outcome_after(&self, later: &[Position]) -> Option<Outcome>;

    /// The positions that would draw the game if they occurred once more.
    fn on_brink_of_repetition(&self) -> Vec<Position>;

    /// The positions since the last irreversible move, ending with the current one.
    fn repeatable(&self) -> &[Position];
}

impl GameExt for Game {
    fn outcome_after(&self, later: &[Position]) -> Option<Outcome> {
        let last = later.last().unwrap_or(self.position());
        last.outcome().or_else(|| {
            let occurrences =
                self.count(last.key()) + later.iter().filter(|other| other.repeats(last)).count();
            (occurrences >= Self::DRAWING_OCCURRENCES).then_some(Outcome::draw(Reason::Repetition))
        })
    }

    fn on_brink_of_repetition(&self) -> Vec<Position> {
        let mut earlier = self.repeatable().to_vec();
        earlier.sort_by_key(|position| position.board().key());
        let repeated = earlier.chunk_by(Position::repeats);
        repeated.filter(|same| same.len() + 1 >= Self::DRAWING_OCCURRENCES).map(|same| same[0]).collect()
    }

    fn repeatable(&self) -> &[Position] {
        let now = self.position();
        let since = if now.variant().settings().pawns_return() {
            let pieces = now.board().occupied().len();
            self.positions.partition_point(|earlier| earlier.board().occupied().len() > pieces)
        } else {
            self.turns.len().saturating_sub(now.board().clock().into())
        };
        &self.positions[since..]
    }
}
