//! A whole position in 32 bytes, so that two positions never share a key.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Position, Wing};
use siphasher::sip::SipHasher13;

/// Positions share their analysis whatever their half-move clocks, if the clocks are at most this...
const MAX_SHARED_CLOCK: u16 = 30;
/// ...and at least this many plies from the limit.
pub const CLOCK_HORIZON: u16 = 60;

const PIECES: usize = 8;
const OVERLOADED: usize = 24;
const RIGHTS: usize = 28;
const EN_PASSANT: usize = 29;
const CLOCK: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub [u8; 32]);

impl Key {
    /// All that the rule on repetition looks at, which leaves out the clock.
    pub fn of(position: &Position) -> Self {
        let (mut occupied, mut pieces, mut overloaded) = (0u64, 0u128, 0u32);
        for (index, (square, piece)) in position.pieces().enumerate() {
            occupied |= 1 << square.index();
            pieces |= (piece.kind() as u128 | (piece.color() as u128) << 3) << (4 * index);
            overloaded |= u32::from(piece.is_overloaded()) << index;
        }
        let mut rights = position.side_to_move() as u8;
        for color in Color::ALL {
            let [king, queen] = Wing::ALL.map(|wing| position.has_castling(color, wing));
            rights = rights << 2 | u8::from(king || position.has_leap(color)) << 1 | u8::from(queen);
        }
        let mut bytes = [0; 32];
        bytes[..PIECES].copy_from_slice(&occupied.to_le_bytes());
        bytes[PIECES..OVERLOADED].copy_from_slice(&pieces.to_le_bytes());
        bytes[OVERLOADED..RIGHTS].copy_from_slice(&overloaded.to_le_bytes());
        bytes[RIGHTS] = rights;
        bytes[EN_PASSANT] = position.en_passant().map_or(0, |square| square.index() as u8);
        Self(bytes)
    }

    /// The key of analysis that holds only at the half-move clock of `position`.
    pub fn at_clock_of(mut self, position: &Position) -> Self {
        self.0[CLOCK..].copy_from_slice(&position.half_move_clock().saturating_add(1).to_le_bytes());
        self
    }

    /// The key that all low clocks share, if this is the key of one clock.
    pub fn without_clock(mut self) -> Option<Self> {
        let has_clock = self.0[CLOCK..] != [0; 2];
        self.0[CLOCK..].fill(0);
        has_clock.then_some(self)
    }
}

/// Whether the half-move clock is too far from its limit for a search to depend on it.
pub fn has_low_clock(position: &Position) -> bool {
    let clock = position.half_move_clock();
    clock <= MAX_SHARED_CLOCK && clock + CLOCK_HORIZON <= position.variant().settings().clock_limit
}

/// A hash that files hold, and that must therefore never change.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}
