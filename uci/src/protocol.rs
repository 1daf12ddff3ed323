//! The interface that the UCI and XBoard front ends implement.

use crate::input::{Line, LineQueue};
use crate::session::Session;
use crate::worker::Event;

/// A translator between a host's lines and the session.
pub trait Protocol {
    fn handle_line(&mut self, line: &Line, session: &mut Session) -> Flow;

    /// Passes on what the search thread has found.
    fn handle_event(&mut self, event: Event, session: &mut Session);

    /// Ends a search that only a further command would end.
    fn stop_if_unbounded(&mut self, session: &mut Session);

    /// Whether `line` can be handled now. If not, it and all later lines wait for the running job.
    fn is_ready_for(&self, _line: &Line) -> bool {
        true
    }

    /// Handles queued commands that must not wait, such as `stop` and `isready`.
    fn handle_urgent_lines(&mut self, _backlog: &mut LineQueue, _session: &mut Session) {}
}

pub enum Flow {
    Continue,
    SwitchToXboard,
    Quit,
}
