//! Runs the engine as a GUI would, and checks the lines that it reports.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use dilaram_movegen::{Game, Position, Variant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_dilaram");
/// Only a hang takes this long, however loaded the machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The host's end of a running engine.
pub struct Host {
    child: Child,
    lines: Receiver<String>,
}

impl Host {
    pub fn new() -> Self {
        Self::spawn(&mut Command::new(BINARY))
    }

    pub fn playing(variant: Variant) -> Self {
        Self::spawn(Command::new(BINARY).args(["--variant", variant.name()]))
    }

    /// In force mode, with the handshake read.
    pub fn xboard(variant: Variant) -> Self {
        let mut host = Self::new();
        host.xboard_replies(&format!("xboard\nprotover 2\nnew\nvariant {}\nforce", variant.xboard_name()));
        host
    }

    /// With at most 1 GB of address space.
    #[cfg(target_os = "linux")]
    pub fn with_capped_memory() -> Self {
        Self::spawn(Command::new("sh").args(["-c", "ulimit -v 1000000 && exec \"$0\"", BINARY]))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    /// One or more lines in one write.
    pub fn send(&mut self, text: &str) {
        self.write(format!("{text}\n").as_bytes());
    }

    fn next_line(&mut self, deadline: Instant) -> Option<String> {
        assert!(Instant::now() < deadline, "the engine talks, but does not answer");
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => {
                assert_eq!(line, line.trim_end(), "trailing space");
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
        }
    }

    /// The lines up to and including the first that begins with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let (mut lines, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while lines.last().is_none_or(|line| !line.starts_with(start)) {
            let line = self.next_line(deadline);
            lines.push(line.unwrap_or_else(|| panic!("the engine ended before '{start}': {lines:#?}")));
        }
        lines
    }

    pub fn ask(&mut self, text: &str, last: &str) -> Vec<String> {
        self.send(text);
        self.until(last)
    }

    /// All that the engine says at once to `text`.
    pub fn replies(&mut self, text: &str) -> Vec<String> {
        let mut lines = self.ask(&format!("{text}\nisready"), "readyok");
        lines.pop();
        lines
    }

    /// All that the engine says to `text`, any move included.
    pub fn xboard_replies(&mut self, text: &str) -> Vec<String> {
        let mut lines = self.ask(&format!("{text}\nping 0"), "pong 0");
        lines.pop();
        lines
    }

    pub fn best_move(&mut self, text: &str) -> String {
        field(self.ask(text, "bestmove").last().unwrap(), "bestmove").to_owned()
    }

    pub fn fen(&mut self) -> String {
        let lines = self.ask("d", "Result:");
        lines.iter().find_map(|line| line.strip_prefix("Fen: ")).unwrap().to_owned()
    }

    /// Closes the engine's input, and gives all that it says before it exits with success.
    pub fn finish(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.await_exit()
    }

    pub fn await_exit(mut self) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| self.next_line(deadline)).collect();
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        lines
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in '{line}'"))
}

pub fn number(line: &str, name: &str) -> i64 {
    field(line, name).parse().unwrap()
}

pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

pub fn last_info(lines: &[String]) -> &str {
    starting(lines, "info depth").pop().unwrap_or_else(|| panic!("no search in {lines:#?}"))
}

/// Asserts that there is one line, and that it has all these parts.
#[track_caller]
pub fn assert_one_line(lines: &[String], parts: &[&str]) {
    assert!(lines.len() == 1 && parts.iter().all(|part| lines[0].contains(part)), "{parts:?} in {lines:#?}");
}

/// From `fen`, or from the start if that is empty.
pub fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let start = if fen.is_empty() { Ok(Position::start(variant)) } else { Position::from_fen(variant, fen) };
    let mut game = Game::new(start.unwrap());
    moves.split_whitespace().for_each(|text| play(&mut game, text));
    game
}

#[track_caller]
pub fn play(game: &mut Game, text: &str) {
    let turn = game.position().parse_coordinates(text);
    let turn = turn.unwrap_or_else(|error| panic!("{error} in {:?}", game.position()));
    assert_eq!(turn.to_string(), text);
    game.play(&turn).unwrap();
}

/// Plays a line of play, which must be legal and must not go on past the end of the game.
#[track_caller]
pub fn replay(game: &Game, line: &str) -> Game {
    let mut game = game.clone();
    for (index, text) in line.split(' ').enumerate() {
        assert!(index == 0 || game.outcome().is_none(), "'{line}' goes past {:?}", game.position());
        play(&mut game, text);
    }
    game
}

/// Checks every principal variation of one search, and its `bestmove` line.
#[track_caller]
pub fn assert_legal_search(game: &Game, lines: &[String]) {
    let answer = lines.last().unwrap().strip_prefix("bestmove ").unwrap();
    match game.position().turns().next() {
        Some(_) => {
            for line in starting(lines, "info depth") {
                replay(game, line.split_once(" pv ").unwrap().1);
            }
            replay(game, &answer.replace(" ponder", ""));
        }
        None => {
            assert_eq!(starting(lines, "info depth"), starting(lines, "info depth 0 score "));
            assert_eq!((starting(lines, "info depth").len(), answer), (1, "0000"));
        }
    }
}
