//! Reviews a stream of games on many cores, and hands them back in order.
//!
//! One thread reads, and cuts each game into stretches for the analysts, so that even a single game keeps
//! every core busy. The queues are short, so memory does not grow with the input.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use dilaram_engine::Signals;
use dilaram_engine::internal::thread_pool;
use dilaram_movegen::pgn::{self, Record};

use crate::analyst::Analyst;
use crate::annotate::annotate;
use crate::json;
use crate::played::Played;
use crate::review::Review;

/// The turns that an analyst reviews with one hash table. It does not depend on the number of cores, and
/// so neither does the result.
const STRETCH_PLIES: usize = 16;

/// How many games for each analyst may be read before the oldest is written.
const GAMES_AHEAD: usize = 4;

/// A game and its number in the file.
type Numbered = (u64, Result<Record, pgn::Error>);

/// A game with the engine's notes in it, or the reason that it could not be read.
pub struct Reviewed {
    number: u64,
    pub game: Result<Record, pgn::Error>,
    reviews: Vec<Review>,
}

struct Stretch {
    game: Arc<Played>,
    plies: Range<usize>,
    reply: SyncSender<Vec<Review>>,
}

/// Reviews `games` with a thread for each analyst, and calls `on_turn` as each turn is done.
/// The work stops soon after the result is dropped.
pub fn review_games(
    games: impl Iterator<Item = Numbered> + Send + 'static,
    analysts: Vec<Analyst>,
    on_turn: impl Fn() + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = Reviewed>> {
    let (to_analysts, stretches) = mpsc::sync_channel(analysts.len());
    let (to_caller, begun) = mpsc::sync_channel(GAMES_AHEAD * analysts.len());
    start_analysts(analysts, stretches, on_turn)?;
    let mut reader = Some(thread::Builder::new().spawn(move || {
        games
            .map(|game| (share_out(&game, &to_analysts), game))
            .try_for_each(|game| to_caller.send(game).ok())
    })?);

    Ok(std::iter::from_fn(move || {
        let Ok((replies, (number, mut game))) = begun.recv() else {
            reader.take()?.join().expect("a reader that failed must not pass for the end of the input");
            return None;
        };
        let reviews = replies.iter().flat_map(|reply| reply.recv().expect("every stretch is answered"));
        let reviews: Vec<_> = reviews.collect();
        if let Ok(record) = &mut game {
            annotate(record, &reviews);
        }
        Some(Reviewed { number, game, reviews })
    }))
}

fn start_analysts(
    analysts: Vec<Analyst>,
    stretches: Receiver<Stretch>,
    on_turn: impl Fn() + Send + Sync + 'static,
) -> io::Result<()> {
    let pool = thread_pool(analysts.len(), 0).map_err(io::Error::other)?;
    let analysts: Vec<_> = analysts.into_iter().map(Mutex::new).collect();
    let stretches = Mutex::new(stretches);
    pool.spawn_broadcast(move |thread| {
        let mut analyst = analysts[thread.index()].lock().expect("no other thread has this analyst");
        let next = || stretches.lock().ok()?.recv().ok();
        while let Some(Stretch { game, plies, reply }) = next() {
            // Nobody waits for the reply once the caller has gone.
            let _ = reply.send(analyst.review(&game, plies, &on_turn));
        }
    });
    Ok(())
}

/// Queues the stretches of a game, and returns where the reviews of each will arrive.
fn share_out((_, record): &Numbered, analysts: &SyncSender<Stretch>) -> Vec<Receiver<Vec<Review>>> {
    let Ok(record) = record else { return Vec::new() };
    let played = Arc::new(Played::new(record.game()));
    let queue = |plies| {
        let (reply, reviews) = mpsc::sync_channel(1);
        analysts
            .send(Stretch { game: played.clone(), plies, reply })
            .expect("the analysts outlive the reader");
        reviews
    };
    stretches(&played).map(queue).collect()
}

fn stretches(played: &Played) -> impl Iterator<Item = Range<usize>> {
    let length = played.game.turns().len();
    (0..length).step_by(STRETCH_PLIES).map(move |first| first..length.min(first + STRETCH_PLIES))
}

impl Analyst {
    /// Does to one game what [`review_games`] does, on this thread. After a stop its notes are worthless.
    pub fn annotate(&mut self, record: &mut Record, signals: &Signals) {
        let earlier = std::mem::replace(&mut self.signals, signals.with_new_clock());
        let played = Played::new(record.game());
        let wanted = stretches(&played).take_while(|_| !signals.is_stopped());
        annotate(record, &Vec::from_iter(wanted.flat_map(|plies| self.review(&played, plies, &|| {}))));
        self.signals = earlier;
    }
}

impl Reviewed {
    /// Writes the game as PGN. A bad one goes out as it came in.
    pub fn write_pgn(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.game {
            Ok(record) => write!(out, "{record}"),
            Err(error) if error.text().is_empty() => Ok(()),
            Err(error) => out.write_all(&[error.text().trim_ascii(), b"\n\n"].concat()),
        }
    }

    /// Writes the game as one line of JSON.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.game {
            Ok(record) => json::write(out, json::game(self.number, record, &self.reviews)),
            Err(error) => json::write(out, json::bad_game(self.number, error)),
        }
    }
}
