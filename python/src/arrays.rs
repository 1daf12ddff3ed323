//! Packs positions into bytes, laid out as the NumPy record types in `arrays.py`.

use std::path::{Path, PathBuf};

use dilaram_engine::Signals;
use dilaram_movegen::{Color, Position, Wing};
use dilaram_train::{GameReader, GameRecord};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::Board;
use crate::values::{Object, piece_type, value_error};
use crate::{interruptible, paths};

#[pyfunction]
pub fn pack_boards<'py>(boards: &Object<'py>) -> PyResult<Bound<'py, PyByteArray>> {
    let mut bytes = Vec::new();
    for board in boards.try_iter()? {
        pack(board?.cast::<Board>()?.try_borrow()?.position(), &mut bytes);
    }
    Ok(PyByteArray::new(boards.py(), &bytes))
}

/// The name of the file's variant, and a record for each position in which a move was played.
#[pyfunction]
pub fn pack_self_play(py: Python<'_>, path: PathBuf) -> PyResult<(&'static str, Bound<'_, PyByteArray>)> {
    paths::check_file(py, &path)?;
    let read = interruptible::run(py, None, |signals| read_self_play(&path, signals))?;
    let (variant, bytes) =
        read.map_err(|error| value_error(error.context(format!("cannot read {path:?}"))))?;
    Ok((variant, PyByteArray::new(py, &bytes)))
}

fn read_self_play(path: &Path, signals: &Signals) -> anyhow::Result<(&'static str, Vec<u8>)> {
    let (games, mut bytes) = (GameReader::open(path)?, Vec::new());
    let variant = games.header.variant.name();
    for stored in games.take_while(|_| !signals.is_stopped()) {
        pack_game(&stored?.record()?, &mut bytes)?;
    }
    Ok((variant, bytes))
}

fn pack_game(game: &GameRecord, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
    let mut position = game.start;
    for (turn, score) in &game.turns {
        let result: i8 =
            game.winner.map_or(0, |winner| if winner == position.side_to_move() { 1 } else { -1 });
        let step = turn.first();
        pack(&position, bytes);
        bytes.extend(game.index.to_le_bytes());
        bytes.extend(score.to_le_bytes());
        bytes.extend([result.cast_unsigned(), step.from().index() as u8, step.to().index() as u8]);
        bytes.push(step.promotion().map_or(0, piece_type));
        position = position.play(turn)?;
    }
    Ok(())
}

fn pack(position: &Position, bytes: &mut Vec<u8>) {
    let (mut pieces, mut overloaded) = ([0; 64], 0u64);
    for (square, piece) in position.pieces() {
        pieces[square.index()] =
            piece.color().for_white(piece_type(piece.kind()).cast_signed()).cast_unsigned();
        overloaded |= u64::from(piece.is_overloaded()) << square.index();
    }
    bytes.extend(pieces);
    bytes.extend(overloaded.to_le_bytes());
    bytes.push(u8::from(position.side_to_move() == Color::White));
    bytes.extend(
        Color::ALL
            .map(|color| Wing::ALL.map(|wing| u8::from(position.has_castling(color, wing))))
            .as_flattened(),
    );
    bytes.extend(Color::ALL.map(|color| u8::from(position.has_leap(color))));
    bytes.push(position.en_passant().map_or(u8::MAX, |square| square.index() as u8));
    bytes.extend(position.half_move_clock().to_le_bytes());
}
