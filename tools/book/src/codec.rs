//! Numbers, text and moves, as a book's file holds them.

use dilaram_movegen::{Kind, Square, Step, Turn};
use dilaram_storage::{FormatError, take};

/// Set in a step that another step of the same turn follows.
const CONTINUES: u16 = 1 << 15;

/// Writes LEB128.
pub fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn take_number(bytes: &mut &[u8]) -> Result<u64, FormatError> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let [byte] = take(bytes)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(FormatError::Damaged)
}

/// Reads a count, and then that many items.
pub fn take_list<T>(
    bytes: &mut &[u8],
    mut item: impl FnMut(&mut &[u8]) -> Result<T, FormatError>,
) -> Result<Vec<T>, FormatError> {
    (0..take_number(bytes)?).map(|_| item(bytes)).collect()
}

pub fn put_text(out: &mut Vec<u8>, text: &str) {
    put_number(out, text.len() as u64);
    out.extend(text.as_bytes());
}

pub fn take_text(bytes: &mut &[u8]) -> Result<String, FormatError> {
    let length = usize::try_from(take_number(bytes)?).ok();
    let text = length.and_then(|length| bytes.split_off(..length)).ok_or(FormatError::Damaged)?;
    String::from_utf8(text.to_vec()).map_err(|_| FormatError::Damaged)
}

pub fn put_turn(out: &mut Vec<u8>, turn: &Turn) {
    for (number, step) in (1..).zip(turn.steps()) {
        let promotion = step.promotion().map_or(0, |kind| kind as u16);
        let bits = step.from().index() as u16 | (step.to().index() as u16) << 6 | promotion << 12;
        out.extend((if number < turn.steps().len() { bits | CONTINUES } else { bits }).to_le_bytes());
    }
}

/// The turn may be illegal.
pub fn take_turn(bytes: &mut &[u8]) -> Result<Turn, FormatError> {
    let mut steps = Vec::new();
    loop {
        let bits = u16::from_le_bytes(take(bytes)?);
        let square = |shift: u16| Square::from_index((bits >> shift & 63).into()).ok_or(FormatError::Damaged);
        let promotion = Kind::ALL.get(usize::from(bits >> 12 & 7)).ok_or(FormatError::Damaged)?;
        steps.push(Step::new(square(0)?, square(6)?).promoting(*promotion));
        if bits & CONTINUES == 0 {
            return Turn::new(&steps).ok_or(FormatError::Damaged);
        }
    }
}
