//! Zobrist hashing: the random numbers that make up a position's key.

use crate::rights::RightSet;
use crate::{Piece, Square};

/// SplitMix64 streams, one for each table.
const fn keys<const N: usize>(stream: usize) -> [u64; N] {
    let mut keys = [0; N];
    let mut i = 0;
    while i < N {
        let mut bits = ((stream * 64 + i + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[i] = bits ^ bits >> 31;
        i += 1;
    }
    keys
}

static PIECES: [[u64; 64]; Piece::INDICES] = {
    let mut pieces = [[0; 64]; Piece::INDICES];
    let mut piece = 0;
    while piece < Piece::INDICES {
        pieces[piece] = keys(piece);
        piece += 1;
    }
    pieces
};
static RIGHTS: [u64; 16] = {
    let mut rights = keys(Piece::INDICES);
    // An empty board has the key 0.
    rights[0] = 0;
    rights
};
static EN_PASSANT: [u64; 8] = keys(Piece::INDICES + 1);
static WAITING: [u64; 64] = keys(Piece::INDICES + 2);
static VACATED: [u64; 64] = keys(Piece::INDICES + 3);
pub const BLACK_TO_MOVE: u64 = keys::<1>(Piece::INDICES + 4)[0];

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

#[inline(always)]
pub fn rights(rights: RightSet) -> u64 {
    RIGHTS[rights.index()]
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    EN_PASSANT[square.file() as usize]
}

#[inline(always)]
pub fn waiting(square: Square) -> u64 {
    WAITING[square.index()]
}

#[inline(always)]
pub fn vacated(square: Square) -> u64 {
    VACATED[square.index()]
}
