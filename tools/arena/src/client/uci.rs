//! Talks to a UCI engine.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Position, Turn, Variant};
use dilaram_text::split_word;

use super::options::{self, EngineOption, Values};
use super::{Client, Clocks, Reply, Score, SearchInfo, move_fault, takes_settings};
use crate::ending::{Ending, Fault, excerpt};
use crate::process::{Parsed, Process};
use crate::{Limits, Match, Player};

const VARIANT_OPTION: &str = "UCI_Variant";
/// UCI defines no error message. The ones that engines print begin with these words.
const ERROR_PREFIXES: [&str; 2] = ["error", "no such option"];

pub struct Uci {
    process: Process,
    limits: Limits,
    ponders: bool,
    timeout: Duration,
    /// The `position` command for the game's first `turns_written` moves.
    position: String,
    turns_written: usize,
    /// The ponder move from its last `bestmove`, not yet checked.
    suggested_ponder_move: String,
    /// The move that it is pondering on. While this is set, a `bestmove` is still to come.
    pondering: Option<Turn>,
}

impl Uci {
    pub fn handshake(mut process: Process, player: &Player, config: &Match) -> anyhow::Result<Self> {
        let (variant, timeout) = (config.variant, config.answer_timeout());
        process.send("uci");
        let mut declared = Vec::new();
        let greeting = process.wait(timeout, |line| match split_word(line) {
            ("uciok", _) => Parsed::Answer(()),
            ("option", rest) => {
                declared.extend(parse_option(rest));
                Parsed::Other
            }
            _ => Parsed::Other,
        });
        greeting.map_err(|fault| anyhow!("it {fault} after 'uci' (is it a UCI engine?)"))?;

        let has_variant_option = options::find(&declared, VARIANT_OPTION).is_some();
        let mut settings = Vec::new();
        let mut set = |setting| settings.push(setting);
        if let Some(name) = &player.variant_name {
            set((VARIANT_OPTION, name.as_str()));
        } else if has_variant_option {
            let listed = |name| options::accepted(&declared, VARIANT_OPTION, name);
            let choice = match listed(variant.plain_name()) {
                Err(_) if takes_settings(variant, |name| listed(name).is_ok()) => {
                    Ok((VARIANT_OPTION, variant.name()))
                }
                choice => choice,
            };
            set(choice.with_context(|| format!("it does not play {variant}"))?);
        } else {
            ensure!(
                variant == Variant::Chess,
                "it does not play {variant}, for it has no {VARIANT_OPTION} option \
                 (if it does, add variant={variant} to its settings)"
            );
        }
        if player.ponders {
            set(options::accepted(&declared, "Ponder", "true").context("it cannot ponder")?);
        }
        for (name, value) in &player.options {
            set(options::accepted(&declared, name, value)?);
        }

        for (name, value) in settings {
            // An engine that plays only one game may not know `UCI_Variant`, which `variant=` sends anyway.
            if let Some(error) = set_option(&mut process, name, value, timeout)?
                && (has_variant_option || name != VARIANT_OPTION)
            {
                bail!("it refuses its option '{name}': '{error}'");
            }
        }

        let mut engine = Self {
            process,
            limits: player.limits,
            ponders: player.ponders,
            timeout,
            position: String::new(),
            turns_written: 0,
            suggested_ponder_move: String::new(),
            pondering: None,
        };
        engine.wait_until_ready().map_err(|fault| anyhow!("it {fault} after its options are set"))?;
        Ok(engine)
    }

    fn wait_until_ready(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        self.wait_for("readyok", self.timeout, &mut SearchInfo::default()).map(drop)
    }

    /// Waits for a line that begins with `answer`, and returns the rest of it.
    fn wait_for(
        &mut self,
        answer: &str,
        time_limit: Duration,
        info: &mut SearchInfo,
    ) -> Result<String, Fault> {
        self.process.wait(time_limit, |line| match split_word(line) {
            (word, rest) if word == answer => Parsed::Answer(rest.to_owned()),
            ("info", rest) => {
                *info = parse_info(rest).unwrap_or(*info);
                Parsed::Other
            }
            _ => Parsed::Unknown,
        })
    }

