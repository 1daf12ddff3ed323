//! The XBoard front end: runs the commands of the protocol's version 2.

mod claims;
mod clock;
mod command;
mod player;
mod replies;
mod variants;

use dilaram_movegen::{Color, Game, MoveError, Position, Square, Variant};
use dilaram_text::excerpt;

use self::clock::GameClock;
use self::command::Command;
use self::player::{Mode, Player};
use crate::HELP;
use crate::input::Line;
use crate::options::{EngineSetting, Setting};
use crate::output::MessagePrefixes;
use crate::protocol::{Flow, Protocol};
use crate::session::{NO_POSITION, Session};
use crate::worker::Event;

const PREFIXES: MessagePrefixes = MessagePrefixes { notice: "telluser", error: "tellusererror" };

pub struct Xboard {
    player: Player,
    /// The game that `new` begins.
    default_variant: Variant,
    /// Pings to be answered once we have moved.
    pings: Vec<i64>,
    /// The square of the piece that a person has picked up.
    lifted: Option<Square>,
}

impl Protocol for Xboard {
    fn handle_line(&mut self, line: &Line, session: &mut Session) -> Flow {
        let result = match Command::read(line) {
            Ok(Command::Quit) => return Flow::Quit,
            Ok(command) => self.command(command, line, session),
            Err(cause) => {
                // The host's board has changed, or may have if the line was truncated before its first word.
                if ["setboard", "edit", ""].contains(&line.command.as_str()) {
                    self.set_up(None, session);
                }
                Err(cause)
            }
        };
        if let Err(cause) = result {
            session.output.send(format!("Error ({cause}): {}", excerpt(&line.text)));
        }
        self.answer_pings(session);
        Flow::Continue
    }

    fn handle_event(&mut self, event: Event, session: &mut Session) {
        match event {
            Event::Report(report) => self.player.report(&report, session),
            Event::BookMove(known, _) => self.player.report_book_move(&known, session),
            Event::Answer(answer) => self.player.finish_search(answer, session),
            Event::PerftMove(..) | Event::PerftTotal(_) => unreachable!("only UCI counts"),
        }
        self.answer_pings(session);
    }

    fn stop_if_unbounded(&mut self, session: &mut Session) {
        if self.player.is_unbounded() {
            self.player.cancel(session);
        }
    }
}

impl Xboard {
    pub fn new(session: &mut Session) -> Self {
        session.output.prefixes = &PREFIXES;
        session.send_variant_notice();
        Self { player: Player::new(), default_variant: session.variant(), pings: Vec::new(), lifted: None }
    }

