//! The interface of the prover: finding a win, shortening it, and finding other keys.

use dilaram_movegen::internal::{PositionExt, Stalemate};
use dilaram_movegen::{Game, Step, Turn};
use dilaram_tablebase::Tables;

use super::dfpn::Dfpn;
use super::node::{ANY_PLIES, ANY_QUIET, Node};
use super::time_slicing::{FIRST_SLICE, RootSearch};
use super::{Aim, Verdict, Win};
use crate::tablebase::TablebaseProber;

/// The longest win in a game whose pawns can go back. The usual half-move clock cannot run out twice within it.
const MAX_MOVES_IF_PAWNS_RETURN: u32 = 50;
/// Placements are looked for among only this many first moves. A Transchess position can have billions.
const MOST_LISTED_MOVES: usize = 100_000;

/// Looks for wins that meet one aim in one game. Each search reuses the proof table of the earlier ones.
pub struct Prover<'a> {
    game: Game,
    search: Dfpn<'a>,
}

impl<'a> Prover<'a> {
    /// The longest win that is looked for. The limit is half as long in games whose pawns can go back.
    pub const MAX_MOVES: u32 = 100;
    /// More memory than this is not used.
    pub const MAX_MEGABYTES: usize = 1024;
    /// The prover may go this many nodes beyond the point at which `should_stop` would stop it.
    pub const NODES_BETWEEN_POLLS: u64 = super::node_counter::NODES_BETWEEN_POLLS;

    /// Makes a prover for any win by the side to move.
    ///
    /// `should_stop` receives the node count. Returning true ends the current search, and the next search
    /// calls it again.
    pub fn new(game: &Game, megabytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let aim = Aim { attacker: game.position().side_to_move(), mate_only: false };
        Self::with_aim(game, aim, megabytes, should_stop)
    }

    /// Makes a prover for `aim`. If the defender is to move, a win begins with its longest defence.
    pub fn with_aim(game: &Game, aim: Aim, megabytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let bytes = megabytes.clamp(1, Self::MAX_MEGABYTES) << 20;
        Self { game: game.clone(), search: Dfpn::new(game, aim, bytes, should_stop) }
    }

    pub fn set_tables(&mut self, tables: Option<&'a Tables>) {
        self.search.tables = TablebaseProber::new(tables, self.game.position().variant());
        self.search.update_trusted_plies(&self.game);
    }

    /// The reason why an endgame table could not be read. The prover goes on without tables after that.
    pub fn table_fault(&self) -> Option<String> {
        self.search.tables.fault()
    }

    /// Makes the following searches start from another point of the same game.
    pub fn move_to(&mut self, game: &Game) {
        self.game = game.clone();
        self.search.move_to(game);
    }

    fn is_attackers_move(&self) -> bool {
        self.search.is_or_node(self.game.position().board())
    }

    /// The most plies that a win in `moves` can take. It ends on the attacker's ply, or if being stalemated wins, perhaps
    /// on the defender's reply.
    fn plies_in(&self, moves: u32) -> u32 {
        let last_reply = self.search.rules.settings.stalemate == Stalemate::Win;
        (2 * moves + u32::from(last_reply)).saturating_sub(self.is_attackers_move().into())
    }

    /// The fewest moves that a win needs, if there is none within `plies`.
    fn moves_needed(&self, plies: u8) -> u32 {
        (0..).find(|&moves| self.plies_in(moves) > plies.into()).expect("the plies grow without bound")
    }

    /// The greatest number of moves for which every win fits within `plies`.
    fn moves_in(&self, plies: u8) -> u32 {
        self.moves_needed(plies).saturating_sub(1)
    }

    pub fn nodes(&self) -> u64 {
        self.search.counter.nodes()
    }

    /// Looks for a win within `max_moves` that begins with one of `keys`, or with any move if `keys` is
    /// empty.
    pub fn find(&mut self, keys: &[Turn], max_moves: u32) -> Verdict {
        let legal = keys.iter().filter(|key| self.game.position().play(key).is_ok());
        let root_searches = match keys {
            [] => vec![RootSearch::new(&[])],
            _ => legal.map(|key| RootSearch::new(key.steps())).collect(),
        };
        self.decide(root_searches, max_moves)
    }

    /// Like [`Prover::find`], for every first step except those that the moves in `avoided` begin with.
    pub fn find_avoiding(&mut self, avoided: &[Turn], max_moves: u32) -> Verdict {
        self.decide(self.root_searches_without(avoided), max_moves)
    }

    fn root_searches_without(&self, avoided: &[Turn]) -> Vec<RootSearch> {
        let mut steps = Vec::new();
        self.search.rules.steps(self.game.position().board(), &mut steps);
        steps.retain(|&step| avoided.iter().all(|turn| turn.first() != step));
        steps.into_iter().map(|step| RootSearch::new(&[step])).collect()
    }

    fn decide(&mut self, mut root_searches: Vec<RootSearch>, max_moves: u32) -> Verdict {
        self.search.counter.restart();
        if self.game.outcome().is_some() {
            return Verdict::NeverWon;
        }
        let root = self.root(max_moves);
        let mut slice = FIRST_SLICE;
        if let Some((_, win)) = self.first_win(&root, &mut root_searches, &mut slice) {
            return Verdict::Won(win);
        }
        match root_searches.iter().map(|root_search| root_search.disproven_plies).min().unwrap_or(ANY_PLIES) {
            ANY_PLIES => Verdict::NeverWon,
            disproven_plies if disproven_plies >= root.plies => {
                Verdict::NotWonWithin(self.clamp_moves(self.moves_in(disproven_plies)))
            }
            disproven_plies => Verdict::Unknown(self.moves_in(disproven_plies)),
        }
    }

