//! The engine: its settings, and the start and the end of a search.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};

use dilaram_eval::{Network, PieceValues, nearest_preset};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Color, Game, Position, Turn, Variant};
use dilaram_tablebase::Tables;
use dilaram_tablebase::resources;
use rayon::ThreadPool;

use crate::announced_win::AnnouncedWin;
use crate::correction_history::CorrectionHistory;
use crate::history::History;
use crate::iterative_deepening::IterativeDeepening;
use crate::network_choice::{NetworkChoice, NetworkFile};
use crate::params::{Parameter, Params};
use crate::platform::Instant;
use crate::search::RootMove;
use crate::skill::Skill;
use crate::tablebase::{self, RootProbe, TablebaseProber};
use crate::thread_data::{Shared, ThreadData};
use crate::time_manager::TimeManager;
use crate::transposition::TranspositionTable;
use crate::{Answer, Limits, Report, Signals, lazy_smp, mate_search, score};

const PLAYOUT_HASH_MB: usize = 2;

/// Why a setting was refused. The engine stays as it was.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(crate) String);

/// A hash table, threads and what they have learned. Keep one for a whole game.
///
/// ```
/// use dilaram_engine::{Engine, Limits, Signals};
/// use dilaram_movegen::{Game, Position, Variant};
///
/// let (mut engine, mut limits) = (Engine::new(), Limits::default());
/// limits.nodes = Some(200);
/// let mut game = Game::new(Position::start(Variant::Conversion));
/// while game.outcome().is_none() {
///     let answer = engine.search(&game, &limits, &Signals::new(), &mut |_report| {});
///     game.play(&answer.best.unwrap())?;
/// }
/// # Ok::<(), dilaram_movegen::MoveError>(())
/// ```
pub struct Engine {
    tt: TranspositionTable,
    corrections: Box<CorrectionHistory>,
    /// The first is the main thread's data. The main search runs on the caller's thread.
    threads: Vec<ThreadData>,
    helpers: Option<ThreadPool>,
    network: NetworkChoice,
    /// The parameters that have been set. The others are as the game has them.
    parameters: Vec<(&'static Parameter, i32)>,
    tables: Option<Arc<Tables>>,
    /// The variant that the TT and the histories were filled for.
    variant: Option<Variant>,
    /// The last search's side and score.
    previous: Option<(Color, i32)>,
    announced_win: Option<AnnouncedWin>,
}

impl Engine {
    pub const DEFAULT_HASH_MB: usize = 16;
    pub const MAX_HASH_MB: usize = 1 << 20;
    pub const MAX_THREADS: usize = 512;

    /// An engine with one thread and the default hash table.
    pub fn new() -> Self {
        Self::with_small_hash(Self::DEFAULT_HASH_MB)
    }

    fn with_small_hash(megabytes: usize) -> Self {
        Self {
            tt: TranspositionTable::new(megabytes).expect("there is memory for a small table"),
            corrections: CorrectionHistory::new(),
            threads: vec![ThreadData::new()],
            helpers: None,
            network: NetworkChoice::BuiltIn,
            parameters: Vec::new(),
            tables: None,
            variant: None,
            previous: None,
            announced_win: None,
        }
    }

    /// Replaces the hash table with an empty one.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        check_range("the hash size in MB", megabytes, Self::MAX_HASH_MB)?;
        let refusal = |cause: String| SettingError(format!("no hash table of {megabytes} MB: {cause}"));
        if megabytes > self.tt.megabytes() {
            // The system may promise memory that it does not have, and kill us when we use it.
            let free = resources::free_megabytes().map(|free| free + self.tt.megabytes() as u64);
            if let Some(free) = free.filter(|&free| megabytes as u64 > free) {
                return Err(refusal(format!("only {free} MB of memory are free")));
            }
            resources::check_address_space(megabytes.saturating_mul(1 << 20))
                .map_err(|error| refusal(error.to_string()))?;
        }
        self.tt = TranspositionTable::new(megabytes).map_err(|error| refusal(error.to_string()))?;
        self.tt.clear();
        Ok(())
    }

    pub fn set_threads(&mut self, count: usize) -> Result<(), SettingError> {
        check_range("the number of threads", count, Self::MAX_THREADS)?;
        if count != self.threads.len() {
            // The old pool lives until the new one does.
            let helpers = (count > 1).then(|| resources::thread_pool(count - 1, 0)).transpose();
            self.helpers = helpers.map_err(|error| SettingError(error.to_string()))?;
            self.threads.resize_with(count, ThreadData::new);
        }
        Ok(())
    }

