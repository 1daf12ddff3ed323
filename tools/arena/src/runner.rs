//! A whole match or tournament: its games, several at a time, and when it ends.

use std::collections::HashMap;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, bail};

use crate::archive::Archive;
use crate::build_id::{Build, BuildId};
use crate::opening::Opening;
use crate::record::{self, Finished};
use crate::referee::Referee;
use crate::schedule::Fixture;
use crate::{Match, Player, Standings, Stop};

pub struct Progress<'a> {
    pub standings: &'a Standings,
    /// The game that has just ended; `None` before the first.
    pub game: Option<&'a Finished>,
    pub games_left: u64,
}

/// The openings, by their numbers, that a resumed file has begun but not finished with, and how many games
/// it has of each. Random openings differ between builds, and the rest of those games must have the same.
type Begun = HashMap<u64, (Opening, usize)>;

impl Match {
    /// Plays the pairs whose lots `is_ours` picks. The Nth pair of each pairing, counted from 0, has the Nth
    /// `opening`, which must not be over. Ends early on `stop`, or when the SPRT has decided.
    pub fn run(
        &self,
        is_ours: impl Fn(u64) -> bool + Sync,
        mut opening: impl FnMut(u64) -> Opening + Send,
        stop: &Stop,
        mut report: impl FnMut(Progress),
    ) -> anyhow::Result<Standings> {
        let pairings = self.format.pairings(self.players.len());
        let mut standings = Standings::new(self.variant, &self.aspects);
        for &pairing in &pairings {
            standings.enter(&self.conditions(pairing))?;
        }
        let mut builds: Vec<_> = self.players.iter().map(Build::read).collect();
        // Before the file is made, so that a mistake in an engine's settings leaves none in the way.
        let mut referees = vec![Referee::new(self, stop)];
        match referees[0].try_engines() {
            _ if stop.is_requested() => return stop.check().map(|()| standings),
            started => started?,
        }
        builds.iter_mut().for_each(Build::forget_written_files);
        let build_ids: Vec<_> = builds.iter().map(Build::id).collect();
        let (mut archive, mut begun) = self.open_archive(&mut standings, &build_ids, 2 * pairings.len())?;

        let mut done = HashMap::new();
        for &pairing in &pairings {
            done.insert(pairing, standings.enter(&self.conditions(pairing))?.numbers());
        }
        let is_due = |fixture: &Fixture| {
            is_ours(fixture.lot()) && !done[&fixture.pairing].contains(&(fixture.index + 1))
        };
        let fixtures = Fixture::all(&pairings, self.games).filter(is_due);
        let mut games_left = if self.is_decided(&standings) { 0 } else { fixtures.clone().count() as u64 };
        report(Progress { standings: &standings, game: None, games_left });
        referees.resize_with(self.concurrency.min(games_left as usize), || Referee::new(self, stop));
        if !self.allow_rebuilt {
            referees.iter_mut().for_each(|referee| referee.require_builds(&builds));
        }

        let mut latest: Option<(u64, Opening)> = None;
        let schedule = Mutex::new(fixtures.map(|fixture| {
            let number = fixture.opening();
            let find = || begun.remove(&number).map_or_else(|| opening(number), |(stored, _)| stored);
            let found = latest.take().filter(|(known, _)| *known == number).map_or_else(find, |(_, it)| it);
            (fixture, latest.insert((number, found)).1.clone())
        }));
        let next_game = || schedule.lock().ok()?.next().filter(|_| !stop.is_requested());

        let result = thread::scope(|scope| {
            let (sender, records) = mpsc::channel();
            let play = |mut referee: Referee, sender: mpsc::Sender<_>| {
                while let Some(played) =
                    next_game().and_then(|(fixture, opening)| referee.play(fixture, opening).transpose())
                {
                    let _ = sender.send(played.map(|played| record::write(&played, self, &build_ids)));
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
                    standings.add(&game)?;
                    games_left -= 1;
                    report(Progress { standings: &standings, game: Some(&game), games_left });
                    if self.is_decided(&standings) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let result = collect();
            stop.request();
            result
        });
        let synced = archive.as_mut().map_or(Ok(()), Archive::sync);
        result.and(synced.context("cannot write the PGN file to the disk"))?;
        stop.check().map(|()| standings)
    }

    fn open_archive(
        &self,
        standings: &mut Standings,
        builds: &[BuildId],
        games_per_opening: usize,
    ) -> anyhow::Result<(Option<Archive>, Begun)> {
        let mut begun = Begun::new();
        let Some(path) = &self.pgn else { return Ok((None, begun)) };
        let on_game = |game: Finished| {
            let number = game.number.map_or(0, |number| (number - 1) / 2);
            let (_, games) = begun.entry(number).or_insert((game.opening, 0));
            *games += 1;
            if *games == games_per_opening {
                begun.remove(&number);
            }
        };
        let archive = if self.resume {
            Archive::resume(path, standings, on_game, |standings| self.check_builds(standings, builds))
                .with_context(|| format!("cannot resume {}", path.display()))
        } else {
            Archive::create(path).with_context(|| format!("cannot create {}", path.display()))
        };
        Ok((Some(archive?), begun))
    }

    /// Fails if an engine has been rebuilt since its latest game in `standings`.
    fn check_builds(&self, standings: &Standings, builds: &[BuildId]) -> anyhow::Result<()> {
        for (Player { name, .. }, build) in self.players.iter().zip(builds).filter(|_| !self.allow_rebuilt) {
            if let Some(setting) = standings.entrants[name].build.difference(build) {
                bail!(
                    "engine {name} has changed since these games were played: the file that its '{setting}' names \
                     is different. Start a new PGN file, or add --allow-rebuilt to count both builds as one engine"
                );
            }
        }
        Ok(())
    }

    fn is_decided(&self, standings: &Standings) -> bool {
        let test = self.sprt.zip(standings.duel());
        test.is_some_and(|(test, tally)| test.decision(tally.pairs()).is_some()) || self.is_stalled(standings)
    }
}
