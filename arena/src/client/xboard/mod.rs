use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use dilaram_movegen::internal::split_word;
use dilaram_movegen::pgn::Verdict;
use dilaram_movegen::{Color, Family, Game, Position, Turn, Variant};

use self::features::Features;
use super::{Client, Clocks, Reply, Score, Thought, refusal};
use crate::ending::{Ending, Fault, excerpt};
use crate::process::{Heard, Process};
use crate::settings::in_seconds;
use crate::{Limits, Player, TimeControl};

mod features;

/// Scores beyond this give the moves to mate.
const MATE: i32 = 100_000;

pub struct Xboard {
    process: Process,
    features: Features,
    limits: Limits,
    timeout: Duration,
    /// The commands that set up each game.
    new_game: String,
    pings: u64,
    /// How many of the game's turns it has been sent or has made.
    turns_known: usize,
    /// Whether it has left force mode, so that a move sets it thinking.
    is_playing: bool,
}

impl Xboard {
    pub fn greet(
        mut process: Process,
        player: &Player,
        variant: Variant,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let features = Features::negotiate(&mut process, timeout)
            .map_err(|fault| anyhow!("it {fault} after 'protover 2' (is it an XBoard engine?)"))?;
        ensure!(features.has("setboard"), "it lacks the feature 'setboard' (is it an XBoard engine?)");

        let mut new_game = "new\n".to_owned();
        let name = player.variant_name.as_deref().unwrap_or(variant.xboard_name());
        if name != Variant::Chess.xboard_name() {
            // XBoard cannot show the co-chess games, so engines that play them do not list them.
            let is_listed = player.variant_name.is_some() || variant.family() == Family::CoChess;
            ensure!(is_listed || features.plays(name), "it does not play {variant}");
            writeln!(new_game, "variant {name}")?;
        }
        let limits = player.limits;
        let mut engine = Self {
            process,
            features,
            limits,
            timeout,
            new_game,
            pings: 0,
            turns_known: 0,
            is_playing: false,
        };
        engine.set_options(&player.options)?;
        engine.process.send(engine.new_game.clone() + "force");
        let complaints = engine.synchronise().map_err(|fault| anyhow!("it {fault} after 'new'"))?;
        if let Some(complaint) = complaints.iter().find(|line| line.contains(name)) {
            bail!("it does not play {variant}: '{}'", excerpt(complaint));
        }

        let pondering = if player.ponders { "hard" } else { "easy" };
        let limits = engine.limit_commands()?;
        write!(engine.new_game, "force\npost\n{pondering}\n{limits}")?;
        Ok(engine)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> anyhow::Result<()> {
        // Errors so far answer the greeting: not every engine knows `accepted`.
        self.synchronise().map_err(|fault| anyhow!("it {fault} after its features"))?;
        for (name, value) in options {
            self.process.send(self.features.option_command(name, value)?);
            let complaints =
                self.synchronise().map_err(|fault| anyhow!("it {fault} after its option '{name}' is set"))?;
            if let Some(complaint) = complaints.first() {
                bail!("it refuses its option '{name}': '{}'", excerpt(complaint));
            }
        }
        Ok(())
    }

    fn limit_commands(&self) -> anyhow::Result<String> {
        let Limits { time_control, move_time, depth, nodes } = self.limits;
        let time = match (time_control, move_time, nodes) {
            (Some(TimeControl(control)), None, None) => {
                let seconds = control.base.as_millis().div_ceil(1000);
                let (moves, increment) = (control.moves.map_or(0, u32::from), in_seconds(control.increment));
                format!("level {moves} {}:{:02} {increment}", seconds / 60, seconds % 60)
            }
            (None, Some(time), None) => format!("st {}", in_seconds(time)),
            (None, None, Some(nodes)) => {
                ensure!(self.features.has("nps"), "it lacks the feature 'nps', which a node limit needs");
                format!("st 1\nnps {nodes}")
            }
            (None, None, None) => format!("st {}", self.timeout.as_secs().max(1)),
            _ => bail!("the XBoard protocol takes only one of a clock, a move time and a node limit"),
        };
        Ok(time + &depth.map_or(String::new(), |depth| format!("\nsd {depth}")))
    }

    /// Waits until it has dealt with all that it was sent, and returns the errors that it printed.
    fn synchronise(&mut self) -> Result<Vec<String>, Fault> {
        let mut complaints = Vec::new();
        if self.features.has("ping") {
            self.pings += 1;
            self.process.send(format!("ping {}", self.pings));
            self.process.wait(self.timeout, |line| match split_word(line) {
                ("pong", number) if number.parse() == Ok(self.pings) => Heard::Answer(()),
                ("Error" | "Error:" | "Illegal" | "tellusererror", _) => {
                    complaints.push(line.to_owned());
                    Heard::Aside
                }
                _ => Heard::Aside,
            })?;
        }
        Ok(complaints)
    }

    /// Has it play on after a claim, from the same position without its past. Engines differ on draws:
    /// Sjaak II will not move after 50 moves of shatranj without a capture, where the rule is 70.
    fn overrule(&mut self, position: &Position) -> Result<(), Fault> {
        let fen = position.fen();
        let without_counters = fen.rsplitn(3, ' ').last().unwrap_or_default();
        self.process.send(format!("force\nsetboard {without_counters} 0 {}", position.move_number()));
        self.synchronise()?;
        self.process.send("go");
        Ok(())
    }

    fn move_command(&self, before: &Position, turn: &Turn) -> String {
        let san = self.features.has("san").then(|| before.san(turn).ok()).flatten();
        let prefix = if self.features.has("usermove") { "usermove " } else { "" };
        format!("{prefix}{}", san.unwrap_or_else(|| turn.to_string()))
    }
}

impl Client for Xboard {
    fn begin(&mut self, opening: &Game) -> Result<(), Fault> {
        self.process.send(&self.new_game);
        let start = opening.positions()[0];
        if start != Position::start(start.variant()) {
            self.process.send(format!("setboard {}", start.fen()));
        }
        (self.turns_known, self.is_playing) = (0, false);
        self.synchronise().map(drop)
    }

