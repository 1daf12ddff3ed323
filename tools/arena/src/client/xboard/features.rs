//! What an XBoard engine says that it can do.

use std::collections::HashMap;
use std::time::Duration;

use dilaram_text::split_word;

use crate::client::offers::{self, Offer, Values};
use crate::ending::Fault;
use crate::process::{Heard, Process};

/// The protocol's wait for an engine that never says `done`.
const TIME_FOR_FEATURES: Duration = Duration::from_secs(2);
const HONOURED: &str = "colors debug done memory myname name nps option ping reuse san setboard sigint sigterm smp time usermove variants";

#[derive(Default)]
pub struct Features {
    values: HashMap<String, String>,
    offers: Vec<Offer>,
}

impl Features {
    pub fn negotiate(process: &mut Process, timeout: Duration) -> Result<Self, Fault> {
        process.send("xboard\nprotover 2");
        let mut features = Self::default();
        let mut patience = timeout;
        while !features.has("done") {
            let mut replies = Vec::new();
            let heard = process.wait(patience, |line| match split_word(line) {
                ("feature", pairs) => {
                    let is_first = features.values.is_empty();
                    features.read(pairs, &mut replies);
                    let is_news = features.has("done") || is_first && !features.values.is_empty();
                    if is_news { Heard::Answer(()) } else { Heard::Aside }
                }
                _ => Heard::Aside,
            });
            replies.into_iter().for_each(|reply| process.send(reply));
            match heard {
                Err(Fault::Hang(_)) if !features.values.is_empty() && !features.declines("done") => break,
                _ => heard?,
            }
            if !features.declines("done") {
                patience = TIME_FOR_FEATURES;
            }
        }
        Ok(features)
    }

    fn read(&mut self, mut pairs: &str, replies: &mut Vec<String>) {
        while let Some((name, rest)) = pairs.split_once('=') {
            let (name, value) = (name.trim(), rest.strip_prefix('"').and_then(|rest| rest.split_once('"')));
            let (value, rest) = value.unwrap_or_else(|| split_word(rest));
            let is_honoured = HONOURED.split(' ').any(|known| known == name);
            replies.push(format!("{} {name}", if is_honoured { "accepted" } else { "rejected" }));
            if name == "option" {
                self.offers.extend(read_offer(value));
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
        self.values.get("variants").is_none_or(|games| games.split(',').any(|known| known.trim() == game))
    }

    /// The protocol has commands of its own for the hash table and the threads. They go by UCI's names too.
    pub fn option_command(&self, name: &str, value: &str) -> anyhow::Result<String> {
        let command = match name.to_ascii_lowercase().as_str() {
            "hash" | "memory" if self.has("memory") => "memory",
            "threads" | "cores" if self.has("smp") => "cores",
            _ => {
                return Ok(match offers::accepted(&self.offers, name, value)? {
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
fn read_offer(text: &str) -> Option<Offer> {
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
    Some(Offer { name: name.to_owned(), values })
}