    /// Evaluates with the network in the file at `path`. `None` goes back to the built-in networks, and the path
    /// `plain` selects the handcrafted evaluation. This also clears the engine.
    ///
    /// If `game` is given, a network that does not suit that game is refused. In any game that the network does not
    /// suit, the built-in network is used.
    ///
    /// ```no_run
    /// # use dilaram_movegen::Variant;
    /// let mut engine = dilaram_engine::Engine::new();
    /// engine.set_network(Some("my-run/best.nnue".as_ref()), Some(Variant::Shatranj))?;
    /// engine.set_table_folder(Some("tables".as_ref()))?;
    /// # Ok::<(), dilaram_engine::SettingError>(())
    /// ```
    pub fn set_network(&mut self, path: Option<&Path>, game: Option<Variant>) -> Result<(), SettingError> {
        self.network = NetworkChoice::named(path, game).map_err(SettingError)?;
        self.clear();
        Ok(())
    }

    /// Probes the endgame tables that `dilaram tables build` has written to `folder`, or with `None` no tables.
    /// A folder that holds no table, or a damaged one, is refused. This also clears the engine.
    ///
    /// Searches below full skill do not use tables.
    pub fn set_table_folder(&mut self, folder: Option<&Path>) -> Result<(), SettingError> {
        let tables = folder.map(Tables::open_some).transpose();
        self.tables = tables.map_err(|error| SettingError(error.to_string()))?.map(Arc::new);
        self.clear();
        Ok(())
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn clear(&mut self) {
        self.tt.clear();
        (self.previous, self.announced_win) = (None, None);
        if self.variant.take().is_some() {
            self.corrections = CorrectionHistory::new();
            self.threads.iter_mut().for_each(|thread| thread.history = History::new());
        }
    }

    /// Searches the present position of `game`, calling `on_report` for each line as it deepens.
    ///
    /// Returns at the first limit, on [`Signals::stop`], or when the greatest depth is done. With one
    /// thread, no time limit, and full skill or a seed, the same calls give the same answers.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut (dyn FnMut(&Report) + Send),
    ) -> Answer {
        self.run(game, limits, signals, Some(on_report))
    }

    /// Searches as [`Engine::search`] does, but with no reports and no signals. Very short searches are quicker so.
    pub fn search_silently(&mut self, game: &Game, limits: &Limits) -> Answer {
        self.run(game, limits, &Signals::new(), None)
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: Option<&mut (dyn FnMut(&Report) + Send)>,
    ) -> Answer {
        let started = Instant::now();
        let mut moves = root_moves(game.position(), &limits.turns);
        if moves.is_empty() {
            return Answer::default();
        }
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        self.prepare(game, node_limit);
        if let Some(step) = self.tt.probe(game.position().board().key()).and_then(|entry| entry.step) {
            moves.sort_by_key(|root_move| root_move.turn.first() != step);
        }
        let (skill, outcome, side) = (Skill::of(limits), game.outcome(), game.position().side_to_move());
        let tables = self.tables.as_deref().filter(|_| skill.is_none() && outcome.is_none());
        let (network, shared_tables) = (&self.network, &self.tables);
        let playout_engine = &|| Self {
            network: network.clone(),
            tables: shared_tables.clone(),
            ..Self::with_small_hash(PLAYOUT_HASH_MB)
        };
        let mut shared = Shared {
            game,
            final_score: outcome.map(|end| score::of_ended_game(end, side)),
            previous_score: self.previous.filter(|&(mover, _)| mover == side).map(|(_, score)| score),
            tt: &self.tt,
            corrections: &self.corrections,
            tablebase_lines: Vec::new(),
            playout_engine,
            has_second_opinions: skill.is_none() && outcome.is_none() && limits.turns.is_empty(),
            tablebase: TablebaseProber::new(tables, game.position().variant()),
            signals,
            time: TimeManager::new(limits, game.position().variant()),
            node_limit,
            nodes: AtomicU64::new(0),
            main_depth: AtomicI32::new(0),
            is_over: AtomicBool::new(false),
        };
        let shown = limits.lines.clamp(1, Limits::MAX_LINES);
        let restricted = skill.map(|skill| skill.restrict(limits, game.position()));
        let limits = restricted.as_ref().unwrap_or(limits);

        let mut lines = Vec::new();
        match tablebase::probe_root(&shared, limits, shown, started) {
            Some(RootProbe { to_search, is_drawn, lines }) => {
                // Probes would give these moves equal scores, so turn them off and let the search find the
                // move that is hardest to answer.
                shared.tablebase.close();
                shared.has_second_opinions = false;
                shared.final_score = is_drawn.then_some(score::DRAW);
                moves = to_search.into_iter().map(RootMove::new).collect();
                shared.tablebase_lines = lines;
            }
            None => lines = mate_search::prove(&shared, limits, shown, started),
        }
        if moves.is_empty() {
            lines = std::mem::take(&mut shared.tablebase_lines);
        } else if lines.is_empty() {
            if let Some(win) = self.announced_win.as_ref().filter(|_| skill.is_none()) {
                win.resume(game, &mut moves);
            }
            let mut filter = on_report.as_mut().map(|on_report| {
                move |report: &Report| {
                    if report.rank <= shown {
                        on_report(report);
                    }
                }
            });
            let listener = filter.as_mut().map(|filter| filter as _);
            let (thread, helpers) = self.threads.split_first_mut().expect("there is always one thread");
            let main = IterativeDeepening::new(thread, &shared, limits, moves, started);
            lines = lazy_smp::search(main, helpers, self.helpers.as_ref(), listener);
        }

        if let Some(skill) = skill {
            skill.choose(game, &mut lines);
        }
        let nodes = shared.nodes.load(Relaxed);
        lines.truncate(shown);
        for (line, rank) in lines.iter_mut().zip(1..) {
            (line.rank, line.nodes, line.table_hits) = (rank, nodes, shared.tablebase.hits());
            on_report.iter_mut().for_each(|on_report| on_report(line));
        }
        self.previous = lines.first().map(|line| (side, line.value));
        if let Some(win) = lines.first().and_then(|line| AnnouncedWin::of(game, line)) {
            self.announced_win = Some(win);
        }
        let turn = |ply: usize| lines.first().and_then(|line| line.turns.get(ply)).cloned();
        Answer { best: turn(0), ponder: turn(1), lines, nodes, table_fault: shared.tablebase.fault() }
    }

