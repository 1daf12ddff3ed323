//! A mock engine that misbehaves as its arguments tell it to. It is this test program, run as a child
//! process.

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::{Command, Stdio, exit};
use std::time::Duration;
use std::{env, thread};

use dilaram_movegen::{Game, Position, Square, Turn, Variant};

const ENTRY: [&str; 3] = ["--exact", "--ignored", "scripted::engine"];
/// Each scripted process adds a line to this file, and holds a shared lock on it while it lives.
pub const PROCESS_LIST: &str = "roll";

/// `--engine` and its settings. The words of `script` are:
/// - `fault:KIND`, what it does at its second move of a game;
/// - `move:N`, to do that at its Nth move instead;
/// - `game:N`, to do that only in the Nth game of each process;
/// - `score:N`, the centipawns that it reports;
/// - `bound`, to follow that with a bound on the score;
/// - `deaf`, to think on under `st`, though told to move now;
/// - `single-use`, to ask an XBoard host for a new process for each game;
/// - `grumbling`, to know neither `UCI_Variant` nor `accepted`, and say so;
/// - `greedy`, to capture when it can.
pub fn scripted(name: &str, script: &str) -> Vec<String> {
    let command = format!("cmd={}", env::current_exe().unwrap().display());
    let arguments = ENTRY.into_iter().chain(["scripted"]).chain(script.split_whitespace());
    let settings = ["--engine".into(), command, format!("name={name}")];
    settings.into_iter().chain(arguments.map(|word| format!("arg={word}"))).collect()
}

fn script_word(key: &str) -> Option<String> {
    env::args().find_map(|word| Some(word.strip_prefix(key)?.to_owned()))
}

fn say(text: &str) {
    if writeln!(io::stdout(), "{text}").is_err() {
        hang();
    }
}

/// Ignores `quit` and closed pipes, so that only a kill ends it in time.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    exit(0)
}

#[test]
#[ignore = "not a test: the other tests run it as an engine"]
fn engine() {
    if !env::args().any(|word| word == "scripted") {
        return;
    }
    let mut process_list = File::options().create(true).read(true).append(true).open(PROCESS_LIST).unwrap();
    process_list.lock_shared().unwrap();
    process_list.write_all(b"started\n").unwrap();
    say("\nA banner, which is no part of either protocol");
    match script_word("fault:").as_deref() {
        Some("mute") => hang(),
        Some("crash-for-good") if Path::new("crashed").exists() => exit(4),
        _ => {}
    }
    let mut engine = Scripted {
        game: Game::new(Position::start(Variant::Shatranj)),
        is_uci: true,
        is_playing: false,
        is_deaf: false,
        games: 0,
        moves: 0,
    };
    for line in io::stdin().lock().lines() {
        engine.handle(&line.unwrap());
    }
    exit(0);
}

struct Scripted {
    game: Game,
    is_uci: bool,
    is_playing: bool,
    is_deaf: bool,
    games: u32,
    moves: u32,
}

impl Scripted {
    fn handle(&mut self, line: &str) {
        let grumbles = script_word("grumbling").is_some();
        match line.split_once(' ').unwrap_or((line, "")) {
            ("uci", _) if grumbles => say("option name Hash type spin default 1 min 1 max 64\nuciok"),
            ("setoption", rest) if grumbles && rest.contains("UCI_Variant") => {
                say("No such option: UCI_Variant")
            }
            ("accepted", _) if grumbles => say("Error (unknown command): accepted"),
            ("uci", _) => say("option name UCI_Variant type combo default shatranj var shatranj\n\
                               option name Hash type spin default 1 min 1 max 64\n\
                               option name Weights type string default\nuciok"),
            ("protover", _) => {
                self.is_uci = false;
                script_word("single-use").iter().for_each(|_| say("feature done=0 reuse=0"));
                say(
                    "feature done=0\nfeature ping=1 setboard=1 usermove=1 nps=1 memory=1\nfeature variants=\"shatranj\" done=1",
                );
            }
            ("isready", _) => say("readyok"),
            ("ping", number) => say(&format!("pong {number}")),
            ("ucinewgame" | "post", _) => (self.games, self.moves) = (self.games + 1, 0),
            ("new", _) => self.set_up("startpos"),
            ("position" | "setboard", position) => self.set_up(position),
            ("force", _) => self.is_playing = false,
            ("usermove", text) => {
                self.play(text);
                if self.is_playing {
                    self.think();
                }
            }
            ("st", _) if script_word("deaf").is_some() => self.is_deaf = true,
            ("go", _) if self.is_deaf => hang(),
            ("go", _) => self.think(),
            ("quit", _) => exit(0),
            _ => {}
        }
    }

