//! The UCI front end: runs each command, and decides when to send `bestmove`.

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
use crate::input::{Line, LineQueue};
use crate::options::{self, EngineSetting, Setting};
use crate::output::MessagePrefixes;
use crate::protocol::{Flow, Protocol};
use crate::session::{NO_POSITION, Session, terminal_score};
use crate::tokens::split_at_keyword;
use crate::worker::{Event, Job};

pub const PREFIXES: MessagePrefixes = MessagePrefixes { notice: "info string", error: "info string error:" };

#[derive(Default)]
pub struct Uci {
    has_received_a_line: bool,
    /// After `uci`, the host can no longer switch to XBoard.
    has_received_uci: bool,
    /// This is set from `go` until its `bestmove`.
    search: Option<Search>,
    is_running_perft: bool,
}

struct Search {
    is_bounded: bool,
    is_infinite: bool,
    is_pondering: bool,
    /// The result of a search that ended before `stop` or `ponderhit`.
    answer: Option<Answer>,
}

impl Search {
    fn holds_answer(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    fn is_unbounded(&self) -> bool {
        self.holds_answer() || !self.is_bounded
    }
}

impl Protocol for Uci {
    fn handle_line(&mut self, line: &Line, session: &mut Session) -> Flow {
        if line.command == "xboard" && !self.has_received_uci {
            self.stop(session);
            return Flow::SwitchToXboard;
        }
        if !std::mem::replace(&mut self.has_received_a_line, true) {
            session.send_variant_notice();
        }
        let line = from_command(line);
        let arguments = line.arguments();
        match line.command.as_str() {
            "go" => self.go(arguments, session),
            // A line that was truncated before its first word may also have been a position.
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

    fn handle_event(&mut self, event: Event, session: &mut Session) {
        match (event, &mut self.search) {
            (Event::Report(report), Some(_)) => {
                session.output.send(replies::info(&report, session.shows_wdl()))
            }
            (Event::BookMove(known, chances), _) => {
                session.output.notice(format!("book move {}", known.turn));
                if let Some(info) = replies::book_info(&known, chances.filter(|_| session.shows_wdl())) {
                    session.output.send(info);
                }
            }
            (Event::Answer(answer), Some(search)) => {
                search.answer = Some(answer);
                self.answer_if_due(session);
            }
            (Event::Report(_) | Event::Answer(_), None) => unreachable!("a search is kept until it answers"),
            (Event::PerftMove(turn, count), _) => session.output.send(format!("{turn}: {count}")),
            (Event::PerftTotal(total), _) => {
                self.is_running_perft = false;
                match total {
                    Some(total) => session.output.send(format!("Nodes searched: {total}")),
                    None => session.output.notice("perft was stopped"),
                }
            }
        }
        session.configure_engine();
    }

    fn stop_if_unbounded(&mut self, session: &mut Session) {
        if self.search.as_ref().is_some_and(Search::is_unbounded) {
            self.stop(session);
        }
    }

    /// Scripts send `go perft` and then `isready` or `quit`, and expect the whole count first.
    fn is_ready_for(&self, line: &Line) -> bool {
        !self.is_running_perft && (!is("go")(line) || self.search.as_ref().is_none_or(Search::is_unbounded))
    }

    fn handle_urgent_lines(&mut self, queue: &mut LineQueue, session: &mut Session) {
        if queue.has(is("stop")) || (queue.has(is("quit")) && !self.is_running_perft) {
            session.stop();
        }
        while !self.is_running_perft && queue.take(is("isready")).is_some() {
            session.output.send(UciMessage::ReadyOk);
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
                    self.has_received_uci = true;
                    replies::handshake(session.variant()).for_each(|message| session.output.send(message));
                }
                Some(UciMessage::IsReady) => {
                    session.prefault_hash();
                    session.output.send(UciMessage::ReadyOk);
                }
                Some(UciMessage::UciNewGame) => session.set(Setting::Engine(EngineSetting::Clear)),
                Some(UciMessage::Stop) => self.stop(session),
                Some(UciMessage::PonderHit) => self.ponder_hit(session),
                Some(UciMessage::Quit) => {
                    self.stop(session);
                    return Ok(Flow::Quit);
                }
                _ => {
                    let choices = [&commands::STANDARD[..], &commands::EXTENSIONS].concat().join(", ");
                    return Err(format!("unknown command '{}'; choose from {choices}", excerpt(command)));
                }
            },
        }
        Ok(Flow::Continue)
    }

    fn go(&mut self, arguments: Result<&str, String>, session: &mut Session) {
        self.stop(session);
        let go = Go::read(arguments, session.position(), session.limits());
        let problem = if session.game.is_none() { Some(NO_POSITION) } else { go.error.as_deref() };
        problem.into_iter().for_each(|problem| session.output.error(problem));
        if go.is_perft {
            if let (Some(&position), Some(depth), None) = (session.position(), go.perft_depth, problem) {
                self.is_running_perft = true;
                session.start(Job::Perft(position, depth), Signals::new());
            }
            return;
        }
        self.search = Some(Search {
            is_bounded: go.is_bounded(),
            is_infinite: go.is_infinite,
            is_pondering: go.is_pondering,
            answer: None,
        });
        let Some(game) = session.game.clone() else {
            return self.handle_event(Event::Answer(Answer::default()), session);
        };
        if let Some(score) = terminal_score(&game) {
            session.output.send(replies::terminal_info(score, session.shows_wdl()));
        }
        let signals = if go.is_pondering { Signals::pondering() } else { Signals::new() };
        let is_analysis = go.is_infinite || !(go.is_bounded() || go.is_pondering);
        let job = if is_analysis { Job::Search(game, go.limits) } else { session.move_job(game, go.limits) };
        session.start(job, signals);
    }

    /// Returns only after writing `bestmove`, so that later commands cannot affect this search.
    fn stop(&mut self, session: &mut Session) {
        if let Some(search) = &mut self.search {
            (search.is_infinite, search.is_pondering) = (false, false);
        }
        while let Some(event) = session.drain() {
            self.handle_event(event, session);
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
            session.output.send(replies::best_move(&answer));
        }
    }
}

/// Parses a one-word command. The filter is needed because vampirc-uci also accepts `isreadyy`.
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

/// Parses `line` without running it, for the fuzzer.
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
