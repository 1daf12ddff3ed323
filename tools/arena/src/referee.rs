//! Two engines at a board, and the rules that judge them.

use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::Context;
use dilaram_movegen::{Color, Game};

use crate::build_id::Build;
use crate::client::{self, Client, Clocks, Reply};
use crate::ending::{Ending, Fault, excerpt};
use crate::limits::Clock;
use crate::process::Process;
use crate::schedule::{Fixture, Pairing, seat};
use crate::{Match, Opening, Player, Stop};

/// Engines use all of a move time before they answer, so they are always a little over it.
const MOVE_TIME_GRACE: Duration = Duration::from_secs(1);
/// How long a move that is already late is waited for, to tell a slow engine from one that hangs.
const WAIT_WHEN_LATE: Duration = Duration::from_secs(1);
/// A scheduler ends a job by signalling each of its processes. An engine that is reached first has not crashed.
const WAIT_FOR_SIGNAL: Duration = Duration::from_millis(250);

/// A game that has been played to its end.
pub struct Played {
    pub fixture: Fixture,
    pub opening: Opening,
    pub game: Game,
    /// One for each turn after the opening.
    pub replies: Vec<Reply>,
    pub ending: Ending,
}

/// Plays one game after another. An engine keeps its process while it behaves and has the next game too.
pub struct Referee<'a> {
    terms: &'a Match,
    stop: &'a Stop,
    /// Each player's files, which must not change. Empty if they may.
    builds: &'a [Build],
    pairing: Pairing,
    engines: [Option<Box<dyn Client>>; 2],
}

impl<'a> Referee<'a> {
    pub fn new(terms: &'a Match, stop: &'a Stop) -> Self {
        Self { terms, stop, builds: &[], pairing: [0, 1], engines: [None, None] }
    }

    /// From now on, fails rather than start an engine whose files differ from its entry in `builds`.
    pub fn require_builds(&mut self, builds: &'a [Build]) {
        self.builds = builds;
    }

    /// Fails if an engine cannot play this match at all.
    pub fn try_engines(&mut self) -> anyhow::Result<()> {
        for second in 1..self.terms.players.len() {
            self.take_seats([0, second]);
            for seat in 0..2 {
                let name = &self.player(seat).name;
                self.start(seat)?.with_context(|| format!("engine {name}"))?;
            }
        }
        Ok(())
    }

    /// `None` if the match was stopped meanwhile.
    pub fn play(&mut self, fixture: Fixture, opening: Opening) -> anyhow::Result<Option<Played>> {
        let mut game = opening.game();
        self.take_seats(fixture.pairing);
        let (index, mut replies) = (fixture.index, Vec::new());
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
            let mut spent = slot.take_if(|engine| restarts.unwrap_or(engine.is_spent()));
            spent.iter_mut().for_each(|engine| engine.quit());
        }
        Ok(Some(Played { fixture, opening, game, replies, ending }))
    }

    fn player(&self, seat: usize) -> &'a Player {
        &self.terms.players[self.pairing[seat]]
    }

    fn take_seats(&mut self, pairing: Pairing) {
        let seated = mem::replace(&mut self.pairing, pairing);
        for (player, mut engine) in seated.into_iter().zip(mem::take(&mut self.engines)) {
            match pairing.iter().position(|&next| next == player) {
                Some(seat) => self.engines[seat] = engine,
                None => engine.iter_mut().for_each(|engine| engine.quit()),
            }
        }
    }

    /// Gets both engines ready, or returns the forfeit of one that will not be.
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
            let patience = allowed
                .map_or(self.terms.move_timeout(self.player(seat)), |allowed| allowed + WAIT_WHEN_LATE);
            let engine = self.engines[seat].as_mut().expect("both have begun the game");
            let asked = Instant::now();
            let reply = match engine.think(game, clocks, patience) {
                Ok(reply) => reply,
                // Whatever it did then, its flag had fallen first.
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
            if let Some(ending) = self.terms.adjudication.ending(game, replies)? {
                return Ok(ending);
            }
            engine.played(game, clocks);
        }
    }

    /// `None` if only depth or nodes limit the move.
    fn time_allowed(&self, seat: usize, clock: Option<Clock>) -> Option<Duration> {
        let player = self.player(seat);
        let (margin, grace) =
            player.margin.map_or((self.terms.margin, MOVE_TIME_GRACE), |own| (own, Duration::ZERO));
        let move_time = player.limits.move_time.map(|time| time + grace);
        let least = clock.map(|clock| clock.remaining).into_iter().chain(move_time).min();
        least.map(|time| time + margin)
    }

    /// Starts an engine if it is not running. The inner error is the engine's own. The outer one is the
    /// system's, such as a file that is gone, and must not cost the engine a game.
    fn start(&mut self, seat: usize) -> anyhow::Result<anyhow::Result<&mut Box<dyn Client>>> {
        let player = self.player(seat);
        let engine = match self.engines[seat].take() {
            Some(running) => Ok(running),
            None => {
                let unchanged = self.builds.get(self.pairing[seat]).map_or(Ok(()), Build::check_unchanged);
                let process = unchanged.and_then(|()| Process::start(player, self.stop));
                let process = process.with_context(|| format!("engine {}", player.name))?;
                client::greet(process, player, self.terms)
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
