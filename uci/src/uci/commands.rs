//! Finds the UCI command in a line.

use std::borrow::Cow;

use dilaram_text::split_word;

use crate::input::Line;

/// The commands of the UCI specification.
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
/// Our own commands. They count only as a line's first word.
pub const EXTENSIONS: [&str; 2] = ["d", "help"];

/// The line from its command onwards. The specification says to skip unknown words before a command.
pub fn from_command(line: &Line) -> Cow<'_, Line> {
    let command = line.command.as_str();
    // No UCI host sends `exit`, but a person at a terminal may.
    if command == "exit" {
        return Cow::Owned(Line::new("quit").expect("the line is not blank"));
    }
    if STANDARD.contains(&command) || EXTENSIONS.contains(&command) {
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

/// A predicate that matches lines with this command.
pub fn is(command: &str) -> impl Fn(&Line) -> bool {
    move |line| from_command(line).command == command
}
