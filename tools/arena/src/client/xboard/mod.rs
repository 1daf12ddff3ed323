//! Talks to an XBoard (CECP) engine.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use dilaram_movegen::{Color, Family, Game, Position, Turn, Variant};
use dilaram_text::split_word;

use self::features::Features;
use self::output::{Answer, parse_line};
use super::{Client, Clocks, Reply, SearchInfo, move_fault, takes_settings};
use crate::ending::{Ending, Fault, excerpt};
use crate::process::{Parsed, Process};
use crate::settings::in_seconds;
use crate::{Limits, Match, Player, TimeControl};

mod features;
mod output;

/// Asks for the move at once.
const MOVE_NOW: &str = "?";
/// The move time of a trial move. An engine that answers in half of it must have obeyed [`MOVE_NOW`].
const TRIAL_SECONDS: u64 = 10;

pub struct Xboard {
    process: Process,
    features: Features,
    limits: Limits,
    timeout: Duration,
    /// The commands that set up each game.
    new_game: String,
    pings: u64,
    /// How many of the game's moves the engine knows.
    turns_known: usize,
    /// Whether the engine has left force mode, so that it starts thinking when it gets a move.
    is_playing: bool,
}

impl Xboard {
    pub fn handshake(mut process: Process, player: &Player, config: &Match) -> anyhow::Result<Self> {
        let (variant, timeout) = (config.variant, config.answer_timeout());
        let features = Features::negotiate(&mut process, timeout)
            .map_err(|fault| anyhow!("it {fault} after 'protover 2' (is it an XBoard engine?)"))?;
        ensure!(features.has("setboard"), "it lacks the feature 'setboard' (is it an XBoard engine?)");

        let mut new_game = "new\n".to_owned();
        let name = player.variant_name.as_deref().unwrap_or(variant.xboard_name());
        if name != Variant::Chess.xboard_name() {
            // XBoard cannot show the co-chess games, so engines that play them do not list them.
            let is_listed = player.variant_name.is_some()
                || variant.family() == Family::CoChess && variant.preset() == variant
                || takes_settings(variant, |name| features.lists(name));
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
        let errors = engine.wait_until_ready().map_err(|fault| anyhow!("it {fault} after 'new'"))?;
        for (option, _) in &player.options {
            let names_it = |line: &&String| line.to_lowercase().contains(&option.to_lowercase());
            if let Some(error) = errors.iter().find(names_it) {
                bail!("it refuses its option '{option}' in {variant}: '{}'", excerpt(error));
            }
        }
        if let Some(error) = errors.iter().find(|line| line.contains(name)) {
            bail!("it does not play {variant}: '{}'", excerpt(error));
        }

        if let Some(time) = engine.time_to_interrupt() {
            ensure!(
                engine.can_be_interrupted(),
                "it cannot be given {} ms a move: the XBoard protocol's 'st' takes whole seconds, and it does \
                 not move when told to with '{MOVE_NOW}'",
                time.as_millis()
            );
        }

        let pondering = if player.ponders { "hard" } else { "easy" };
        let limits = engine.limit_commands(config.move_timeout(player))?;
        write!(engine.new_game, "force\npost\n{pondering}\n{limits}")?;
        Ok(engine)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> anyhow::Result<()> {
        // Ignore errors up to here, because not every engine knows `accepted`.
        self.wait_until_ready().map_err(|fault| anyhow!("it {fault} after its features"))?;
        for (name, value) in options {
            self.process.send(self.features.option_command(name, value)?);
            let errors = self
                .wait_until_ready()
                .map_err(|fault| anyhow!("it {fault} after its option '{name}' is set"))?;
            if let Some(error) = errors.first() {
                bail!("it refuses its option '{name}': '{}'", excerpt(error));
            }
        }
        Ok(())
    }

    fn limit_commands(&self, move_timeout: Duration) -> anyhow::Result<String> {
        let Limits { time_control, move_time, depth, nodes, .. } = self.limits;
        let time = match (time_control, move_time, nodes) {
            (Some(TimeControl(control)), None, None) => {
                let seconds = control.base.as_millis().div_ceil(1000);
                let (moves, increment) = (control.moves.map_or(0, u32::from), in_seconds(control.increment));
                format!("level {moves} {}:{:02} {increment}", seconds / 60, seconds % 60)
            }
            (None, Some(time), None) => format!("st {}", time.as_millis().div_ceil(1000)),
            (None, None, Some(nodes)) => {
                ensure!(self.features.has("nps"), "it lacks the feature 'nps', which a node limit needs");
                format!("st 1\nnps {nodes}")
            }
            (None, None, None) => format!("st {}", move_timeout.as_secs().max(1)),
            _ => bail!("the XBoard protocol takes only one of a clock, a move time and a node limit"),
        };
        Ok(time + &depth.map_or(String::new(), |depth| format!("\nsd {depth}")))
    }

    /// The move time, if it has a fraction of a second. `st` takes whole seconds, so the time is rounded up
    /// and the engine is told when to move.
    fn time_to_interrupt(&self) -> Option<Duration> {
        self.limits.move_time.filter(|time| time.subsec_millis() != 0)
    }

    fn can_be_interrupted(&mut self) -> bool {
        const HEAD_START: Duration = Duration::from_millis(20);
        self.process.send(format!("st {TRIAL_SECONDS}\ngo"));
        self.process.send_after(HEAD_START, MOVE_NOW);
        let time_limit = Duration::from_secs(TRIAL_SECONDS / 2);
        let answer =
            self.process.wait(time_limit, |line| parse_line(line, Color::White, &mut SearchInfo::default()));
        self.process.send("force");
        answer.is_ok()
    }

    /// Waits until the engine has handled every command, and returns the errors that it printed.
    fn wait_until_ready(&mut self) -> Result<Vec<String>, Fault> {
        let mut errors = Vec::new();
        if self.features.has("ping") {
            self.pings += 1;
            self.process.send(format!("ping {}", self.pings));
            self.process.wait(self.timeout, |line| match split_word(line) {
                ("pong", number) if number.parse() == Ok(self.pings) => Parsed::Answer(()),
                ("Error" | "Error:" | "Illegal" | "tellusererror", _) => {
                    errors.push(line.to_owned());
                    Parsed::Other
                }
                _ => Parsed::Other,
            })?;
        }
        Ok(errors)
    }

    /// Makes the engine play on after a claim, by sending the position without its history. Engines differ on
    /// draws: Sjaak II will not move after 50 moves of shatranj without a capture, where the rule is 70.
    fn reject_claim(&mut self, position: &Position) -> Result<(), Fault> {
        let fen = position.fen();
        let without_counters = fen.rsplitn(3, ' ').last().unwrap_or_default();
        self.process.send(format!("force\nsetboard {without_counters} 0 {}", position.move_number()));
        self.wait_until_ready()?;
        self.process.send("go");
        Ok(())
    }

    fn await_move(
        &mut self,
        side: Color,
        time_limit: Duration,
        info: &mut SearchInfo,
    ) -> Result<Answer, Fault> {
        if let Some(time) = self.time_to_interrupt() {
            self.process.send_after(time, MOVE_NOW);
        }
        self.process.wait(time_limit, |line| parse_line(line, side, info))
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
        self.wait_until_ready().map(drop)
    }

    fn think(&mut self, game: &Game, clocks: Clocks, time_limit: Duration) -> Result<Reply, Fault> {
        let side = game.position().side_to_move();
        let mut commands = Vec::new();
        if let Some(own) = clocks[side as usize].filter(|_| !self.features.declines("time")) {
            let other = clocks[!side as usize].unwrap_or(own);
            let [own, other] = [own, other].map(|clock| (clock.remaining.as_millis() / 10).max(1));
            commands.push(format!("time {own}\notim {other}"));
        }
        let unsent = game.positions().iter().zip(game.turns()).skip(self.turns_known);
        commands.extend(unsent.map(|(before, turn)| self.move_command(before, turn)));
        commands.extend((!self.is_playing).then(|| "go".to_owned()));
        (self.turns_known, self.is_playing) = (game.turns().len() + 1, true);

        let asked = Instant::now();
        self.process.send(commands.join("\n"));
        let mut info = SearchInfo::default();
        let mut answer = self.await_move(side, time_limit, &mut info)?;
        if matches!(answer, Err(Fault::FalseClaim(_))) {
            self.reject_claim(game.position())?;
            let time_limit = time_limit.saturating_sub(asked.elapsed());
            answer = self.await_move(side, time_limit, &mut info)?;
        }
        let text = answer?;
        let turn = game.position().parse_turn(&text).map_err(|error| move_fault(&text, &error))?;
        Ok(Reply { turn, info, time: self.process.last_arrival().saturating_duration_since(asked) })
    }

    fn end(&mut self, ending: &Ending) {
        self.process.send(format!("result {} {{{ending}}}\nforce", ending.verdict()));
    }

    fn needs_restart(&self) -> bool {
        // Without ping, late output from one game could be mistaken for output of the next.
        self.features.declines("reuse") || !self.features.has("ping")
    }

    fn quit(&mut self) {
        self.process.quit();
    }
}
