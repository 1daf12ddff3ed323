//! Reviews a stream of games on many cores, and hands them back in order.
//!
//! One thread reads, and cuts each game into chunks for the analysts, so that even a single game keeps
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
use crate::game_history::GameHistory;
use crate::json;
use crate::review::Review;

/// How many plies are reviewed before the transposition table is cleared. It is fixed, so that the result
/// does not depend on the number of cores.
const CHUNK_PLIES: usize = 16;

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

struct Chunk {
    game: Arc<GameHistory>,
    plies: Range<usize>,
    reply: SyncSender<Vec<Review>>,
}

/// Reviews `games` with a thread for each analyst, and calls `on_move` after each move.
/// The work stops soon after the result is dropped.
pub fn review_games(
    games: impl Iterator<Item = Numbered> + Send + 'static,
    analysts: Vec<Analyst>,
    on_move: impl Fn() + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = Reviewed>> {
    let (to_analysts, chunks) = mpsc::sync_channel(analysts.len());
    let (to_caller, pending) = mpsc::sync_channel(GAMES_AHEAD * analysts.len());
    start_analysts(analysts, chunks, on_move)?;
    let mut reader = Some(thread::Builder::new().spawn(move || {
        games
            .map(|game| (queue_chunks(&game, &to_analysts), game))
            .try_for_each(|game| to_caller.send(game).ok())
    })?);

    Ok(std::iter::from_fn(move || {
        let Ok((replies, (number, mut game))) = pending.recv() else {
            reader.take()?.join().expect("a reader that failed must not pass for the end of the input");
            return None;
        };
        let reviews = replies.iter().flat_map(|reply| reply.recv().expect("every chunk is answered"));
        let reviews: Vec<_> = reviews.collect();
        if let Ok(record) = &mut game {
            annotate(record, &reviews);
        }
        Some(Reviewed { number, game, reviews })
    }))
}

fn start_analysts(
    analysts: Vec<Analyst>,
    chunks: Receiver<Chunk>,
    on_move: impl Fn() + Send + Sync + 'static,
) -> io::Result<()> {
    let pool = thread_pool(analysts.len(), 0).map_err(io::Error::other)?;
    let analysts: Vec<_> = analysts.into_iter().map(Mutex::new).collect();
    let chunks = Mutex::new(chunks);
    pool.spawn_broadcast(move |thread| {
        let mut analyst = analysts[thread.index()].lock().expect("no other thread has this analyst");
        let next = || chunks.lock().ok()?.recv().ok();
        while let Some(Chunk { game, plies, reply }) = next() {
            // Nobody waits for the reply once the caller has gone.
            let _ = reply.send(analyst.review(&game, plies, &on_move));
        }
    });
    Ok(())
}

/// Queues the chunks of a game, and returns where the reviews of each will arrive.
fn queue_chunks((_, record): &Numbered, analysts: &SyncSender<Chunk>) -> Vec<Receiver<Vec<Review>>> {
    let Ok(record) = record else { return Vec::new() };
    let played = Arc::new(GameHistory::new(record.game()));
    let queue = |plies| {
        let (reply, reviews) = mpsc::sync_channel(1);
        analysts.send(Chunk { game: played.clone(), plies, reply }).expect("the analysts outlive the reader");
        reviews
    };
    chunks(&played).map(queue).collect()
}

fn chunks(played: &GameHistory) -> impl Iterator<Item = Range<usize>> {
    let length = played.game.turns().len();
    (0..length).step_by(CHUNK_PLIES).map(move |first| first..length.min(first + CHUNK_PLIES))
}

impl Analyst {
    /// Annotates one game on this thread. If it is stopped, the annotations must be discarded.
    pub fn annotate(&mut self, record: &mut Record, signals: &Signals) {
        let earlier = std::mem::replace(&mut self.signals, signals.with_new_clock());
        let played = GameHistory::new(record.game());
        let wanted = chunks(&played).take_while(|_| !signals.is_stopped());
        annotate(record, &Vec::from_iter(wanted.flat_map(|plies| self.review(&played, plies, &|| {}))));
        self.signals = earlier;
    }
}

impl Reviewed {
    /// Writes the game as PGN. A game that could not be read is copied unchanged.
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
            Err(error) => json::write_bad_game(out, self.number, error),
        }
    }
}
