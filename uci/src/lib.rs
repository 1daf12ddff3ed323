//! Dilaram's UCI and XBoard front ends. Internal to the `dilaram` program: any release may change it.
//!
//! One thread reads input and another searches. The caller's thread passes their lines and events to the
//! protocol in use. Only that thread changes the session or writes output, so replies stay in order.

mod book;
mod input;
mod options;
mod output;
mod protocol;
mod session;
mod tokens;
mod uci;
mod worker;
mod xboard;

use std::io::{self, Read, Write};

use crossbeam_channel::{never, select};
use dilaram_movegen::Variant;

use crate::input::{Line, LineQueue};
use crate::output::Output;
use crate::protocol::{Flow, Protocol};
use crate::session::Session;
use crate::uci::Uci;
use crate::xboard::Xboard;

const ENGINE_NAME: &str = concat!("Dilaram ", env!("CARGO_PKG_VERSION"));
/// Tells a person who has started the program without a subcommand what to do next.
pub const HELP: &str = "Dilaram is an engine for shatranj, chaturanga and co-chess, and is waiting for UCI or XBoard \
                        commands. Type 'quit', then run 'dilaram serve' to play in a browser, or 'dilaram --help' \
                        to see what else it does.";

/// Serves a host until it says `quit` or its input ends. The game is `variant` until it chooses another.
pub fn run(variant: Variant, input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let mut lines = Some(input::read_in_background(input)?);
    let mut session = Session::new(variant, Output::new(&mut output, &uci::PREFIXES))?;
    let mut protocol: Box<dyn Protocol> = Box::new(Uci::default());
    let mut queue = LineQueue::default();
    let no_lines = never();
    loop {
        session.output.check()?;
        if let Some(line) = queue.pop_if(|line| protocol.is_ready_for(line)) {
            match protocol.handle_line(&line, &mut session) {
                Flow::Continue => {}
                Flow::SwitchToXboard => protocol = Box::new(Xboard::new(&mut session)),
                Flow::Quit => return session.output.check(),
            }
            continue;
        }
        if !queue.is_empty() {
            protocol.handle_urgent_lines(&mut queue, &mut session);
        } else if lines.is_none() {
            protocol.stop_if_unbounded(&mut session);
            if !session.is_busy() {
                return session.output.check();
            }
        }
        select! {
            recv(session.events()) -> event => {
                let event = session.accept(event);
                protocol.handle_event(event, &mut session);
            }
            recv(lines.as_ref().filter(|_| queue.has_room()).unwrap_or(&no_lines)) -> line => match line {
                Ok(line) => queue.push(line?),
                Err(_) => lines = None,
            }
        }
    }
}

/// Parses `text` as a line of each protocol without running the command. The fuzzer calls this.
pub fn parse(variant: Variant, text: &str) {
    if let Some(line) = Line::new(text) {
        uci::parse(&line, variant);
        xboard::parse(&line);
    }
}
