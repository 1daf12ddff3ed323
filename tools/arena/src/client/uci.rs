use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_movegen::{Game, Position, Turn, Variant};
use dilaram_text::split_word;

use super::offers::{self, Offer, Values};
use super::{Client, Clocks, Reply, Score, Thought, refusal};
use crate::ending::{Ending, Fault, excerpt};
use crate::process::{Heard, Process};
use crate::{Limits, Match, Player};

const VARIANT_OPTION: &str = "UCI_Variant";
/// UCI has no error message. These begin the ones that engines print.
const COMPLAINTS: [&str; 2] = ["error", "no such option"];

pub struct Uci {
    process: Process,
    limits: Limits,
    ponders: bool,
    timeout: Duration,
    /// The `position` command for the game's first `turns_written` turns.
    position: String,
    turns_written: usize,
    /// The reply that came with its last move, unchecked.
    expected: String,
    /// The reply that it is pondering on. While this is set, it owes a `bestmove`.
    pondering: Option<Turn>,
}

impl Uci {
    pub fn greet(mut process: Process, player: &Player, terms: &Match) -> anyhow::Result<Self> {
        let (variant, timeout) = (terms.variant, terms.answer_timeout());
        process.send("uci");
        let mut offers = Vec::new();
        let greeting = process.wait(timeout, |line| match split_word(line) {
            ("uciok", _) => Heard::Answer(()),
            ("option", rest) => {
                offers.extend(read_offer(rest));
                Heard::Aside
            }
            _ => Heard::Aside,
        });
        greeting.map_err(|fault| anyhow!("it {fault} after 'uci' (is it a UCI engine?)"))?;

        let offers_variants = offers::find(&offers, VARIANT_OPTION).is_some();
        let mut settings = Vec::new();
        let mut set = |setting| settings.push(setting);
        if let Some(name) = &player.variant_name {
            set((VARIANT_OPTION, name.as_str()));
        } else if offers_variants {
            let choice = offers::accepted(&offers, VARIANT_OPTION, variant.name());
            set(choice.with_context(|| format!("it does not play {variant}"))?);
        } else {
            ensure!(
                variant == Variant::Chess,
                "it does not play {variant}, for it has no {VARIANT_OPTION} option \
                 (if it does, add variant={variant} to its settings)"
            );
        }
        if player.ponders {
            set(offers::accepted(&offers, "Ponder", "true").context("it cannot ponder")?);
        }
        for (name, value) in &player.options {
            set(offers::accepted(&offers, name, value)?);
        }

        for (name, value) in settings {
            // An engine of one game may well not know the option that was forced on it.
            if let Some(complaint) = set_option(&mut process, name, value, timeout)?
                && (offers_variants || name != VARIANT_OPTION)
            {
                bail!("it refuses its option '{name}': '{complaint}'");
            }
        }

        let mut engine = Self {
            process,
            limits: player.limits,
            ponders: player.ponders,
            timeout,
            position: String::new(),
            turns_written: 0,
            expected: String::new(),
            pondering: None,
        };
        engine.synchronise().map_err(|fault| anyhow!("it {fault} after its options are set"))?;
        Ok(engine)
    }

    fn synchronise(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        self.wait_for("readyok", self.timeout, &mut Thought::default()).map(drop)
    }

    /// The rest of the next line that begins with `answer`.
    fn wait_for(&mut self, answer: &str, patience: Duration, thought: &mut Thought) -> Result<String, Fault> {
        self.process.wait(patience, |line| match split_word(line) {
            (word, rest) if word == answer => Heard::Answer(rest.to_owned()),
            ("info", rest) => {
                *thought = read_thought(rest).unwrap_or(*thought);
                Heard::Aside
            }
            _ => Heard::Unknown,
        })
    }

    /// The commands that start a search, on the opponent's time if there is a `guess` at its reply.
    fn search(&mut self, game: &Game, clocks: Clocks, guess: Option<&Turn>) -> String {
        for turn in &game.turns()[self.turns_written..] {
            let _ = write!(self.position, "{} {turn}", if self.turns_written == 0 { " moves" } else { "" });
            self.turns_written += 1;
        }
        let (mut text, side) = match guess {
            Some(guess) => (format!("{} {guess}\ngo ponder", self.position), !game.position().side_to_move()),
            None => (format!("{}\ngo", self.position), game.position().side_to_move()),
        };
        let mut add = |name: &str, value: Option<u128>| value.map(|value| write!(text, " {name} {value}"));
        if let Some(own) = clocks[side as usize] {
            let [white, black] = clocks.map(|clock| clock.unwrap_or(own));
            // Some engines take a time of 0 for no limit.
            add("wtime", Some(white.remaining.as_millis().max(1)));
            add("btime", Some(black.remaining.as_millis().max(1)));
            add("winc", Some(white.control.increment.as_millis()));
            add("binc", Some(black.control.increment.as_millis()));
            add("movestogo", own.moves_to_go().map(u128::from));
        }
        add("movetime", self.limits.move_time.map(|time| time.as_millis()));
        add("depth", self.limits.depth.map(|depth| depth.get().into()));
        add("nodes", self.limits.nodes.map(|nodes| nodes.get().into()));
        text
    }
}

