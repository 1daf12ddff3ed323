//! Decides when to think, ponder or analyse. Under XBoard the engine starts these searches by itself.

use std::time::{Duration, Instant};

use dilaram_book::BookMove;
use dilaram_engine::{Answer, Limits, Report, Signals};
use dilaram_movegen::{Color, Game, Turn};

use super::clock::GameClock;
use super::{claims, replies};
use crate::session::{Session, terminal_score};
use crate::worker::Job;

const HINT_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Force,
    Play(Color),
    Analyze,
}

enum Task {
    Think {
        since: Instant,
    },
    /// `answer` is kept if the search ends before the opponent moves.
    Ponder {
        ponder_move: Turn,
        assumed_time: Duration,
        answer: Option<Box<Answer>>,
    },
    Analyze,
    Hint,
}

pub struct Player {
    pub mode: Mode,
    pub time: GameClock,
    pub depth: Option<u32>,
    pub ponders: bool,
    pub posts: bool,
    /// The game began with `setboard`.
    pub is_set_up: bool,
    task: Option<Task>,
    /// The best move known for the side to move.
    expected: Option<Turn>,
}

impl Player {
    pub fn new() -> Self {
        Self {
            mode: Mode::Play(Color::Black),
            time: GameClock::default(),
            depth: None,
            ponders: false,
            posts: false,
            is_set_up: false,
            task: None,
            expected: None,
        }
    }

    /// Whether the engine is searching for a move to play.
    pub fn is_thinking(&self) -> bool {
        matches!(self.task, Some(Task::Think { .. }))
    }

    pub fn is_unbounded(&self) -> bool {
        matches!(self.task, Some(Task::Ponder { .. } | Task::Analyze))
    }

    /// Ends any search without a move.
    pub fn cancel(&mut self, session: &mut Session) {
        self.task = None;
        while session.drain().is_some() {}
        session.configure_engine();
    }

    /// Starts again after the game has changed other than by a move.
    pub fn restart(&mut self, session: &mut Session) {
        self.cancel(session);
        self.expected = None;
        self.resume(session);
    }

    /// Restarts pondering or analysis with the new settings. A search for a move is left to finish.
    pub fn apply_settings(&mut self, session: &mut Session) {
        if !self.is_thinking() {
            self.cancel(session);
            self.resume(session);
        }
    }

    /// Moves for the side to move, even if the game is over by our rules: hosts differ on when it is.
    pub fn go(&mut self, session: &mut Session) {
        self.cancel(session);
        let Some(game) = session.game.clone() else { return };
        self.mode = Mode::Play(game.position().side_to_move());
        let limits = self.limits(&game, session);
        self.start(Task::Think { since: Instant::now() }, game, limits, session);
    }

    /// Responds to the opponent's move, which has already been played.
    pub fn on_opponent_move(&mut self, turn: &Turn, session: &mut Session) {
        self.expected = None;
        let side = session.position().map(|position| position.side_to_move());
        if side.map(Mode::Play) != Some(self.mode) {
            return self.apply_settings(session);
        }
        if self.claim(session) {
            return self.cancel(session);
        }
        match self.task.take() {
            // A ponder hit. If the ponder search assumed more time than we have, it starts again instead.
            Some(Task::Ponder { ponder_move, assumed_time, answer })
                if ponder_move == *turn && assumed_time <= self.time.remaining =>
            {
                self.task = Some(Task::Think { since: Instant::now() });
                session.ponder_hit();
                answer.into_iter().for_each(|answer| self.finish_search(*answer, session));
            }
            _ => self.go(session),
        }
    }

    pub fn hint(&mut self, session: &mut Session) {
        if let Some(turn) = &self.expected {
            session.output.send(format!("Hint: {turn}"));
        } else if let (None, Some(game)) = (&self.task, session.game.clone()) {
            let mut limits = Limits::default();
            (limits.move_time, limits.depth) = (Some(HINT_TIME), self.depth);
            self.start(Task::Hint, game, limits, session);
        }
    }

