//! The Universal Chess Interface.

mod commands;
mod go;
mod position;
mod replies;

use dilaram_engine::{Answer, Signals};
use dilaram_movegen::{Position, Variant};
use dilaram_text::{excerpt, split_word};
use vampirc_uci::{UciMessage, parse_one};

use self::commands::{from_command, is};
use self::go::Go;
use crate::HELP;
use crate::input::{Backlog, Line};
use crate::options::{self, EngineSetting, Setting};
use crate::output::Dialect;
use crate::protocol::{Flow, Protocol};
use crate::session::{NO_POSITION, Session, final_score};
use crate::words::split_at_keyword;
use crate::worker::{Event, Job};

pub const DIALECT: Dialect = Dialect { notice: "info string", error: "info string error:" };

#[derive(Default)]
pub struct Uci {
    has_spoken: bool,
    /// The host has said `uci`, so it is too late for `xboard`.
    is_chosen: bool,
    /// From `go` until its `bestmove`.
    search: Option<Search>,
    is_counting: bool,
}

struct Search {
    variant: Variant,
    is_bounded: bool,
    is_infinite: bool,
    is_pondering: bool,
    /// Found, but not yet asked for.
    answer: Option<Answer>,
}

impl Search {
    fn holds_answer(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    fn is_endless(&self) -> bool {
        self.holds_answer() || !self.is_bounded
    }
}

impl Protocol for Uci {
    fn obey(&mut self, line: &Line, session: &mut Session) -> Flow {
        if line.command == "xboard" && !self.is_chosen {
            self.stop(session);
            return Flow::SwitchToXboard;
        }
        if !std::mem::replace(&mut self.has_spoken, true) {
            session.give_notice();
        }
        let line = from_command(line);
        let arguments = line.arguments();
        match line.command.as_str() {
            "go" => self.go(arguments, session),
            // A line that is cut before its first word may be a position too.
            "position" | "" => {
                let game = arguments.and_then(|arguments| position::read(arguments, session.variant()));
                session.game = game.map_err(|error| session.output.error(error)).ok();
            }
            command => match arguments.and_then(|arguments| self.command(command, arguments, session)) {
                Ok(flow) => return flow,
                Err(error) => session.output.error(error),
            },
        }
        Flow::Continue
    }

    fn relay(&mut self, event: Event, session: &mut Session) {
        match (event, &mut self.search) {
            (Event::Report(report), Some(search)) => {
                let chances = session.shows_chances().then(|| report.score.chances(search.variant));
                session.output.say(replies::info(&report, chances));
            }
            (Event::Answer(answer), Some(search)) => {
                search.answer = Some(answer);
                self.answer_if_due(session);
            }
            (Event::Report(_) | Event::Answer(_), None) => unreachable!("a search is kept until it answers"),
            (Event::Branch(turn, count), _) => session.output.say(format!("{turn}: {count}")),
            (Event::Total(total), _) => {
                self.is_counting = false;
                match total {
                    Some(total) => session.output.say(format!("Nodes searched: {total}")),
                    None => session.output.notice("perft was stopped"),
                }
            }
        }
        session.configure_engine();
    }

    fn stop_if_endless(&mut self, session: &mut Session) {
        if self.search.as_ref().is_some_and(Search::is_endless) {
            self.stop(session);
        }
    }

    /// Scripts send `go perft` and then `isready` or `quit`, and expect the whole count first.
    fn is_ready_for(&self, line: &Line) -> bool {
        !self.is_counting && (!is("go")(line) || self.search.as_ref().is_none_or(Search::is_endless))
    }

