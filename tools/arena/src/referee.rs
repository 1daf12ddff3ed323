//! Plays one game between two engine processes, and enforces the rules and the clocks.

use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::Context;
use dilaram_movegen::{Color, Game};

use crate::build_id::Build;
use crate::client::{self, Client, Clocks, Reply};
use crate::ending::{Ending, Fault, excerpt};
use crate::limits::Clock;
use crate::process::Process;
use crate::schedule::{Pairing, ScheduledGame, seat};
use crate::{Match, Opening, Player, Stop};

/// Engines use all of a move time before they answer, so they are always a little over it.
const MOVE_TIME_GRACE: Duration = Duration::from_secs(1);
/// How long to wait for a move that is already late, to tell a slow engine from one that hangs.
const WAIT_WHEN_LATE: Duration = Duration::from_secs(1);
/// A job scheduler signals each process of a job in turn. After an engine dies, wait this long for our own
/// signal, so that a cancelled job is not recorded as a crash.
const WAIT_FOR_SIGNAL: Duration = Duration::from_millis(250);

/// A game that has been played to its end.
pub struct PlayedGame {
    pub scheduled: ScheduledGame,
    pub opening: Opening,
    pub game: Game,
    /// One for each move after the opening.
    pub replies: Vec<Reply>,
    pub ending: Ending,
}

/// Plays one game after another. An engine's process is reused unless it forfeits or the next pairing lacks
/// it.
pub struct Referee<'a> {
    config: &'a Match,
    stop: &'a Stop,
    /// Each player's files, which must not change. Empty if they may.
    builds: &'a [Build],
    pairing: Pairing,
    engines: [Option<Box<dyn Client>>; 2],
}

impl<'a> Referee<'a> {
    pub fn new(config: &'a Match, stop: &'a Stop) -> Self {
        Self { config, stop, builds: &[], pairing: [0, 1], engines: [None, None] }
    }

    /// From now on, fails rather than start an engine whose files differ from its entry in `builds`.
    pub fn require_builds(&mut self, builds: &'a [Build]) {
        self.builds = builds;
    }

    /// Starts every engine once, and fails if one cannot play this match.
    pub fn try_engines(&mut self) -> anyhow::Result<()> {
        for second in 1..self.config.players.len() {
            self.set_pairing([0, second]);
            for seat in 0..2 {
                let name = &self.player(seat).name;
                self.start(seat)?.with_context(|| format!("engine {name}"))?;
            }
        }
        Ok(())
    }

    /// Returns `None` if the match was stopped during the game.
    pub fn play(&mut self, scheduled: ScheduledGame, opening: Opening) -> anyhow::Result<Option<PlayedGame>> {
        let mut game = opening.game();
        self.set_pairing(scheduled.pairing);
        let (index, mut replies) = (scheduled.index, Vec::new());
        let ending = match self.begin(index, &game)? {
            Some(forfeit) => forfeit,
            None => self.play_out(index, &mut game, &mut replies)?,
        };
        if let Some(culprit) = ending.culprit() {
            if matches!(ending, Ending::Fault(_, Fault::Crash(_) | Fault::NoRestart(_))) {
                thread::sleep(WAIT_FOR_SIGNAL);
            }
            if self.stop.is_requested() {
                return Ok(None);
            }
            self.engines[seat(index, culprit)] = None;
        }
        for seat in 0..2 {
            let (restarts, slot) = (self.player(seat).restarts, &mut self.engines[seat]);
            slot.iter_mut().for_each(|engine| engine.end(&ending));
            let mut to_restart = slot.take_if(|engine| restarts.unwrap_or(engine.needs_restart()));
            to_restart.iter_mut().for_each(|engine| engine.quit());
        }
        Ok(Some(PlayedGame { scheduled, opening, game, replies, ending }))
    }

