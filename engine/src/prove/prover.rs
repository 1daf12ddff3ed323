//! The tasks that a caller can set.

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Step, Turn};
use dilaram_tablebase::Tables;

use super::schedule::{Attack, FIRST_SLICE};
use super::search::Search;
use super::value::{ANY_QUIET, EVER, Question};
use super::{Aim, Verdict, Win};
use crate::endings::Endings;

/// Answers questions about one aim in one game, each with the help of the earlier ones.
pub struct Prover<'a> {
    game: Game,
    search: Search<'a>,
}

impl<'a> Prover<'a> {
    /// The longest win that is looked for. It is half as long in the games whose pawns can go back.
    pub const MAX_MOVES: u32 = 100;
    /// More memory than this is not used.
    pub const MAX_MEGABYTES: usize = 1024;

    /// For any win by the side to move.
    ///
    /// `should_stop` is given the nodes so far. It ends the present task; a later one asks it afresh.
    pub fn new(game: &Game, megabytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let aim = Aim { attacker: game.position().side_to_move(), mate_only: false };
        Self::with_aim(game, aim, megabytes, should_stop)
    }

    /// If the defender is to move, a win's first turn is its longest defence.
    pub fn with_aim(game: &Game, aim: Aim, megabytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let bytes = megabytes.clamp(1, Self::MAX_MEGABYTES) << 20;
        Self { game: game.clone(), search: Search::new(game, aim, bytes, should_stop) }
    }

    pub fn set_tables(&mut self, tables: Option<&'a Tables>) {
        self.search.tables = Endings::new(tables, self.game.position().variant());
        self.search.weigh_tables(&self.game);
    }

    /// Why a table could not be read, after which the prover went on without.
    pub fn table_fault(&self) -> Option<String> {
        self.search.tables.fault()
    }

    /// Makes the tasks that follow be about another point of the same game.
    pub fn move_to(&mut self, game: &Game) {
        self.game = game.clone();
        self.search.move_to(game);
    }

    fn is_attackers_move(&self) -> bool {
        self.search.is_attacking(self.game.position().board())
    }

    /// How many moves the attacker has in so many plies.
    fn moves_in(&self, plies: u8) -> u32 {
        (u32::from(plies) + u32::from(self.is_attackers_move())) / 2
    }

    pub fn nodes(&self) -> u64 {
        self.search.meter.nodes()
    }

    /// Looks for any win within `most_moves` that begins with one of `keys`, or with any turn if there are none.
    pub fn find(&mut self, keys: &[Turn], most_moves: u32) -> Verdict {
        let legal = keys.iter().filter(|key| self.game.position().play(key).is_ok());
        let attacks = match keys {
            [] => vec![Attack::new(&[])],
            _ => legal.map(|key| Attack::new(key.steps())).collect(),
        };
        self.decide(attacks, most_moves)
    }

    /// As [`Prover::find`], for every move but those that `avoided` begin with.
    pub fn find_avoiding(&mut self, avoided: &[Turn], most_moves: u32) -> Verdict {
        self.decide(self.attacks_without(avoided), most_moves)
    }

    fn attacks_without(&self, avoided: &[Turn]) -> Vec<Attack> {
        let mut steps = Vec::new();
        self.search.referee.steps(self.game.position().board(), &mut steps);
        steps.retain(|&step| avoided.iter().all(|turn| turn.first() != step));
        steps.into_iter().map(|step| Attack::new(&[step])).collect()
    }

    fn decide(&mut self, mut attacks: Vec<Attack>, most_moves: u32) -> Verdict {
        self.search.meter.restart();
        if self.game.outcome().is_some() {
            return Verdict::NeverWon;
        }
        let root = self.root(most_moves);
        let mut slice = FIRST_SLICE;
        if let Some((_, win)) = self.first_win(&root, &mut attacks, &mut slice) {
            return Verdict::Won(win);
        }
        match attacks.iter().map(|attack| attack.floor).min().unwrap_or(EVER) {
            EVER => Verdict::NeverWon,
            floor if floor >= root.plies => Verdict::NotWonWithin(self.clamp_moves(self.moves_in(floor))),
            floor => Verdict::Unknown(self.moves_in(floor)),
        }
    }

    /// Replaces `win` with ever faster ones. Returns whether it is then proved shortest.
    pub fn shorten(&mut self, win: &mut Win) -> bool {
        self.shorten_with_bound(win) == win.moves()
    }

