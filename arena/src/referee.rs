//! Two engines at a board, and the rules that judge them.

use std::time::{Duration, Instant};

use anyhow::Context;
use dilaram_movegen::{Color, Game};

use crate::client::{self, Client, Clocks, Reply};
use crate::ending::{Ending, Fault, excerpt};
use crate::limits::Clock;
use crate::process::Process;
use crate::{Match, Stop};

/// Engines use all of a move time before they answer, so they are always a little over it.
const MOVE_TIME_GRACE: Duration = Duration::from_secs(1);
/// How long a move that is already late is waited for, to tell a slow engine from one that hangs.
const WAIT_WHEN_LATE: Duration = Duration::from_secs(1);

/// A game that has been played to its end.
pub struct Played {
    /// Counted from 0.
    pub index: u64,
    pub game: Game,
    /// One for each turn after the opening.
    pub replies: Vec<Reply>,
    pub ending: Ending,
}

/// Which player has `color` in the game at `index`. The first has White in the first game of each pair.
pub fn seat(index: u64, color: Color) -> usize {
    (index % 2) as usize ^ color as usize
}

/// Plays one game after another, with the same two processes while they behave.
pub struct Referee<'a> {
    terms: &'a Match,
    stop: &'a Stop,
    engines: [Option<Box<dyn Client>>; 2],
}

impl<'a> Referee<'a> {
    pub fn new(terms: &'a Match, stop: &'a Stop) -> Self {
        Self { terms, stop, engines: [None, None] }
    }

    /// Fails if an engine cannot play this match at all.
    pub fn start_engines(&mut self) -> anyhow::Result<()> {
        for (seat, player) in self.terms.players.iter().enumerate() {
            self.start(seat)?.with_context(|| format!("engine {}", player.name))?;
        }
        Ok(())
    }

    /// `None` if the match was stopped meanwhile.
    pub fn play(&mut self, index: u64, mut game: Game) -> anyhow::Result<Option<Played>> {
        let mut replies = Vec::new();
        let ending = match self.begin(index, &game)? {
            Some(forfeit) => forfeit,
            None => self.play_out(index, &mut game, &mut replies),
        };
        if let Some(culprit) = ending.culprit() {
            if self.stop.is_requested() {
                return Ok(None);
            }
            self.engines[seat(index, culprit)] = None;
        }
        for slot in &mut self.engines {
            slot.iter_mut().for_each(|engine| engine.end(&ending));
            slot.take_if(|engine| engine.is_spent()).iter_mut().for_each(|engine| engine.quit());
        }
        Ok(Some(Played { index, game, replies, ending }))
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

    fn play_out(&mut self, index: u64, game: &mut Game, replies: &mut Vec<Reply>) -> Ending {
        let mut clocks: Clocks = Color::ALL.map(|color| {
            let before_turns = &game.positions()[..game.turns().len()];
            let moves_made = before_turns.iter().filter(|before| before.side_to_move() == color).count();
            let control = self.terms.players[seat(index, color)].limits.time_control;
            control.map(|control| Clock::new(control, moves_made as u32))
        });
        loop {
            let color = game.position().side_to_move();
            let seat = seat(index, color);
            let allowed = self.time_allowed(seat, clocks[color as usize]);
            let patience = allowed.map_or(self.terms.timeout, |allowed| allowed + WAIT_WHEN_LATE);
            let engine = self.engines[seat].as_mut().expect("both have begun the game");
            let asked = Instant::now();
            let reply = match engine.think(game, clocks, patience) {
                Ok(reply) => reply,
                // Whatever it did then, its flag had fallen first.
                Err(fault) if allowed.is_some_and(|allowed| asked.elapsed() > allowed) => {
                    return Ending::on_time(game.position(), fault);
                }
                Err(fault) => return Ending::Fault(color, fault),
            };
            if let Some(allowed) = allowed.filter(|&allowed| reply.time > allowed) {
                return Ending::on_time(game.position(), Fault::Late(reply.time - allowed));
            }
            if let Err(error) = game.play(&reply.turn) {
                return Ending::Fault(color, Fault::IllegalMove(error.to_string()));
            }
            clocks[color as usize].iter_mut().for_each(|clock| clock.press(reply.time));
            replies.push(reply);
            let by_rules = game.outcome().map(Ending::Rules);
            if let Some(ending) = by_rules.or_else(|| self.terms.adjudication.ending(game, replies)) {
                return ending;
            }
            engine.played(game, clocks);
        }
    }

    /// `None` if only depth or nodes limit the move.
    fn time_allowed(&self, seat: usize, clock: Option<Clock>) -> Option<Duration> {
        let move_time = self.terms.players[seat].limits.move_time.map(|time| time + MOVE_TIME_GRACE);
        let least = clock.map(|clock| clock.remaining).into_iter().chain(move_time).min();
        least.map(|time| time + self.terms.margin)
    }

    /// Starts an engine if it is not running. The inner error is the engine's own. The outer one is the
    /// system's, such as a file that is gone, and must not cost the engine a game.
    fn start(&mut self, seat: usize) -> anyhow::Result<anyhow::Result<&mut Box<dyn Client>>> {
        let player = &self.terms.players[seat];
        let engine = match self.engines[seat].take() {
            Some(running) => Ok(running),
            None => {
                let process =
                    Process::start(player, self.stop).with_context(|| format!("engine {}", player.name))?;
                client::greet(process, player, self.terms.variant, self.terms.timeout)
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