    /// Replaces `win` with ever faster ones. Returns whether it is then proved shortest.
    pub fn shorten(&mut self, win: &mut Win) -> bool {
        self.shorten_with_bound(win) == win.moves()
    }

    /// Like [`Prover::shorten`], but returns the number of moves that any win is proved to need.
    pub fn shorten_with_bound(&mut self, win: &mut Win) -> u32 {
        self.search.counter.restart();
        let (mut root_searches, mut slice) = ([RootSearch::new(&[])], FIRST_SLICE);
        while let Some(fewer) = win.moves().checked_sub(1)
            && let Some((_, faster)) = self.first_win(&self.root(fewer), &mut root_searches, &mut slice)
        {
            *win = faster;
            slice = FIRST_SLICE;
        }
        let lower_bound = self.moves_needed(root_searches[0].disproven_plies);
        let is_shortest = lower_bound >= win.moves();
        // Ruling out a faster win has shown which defences really hold out longest.
        let key = if self.is_attackers_move() { win.key().steps() } else { &[] };
        let (root, key) = (self.root(win.moves()), RootSearch::new(key));
        if is_shortest && let Some(best) = self.read_win(&root, &key, root.plies) {
            *win = best;
        }
        lower_bound.min(win.moves())
    }

    /// Returns a win within `max_moves` for each first move that has one, except that of `key`. The flag is
    /// true if all the remaining moves are proved to have none.
    pub fn other_keys(&mut self, key: &Turn, max_moves: u32) -> (Vec<Win>, bool) {
        self.search.counter.restart();
        let root = self.root(max_moves);
        let mut root_searches = self.root_searches_without(std::slice::from_ref(key));
        let (mut wins, mut slice) = (Vec::new(), FIRST_SLICE);
        while let Some((index, win)) = self.first_win(&root, &mut root_searches, &mut slice) {
            root_searches.remove(index);
            wins.push(win);
        }
        wins.sort_by_key(Win::moves);
        (wins, root_searches.iter().all(|root_search| root_search.disproven_plies >= root.plies))
    }

    /// Up to `most` wins that begin as one of `keys` does, but place the transported pieces otherwise. The flag says
    /// that there are no more.
    pub fn other_placements(&mut self, keys: &[Turn], max_moves: u32, most: usize) -> (Vec<Win>, bool) {
        let (position, mut wins) = (*self.game.position(), Vec::new());
        if keys.iter().all(|key| key.steps().len() == 1) {
            return (wins, true);
        }
        let mut turns = position.turns();
        let is_placement =
            |turn: &Turn| !keys.contains(turn) && keys.iter().any(|key| key.first() == turn.first());
        for turn in turns.by_ref().take(MOST_LISTED_MOVES).filter(is_placement) {
            if wins.len() >= most {
                return (wins, false);
            }
            match self.find(&[turn], max_moves) {
                Verdict::Won(win) => wins.push(win),
                Verdict::Unknown(_) => return (wins, false),
                Verdict::NeverWon | Verdict::NotWonWithin(_) => {}
            }
        }
        let has_all = turns.next().is_none();
        (wins, has_all)
    }

    /// The longest win that is looked for when `max_moves` are allowed.
    pub fn clamp_moves(&self, max_moves: u32) -> u32 {
        max_moves.min(if self.search.rules.settings.pawns_return() {
            MAX_MOVES_IF_PAWNS_RETURN
        } else {
            Self::MAX_MOVES
        })
    }

    fn root(&self, max_moves: u32) -> Node {
        let plies = self.plies_in(self.clamp_moves(max_moves)) as u8;
        Node { board: *self.game.position().board(), plies, quiet: ANY_QUIET }
    }

    /// Gives each root search a round in turn, until one wins, all are disproven or the search is stopped.
    fn first_win(
        &mut self,
        root: &Node,
        root_searches: &mut [RootSearch],
        slice: &mut u64,
    ) -> Option<(usize, Win)> {
        while root_searches.iter().any(|root_search| root_search.disproven_plies < root.plies) {
            for (index, root_search) in root_searches.iter_mut().enumerate() {
                if self.search.counter.is_stopped() {
                    return None;
                }
                if let Some(plies) = self.search.search_round(root, root_search, *slice) {
                    return Some((index, self.read_win(root, root_search, plies)?));
                }
            }
            self.search.run_retrograde(*slice);
            *slice = slice.saturating_mul(2);
        }
        None
    }

    /// Extracts the main line of a root search that is proven within `plies`.
    fn read_win(&mut self, root: &Node, root_search: &RootSearch, mut plies: u8) -> Option<Win> {
        // Extracting a line tightens the bounds in the table, so another pass may find a shorter one.
        loop {
            let (next, _) = self.search.play_first_steps(&Node { plies, ..*root }, &root_search.first_steps);
            let line = self.search.read_pv(&next)?;
            if line.plies == next.plies {
                let steps = root_search.first_steps.iter().chain(line.steps.iter().rev());
                return self.replay(steps.copied());
            }
            plies -= next.plies - line.plies;
        }
    }

    /// Groups steps into moves, and replays them under the full rules to check that they win.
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
        self.search
            .rules
            .aim
            .is_met(game.position())
            .then_some(Win { turns, attacker_begins: self.is_attackers_move() })
    }
}