    /// Like [`Prover::shorten`], but returns the number of moves that any win is proved to need.
    pub fn shorten_with_bound(&mut self, win: &mut Win) -> u32 {
        self.search.meter.restart();
        let (mut attacks, mut slice) = ([Attack::new(&[])], FIRST_SLICE);
        while let Some((_, faster)) = self.first_win(&self.root(win.moves() - 1), &mut attacks, &mut slice) {
            *win = faster;
            slice = FIRST_SLICE;
        }
        let lower_bound = self.moves_in(attacks[0].floor) + 1;
        let is_shortest = lower_bound >= win.moves();
        // Ruling out a faster win has shown which defences really hold out longest.
        let key = if self.is_attackers_move() { win.key().steps() } else { &[] };
        let (root, key) = (self.root(win.moves()), Attack::new(key));
        if is_shortest && let Some(best) = self.read_win(&root, &key, root.plies) {
            *win = best;
        }
        lower_bound.min(win.moves())
    }

    /// A win within `most_moves` for each first move, other than that of `key`, that has one. The flag is
    /// true if all the rest are proved to have none.
    pub fn other_keys(&mut self, key: &Turn, most_moves: u32) -> (Vec<Win>, bool) {
        self.search.meter.restart();
        let root = self.root(most_moves);
        let mut attacks = self.attacks_without(std::slice::from_ref(key));
        let (mut wins, mut slice) = (Vec::new(), FIRST_SLICE);
        while let Some((index, win)) = self.first_win(&root, &mut attacks, &mut slice) {
            attacks.remove(index);
            wins.push(win);
        }
        wins.sort_by_key(Win::moves);
        (wins, attacks.iter().all(|attack| attack.floor >= root.plies))
    }

    /// The longest win that is looked for when `most_moves` are allowed.
    pub fn clamp_moves(&self, most_moves: u32) -> u32 {
        let info = self.search.referee.info;
        // Where a position can come again with its clock reset, the clock must not run out a second time.
        let longest = if info.pawns_return { u32::from(info.clock_limit / 2) } else { Self::MAX_MOVES };
        most_moves.min(longest)
    }

    fn root(&self, most_moves: u32) -> Question {
        let plies = (2 * self.clamp_moves(most_moves)).saturating_sub(self.is_attackers_move().into()) as u8;
        Question { board: *self.game.position().board(), plies, quiet: ANY_QUIET }
    }

    /// Presses each attack in turn until one wins, all have failed, or the search is stopped.
    fn first_win(
        &mut self,
        root: &Question,
        attacks: &mut [Attack],
        slice: &mut u64,
    ) -> Option<(usize, Win)> {
        while attacks.iter().any(|attack| attack.floor < root.plies) {
            for (index, attack) in attacks.iter_mut().enumerate() {
                if self.search.meter.is_stopped() {
                    return None;
                }
                if let Some(plies) = self.search.press(root, attack, *slice) {
                    return Some((index, self.read_win(root, attack, plies)?));
                }
            }
            self.search.work_on_ending(*slice);
            *slice = slice.saturating_mul(2);
        }
        None
    }

    /// The main line of an attack that is proved to win within `plies`.
    fn read_win(&mut self, root: &Question, attack: &Attack, mut plies: u8) -> Option<Win> {
        // Each reading tightens bounds, which can show the next a short cut.
        loop {
            let (next, _) = self.search.open(&Question { plies, ..*root }, &attack.opening);
            let line = self.search.read_line(&next)?;
            if line.plies == next.plies {
                let steps = attack.opening.iter().chain(line.steps.iter().rev());
                return self.replay(steps.copied());
            }
            plies -= next.plies - line.plies;
        }
    }

    /// Groups steps into turns, and checks against the rules that they win.
    fn replay(&self, steps: impl Iterator<Item = Step>) -> Option<Win> {
        let (mut game, mut made) = (self.game.clone(), Vec::new());
        for step in steps {
            made.push(step);
            if game.outcome().is_some() {
                return None;
            }
            if game.position().next_steps(&made).ok()?.is_empty() {
                game.play(&Turn::new(&std::mem::take(&mut made))?).ok()?;
            }
        }
        let turns = game.turns()[self.game.turns().len()..].to_vec();
        self.search.referee.aim.is_met(game.position()).then_some(Win { turns })
    }
}