    pub fn report(&mut self, report: &Report, session: &mut Session) {
        let ponder_move = match &self.task {
            Some(Task::Ponder { ponder_move, .. }) => Some(ponder_move),
            Some(Task::Hint) => return,
            _ => None,
        };
        if ponder_move.is_none() && report.rank == 1 {
            self.expected = report.turns.first().cloned();
        }
        if self.posts || self.mode == Mode::Analyze {
            session.output.send(replies::thinking(report, ponder_move));
        }
    }

    pub fn report_book_move(&self, known: &BookMove, session: &mut Session) {
        let line = match &self.task {
            Some(Task::Think { .. }) => replies::book_thinking(known, None),
            Some(Task::Ponder { ponder_move, .. }) => replies::book_thinking(known, Some(ponder_move)),
            _ => None,
        };
        line.filter(|_| self.posts).into_iter().for_each(|line| session.output.send(line));
    }

    /// Acts on the end of a search.
    pub fn finish_search(&mut self, found: Answer, session: &mut Session) {
        match self.task.take() {
            Some(Task::Think { since }) => self.play(found, since.elapsed(), session),
            Some(Task::Ponder { ponder_move, assumed_time, .. }) => {
                self.task = Some(Task::Ponder { ponder_move, assumed_time, answer: Some(found.into()) });
            }
            Some(Task::Hint) if found.best.is_some() => {
                self.expected = found.best;
                self.hint(session);
            }
            _ => {}
        }
        session.configure_engine();
    }

    fn play(&mut self, answer: Answer, spent: Duration, session: &mut Session) {
        if let (Some(turn), Some(game)) = (answer.best, &mut session.game) {
            self.time.charge(spent, game);
            match game.play(&turn) {
                Ok(()) => session.output.send(format!("move {turn}")),
                Err(error) => return session.output.error(error),
            }
        }
        self.expected = answer.ponder;
        if !self.claim(session) {
            self.resume(session);
        }
    }

    /// Announces the result, if there is one.
    fn claim(&self, session: &mut Session) -> bool {
        let outcome = session.game.as_ref().and_then(|game| claims::claimable(game, self.is_set_up));
        outcome
            .inspect(|outcome| session.output.send(format!("{} {{{outcome}}}", outcome.result())))
            .is_some()
    }

    /// Analyses or ponders, if the mode calls for it.
    fn resume(&mut self, session: &mut Session) {
        let Some(mut game) = session.game.as_ref().filter(|_| self.mode != Mode::Force).cloned() else {
            return;
        };
        let is_waiting = self.mode == Mode::Play(!game.position().side_to_move());
        if self.mode == Mode::Analyze {
            if let Some((score, outcome)) = terminal_score(&game).zip(game.outcome()) {
                session.output.send(replies::terminal_thinking(score, outcome));
            }
            self.start(Task::Analyze, game, session.analysis_limits(), session);
        } else if let Some(ponder_move) = self.expected.clone().filter(|_| self.ponders && is_waiting)
            && game.play(&ponder_move).is_ok()
            && game.outcome().is_none()
        {
            let mut limits = self.limits(&game, session);
            // The host charges us a little more than we measure, and rounds down to centiseconds.
            let margin = limits.move_overhead + Duration::from_millis(10);
            let assumed_time = limits.clock.as_mut().map_or(Duration::ZERO, |clock| {
                clock.remaining = clock.remaining.saturating_sub(margin);
                clock.remaining
            });
            self.start(Task::Ponder { ponder_move, assumed_time, answer: None }, game, limits, session);
        }
    }

    fn limits(&self, game: &Game, session: &Session) -> Limits {
        let mut limits = session.limits();
        limits.depth = self.depth;
        limits.clock = self.time.clock(game);
        // Unlike UCI's `movetime`, `st` is a deadline that hosts enforce.
        limits.move_time = self.time.time_per_move().map(|time| time - limits.move_overhead.min(time / 2));
        limits
    }

    fn start(&mut self, task: Task, game: Game, limits: Limits, session: &mut Session) {
        let signals = if matches!(task, Task::Ponder { .. }) { Signals::pondering() } else { Signals::new() };
        let job = if matches!(task, Task::Analyze) {
            Job::Search(game, limits)
        } else {
            session.move_job(game, limits)
        };
        session.start(job, signals);
        self.task = Some(task);
    }
}