    fn set_up(&mut self, position: &str) {
        let (start, turns) = position.split_once(" moves ").unwrap_or((position, ""));
        self.game = Game::new(match start.trim_start_matches("fen ") {
            "startpos" => Position::start(Variant::Shatranj),
            fen => Position::from_fen(Variant::Shatranj, fen).unwrap(),
        });
        turns.split_whitespace().for_each(|text| self.play(text));
    }

    fn play(&mut self, text: &str) {
        self.game.play(&self.game.position().parse_coordinates(text).unwrap()).unwrap();
    }

    fn think(&mut self) {
        self.is_playing = true;
        self.moves += 1;
        let is_the_game = script_word("game:").is_none_or(|game| game == self.games.to_string());
        let is_the_move = script_word("move:").unwrap_or("2".into()) == self.moves.to_string();
        let fault = script_word("fault:").filter(|_| is_the_move && is_the_game);
        if let Some(kind @ ("claim" | "claim-once")) = fault.as_deref() {
            self.moves -= u32::from(kind == "claim");
            return say("1/2-1/2 {I say so}");
        }
        let text = fault.and_then(|fault| misbehave(&fault)).map(str::to_owned).unwrap_or_else(|| {
            let turn = self.choice();
            self.game.play(&turn).unwrap();
            turn.to_string()
        });
        let score = script_word("score:").unwrap_or("25".into());
        let (thought, bound, answer) = match self.is_uci {
            true => (
                format!("info depth 3 score cp {score}"),
                "info depth 4 score mate 10 lowerbound",
                "bestmove",
            ),
            false => (format!("3 {score} 0 100"), "4 100010 0 200 a2a3 !", "move"),
        };
        let bound = if script_word("bound").is_some() { bound } else { "" };
        say(&format!("{thought} {}{text}\n{bound}\n{answer} {text}", if self.is_uci { "pv " } else { "" }));
    }

    /// Arbitrary, but always the same in the same game.
    fn choice(&self) -> Turn {
        let position = self.game.position();
        let mut turns: Vec<_> = position.turns().collect();
        turns.sort_by_key(Turn::to_string);
        let shift = 7 * self.game.turns().len() % turns.len();
        turns.rotate_left(shift);
        let is_taken = |square: Square| position.piece_at(square).is_some();
        let is_greedy = script_word("greedy").is_some();
        turns.iter().find(|turn| is_taken(turn.first().to()) == is_greedy).unwrap_or(&turns[0]).clone()
    }
}

/// Returns what to send in place of a legal move, if anything.
fn misbehave(fault: &str) -> Option<&'static str> {
    match fault {
        "crash" => exit(3),
        "crash-for-good" => exit(File::create("crashed").map_or(1, |_| 3)),
        "hang" => hang(),
        "flood" => (0..10_000).for_each(|_| say(&"info nodes 1\n".repeat(1000))),
        "endless-line" => say(&"x".repeat(1 << 20)),
        "illegal" => return Some("a1h7"),
        "null" => return Some("0000"),
        "garbled" => return Some("}\u{1b}[Event"),
        "noise" => io::stdout().write_all(b"\xff\xfe\0 what?\ninfo depth x score cp\n").unwrap(),
        "rubbish" => {
            io::stdout().write_all(b"\xff banana\n").unwrap();
            hang();
        }
        "slow" => thread::sleep(Duration::from_millis(2100)),
        "resign" => say("resign"),
        "hang-with-child" | "crash-with-child" => {
            let mut child = Command::new(env::current_exe().unwrap());
            child.args(ENTRY).args(["scripted", "fault:mute"]);
            // It holds our output open, but writes nothing to it.
            drop(child.stdout(Stdio::null()).stderr(io::stdout()).spawn());
            while std::fs::read_to_string(PROCESS_LIST).unwrap().lines().count() < 3 {
                thread::sleep(Duration::from_millis(5));
            }
            return misbehave(fault.trim_end_matches("-with-child"));
        }
        _ => panic!("no such fault: {fault}"),
    }
    None
}
