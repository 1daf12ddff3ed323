//! Attack and geometry tables, all built by the compiler.
//!
//! Sliders use kindergarten bitboards: a multiplication gathers a line's six inner squares into an
//! index. The tables take 8 KB, which leaves the cache to the network, and need no PEXT, which is
//! very slow on some CPUs that have it.

use crate::bitboard::Bitboard;
use crate::{Color, Square};

type Offsets = [(i32, i32)];

const STRAIGHT: &Offsets = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: &Offsets = &[(1, 1), (-1, -1), (1, -1), (-1, 1)];
const KNIGHT_LEAPS: &Offsets = &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// An array of `$len` bit sets, each computed from its index.
macro_rules! table {
    ($len:literal, $zero:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// The squares reached by repeating each offset up to and including the first of `blockers`.
const fn slide(from: usize, offsets: &Offsets, blockers: u64) -> u64 {
    let mut reached = 0;
    let mut i = 0;
    while i < offsets.len() {
        let (mut file, mut rank) = (from as i32 % 8, from as i32 / 8);
        loop {
            file += offsets[i].0;
            rank += offsets[i].1;
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            let square = 1 << (rank * 8 + file);
            reached |= square;
            if blockers & square != 0 {
                break;
            }
        }
        i += 1;
    }
    reached
}

const fn leaps(offsets: &Offsets) -> [u64; 64] {
    table!(64, 0, |from| slide(from, offsets, !0))
}

const fn rays(offsets: &Offsets) -> [u64; 64] {
    table!(64, 0, |from| slide(from, offsets, 0))
}

/// The direction from `a` to `b` if they share a line.
const fn direction(a: usize, b: usize) -> Option<(i32, i32)> {
    let (files, ranks) = (b as i32 % 8 - a as i32 % 8, b as i32 / 8 - a as i32 / 8);
    let aligned = a != b && (files == 0 || ranks == 0 || files.abs() == ranks.abs());
    if aligned { Some((files.signum(), ranks.signum())) } else { None }
}

static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static KNIGHT: [u64; 64] = leaps(KNIGHT_LEAPS);
static FERZ: [u64; 64] = leaps(DIAGONAL);
static ALFIL: [u64; 64] = leaps(&[(2, 2), (-2, -2), (2, -2), (-2, 2)]);
static KING: [u64; 64] = table!(64, 0, |from| slide(from, STRAIGHT, !0) | FERZ[from]);
static LEAPING_KING: [u64; 64] = table!(64, 0, |from| KING[from] | KNIGHT[from]);
static ROOK_RAYS: [u64; 64] = rays(STRAIGHT);
static BISHOP_RAYS: [u64; 64] = rays(DIAGONAL);
static RISING: [u64; 64] = rays(&[(1, 1), (-1, -1)]);
static FALLING: [u64; 64] = rays(&[(1, -1), (-1, 1)]);

const A_FILE: u64 = Bitboard::A_FILE.0;
const B_FILE: u64 = A_FILE << 1;
/// Multiplying the a-file by this gathers a2 to a7 in the top six bits, in ascending order.
const GATHER_FILE: u64 = 0x0004_0810_2040_8000;

/// By file and inner occupancy: the attacked files, repeated on every rank.
static ALONG_FILES: [[u64; 64]; 8] = table!(8, [0; 64], |file| table!(64, 0, |inner| {
    slide(file, &[(1, 0), (-1, 0)], (inner as u64) << 1) * A_FILE
}));

/// By rank and inner occupancy: the attacked squares of the a-file.
static ALONG_RANKS: [[u64; 64]; 8] = table!(8, [0; 64], |rank| table!(64, 0, |inner| {
    let mut blockers = 0;
    let mut bit = 0;
    while bit < 6 {
        blockers |= (inner as u64 >> bit & 1) << (8 * (bit + 1));
        bit += 1;
    }
    slide(rank * 8, &[(0, 1), (0, -1)], blockers)
}));

static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| match direction(a, b) {
    Some(offset) => slide(a, &[offset], 1 << b) ^ 1 << b,
    None => 0,
}));

