//! Finds the command in a line.

use std::borrow::Cow;

use dilaram_text::split_word;

use crate::input::Line;

/// Those of the specification.
pub const STANDARD: [&str; 11] = [
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "debug",
    "register",
    "quit",
];
/// These count only as a line's first word.
pub const OTHERS: [&str; 2] = ["d", "help"];

/// The line from its command on, for the specification has unknown words before one skipped.
pub fn from_command(line: &Line) -> Cow<'_, Line> {
    let command = line.command.as_str();
    // No UCI host sends `exit`, but a person at a terminal may.
    if command == "exit" {
        return Cow::Owned(Line::new("quit").expect("the line is not blank"));
    }
    if STANDARD.contains(&command) || OTHERS.contains(&command) {
        return Cow::Borrowed(line);
    }
    let mut rest = line.arguments().unwrap_or_default();
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if STANDARD.iter().any(|known| known.eq_ignore_ascii_case(word)) {
            break;
        }
        rest = after;
    }
    Line::new(rest).map_or(Cow::Borrowed(line), Cow::Owned)
}

/// A test for lines with this command.
pub fn is(command: &str) -> impl Fn(&Line) -> bool {
    move |line| from_command(line).command == command
}