    fn command(&mut self, command: Command, line: &Line, session: &mut Session) -> Result<(), String> {
        let player = &mut self.player;
        match command {
            Command::Protover => {
                replies::features(self.default_variant).for_each(|line| session.output.send(line))
            }
            Command::New => {
                if player.mode != Mode::Analyze {
                    player.mode = Mode::Play(Color::Black);
                }
                player.depth = None;
                player.time.restart();
                session.set(Setting::Engine(EngineSetting::Clear));
                self.start_game(self.default_variant, session);
            }
            Command::Variant(variant) => {
                self.start_game(variant, session);
                session.announce_variant();
                variants::definition(variant).iter().for_each(|line| session.output.send(line));
            }
            Command::SetBoard(fen) => {
                let position = Position::from_fen(session.variant(), fen);
                let position =
                    position.map_err(|error| session.output.error(format!("Illegal position: {error}")));
                self.set_up(position.ok(), session);
            }
            Command::Move(text) => self.user_move(text, session),
            Command::Unknown if is_move(&line.text, session.variant()) => self.user_move(&line.text, session),
            Command::Unknown => return Err("unknown command".into()),
            Command::TakeBack(plies) => {
                let game = session.game.as_mut().ok_or(NO_POSITION)?;
                if game.turns().len() < plies {
                    return Err("no move to take back".into());
                }
                (0..plies).for_each(|_| drop(game.undo()));
                player.restart(session);
            }
            Command::Force => {
                // Hosts do not name chess, but any `variant` has come by now.
                session.check_files();
                self.enter(Mode::Force, session);
            }
            Command::Exit if player.mode == Mode::Analyze => self.enter(Mode::Force, session),
            Command::Analyze => self.enter(Mode::Analyze, session),
            Command::PlayOther => {
                let side = session.position().ok_or(NO_POSITION)?.side_to_move();
                self.enter(Mode::Play(!side), session);
            }
            Command::Go if session.game.is_none() => return Err(NO_POSITION.into()),
            Command::Go if !player.is_thinking() => player.go(session),
            Command::MoveNow => {
                while self.player.is_thinking()
                    && let Some(event) = session.drain()
                {
                    self.handle_event(event, session);
                }
            }
            Command::TimeControl(control) => {
                let ply = session.game.as_ref().map_or(0, |game| game.turns().len());
                player.time = GameClock::new(control, ply);
                player.apply_settings(session);
            }
            Command::Depth(depth) => {
                player.depth = Some(depth);
                player.apply_settings(session);
            }
            Command::Ponder(ponders) => {
                player.ponders = ponders;
                player.apply_settings(session);
            }
            Command::Set(setting) => {
                session.set(setting);
                player.apply_settings(session);
            }
            Command::Time(remaining) => player.time.remaining = remaining,
            Command::Post(posts) => player.posts = posts,
            Command::Ping(number) => self.pings.push(number),
            Command::Hint => player.hint(session),
            Command::Book => {
                replies::book_moves(&session.book_moves()).for_each(|line| session.output.send(line))
            }
            Command::Lift(from) => {
                self.lifted = Some(from);
                let markers = variants::highlight(session.position().ok_or(NO_POSITION)?, from);
                session.output.send(markers);
            }
            Command::Put(to) => {
                let choice = self.lifted.and_then(|from| variants::choice(session.position()?, from, to));
                choice.iter().for_each(|line| session.output.send(line));
            }
            Command::Show => session.show_position(),
            Command::Help => session.output.notice(HELP),
            Command::Go | Command::Exit | Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    fn enter(&mut self, mode: Mode, session: &mut Session) {
        self.player.mode = mode;
        self.player.restart(session);
    }

    fn start_game(&mut self, variant: Variant, session: &mut Session) {
        session.start_game(variant);
        self.player.is_set_up = false;
        self.player.time.restart_count();
        self.player.restart(session);
    }

    fn set_up(&mut self, position: Option<Position>, session: &mut Session) {
        session.game = position.map(Game::new);
        self.player.is_set_up = true;
        self.player.time.restart_count();
        self.player.restart(session);
    }

    fn user_move(&mut self, text: &str, session: &mut Session) {
        // XBoard undoes the move only if the reason contains none of its command names, so these are short.
        let played = match &mut session.game {
            None => Err(" (no position)"),
            Some(_) if self.player.is_thinking() => Err(" (not your turn)"),
            Some(game) => {
                let played =
                    game.position().parse_turn(text).and_then(|turn| game.play(&turn).map(|()| turn));
                played.map_err(|error| match error {
                    MoveError::Malformed(_) => " (not a move)",
                    MoveError::Ambiguous(_) => " (ambiguous)",
                    MoveError::MissingPromotion(_) => " (promotion missing)",
                    MoveError::MissingTransport { .. } => " (transport missing)",
                    MoveError::IllegalTransport { .. } => " (wrong transport)",
                    MoveError::GameTooLong => " (the game is at its limit of length)",
                    _ => "",
                })
            }
        };
        match played {
            Ok(turn) => self.player.on_opponent_move(&turn, session),
            Err(reason) => session.output.send(format!("Illegal move{reason}: {}", excerpt(text))),
        }
    }

    fn answer_pings(&mut self, session: &mut Session) {
        if !self.player.is_thinking() {
            self.pings.drain(..).for_each(|number| session.output.send(format!("pong {number}")));
        }
    }
}

/// Whether `text` has the form of a move, legal or not.
fn is_move(text: &str, variant: Variant) -> bool {
    !matches!(Position::start(variant).parse_turn(text), Err(MoveError::Malformed(_)))
}

/// Parses `line` without running it, for the fuzzer.
pub fn parse(line: &Line) {
    drop(Command::read(line));
}