    fn think(&mut self, game: &Game, clocks: Clocks, patience: Duration) -> Result<Reply, Fault> {
        let side = game.position().side_to_move();
        let mut commands = Vec::new();
        if let Some(own) = clocks[side as usize].filter(|_| !self.features.declines("time")) {
            let other = clocks[!side as usize].unwrap_or(own);
            let [own, other] = [own, other].map(|clock| (clock.remaining.as_millis() / 10).max(1));
            commands.push(format!("time {own}\notim {other}"));
        }
        let news = game.positions().iter().zip(game.turns()).skip(self.turns_known);
        commands.extend(news.map(|(before, turn)| self.move_command(before, turn)));
        commands.extend((!self.is_playing).then(|| "go".to_owned()));
        (self.turns_known, self.is_playing) = (game.turns().len() + 1, true);

        let asked = Instant::now();
        self.process.send(commands.join("\n"));
        let mut thought = Thought::default();
        let mut answer = self.process.wait(patience, |line| hear(line, side, &mut thought))?;
        if matches!(answer, Err(Fault::FalseClaim(_))) {
            self.overrule(game.position())?;
            let patience = patience.saturating_sub(asked.elapsed());
            answer = self.process.wait(patience, |line| hear(line, side, &mut thought))?;
        }
        let text = answer?;
        let turn = game.position().parse_turn(&text).map_err(|error| refusal(&text, &error))?;
        Ok(Reply { turn, thought, time: self.process.last_arrival().saturating_duration_since(asked) })
    }

    fn end(&mut self, ending: &Ending) {
        self.process.send(format!("result {} {{{ending}}}\nforce", ending.verdict()));
    }

    fn is_spent(&self) -> bool {
        // Without ping, its last words on one game could be taken for its first on the next.
        self.features.declines("reuse") || !self.features.has("ping")
    }

    fn quit(&mut self) {
        self.process.quit();
    }
}

/// Reads a line from an engine that has to move for `side`.
fn hear(line: &str, side: Color, thought: &mut Thought) -> Heard<Result<String, Fault>> {
    match split_word(line) {
        ("move", text) => Heard::Answer(Ok(split_word(text).0.to_owned())),
        (word, _) if word == "resign" || word == Verdict::win(!side).to_string() => {
            Heard::Answer(Err(Fault::Resignation))
        }
        ("1-0" | "0-1" | "1/2-1/2" | "Illegal", _) => Heard::Answer(Err(Fault::FalseClaim(excerpt(line)))),
        ("Error", why) if why.contains("Illegal move") => {
            Heard::Answer(Err(Fault::FalseClaim(excerpt(line))))
        }
        (word, _) if word.starts_with('#') || word.starts_with("tell") || word == "offer" => Heard::Aside,
        _ => read_thought(line).map_or(Heard::Unknown, |read| {
            *thought = read;
            Heard::Aside
        }),
    }
}

/// Reads thinking output: `DEPTH SCORE TIME NODES LINE`.
fn read_thought(line: &str) -> Option<Thought> {
    let mut words = line.split_ascii_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match words.next()?.parse::<i32>().ok()? {
        score if score > MATE => Score::Mate(score - MATE),
        score if score <= -MATE => Score::Mate(score + MATE),
        score => Score::Centipawns(score),
    };
    Some(Thought { score: Some(score), depth })
}
