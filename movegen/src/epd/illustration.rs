//! Reads a line of EPD whose board lacks a king, and so can be drawn but not played.

use super::syntax::{self, Operations};
use crate::notation::fen;
use crate::pgn::source::BYTE_ORDER_MARK;
use crate::pgn::symbols;
use crate::{Color, Kind, Piece, Setup, Square, Variant};

/// A board that lacks a king, with its operations. None of them but `variant` is interpreted.
#[doc(hidden)]
pub struct Illustration {
    pub setup: Setup,
    operations: Operations,
}

impl Illustration {
    /// Reads the [text](super::Error::text) of a line that the reader refused. `None` if it has both kings,
    /// or another fault.
    pub fn read(line: &[u8], assumed: Variant) -> Option<Self> {
        let (fen, rest) = syntax::split_fen(str::from_utf8(line).ok()?.trim_start_matches(BYTE_ORDER_MARK));
        let operations = syntax::operations(rest).ok()?;
        let variant = operations.get("variant").map_or(Ok(assumed), symbols::variant).ok()?;
        let setup = fen::parse(variant, fen).ok()?;
        let has_king =
            |color| Square::all().any(|it| setup.piece_at(it) == Some(Piece::new(color, Kind::King)));
        (!Color::ALL.into_iter().all(has_king)).then_some(Self { setup, operations })
    }

    /// `opcode` must be in lower case.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operations.get(opcode)
    }
}
