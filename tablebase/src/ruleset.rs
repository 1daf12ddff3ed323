//! The facts about a game that tables depend on, derived from its move generator.

use std::sync::{LazyLock, Mutex, PoisonError};

use dilaram_movegen::internal::{Bitboard, Board, Leap, Settings, VariantExt};
use dilaram_movegen::{Color, Family, Kind, Piece, Square, Variant};
use foldhash::HashMap;

use crate::MAX_PIECES;
use crate::move_gen::MoveGen;

/// With a fifth piece, co-chess effects can undo one another, so tables would depend on each other in a
/// cycle.
const MOST_MODERN_PIECES: usize = 4;

/// The most pieces that a table of the game can have. Chess and co-chess have tables only without rule settings.
pub fn most_pieces(variant: Variant) -> usize {
    match variant {
        _ if variant.family() == Family::Ancient => MAX_PIECES,
        Variant::Custom(_) => 0,
        _ => MOST_MODERN_PIECES,
    }
}

pub struct Ruleset {
    pub settings: &'static Settings,
    pub move_gen: Box<dyn MoveGen>,
    /// For each kind of piece, its *orbits*: the sets of squares that it cannot leave without capturing. They
    /// are sorted by their lowest square.
    orbits: [Vec<Bitboard>; 6],
    orbit_numbers: [[u8; 64]; 6],
    /// What a pawn can become on each file.
    pub promotions: [Vec<Kind>; 8],
    /// Whether pawns promote alike on mirrored files.
    pub mirrors_pawns: bool,
}

impl Ruleset {
    pub fn of(variant: Variant) -> &'static Self {
        static KNOWN: LazyLock<Mutex<HashMap<Variant, &'static Ruleset>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(variant).or_insert_with(|| Box::leak(Self::new(variant).into()))
    }

    fn new(variant: Variant) -> Self {
        let (settings, move_gen) = (variant.settings(), <dyn MoveGen>::of(variant));
        let orbits = Kind::ALL.map(|kind| match kind {
            // A piece can be transported anywhere.
            _ if settings.multi_step() => vec![Bitboard::FULL],
            Kind::Pawn => (0..8).map(Bitboard::file).collect(),
            _ => orbits(&*move_gen, kind),
        });
        let orbit_numbers = orbits.each_ref().map(|orbits| {
            std::array::from_fn(|square| {
                orbits.iter().take_while(|set| set.0 >> square & 1 == 0).count() as u8
            })
        });
        let promotions: [_; 8] = std::array::from_fn(|file| promotions(variant, &*move_gen, file as u8));
        let mirrors_pawns = promotions.iter().eq(promotions.iter().rev());
        Self { settings, move_gen, orbits, orbit_numbers, promotions, mirrors_pawns }
    }

    pub fn orbits(&self, kind: Kind) -> &[Bitboard] {
        &self.orbits[kind as usize]
    }

    #[inline]
    pub fn orbit_number(&self, kind: Kind, square: Square) -> u8 {
        self.orbit_numbers[kind as usize][square.index()]
    }

    pub fn has_leap(&self) -> bool {
        self.settings.leap != Leap::None
    }

    #[inline]
    pub fn check_takes_leap(&self) -> bool {
        self.settings.leap == Leap::UntilCheck
    }

    #[inline]
    pub fn may_castle(&self, board: &Board) -> bool {
        board.has_rights() && !self.has_leap()
    }

    /// Whether play can reach this board, as far as checks show.
    #[inline]
    pub fn is_legal(&self, board: &Board) -> bool {
        let side = board.side();
        let keeps_lost_leap =
            self.check_takes_leap() && board.has_leap(side) && self.move_gen.in_check(board, side);
        !keeps_lost_leap && !self.move_gen.in_check(board, !side)
    }
}

fn orbits(move_gen: &dyn MoveGen, kind: Kind) -> Vec<Bitboard> {
    let (mut orbits, mut rest) = (Vec::new(), Bitboard::FULL);
    while rest.any() {
        let (mut orbit, mut reached) = (Bitboard::EMPTY, Bitboard::of(rest.first()));
        while orbit != reached {
            orbit = reached;
            orbit.into_iter().for_each(|from| reached |= move_gen.attacks(kind, from, Bitboard::EMPTY));
        }
        orbits.push(orbit);
        rest -= orbit;
    }
    orbits
}

fn promotions(variant: Variant, move_gen: &(dyn MoveGen + 'static), file: u8) -> Vec<Kind> {
    let mut board = Board::without_pieces(variant, Color::White, [false; 2]);
    for (color, kind, file, rank) in [
        (Color::White, Kind::King, 0, 0),
        (Color::Black, Kind::King, 7, 0),
        (Color::White, Kind::Pawn, file, 6),
    ] {
        board.add_piece(Piece::new(color, kind), (Bitboard::file(file) & Bitboard::rank(rank)).first());
    }
    move_gen.steps(&board).iter().filter_map(|step| step.promotion()).collect()
}
