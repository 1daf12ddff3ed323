//! One side of a match, as the user describes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dilaram_movegen::internal::printable;

use crate::settings::{self, milliseconds, seconds};
use crate::{Limits, TimeControl};

const KEYS: &str =
    "cmd, arg, dir, name, proto, variant, option.NAME, tc, movetime, st, depth, nodes, ponder, log";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Uci,
    Xboard,
}

/// How to start an engine, and what to tell it.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub name: String,
    pub(crate) command: PathBuf,
    /// Whether the user named `command`, which is otherwise this program, wherever it lies.
    is_command_given: bool,
    pub(crate) arguments: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    pub(crate) protocol: Protocol,
    /// The engine's own name for the game, which is sent whether it lists it or not.
    pub(crate) variant_name: Option<String>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) limits: Limits,
    pub(crate) ponders: bool,
    pub(crate) log: Option<PathBuf>,
}

impl Player {
    /// Reads the `key=value` words of both engines. One that names no command is `own_command`, and one
    /// that has no limit of its own takes `limits`, or else the usual clock.
    pub fn pair(words: [Vec<String>; 2], own_command: &Path, limits: Limits) -> anyhow::Result<[Self; 2]> {
        let usual = Limits { time_control: Some(TimeControl::default()), ..Limits::default() };
        let mut are_limits_unused = limits != Limits::default();
        let mut read = |words: &[String]| {
            let mut player = Self { command: own_command.to_owned(), ..Self::default() };
            settings::read(words, |key, value| player.set(key, value)).context("bad engine setting")?;
            are_limits_unused &= player.limits != Limits::default();
            player.limits = player.limits.or(limits).or(usual);
            if player.name.is_empty() {
                let file = player.command.file_name().unwrap_or_default().to_string_lossy();
                player.name = printable(file.trim_end_matches(".exe"));
            }
            let has_clock = player.limits.time_control.is_some();
            ensure!(has_clock || !player.ponders, "{} needs a clock to ponder", player.name);
            Ok(player)
        };
        let mut players = [read(&words[0])?, read(&words[1])?];
        ensure!(
            !are_limits_unused,
            "neither engine would use {limits}, for an engine's own limits replace all of the common ones"
        );
        if players[0].name == players[1].name {
            players[0].name += "-1";
            players[1].name += "-2";
        }
        Ok(players)
    }

    fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        match (key, value) {
            ("cmd" | "name" | "variant", "") => bail!("the value is missing"),
            ("cmd", _) => (self.command, self.is_command_given) = (value.into(), true),
            ("arg", _) => self.arguments.push(value.to_owned()),
            // A line break would begin another command to the engine.
            _ if value.contains(char::is_control) => bail!("the value holds a control character"),
            ("dir", _) => self.directory = Some(value.into()),
            ("name", _) => self.name = value.split_whitespace().collect::<Vec<_>>().join(" "),
            ("proto", _) if value.eq_ignore_ascii_case("uci") => self.protocol = Protocol::Uci,
            ("proto", _) if value.eq_ignore_ascii_case("xboard") => self.protocol = Protocol::Xboard,
            ("proto", _) => bail!("choose from uci, xboard"),
            ("variant", _) => self.variant_name = Some(value.to_owned()),
            ("tc", _) => self.limits.time_control = Some(value.parse()?),
            ("movetime", _) => self.limits.move_time = Some(milliseconds(value)?),
            ("st", _) => self.limits.move_time = Some(seconds(value)?),
            ("depth", _) => self.limits.depth = Some(value.parse()?),
            ("nodes", _) => self.limits.nodes = Some(value.parse()?),
            ("ponder", _) => self.ponders = value.parse()?,
            ("log", _) => self.log = Some(value.into()),
            _ => {
                let name = key.strip_prefix("option.");
                let name = name.with_context(|| format!("unknown key; choose from {KEYS}"))?;
                self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                self.options.push((name.to_owned(), value.trim().to_owned()));
            }
        }
        Ok(())
    }

    /// The settings that say which program it is. Unlike the others, they may differ between machines.
    pub(crate) fn program(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.is_command_given.then(|| format!("cmd={}", self.command.display())));
        words.extend(self.arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(self.directory.iter().map(|directory| format!("dir={}", directory.display())));
        words.push(format!("proto={:?}", self.protocol).to_lowercase());
        // As a tag would store it.
        printable(&words.join(" "))
    }

    /// The settings that bear on its strength.
    pub fn settings(&self) -> String {
        let mut words: Vec<_> =
            self.options.iter().map(|(name, value)| format!("option.{name}={value}")).collect();
        words.sort();
        words.insert(0, self.limits.to_string());
        words.extend(self.ponders.then(|| "ponder=true".to_owned()));
        words.join(" ")
    }
}
