//! Runs a match or a tournament: hands games to worker threads, records the results, and decides when to end.

use std::collections::HashMap;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, bail};

use crate::build_id::{Build, BuildId};
use crate::opening::Opening;
use crate::pgn_file::PgnFile;
use crate::record::{self, FinishedGame};
use crate::referee::Referee;
use crate::schedule::ScheduledGame;
use crate::{Match, Player, Standings, Stop};

pub struct Progress<'a> {
    pub standings: &'a Standings,
    /// The game that has just ended; `None` before the first.
    pub game: Option<&'a FinishedGame>,
    pub games_left: u64,
}

/// The openings of which a resumed file has only some games, by number, with how many games it has. The other
/// games take the opening from the file, because random openings differ between builds.
type OpeningsInProgress = HashMap<u64, (Opening, usize)>;

impl Match {
    /// Plays the pairs whose shard keys pass `is_in_shard`. Pair N of each pairing, counted from 0, starts
    /// from `opening(N)`, which must not be a finished game. Ends early on `stop`, or when the SPRT has
    /// ended.
    pub fn run(
        &self,
        is_in_shard: impl Fn(u64) -> bool + Sync,
        mut opening: impl FnMut(u64) -> Opening + Send,
        stop: &Stop,
        mut report: impl FnMut(Progress),
    ) -> anyhow::Result<Standings> {
        let pairings = self.format.pairings(self.players.len());
        let mut standings = Standings::new(self.variant, &self.group_by);
        for &pairing in &pairings {
            standings.register(&self.conditions(pairing))?;
        }
        let mut builds: Vec<_> = self.players.iter().map(Build::read).collect();
        // Try the engines first, so that a mistake in their settings leaves no empty PGN file behind.
        let mut referees = vec![Referee::new(self, stop)];
        match referees[0].try_engines() {
            _ if stop.is_requested() => return stop.check().map(|()| standings),
            started => started?,
        }
        builds.iter_mut().for_each(Build::forget_written_files);
        let build_ids: Vec<_> = builds.iter().map(Build::id).collect();
        let (mut pgn_file, mut in_progress) =
            self.open_pgn_file(&mut standings, &build_ids, 2 * pairings.len())?;

        let mut done = HashMap::new();
        for &pairing in &pairings {
            done.insert(pairing, standings.register(&self.conditions(pairing))?.numbers());
        }
        let is_due = |scheduled: &ScheduledGame| {
            is_in_shard(scheduled.shard_key()) && !done[&scheduled.pairing].contains(&(scheduled.index + 1))
        };
        let due_games = ScheduledGame::all(&pairings, self.games).filter(is_due);
        let mut games_left = if self.should_end(&standings) { 0 } else { due_games.clone().count() as u64 };
        report(Progress { standings: &standings, game: None, games_left });
        referees.resize_with(self.concurrency.min(games_left as usize), || Referee::new(self, stop));
        if !self.allow_rebuilt {
            referees.iter_mut().for_each(|referee| referee.require_builds(&builds));
        }

        let mut latest: Option<(u64, Opening)> = None;
        let schedule = Mutex::new(due_games.map(|scheduled| {
            let number = scheduled.opening();
            let find = || in_progress.remove(&number).map_or_else(|| opening(number), |(stored, _)| stored);
            let found = latest.take().filter(|(known, _)| *known == number).map_or_else(find, |(_, it)| it);
            (scheduled, latest.insert((number, found)).1.clone())
        }));
        let next_game = || schedule.lock().ok()?.next().filter(|_| !stop.is_requested());

        let result = thread::scope(|scope| {
            let (sender, records) = mpsc::channel();
            let play = |mut referee: Referee, sender: mpsc::Sender<_>| {
                while let Some(played) =
                    next_game().and_then(|(scheduled, opening)| referee.play(scheduled, opening).transpose())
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
                    if let Some(pgn_file) = &mut pgn_file {
                        pgn_file.append(&record.to_string()).context("cannot add a game to the PGN file")?;
                    }
                    let game = FinishedGame::read(&record)?;
                    standings.add(&game)?;
                    games_left -= 1;
                    report(Progress { standings: &standings, game: Some(&game), games_left });
                    if self.should_end(&standings) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let result = collect();
            stop.request();
            result
        });
        let synced = pgn_file.as_mut().map_or(Ok(()), PgnFile::sync);
        result.and(synced.context("cannot write the PGN file to the disk"))?;
        stop.check().map(|()| standings)
    }

    fn open_pgn_file(
        &self,
        standings: &mut Standings,
        builds: &[BuildId],
        games_per_opening: usize,
    ) -> anyhow::Result<(Option<PgnFile>, OpeningsInProgress)> {
        let mut in_progress = OpeningsInProgress::new();
        let Some(path) = &self.pgn else { return Ok((None, in_progress)) };
        let on_game = |game: FinishedGame| {
            let number = game.number.map_or(0, |number| (number - 1) / 2);
            let (_, games) = in_progress.entry(number).or_insert((game.opening, 0));
            *games += 1;
            if *games == games_per_opening {
                in_progress.remove(&number);
            }
        };
        let pgn_file = if self.resume {
            PgnFile::resume(path, standings, on_game, |standings| self.check_builds(standings, builds))
                .with_context(|| format!("cannot resume {}", path.display()))
        } else {
            PgnFile::create(path).with_context(|| format!("cannot create {}", path.display()))
        };
        Ok((Some(pgn_file?), in_progress))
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

    fn should_end(&self, standings: &Standings) -> bool {
        let test = self.sprt.zip(standings.head_to_head());
        test.is_some_and(|(test, tally)| test.decision(tally.pairs()).is_some()) || self.is_stalled(standings)
    }
}
