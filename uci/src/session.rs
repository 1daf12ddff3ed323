//! The state that both protocols share: the game, the options and the running job.

use std::io;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvError};
use dilaram_book::BookMove;
use dilaram_engine::internal::{EngineExt, NetworkFile, network_notice};
use dilaram_engine::{Answer, Limits, Score, Signals};
use dilaram_movegen::{Game, Position, Variant};

use crate::book::OwnBook;
use crate::options::{EngineSetting, Setting};
use crate::output::Output;
use crate::worker::{Control, DIED, Event, Job, Worker};

/// Longer times are cut to this, which keeps all arithmetic on them in range.
pub const MAX_TIME: Duration = Duration::from_secs(366 * 24 * 60 * 60);
pub const NO_POSITION: &str = "there is no position, because the last one given was refused";

pub struct Session<'a> {
    pub output: Output<'a>,
    /// This is `None` after an invalid position, so that the engine never answers for an earlier one.
    pub game: Option<Game>,
    variant: Variant,
    /// Whether the host has named a game. Until it has, chess may not be the game that it means.
    is_variant_chosen: bool,
    eval_file: Option<NetworkFile>,
    /// The game that `eval_file` was last checked against, so that a warning is not repeated at every move.
    checked_variant: Option<Variant>,
    /// The options that every search starts from.
    limits: Limits,
    book: OwnBook,
    is_analyse_mode: bool,
    shows_wdl: bool,
    /// Settings that wait for the job to end.
    deferred: Vec<EngineSetting>,
    job: Option<Control>,
    has_started_a_job: bool,
    worker: Worker,
}

impl<'a> Session<'a> {
    pub fn new(variant: Variant, output: Output<'a>) -> io::Result<Self> {
        Ok(Self {
            output,
            game: Some(Game::new(Position::start(variant))),
            variant,
            is_variant_chosen: false,
            eval_file: None,
            checked_variant: None,
            limits: Limits::default(),
            book: OwnBook::default(),
            is_analyse_mode: false,
            shows_wdl: false,
            deferred: Vec::new(),
            job: None,
            has_started_a_job: false,
            worker: Worker::spawn()?,
        })
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn position(&self) -> Option<&Position> {
        self.game.as_ref().map(Game::position)
    }

    /// The limits that the options give a search for a move.
    pub fn limits(&self) -> Limits {
        if self.is_analyse_mode { self.analysis_limits() } else { self.limits.clone() }
    }

    /// `Skill Level` weakens an opponent. Analysis is always at full strength.
    pub fn analysis_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.skill = Limits::FULL_SKILL;
        limits
    }

    pub fn shows_wdl(&self) -> bool {
        self.shows_wdl
    }

    pub fn start_game(&mut self, variant: Variant) {
        self.variant = variant;
        self.game = Some(Game::new(Position::start(variant)));
    }

    pub fn send_variant_notice(&mut self) {
        if let Some(notice) = self.variant.notice() {
            self.output.notice(notice);
        }
        if let Some(notice) = network_notice(self.variant).filter(|_| self.eval_file.is_none()) {
            self.output.notice(&notice);
        }
    }

    /// Sends what the user should know about the game that the host has just named.
    pub fn announce_variant(&mut self) {
        self.is_variant_chosen = true;
        self.send_variant_notice();
        self.check_files();
    }

    /// Warns of a network or a book that does not suit the game, while a host can still call off its match.
    pub fn check_files(&mut self) {
        self.check_eval_file();
        self.book.check(self.variant, &mut self.output);
    }

    fn change_book(&mut self, change: impl FnOnce(&mut OwnBook, &mut Output)) {
        change(&mut self.book, &mut self.output);
        if self.is_variant_chosen {
            self.book.check(self.variant, &mut self.output);
        }
    }

    fn check_eval_file(&mut self) {
        if self.checked_variant.replace(self.variant) != Some(self.variant)
            && let Some(warning) = self.eval_file.as_ref().and_then(|file| file.warning(self.variant))
        {
            self.output.error(format!("EvalFile {warning}"));
        }
    }

    pub fn show_position(&mut self) {
        let Some(game) = &self.game else { return self.output.error(NO_POSITION) };
        game.position().to_string().lines().for_each(|row| self.output.send(row));
        self.output.send(format!("Fen: {}", game.position().fen()));
        let result = game.outcome().map_or("*".into(), |outcome| format!("{} ({outcome})", outcome.result()));
        self.output.send(format!("Result: {result}"));
    }