impl Client for Uci {
    fn begin(&mut self, opening: &Game) -> Result<(), Fault> {
        if self.pondering.take().is_some() {
            self.wait_for("bestmove", self.timeout, &mut Thought::default())?;
        }
        let start = opening.positions()[0];
        let is_usual = start == Position::start(start.variant());
        self.position =
            if is_usual { "position startpos".into() } else { format!("position fen {}", start.fen()) };
        self.turns_written = 0;
        self.process.send("ucinewgame");
        self.synchronise()
    }

    fn think(&mut self, game: &Game, clocks: Clocks, patience: Duration) -> Result<Reply, Fault> {
        let commands = match self.pondering.take() {
            Some(guess) if game.turns().last() == Some(&guess) => "ponderhit".to_owned(),
            Some(_) => {
                self.process.send("stop");
                self.wait_for("bestmove", self.timeout, &mut Thought::default())?;
                self.search(game, clocks, None)
            }
            None => self.search(game, clocks, None),
        };
        let asked = Instant::now();
        self.process.send(commands);
        let mut thought = Thought::default();
        let answer = self.wait_for("bestmove", patience, &mut thought)?;
        let (text, rest) = split_word(&answer);
        self.expected = split_word(rest).1.to_owned();
        let turn = game.position().parse_coordinates(text).map_err(|error| refusal(text, &error))?;
        Ok(Reply { turn, thought, time: self.process.last_arrival().saturating_duration_since(asked) })
    }

    fn played(&mut self, game: &Game, clocks: Clocks) {
        if self.ponders
            && let Ok(guess) = game.position().parse_coordinates(&self.expected)
            && game.position().play(&guess).is_ok_and(|after| after.outcome().is_none())
        {
            let commands = self.search(game, clocks, Some(&guess));
            self.process.send(commands);
            self.pondering = Some(guess);
        }
    }

    fn end(&mut self, _: &Ending) {
        if self.pondering.is_some() {
            self.process.send("stop");
        }
    }

    fn quit(&mut self) {
        self.process.quit();
    }
}

/// Returns the first error that the engine prints in answer.
fn set_option(
    process: &mut Process,
    name: &str,
    value: &str,
    timeout: Duration,
) -> anyhow::Result<Option<String>> {
    let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
    process.send(format!("setoption name {name}{value}\nisready"));
    let mut complaint = None;
    let ready = process.wait(timeout, |line| {
        if split_word(line).0 == "readyok" {
            return Heard::Answer(());
        }
        let text = line.strip_prefix("info string").unwrap_or(line).trim_start();
        if COMPLAINTS.iter().any(|start| text.to_ascii_lowercase().starts_with(start)) {
            complaint.get_or_insert_with(|| excerpt(text));
        }
        Heard::Aside
    });
    if complaint.is_none() {
        ready.map_err(|fault| anyhow!("it {fault} after its option '{name}' is set"))?;
    }
    Ok(complaint)
}

/// Reads what follows `option`.
fn read_offer(text: &str) -> Option<Offer> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (name, rest) = text.strip_prefix("name ")?.split_once(" type ")?;
    let number = |key| rest.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
    let values = match (split_word(rest).0, number("min"), number("max")) {
        ("spin", Some(least), Some(most)) => Values::Range(least, most),
        ("check", ..) => Values::OneOf(vec!["true".into(), "false".into()]),
        ("combo", ..) => Values::OneOf(rest.split(" var ").skip(1).map(str::to_owned).collect()),
        _ => Values::Any,
    };
    Some(Offer { name: name.to_owned(), values })
}

/// Reads what follows `info`, if it gives the best line's score, and not just a bound on it.
fn read_thought(text: &str) -> Option<Thought> {
    let mut thought = Thought::default();
    let mut words = text.split_ascii_whitespace();
    while let Some(word) = words.next() {
        match word {
            "pv" | "string" => break,
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next() != Some("1") => return None,
            "depth" => thought.depth = words.next()?.parse().ok()?,
            "cp" => thought.score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => thought.score = Some(Score::Mate(words.next()?.parse().ok()?)),
            _ => {}
        }
    }
    thought.score.and(Some(thought))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_no_score() {
        for bound in ["depth 9 score mate 10 lowerbound pv e2e3", "score upperbound cp -700 depth 9"] {
            assert_eq!(read_thought(bound), None, "{bound}");
        }
    }

    #[test]
    fn only_the_best_line_gives_a_score() {
        let thought = |score, depth| Some(Thought { score: Some(score), depth });
        assert_eq!(
            read_thought("depth 7 multipv 1 score cp -12 pv e2e3"),
            thought(Score::Centipawns(-12), 7)
        );
        assert_eq!(read_thought("score  mate 3\tdepth 9 seldepth 11"), thought(Score::Mate(3), 9));
        for other in
            ["depth 7 multipv 2 score cp 5", "depth 8 currmove e2e3", "string score cp 5", "score cp"]
        {
            assert_eq!(read_thought(other), None, "{other}");
        }
    }
}
