//! A whole match: which games are played, several at a time, and when it ends.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;
use dilaram_movegen::Game;

use crate::archive::Archive;
use crate::record::{self, Conditions, Finished};
use crate::referee::Referee;
use crate::{Match, Player, Stop, Tally};

pub struct Progress<'a> {
    pub tally: &'a Tally,
    /// The game that has just ended; `None` before the first.
    pub game: Option<&'a Finished>,
    pub games_left: u64,
}

impl Match {
    /// Plays the pairs, counted from 0, that `is_ours` picks, each from its `opening`, which must not be
    /// over. Ends early on `stop`, or when the SPRT has decided.
    pub fn run(
        &self,
        is_ours: impl Fn(u64) -> bool + Sync,
        mut opening: impl FnMut(u64) -> Game + Send,
        stop: &Stop,
        mut report: impl FnMut(Progress),
    ) -> anyhow::Result<Tally> {
        let mut tally = Tally::new(self.conditions());
        // Before the file is made, so that a mistake in an engine's settings leaves none in the way.
        let mut referees = vec![Referee::new(self, stop)];
        match referees[0].start_engines() {
            Err(_) if stop.is_requested() => return stop.check().map(|()| tally),
            started => started?,
        }
        let mut archive = self.open_archive(&mut tally)?;

        let done = tally.numbers();
        let indices = (0..self.games).filter(|index| is_ours(index / 2) && !done.contains(&(index + 1)));
        let mut games_left = if self.is_decided(&tally) { 0 } else { indices.clone().count() as u64 };
        report(Progress { tally: &tally, game: None, games_left });
        referees.resize_with(self.concurrency.min(games_left as usize), || Referee::new(self, stop));

        let mut latest: Option<(u64, Game)> = None;
        let schedule = Mutex::new(indices.map(|index| {
            let pair = index / 2;
            latest.take_if(|(known, _)| *known != pair);
            (index, latest.get_or_insert_with(|| (pair, opening(pair))).1.clone())
        }));
        let next_game = || schedule.lock().ok()?.next().filter(|_| !stop.is_requested());

        thread::scope(|scope| {
            let (sender, records) = mpsc::channel();
            let play = |mut referee: Referee, sender: mpsc::Sender<_>| {
                while let Some(played) =
                    next_game().and_then(|(index, game)| referee.play(index, game).transpose())
                {
                    let _ = sender.send(played.map(|played| record::write(&played, self)));
                }
            };
            let collect = || {
                for referee in referees {
                    let sender = sender.clone();
                    thread::Builder::new().spawn_scoped(scope, move || play(referee, sender))?;
                }
                drop(sender);
                for record in records {
                    let record = record?;
                    if let Some(archive) = &mut archive {
                        archive.append(&record.to_string()).context("cannot add a game to the PGN file")?;
                    }
                    let game = Finished::read(&record)?;
                    tally.add(&game)?;
                    games_left -= 1;
                    report(Progress { tally: &tally, game: Some(&game), games_left });
                    if self.is_decided(&tally) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let result = collect();
            stop.request();
            result
        })?;
        stop.check().map(|()| tally)
    }

    fn conditions(&self) -> Conditions {
        Conditions {
            variant: self.variant,
            names: self.players.each_ref().map(|player| player.name.clone()),
            settings: self.players.each_ref().map(Player::settings),
            programs: self.players.each_ref().map(Player::program),
            adjudication: self.adjudication.to_string(),
            openings: self.openings.clone(),
        }
    }

    fn open_archive(&self, tally: &mut Tally) -> anyhow::Result<Option<Archive>> {
        let Some(path) = &self.pgn else { return Ok(None) };
        let archive = if self.resume {
            Archive::resume(path, tally).with_context(|| format!("cannot resume {}", path.display()))
        } else {
            Archive::create(path).with_context(|| format!("cannot create {}", path.display()))
        };
        archive.map(Some)
    }

    fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt.is_some_and(|test| test.decision(tally.pairs).is_some())
    }
}