    fn prepare(&mut self, game: &Game, node_limit: u64) {
        let variant = game.position().variant();
        if self.variant.is_some_and(|earlier| earlier != variant) {
            self.clear();
        }
        self.variant = Some(variant);
        let network = self.network.network(variant);
        let fitted = network
            .as_ref()
            .filter(|network| [variant, nearest_preset(variant)].contains(&network.game()))
            .and_then(|it| it.calibration);
        let values =
            fitted.map_or_else(|| PieceValues::handcrafted(variant), |calibration| calibration.values);
        let mut params = Params::of(variant);
        self.parameters.iter().for_each(|&(parameter, value)| *(parameter.field)(&mut params) = value);
        self.tt.begin_search();
        for thread in &mut self.threads {
            (thread.params, thread.values) = (params, values);
            thread.begin_search(game, node_limit);
            thread.evaluator.reset(network.clone());
        }
    }
}

/// The settings that only Dilaram's other crates use.
pub trait EngineExt {
    /// The network that evaluates `game`, if any does.
    fn network(&self, game: Variant) -> Option<Arc<Network>>;

    /// The file that [`Engine::set_network`] last accepted, unless it has gone back to no file.
    fn network_file(&self) -> Option<NetworkFile>;

    /// Sets the endgame tables without clearing the engine, for a caller that changes them between searches.
    fn set_tables(&mut self, tables: Option<Arc<Tables>>);

    /// Sets a parameter for every game. A value out of the parameter's range is clamped.
    fn set_parameter(&mut self, parameter: &'static Parameter, value: i32);
}

impl EngineExt for Engine {
    fn network(&self, game: Variant) -> Option<Arc<Network>> {
        self.network.network(game)
    }

    fn network_file(&self) -> Option<NetworkFile> {
        if let NetworkChoice::File(file) = &self.network { Some(file.clone()) } else { None }
    }

    fn set_tables(&mut self, tables: Option<Arc<Tables>>) {
        self.tables = tables;
    }

    fn set_parameter(&mut self, parameter: &'static Parameter, value: i32) {
        self.parameters.retain(|(earlier, _)| earlier.name != parameter.name);
        self.parameters.push((parameter, value.clamp(*parameter.range.start(), *parameter.range.end())));
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

fn check_range(what: &str, value: usize, most: usize) -> Result<(), SettingError> {
    let in_range = (1..=most).contains(&value);
    in_range
        .then_some(())
        .ok_or_else(|| SettingError(format!("{what} must be from 1 to {most}, not {value}")))
}

/// The legal ones of `wanted`, or else every legal move. Captures come first.
fn root_moves(position: &Position, wanted: &[Turn]) -> Vec<RootMove> {
    let mut seen = std::collections::HashSet::new();
    let legal = wanted.iter().filter(|turn| position.play(turn).is_ok() && seen.insert(*turn));
    let mut turns: Vec<Turn> = legal.cloned().collect();
    if turns.is_empty() {
        turns.extend(position.next_steps(&[]).into_iter().flatten().map(Turn::from));
    }
    turns.sort_by_key(|turn| position.piece_at(turn.first().to()).is_none());
    turns.into_iter().map(RootMove::new).collect()
}