    /// The commands that start a search. With a `ponder_move`, the search is on the opponent's time.
    fn search(&mut self, game: &Game, clocks: Clocks, ponder_move: Option<&Turn>) -> String {
        for turn in &game.turns()[self.turns_written..] {
            let _ = write!(self.position, "{} {turn}", if self.turns_written == 0 { " moves" } else { "" });
            self.turns_written += 1;
        }
        let (mut text, side) = match ponder_move {
            Some(ponder_move) => {
                (format!("{} {ponder_move}\ngo ponder", self.position), !game.position().side_to_move())
            }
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
            self.wait_for("bestmove", self.timeout, &mut SearchInfo::default())?;
        }
        let start = opening.positions()[0];
        let is_usual = start == Position::start(start.variant());
        self.position =
            if is_usual { "position startpos".into() } else { format!("position fen {}", start.fen()) };
        self.turns_written = 0;
        self.process.send("ucinewgame");
        self.wait_until_ready()
    }

    fn think(&mut self, game: &Game, clocks: Clocks, time_limit: Duration) -> Result<Reply, Fault> {
        let commands = match self.pondering.take() {
            Some(ponder_move) if game.turns().last() == Some(&ponder_move) => "ponderhit".to_owned(),
            Some(_) => {
                self.process.send("stop");
                self.wait_for("bestmove", self.timeout, &mut SearchInfo::default())?;
                self.search(game, clocks, None)
            }
            None => self.search(game, clocks, None),
        };
        let asked = Instant::now();
        self.process.send(commands);
        let mut info = SearchInfo::default();
        let answer = self.wait_for("bestmove", time_limit, &mut info)?;
        let (text, rest) = split_word(&answer);
        self.suggested_ponder_move = split_word(rest).1.to_owned();
        let turn = game.position().parse_coordinates(text).map_err(|error| move_fault(text, &error))?;
        Ok(Reply { turn, info, time: self.process.last_arrival().saturating_duration_since(asked) })
    }

    fn played(&mut self, game: &Game, clocks: Clocks) {
        if self.ponders
            && let Ok(ponder_move) = game.position().parse_coordinates(&self.suggested_ponder_move)
            && game.position().play(&ponder_move).is_ok_and(|after| after.outcome().is_none())
        {
            let commands = self.search(game, clocks, Some(&ponder_move));
            self.process.send(commands);
            self.pondering = Some(ponder_move);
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
    let mut error = None;
    let ready = process.wait(timeout, |line| {
        if split_word(line).0 == "readyok" {
            return Parsed::Answer(());
        }
        let text = line.strip_prefix("info string").unwrap_or(line).trim_start();
        if ERROR_PREFIXES.iter().any(|start| text.to_ascii_lowercase().starts_with(start)) {
            error.get_or_insert_with(|| excerpt(text));
        }
        Parsed::Other
    });
    if error.is_none() {
        ready.map_err(|fault| anyhow!("it {fault} after its option '{name}' is set"))?;
    }
    Ok(error)
}

/// Reads what follows `option`.
fn parse_option(text: &str) -> Option<EngineOption> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (name, rest) = text.strip_prefix("name ")?.split_once(" type ")?;
    let number = |key| rest.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
    let values = match (split_word(rest).0, number("min"), number("max")) {
        ("spin", Some(least), Some(most)) => Values::Range(least, most),
        ("check", ..) => Values::OneOf(vec!["true".into(), "false".into()]),
        ("combo", ..) => Values::OneOf(rest.split(" var ").skip(1).map(str::to_owned).collect()),
        _ => Values::Any,
    };
    Some(EngineOption { name: name.to_owned(), values })
}

/// Reads what follows `info`, if it gives the best line's score, and not just a bound on it.
fn parse_info(text: &str) -> Option<SearchInfo> {
    let mut info = SearchInfo::default();
    let mut words = text.split_ascii_whitespace();
    while let Some(word) = words.next() {
        match word {
            "pv" | "string" => break,
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next() != Some("1") => return None,
            "depth" => info.depth = words.next()?.parse().ok()?,
            "cp" => info.score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => info.score = Some(Score::Mate(words.next()?.parse().ok()?)),
            _ => {}
        }
    }
    info.score.and(Some(info))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_no_score() {
        for bound in ["depth 9 score mate 10 lowerbound pv e2e3", "score upperbound cp -700 depth 9"] {
            assert_eq!(parse_info(bound), None, "{bound}");
        }
    }

    #[test]
    fn only_the_best_line_gives_a_score() {
        let info = |score, depth| Some(SearchInfo { score: Some(score), depth });
        assert_eq!(parse_info("depth 7 multipv 1 score cp -12 pv e2e3"), info(Score::Centipawns(-12), 7));
        assert_eq!(parse_info("score  mate 3\tdepth 9 seldepth 11"), info(Score::Mate(3), 9));
        for other in
            ["depth 7 multipv 2 score cp 5", "depth 8 currmove e2e3", "string score cp 5", "score cp"]
        {
            assert_eq!(parse_info(other), None, "{other}");
        }
    }
}
