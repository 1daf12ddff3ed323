//! One game as a book stores it: its result, start, main line and tags.

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Position, Variant};
use dilaram_storage::{FormatError, take};

use super::{VERDICTS, verdict_code};
use crate::codec::{put_number, put_text, put_turn, take_list, take_text, take_turn};
use crate::key::stable_hash;

/// The tags that tell two games with the same moves apart. Others, such as `Annotator`, differ between copies.
const IDENTIFYING_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Time", "UTCTime", "GameStartTime"];

/// Writes a game, and returns its fingerprint.
pub fn write(record: &Record, usual_start: &Position, out: &mut Vec<u8>) -> u64 {
    let mut play = vec![verdict_code(record.result)];
    put_text(&mut play, &if record.start == *usual_start { String::new() } else { record.start.fen() });
    put_number(&mut play, record.moves.nodes.len() as u64);
    record.moves.nodes.iter().for_each(|node| put_turn(&mut play, &node.turn));
    out.extend(&play);
    put_number(out, record.tags.len() as u64);
    record.tags.iter().flat_map(|(name, value)| [name, value]).for_each(|text| put_text(out, text));

    for name in IDENTIFYING_TAGS {
        let is_known = |value: &&str| value.contains(|c| !matches!(c, '?' | '.'));
        put_text(&mut play, record.tag(name).map(str::trim).filter(is_known).unwrap_or_default());
    }
    stable_hash(&play)
}

/// The moves may be illegal.
pub fn read(mut bytes: &[u8], variant: Variant) -> Result<Record, FormatError> {
    let ([result], fen) = (take(&mut bytes)?, take_text(&mut bytes)?);
    let start = if fen.is_empty() { Ok(Position::start(variant)) } else { Position::from_fen(variant, &fen) };
    let mut record = Record::new(&Game::new(start.map_err(|_| FormatError::Damaged)?));
    record.result = *VERDICTS.get(usize::from(result)).ok_or(FormatError::Damaged)?;
    record.moves = take_list(&mut bytes, take_turn)?.into_iter().collect();
    record.tags = take_list(&mut bytes, |bytes| Ok((take_text(bytes)?, take_text(bytes)?)))?;
    Ok(record)
}