    fn player(&self, seat: usize) -> &'a Player {
        &self.config.players[self.pairing[seat]]
    }

    fn set_pairing(&mut self, pairing: Pairing) {
        let seated = mem::replace(&mut self.pairing, pairing);
        for (player, mut engine) in seated.into_iter().zip(mem::take(&mut self.engines)) {
            match pairing.iter().position(|&next| next == player) {
                Some(seat) => self.engines[seat] = engine,
                None => engine.iter_mut().for_each(|engine| engine.quit()),
            }
        }
    }

    /// Prepares both engines for a game. Returns the forfeit of one that fails.
    fn begin(&mut self, index: u64, opening: &Game) -> anyhow::Result<Option<Ending>> {
        for color in Color::ALL {
            let engine = self.start(seat(index, color))?;
            let engine = engine.map_err(|error| Fault::NoRestart(excerpt(&format!("{error:#}"))));
            if let Err(fault) = engine.and_then(|engine| engine.begin(opening)) {
                return Ok(Some(Ending::Fault(color, fault)));
            }
        }
        Ok(None)
    }

    fn play_out(&mut self, index: u64, game: &mut Game, replies: &mut Vec<Reply>) -> anyhow::Result<Ending> {
        let mut clocks: Clocks = Color::ALL.map(|color| {
            let before_turns = &game.positions()[..game.turns().len()];
            let moves_made = before_turns.iter().filter(|before| before.side_to_move() == color).count();
            let control = self.player(seat(index, color)).limits.time_control;
            control.map(|control| Clock::new(control, moves_made as u32))
        });
        loop {
            let color = game.position().side_to_move();
            let seat = seat(index, color);
            let allowed = self.time_allowed(seat, clocks[color as usize]);
            let time_limit = allowed
                .map_or(self.config.move_timeout(self.player(seat)), |allowed| allowed + WAIT_WHEN_LATE);
            let engine = self.engines[seat].as_mut().expect("both have begun the game");
            let asked = Instant::now();
            let reply = match engine.think(game, clocks, time_limit) {
                Ok(reply) => reply,
                // The flag fell before the fault, so this is judged as a time forfeit.
                Err(fault) if allowed.is_some_and(|allowed| asked.elapsed() > allowed) => {
                    return Ok(Ending::on_time(game.position(), fault));
                }
                Err(fault) => return Ok(Ending::Fault(color, fault)),
            };
            if let Some(allowed) = allowed.filter(|&allowed| reply.time > allowed) {
                return Ok(Ending::on_time(game.position(), Fault::Late(reply.time - allowed)));
            }
            if let Err(error) = game.play(&reply.turn) {
                return Ok(Ending::Fault(color, Fault::IllegalMove(error.to_string())));
            }
            clocks[color as usize].iter_mut().for_each(|clock| clock.press(reply.time));
            replies.push(reply);
            if let Some(outcome) = game.outcome() {
                return Ok(Ending::Rules(outcome));
            }
            if let Some(ending) = self.config.adjudication.ending(game, replies)? {
                return Ok(ending);
            }
            engine.played(game, clocks);
        }
    }

    /// `None` if only depth or nodes limit the move.
    fn time_allowed(&self, seat: usize, clock: Option<Clock>) -> Option<Duration> {
        let player = self.player(seat);
        let (margin, grace) =
            player.margin.map_or((self.config.margin, MOVE_TIME_GRACE), |own| (own, Duration::ZERO));
        let move_time = player.limits.move_time.map(|time| time + grace);
        let least = clock.map(|clock| clock.remaining).into_iter().chain(move_time).min();
        least.map(|time| time + margin)
    }

    /// Starts an engine if it is not running. The inner error is the engine's fault and forfeits the game.
    /// The outer error is the system's, such as a missing file, and ends the match.
    fn start(&mut self, seat: usize) -> anyhow::Result<anyhow::Result<&mut Box<dyn Client>>> {
        let player = self.player(seat);
        let engine = match self.engines[seat].take() {
            Some(running) => Ok(running),
            None => {
                let unchanged = self.builds.get(self.pairing[seat]).map_or(Ok(()), Build::check_unchanged);
                let process = unchanged.and_then(|()| Process::start(player, self.stop));
                let process = process.with_context(|| format!("engine {}", player.name))?;
                client::handshake(process, player, self.config)
            }
        };
        Ok(engine.map(|engine| self.engines[seat].insert(engine)))
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.engines.iter_mut().flatten().for_each(|engine| engine.quit());
    }
}
