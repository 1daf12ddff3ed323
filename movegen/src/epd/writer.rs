//! Writes a line of EPD.

use super::{MAX_LINE_BYTES, Record, opcodes, parse, syntax};
use crate::Position;
use dilaram_text::excerpt;

/// The operands that are moves or numbers, which EPD does not quote.
const UNQUOTED: [&str; 11] = ["am", "bm", "pm", "pv", "sm", "acd", "acn", "acs", "ce", "dm", "rc"];

impl Record {
    /// The opcodes and operands, apart from those that are part of the position.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        let all =
            self.operations.operands.iter().map(|(opcode, operand)| (opcode.as_str(), operand.as_str()));
        all.filter(|(opcode, _)| !opcodes::POSITION.contains(opcode))
    }

    /// The record of a position with these opcodes and operands, and these [notes](Self::notes), and its line
    /// of EPD. The line names its game, and has `hmvc` and `fmvn` where they are needed. It fails unless it
    /// reads back as it was given.
    ///
    /// ```
    /// use dilaram_movegen::{Position, Variant, epd};
    ///
    /// let position = Position::from_fen(Variant::Chess, "7k/8/6K1/8/8/8/8/R7 w")?;
    /// let (_, line) = epd::Record::write(&position, &[("bm", "Ra8#"), ("id", "one; two")], &[])?;
    /// assert_eq!(line, r#"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "one; two"; variant "chess";"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(
        position: &Position,
        operations: &[(&str, &str)],
        notes: &[&str],
    ) -> Result<(Self, String), String> {
        let mut line = position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
        for &(opcode, operand) in operations {
            if opcodes::POSITION.iter().any(|known| known.eq_ignore_ascii_case(opcode)) {
                return Err(format!("{opcode} is taken from the position, and cannot be given"));
            }
            line += &format!(" {};", operation(opcode, operand)?);
        }
        line += &format!(" variant \"{}\";", position.variant());
        for (opcode, number, usual) in
            [("hmvc", position.half_move_clock().into(), 0), ("fmvn", position.move_number(), 1)]
        {
            if number != usual {
                line += &format!(" {opcode} {number};");
            }
        }
        for &note in notes {
            if !syntax::operations(note).is_ok_and(|read| read.notes == [note]) || has_line_break(note) {
                return Err(format!("'{}' cannot be written as a note", excerpt(note)));
            }
            line += &format!(" {note};");
        }
        if line.len() >= MAX_LINE_BYTES {
            return Err(format!("the line is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10));
        }
        Ok((parse(&line, 1, position.variant(), false)?, line))
    }
}

fn has_line_break(text: &str) -> bool {
    text.contains(['\n', '\r'])
}

/// An opcode with its operand, in the first form that reads back unchanged.
fn operation(opcode: &str, operand: &str) -> Result<String, String> {
    let name = opcode.to_ascii_lowercase();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !syntax::split_name(&name).1.is_empty() {
        return Err(format!(
            "'{}' is not an opcode, which has only letters, digits and '_'",
            excerpt(opcode)
        ));
    }
    if has_line_break(operand) {
        return Err(format!("{name}: EPD cannot hold a line break"));
    }
    let mut forms = [format!("{name} \"{}\"", operand.replace('"', "\\\"")), format!("{name} {operand}")];
    if UNQUOTED.contains(&name.as_str()) {
        forms.reverse();
    }
    let reads_back =
        |form: &String| syntax::operations(form).is_ok_and(|read| read.get(&name) == Some(operand));
    forms
        .into_iter()
        .find(reads_back)
        .ok_or_else(|| format!("{name}: EPD cannot hold '{}'", excerpt(operand)))
}
