//! Negotiates the features of an XBoard engine.

use std::collections::HashMap;
use std::time::Duration;

use dilaram_text::split_word;

use crate::client::options::{self, EngineOption, Values};
use crate::ending::Fault;
use crate::process::{Parsed, Process};

/// How long the protocol says to wait for an engine that never sends `done`.
const TIME_FOR_FEATURES: Duration = Duration::from_secs(2);
const ACCEPTED_FEATURES: &str = "colors debug done memory myname name nps option ping reuse san setboard sigint sigterm smp time usermove variants";

#[derive(Default)]
pub struct Features {
    values: HashMap<String, String>,
    declared: Vec<EngineOption>,
}

impl Features {
    pub fn negotiate(process: &mut Process, timeout: Duration) -> Result<Self, Fault> {
        process.send("xboard\nprotover 2");
        let mut features = Self::default();
        let mut time_limit = timeout;
        while !features.has("done") {
            let mut replies = Vec::new();
            let parsed = process.wait(time_limit, |line| match split_word(line) {
                ("feature", pairs) => {
                    let is_first = features.values.is_empty();
                    features.read(pairs, &mut replies);
                    let is_news = features.has("done") || is_first && !features.values.is_empty();
                    if is_news { Parsed::Answer(()) } else { Parsed::Other }
                }
                _ => Parsed::Other,
            });
            replies.into_iter().for_each(|reply| process.send(reply));
            match parsed {
                Err(Fault::Hang(_)) if !features.values.is_empty() && !features.declines("done") => break,
                _ => parsed?,
            }
            if !features.declines("done") {
                time_limit = TIME_FOR_FEATURES;
            }
        }
        Ok(features)
    }

    fn read(&mut self, mut pairs: &str, replies: &mut Vec<String>) {
        while let Some((name, rest)) = pairs.split_once('=') {
            let (name, value) = (name.trim(), rest.strip_prefix('"').and_then(|rest| rest.split_once('"')));
            let (value, rest) = value.unwrap_or_else(|| split_word(rest));
            let is_accepted = ACCEPTED_FEATURES.split(' ').any(|known| known == name);
            replies.push(format!("{} {name}", if is_accepted { "accepted" } else { "rejected" }));
            if name == "option" {
                self.declared.extend(parse_option(value));
            }
            self.values.insert(name.to_owned(), value.to_owned());
            pairs = rest;
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "1")
    }

    pub fn declines(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "0")
    }

    /// An engine that lists no games may play any.
    pub fn plays(&self, game: &str) -> bool {
        !self.values.contains_key("variants") || self.lists(game)
    }

    pub fn lists(&self, game: &str) -> bool {
        self.values.get("variants").is_some_and(|games| games.split(',').any(|known| known.trim() == game))
    }

    /// The command that sets an option. UCI's `Hash` and `Threads` map to the protocol's `memory` and
    /// `cores`.
    pub fn option_command(&self, name: &str, value: &str) -> anyhow::Result<String> {
        let command = match name.to_ascii_lowercase().as_str() {
            "hash" | "memory" if self.has("memory") => "memory",
            "threads" | "cores" if self.has("smp") => "cores",
            _ => {
                return Ok(match options::accepted(&self.declared, name, value)? {
                    (name, "") => format!("option {name}"),
                    (name, "true") => format!("option {name}=1"),
                    (name, "false") => format!("option {name}=0"),
                    (name, value) => format!("option {name}={value}"),
                });
            }
        };
        anyhow::ensure!(
            value.parse::<u32>().is_ok(),
            "its option '{name}' takes a whole number, not '{value}'"
        );
        Ok(format!("{command} {value}"))
    }
}

/// Reads `NAME -KIND DETAILS`.
fn parse_option(text: &str) -> Option<EngineOption> {
    let (name, rest) = text.split_once(" -")?;
    let (kind, details) = split_word(rest);
    let numbers: Vec<i64> = details.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let choice = |text: &str| text.trim().trim_start_matches('*').to_owned();
    let values = match (kind, &numbers[..]) {
        ("spin" | "slider", &[_, least, most]) => Values::Range(least, most),
        ("check", _) => Values::OneOf(["true", "false", "1", "0"].map(choice).into()),
        ("combo", _) => Values::OneOf(details.split("///").map(choice).collect()),
        _ => Values::Any,
    };
    Some(EngineOption { name: name.to_owned(), values })
}