static RAY: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| match direction(a, b) {
    Some(offset) => slide(a, &[offset], 0),
    None => 0,
}));

static CO_SQUARES: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| {
    if a % 8 == b % 8 || a / 8 == b / 8 { 0 } else { 1 << (a & 56 | b & 7) | 1 << (b & 56 | a & 7) }
}));

macro_rules! lookup {
    ($($(#[$doc:meta])* $name:ident($($square:ident),+) in $table:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name($($square: Square),+) -> Bitboard {
            Bitboard($table$([$square.index()])+)
        }
    )*};
}

lookup! {
    knight(from) in KNIGHT;
    ferz(from) in FERZ;
    alfil(from) in ALFIL;
    king(from) in KING;
    /// A king that still has its leap.
    leaping_king(from) in LEAPING_KING;
    /// A rook on an empty board.
    rook_rays(from) in ROOK_RAYS;
    /// A bishop on an empty board.
    bishop_rays(from) in BISHOP_RAYS;
    /// The squares strictly between two on one line.
    between(a, b) in BETWEEN;
    /// The squares from `from`, exclusive, through `through` to the edge.
    ray(from, through) in RAY;
    /// The other two corners of the rectangle that two squares span, if they span one.
    co_squares(a, b) in CO_SQUARES;
}

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][from.index()])
}

/// The squares attacked by pawns, none of which may be on its last rank.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns - Bitboard::A_FILE).shifted(color.forward() - 1)
        | (pawns - Bitboard::H_FILE).shifted(color.forward() + 1)
}

/// The squares `files` to the left and to the right of the set's, for one or two files.
#[inline(always)]
fn beside(Bitboard(pieces): Bitboard, files: u32) -> u64 {
    let left_edge = A_FILE * ((1 << files) - 1);
    (pieces & !left_edge) >> files | pieces << files & !left_edge
}

/// The squares attacked by a set of knights.
#[inline(always)]
pub fn knights(pieces: Bitboard) -> Bitboard {
    let (near, far) = (beside(pieces, 1), beside(pieces, 2));
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

/// The squares attacked by a set of ferzes (`distance` 1) or alfils (2).
#[inline(always)]
pub fn diagonal_leapers(pieces: Bitboard, distance: u32) -> Bitboard {
    let sideways = beside(pieces, distance);
    Bitboard(sideways << (8 * distance) | sideways >> (8 * distance))
}

/// A slider's attacks along a diagonal.
#[inline(always)]
fn across(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 & line).wrapping_mul(B_FILE) >> 58;
    ALONG_FILES[from.file() as usize][inner as usize] & line
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(across(from, RISING[from.index()], occupied) | across(from, FALLING[from.index()], occupied))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (from.file(), from.rank());
    let on_rank = occupied.0 >> (8 * rank + 1) & 63;
    let on_file = (occupied.0 >> file & A_FILE).wrapping_mul(GATHER_FILE) >> 58;
    Bitboard(
        ALONG_FILES[file as usize][on_rank as usize] & Bitboard::rank(rank).0
            | ALONG_RANKS[rank as usize][on_file as usize] << file,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_stop_at_the_first_piece_for_every_occupancy() {
        type Lookup = fn(Square, Bitboard) -> Bitboard;
        for (lookup, offsets) in [(rook as Lookup, STRAIGHT), (bishop, DIAGONAL)] {
            for from in Square::all() {
                let lines = slide(from.index(), offsets, 0);
                let mut blockers = lines;
                while blockers != 0 {
                    blockers = (blockers - 1) & lines;
                    let expected = slide(from.index(), offsets, blockers);
                    assert_eq!(lookup(from, Bitboard(blockers | !lines)).0, expected, "{from}");
                }
            }
        }
    }
}
