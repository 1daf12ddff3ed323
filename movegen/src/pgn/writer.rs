//! Writes PGN, escaping tags and comments so that they read back as text.

use std::fmt::{self, Formatter};

use super::{Line, Record, comment, symbols};
use crate::Position;
use dilaram_text::printable;

/// Lines are broken between moves and comments, never within one.
const LINE_WIDTH: usize = 79;

/// The tags that every game begins with, before its result, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_tags(self, f)?;
        writeln!(f)?;
        let mut text = MoveText { out: f, column: 0, opening: false };
        text.line(&self.moves, self.start)?;
        text.word(self.result.as_str())?;
        f.write_str("\n\n")
    }
}

fn write_tags(record: &Record, f: &mut Formatter) -> fmt::Result {
    let mut others: Vec<_> = record.tags.iter().collect();
    for (name, unknown) in ROSTER {
        let found = others.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        write_tag(f, name, found.map_or(unknown, |index| &others.remove(index).1))?;
    }
    // Keep a value such as "+/-" for a forfeit, which the four standard results cannot express.
    let is_custom = |value: &&str| {
        let value = printable(value);
        !matches!(value.trim(), "" | "?") && symbols::tagged_verdict(value.as_bytes()).is_none()
    };
    write_tag(f, "Result", record.tag("Result").filter(is_custom).unwrap_or(record.result.as_str()))?;
    let variant = record.start.variant();
    // Keep another program's name for the game, because that program may not know ours.
    let is_alias = |name: &&str| symbols::is_foreign_name(name, variant);
    write_tag(f, "Variant", record.tag("Variant").map(str::trim).filter(is_alias).unwrap_or(variant.name()))?;
    if record.start != Position::start(variant) || record.tag("FEN").is_some() {
        write_tag(f, "SetUp", "1")?;
        write_tag(f, "FEN", &record.start.fen())?;
    }
    others.retain(|(name, _)| !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)));
    others.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))
}

fn write_tag(f: &mut Formatter, name: &str, value: &str) -> fmt::Result {
    let name = if name.is_empty() { "_".into() } else { name.replace(|c| !symbols::is_in_tag_name(c), "_") };
    let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{value}\"]")
}

struct MoveText<'a, 'b> {
    out: &'a mut Formatter<'b>,
    column: usize,
    /// Whether the next word begins a variation.
    opening: bool,
}

impl MoveText<'_, '_> {
    fn line(&mut self, line: &Line, mut position: Position) -> fmt::Result {
        self.comments(&line.comments)?;
        let mut interrupted = true;
        for node in &line.nodes {
            let number = position.turn_label(interrupted);
            let san = match position.san(&node.turn) {
                Ok(san) => san,
                Err(_) if node.turn.is_null() => symbols::NULL_MOVES[0].into(),
                // An illegal turn has no SAN. It goes out in coordinates, for the reader to refuse.
                Err(_) => node.turn.to_string(),
            };
            let (mark, nags) = match node.nags[..] {
                [first @ 1..=6, ref rest @ ..] => (symbols::MOVE_MARKS[usize::from(first) - 1], rest),
                ref all => ("", all),
            };
            self.word(&format!("{number}{san}{mark}"))?;
            nags.iter().try_for_each(|nag| self.word(&format!("${nag}")))?;
            self.comments(&node.comments)?;
            node.variations.iter().try_for_each(|variation| self.variation(variation, position))?;
            interrupted = !node.comments.is_empty() || !node.variations.is_empty();
            position = position.play_or_pass(&node.turn).unwrap_or(position);
        }
        Ok(())
    }

    fn variation(&mut self, line: &Line, position: Position) -> fmt::Result {
        self.opening = true;
        self.line(line, position)?;
        if self.opening {
            self.word("")?;
        }
        self.column += 1;
        self.out.write_str(")")
    }

    fn comments(&mut self, texts: &[String]) -> fmt::Result {
        for (index, text) in texts.iter().enumerate() {
            // Without an empty comment between them, these two would be read as one.
            if index > 0 && comment::needs_semicolons(text) && comment::needs_semicolons(&texts[index - 1]) {
                self.word("{}")?;
            }
            self.word(&comment::write(text))?;
        }
        Ok(())
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        let bracket = if std::mem::take(&mut self.opening) { "(" } else { "" };
        let width = |text: &str| text.chars().take_while(|&c| c != '\n').count();
        let length = bracket.len() + width(word);
        let (gap, column) = match self.column {
            0 => ("", 0),
            column if column + 1 + length > LINE_WIDTH => ("\n", 0),
            column => (" ", column + 1),
        };
        self.column = word.rsplit_once('\n').map_or(column + length, |(_, last)| width(last));
        write!(self.out, "{gap}{bracket}{word}")
    }
}