    fn look_ahead(&mut self, backlog: &mut Backlog, session: &mut Session) {
        if backlog.has(is("stop")) || (backlog.has(is("quit")) && !self.is_counting) {
            session.stop();
        }
        while !self.is_counting && backlog.take(is("isready")).is_some() {
            session.output.say(UciMessage::ReadyOk);
        }
    }
}

impl Uci {
    fn command(&mut self, command: &str, arguments: &str, session: &mut Session) -> Result<Flow, String> {
        match command {
            "setoption" => session.set(read_option(arguments)?),
            "d" => session.show_position(),
            "help" => session.output.notice(HELP),
            "debug" | "register" => {}
            _ => match short_command(command) {
                Some(UciMessage::Uci) => {
                    self.is_chosen = true;
                    replies::introduction(session.variant()).for_each(|message| session.output.say(message));
                }
                Some(UciMessage::IsReady) => {
                    session.warm_up();
                    session.output.say(UciMessage::ReadyOk);
                }
                Some(UciMessage::UciNewGame) => session.set(Setting::Engine(EngineSetting::Clear)),
                Some(UciMessage::Stop) => self.stop(session),
                Some(UciMessage::PonderHit) => self.ponder_hit(session),
                Some(UciMessage::Quit) => {
                    self.stop(session);
                    return Ok(Flow::Quit);
                }
                _ => {
                    let choices = [&commands::STANDARD[..], &commands::OTHERS].concat().join(", ");
                    return Err(format!("unknown command '{}'; choose from {choices}", excerpt(command)));
                }
            },
        }
        Ok(Flow::Continue)
    }

    fn go(&mut self, arguments: Result<&str, String>, session: &mut Session) {
        self.stop(session);
        let go = Go::read(arguments, session.position(), session.limits());
        let problem = if session.game.is_none() { Some(NO_POSITION) } else { go.fault.as_deref() };
        problem.into_iter().for_each(|problem| session.output.error(problem));
        if go.is_perft {
            if let (Some(&position), Some(depth), None) = (session.position(), go.perft_depth, problem) {
                self.is_counting = true;
                session.start(Job::Perft(position, depth), Signals::new());
            }
            return;
        }
        self.search = Some(Search {
            variant: session.variant(),
            is_bounded: go.is_bounded(),
            is_infinite: go.is_infinite,
            is_pondering: go.is_pondering,
            answer: None,
        });
        let Some(game) = session.game.clone() else {
            return self.relay(Event::Answer(Answer::default()), session);
        };
        if let Some(score) = final_score(&game) {
            let chances = session.shows_chances().then(|| score.chances(session.variant()));
            session.output.say(replies::final_info(score, chances));
        }
        let signals = if go.is_pondering { Signals::pondering() } else { Signals::new() };
        session.start(Job::Search(game, go.limits), signals);
    }

    /// Returns once `bestmove` is written, so that later lines never meet an earlier search.
    fn stop(&mut self, session: &mut Session) {
        if let Some(search) = &mut self.search {
            (search.is_infinite, search.is_pondering) = (false, false);
        }
        while let Some(event) = session.drain() {
            self.relay(event, session);
        }
        self.answer_if_due(session);
    }

    fn ponder_hit(&mut self, session: &mut Session) {
        if let Some(search) = &mut self.search {
            search.is_pondering = false;
        }
        session.ponder_hit();
        self.answer_if_due(session);
    }

    fn answer_if_due(&mut self, session: &mut Session) {
        let due = self.search.take_if(|search| search.answer.is_some() && !search.holds_answer());
        if let Some(answer) = due.and_then(|search| search.answer) {
            session.output.say(replies::best_move(&answer));
        }
    }
}

/// A command of one word. The parser also takes a word that only begins with one.
fn short_command(word: &str) -> Option<UciMessage> {
    Some(parse_one(word)).filter(|message| message.to_string() == word)
}

fn read_option(arguments: &str) -> Result<Setting, String> {
    let (keyword, rest) = split_word(arguments);
    if !keyword.eq_ignore_ascii_case("name") {
        return Err(format!("write 'setoption name NAME value VALUE', not '{}'", excerpt(arguments)));
    }
    let (name, value) = split_at_keyword(rest, "value");
    options::read(options::all(), name, value)
}

/// Runs the reader that `line` would meet.
pub fn parse(line: &Line, variant: Variant) {
    let line = from_command(line);
    let Ok(arguments) = line.arguments() else { return };
    match line.command.as_str() {
        "go" => drop(Go::read(Ok(arguments), Some(&Position::start(variant)), Default::default())),
        "position" => drop(position::read(arguments, variant)),
        "setoption" => drop(read_option(arguments)),
        command => drop(short_command(command)),
    }
}
