//! An engine's settings, read from the `KEY=VALUE` words of `--engine`.

use std::collections::HashSet;
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use dilaram_text::printable;

use crate::build_id::EXECUTABLE;
use crate::settings::{self, milliseconds, seconds};
use crate::{Limits, TimeControl};

const KEYS: &str = "cmd, arg, dir, name, proto, variant, option.NAME, tc, movetime, st, depth, nodes, \
                    timemargin, ponder, restart, log";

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
    /// False if `command` is Dilaram's own executable by default. That path is not recorded in the PGN file.
    is_command_given: bool,
    pub(crate) arguments: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    pub(crate) protocol: Protocol,
    /// The engine's own name for the game. It is sent even if the engine does not list it.
    pub(crate) variant_name: Option<String>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) limits: Limits,
    /// How far the engine may overstep its time. It replaces the match's margin and a move time's grace.
    pub(crate) margin: Option<Duration>,
    pub(crate) ponders: bool,
    /// Whether each game gets a new process. With `None`, the engine's protocol features decide.
    pub(crate) restarts: Option<bool>,
    pub(crate) log: Option<PathBuf>,
}

impl Player {
    /// Reads the `key=value` words of each engine. An engine without `cmd` runs `own_command`. An engine
    /// without limits takes the `common` ones, or else the default clock.
    pub fn all(engines: &[Vec<String>], own_command: &Path, common: Limits) -> anyhow::Result<Vec<Self>> {
        let read = |words: &Vec<String>| Self::read(words, own_command).context("bad engine setting");
        let mut players = engines.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(
            common.is_empty() || players.iter().any(|player| player.limits.is_empty()),
            "{} engine would use {common}, for an engine's own limits replace all of the common ones",
            if players.len() == 2 { "neither" } else { "no" }
        );
        number_duplicate_names(&mut players)?;
        for Self { name, limits, ponders, .. } in &mut players {
            *limits = limits.or(common);
            if limits.is_empty() {
                ensure!(
                    !limits.is_untimed,
                    "{name} would never move: tc=inf needs a depth, nodes or a move time"
                );
                limits.time_control = Some(TimeControl::default());
            }
            ensure!(limits.time_control.is_some() || !*ponders, "{name} needs a clock to ponder");
        }
        Ok(players)
    }

    fn read(words: &[String], own_command: &Path) -> anyhow::Result<Self> {
        let mut player = Self { command: own_command.to_owned(), ..Self::default() };
        // Cute Chess allows `ponder` with no value.
        let words: Vec<_> = words
            .iter()
            .map(|word| if word == "ponder" { "ponder=true".into() } else { word.clone() })
            .collect();
        settings::read(&words, |key, value| player.set(key, value))?;
        if player.name.is_empty() {
            let file = player.command.file_name().unwrap_or_default().to_string_lossy();
            player.name = printable(file.trim_end_matches(".exe"));
        }
        Ok(player)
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
            ("tc", _) => self.limits.set_clock(value.parse()?),
            ("movetime", _) => self.limits.move_time = Some(milliseconds(value)?),
            ("st", _) => self.limits.move_time = Some(seconds(value)?),
            ("depth", _) => self.limits.depth = Some(value.parse()?),
            ("nodes", _) => self.limits.nodes = Some(value.parse()?),
            ("ponder", _) => self.ponders = value.parse()?,
            ("timemargin", _) => self.margin = Some(Duration::from_millis(value.parse::<u32>()?.into())),
            ("restart", "auto") => self.restarts = None,
            ("restart", "on" | "off") => self.restarts = Some(value == "on"),
            ("restart", _) => bail!("choose from auto, on, off"),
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

    /// The program to run. A bare name is left for the system to find on `PATH`. Any other path is made
    /// absolute, because systems differ on whether it is relative to the engine's directory or to ours.
    pub(crate) fn executable(&self) -> io::Result<PathBuf> {
        match &self.directory {
            Some(directory) if self.command.components().count() > 1 => {
                path::absolute(directory.join(&self.command))
            }
            _ => Ok(self.command.clone()),
        }
    }

    /// Its executable, and each argument or option that may name a file, such as a script or a network.
    /// Each path comes with the name of its setting.
    pub(crate) fn files(&self) -> Vec<(String, PathBuf)> {
        let executable = self.executable().ok().and_then(|program| which::which(program).ok());
        let arguments = self.arguments.iter().zip(1..).map(|(text, place)| {
            let flag = text.split_once('=').filter(|_| text.starts_with('-'));
            (format!("arg {place}"), flag.map_or(text.as_str(), |(_, value)| value))
        });
        let options = self.options.iter().map(|(name, value)| (format!("option.{name}"), value.as_str()));
        let directory = self.directory.as_deref().unwrap_or(Path::new(""));
        let named = arguments.chain(options).filter(|(_, value)| value.parse::<i64>().is_err());
        let named = named.map(|(setting, value)| (setting, directory.join(value)));
        executable.map(|path| (EXECUTABLE.to_owned(), path)).into_iter().chain(named).collect()
    }

    /// The `WhiteProgram` or `BlackProgram` tag. These settings may differ between machines.
    pub(crate) fn program(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.is_command_given.then(|| format!("cmd={}", self.command.display())));
        words.extend(self.arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(self.directory.iter().map(|directory| format!("dir={}", directory.display())));
        words.push(format!("proto={:?}", self.protocol).to_lowercase());
        // The value is compared with tags that were read back, so it is cleaned in the same way.
        printable(&words.join(" "))
    }

    /// The `WhiteSettings` or `BlackSettings` tag: the settings that affect playing strength.
    pub fn settings(&self) -> String {
        let mut words: Vec<_> =
            self.options.iter().map(|(name, value)| format!("option.{name}={value}")).collect();
        words.sort();
        words.insert(0, self.limits.to_string());
        words.extend(self.ponders.then(|| "ponder=true".to_owned()));
        words.join(" ")
    }
}

/// Adds `-1`, `-2` and so on to names that several engines share.
fn number_duplicate_names(players: &mut [Player]) -> anyhow::Result<()> {
    let given: Vec<_> = players.iter().map(|player| player.name.clone()).collect();
    let mut taken = HashSet::new();
    for (place, player) in players.iter_mut().enumerate() {
        let duplicates = |names: &[String]| names.iter().filter(|&name| *name == given[place]).count();
        if duplicates(&given) > 1 {
            player.name += &format!("-{}", duplicates(&given[..=place]));
        }
        ensure!(taken.insert(player.name.clone()), "two engines would be called {}; name them", player.name);
    }
    Ok(())
}