    /// A running search is not affected.
    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Engine(setting) => {
                self.deferred.retain(|earlier| !setting.replaces(earlier));
                self.deferred.push(setting);
                self.configure_engine();
            }
            Setting::MultiPv(lines) => self.limits.lines = lines,
            Setting::MoveOverhead(overhead) => self.limits.move_overhead = overhead,
            Setting::Skill(skill) => self.limits.skill = skill,
            Setting::SkillSeed(seed) => self.limits.skill_seed = seed,
            Setting::OwnBook(is_on) => self.change_book(|book, _| book.is_on = is_on),
            Setting::BookFile(path) => self.change_book(|book, output| book.set_file(path, output)),
            Setting::AnalyseMode(is_on) => self.is_analyse_mode = is_on,
            Setting::ShowWdl(shown) => self.shows_wdl = shown,
            Setting::Variant(variant) => {
                if variant != self.variant && self.game.is_some() {
                    self.start_game(variant);
                }
                self.variant = variant;
                self.announce_variant();
            }
            Setting::Ponder => {}
        }
    }

    /// Applies the deferred settings, unless a job is running.
    pub fn configure_engine(&mut self) {
        if self.is_busy() || self.deferred.is_empty() {
            return;
        }
        let mut engine = self.worker.engine();
        let mut has_new_network = false;
        for setting in self.deferred.drain(..) {
            let result = match setting {
                EngineSetting::Hash(megabytes) => engine.set_hash(megabytes),
                EngineSetting::Threads(count) => engine.set_threads(count),
                EngineSetting::Network(path) => {
                    // Hosts set options before they choose a game, so chess may not be the one meant.
                    let game = Some(self.variant).filter(|&game| game != Variant::Chess);
                    engine.set_network(path.as_deref(), game).map(|()| {
                        (self.eval_file, self.checked_variant) = (engine.network_file(), None);
                        has_new_network = true;
                    })
                }
                EngineSetting::Tables(folder) => engine.set_table_folder(folder.as_deref()),
                EngineSetting::Parameter(parameter, value) => {
                    engine.set_parameter(parameter, value);
                    Ok(())
                }
                EngineSetting::Clear => {
                    engine.clear();
                    Ok(())
                }
            };
            if let Err(error) = result {
                self.output.error(error);
            }
        }
        drop(engine);
        if has_new_network && self.is_variant_chosen {
            self.check_eval_file();
        }
    }

    /// Touches the transposition table's pages now, so that the first search loses no time to page faults.
    pub fn prefault_hash(&self) {
        if !self.has_started_a_job {
            self.worker.engine().clear();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The job that finds a move to play: the book's if it has one, or else a search.
    pub fn move_job(&mut self, game: Game, limits: Limits) -> Job {
        let picked =
            if self.is_analyse_mode { None } else { self.book.pick(&game, &limits, &mut self.output) };
        match picked {
            Some(known) => Job::Book(*game.position(), known),
            None => Job::Search(game, limits),
        }
    }

    pub fn book_moves(&mut self) -> Vec<BookMove> {
        self.game.as_ref().map(|game| self.book.moves(game, &mut self.output)).unwrap_or_default()
    }

    pub fn start(&mut self, job: Job, signals: Signals) {
        assert!(!self.is_busy(), "one job at a time");
        self.configure_engine();
        if matches!(job, Job::Search(..)) {
            self.check_eval_file();
        }
        self.has_started_a_job = true;
        self.job = Some(self.worker.start(job, signals));
    }

    pub fn ponder_hit(&self) {
        self.job.iter().for_each(Control::ponder_hit);
    }

    /// Asks the job to stop. It still sends its last event.
    pub fn stop(&self) {
        self.job.iter().for_each(Control::stop);
    }

    /// Whatever is received here must go through [`Session::accept`].
    pub fn events(&self) -> &Receiver<Event> {
        &self.worker.events
    }

    /// Reports a tablebase error, and notes when the job has ended.
    pub fn accept(&mut self, received: Result<Event, RecvError>) -> Event {
        let event = received.expect(DIED);
        if let Event::Answer(Answer { table_fault: Some(fault), .. }) = &event {
            self.output.error(fault);
        }
        if event.ends_job() {
            self.job = None;
        }
        event
    }

    /// Stops the job and returns its next event, or `None` once it has ended.
    pub fn drain(&mut self) -> Option<Event> {
        self.job.as_ref()?.stop();
        Some(self.accept(self.worker.events.recv()))
    }
}

/// The score if there is no legal move. A search reports nothing in such a position.
pub fn terminal_score(game: &Game) -> Option<Score> {
    let position = game.position();
    let outcome = game.outcome().filter(|_| position.turns().next().is_none())?;
    Some(match outcome.winner {
        None => Score::Centipawns(0),
        // The side to move is stalemated but has won, by baring or by that rule. Neither protocol can express a win in 0.
        Some(winner) if winner == position.side_to_move() => Score::Mate(1),
        Some(_) => Score::Mate(0),
    })
}
