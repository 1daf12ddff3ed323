//! The board that the search copies for each move, with its bitboards, mailbox and Zobrist key.

use crate::bitboard::Bitboard;
use crate::games::Info;
use crate::rights::RightSet;
use crate::settings::Settings;
use crate::{Affected, Color, Kind, Piece, Square, Step, Variant, zobrist};

/// Is told which pieces leave and enter which squares while a step is played.
pub trait Observer {
    #[inline(always)]
    fn left(&mut self, _piece: Piece, _square: Square) {}

    #[inline(always)]
    fn entered(&mut self, _piece: Piece, _square: Square) {}

    /// The last `left` and `entered`, or for a removal the last `left`, were a co-effect and not part of the move itself.
    #[inline(always)]
    fn affected(&mut self, _piece: Affected) {}
}

impl Observer for () {}

/// The state of play in any game, small enough to copy for every move. It names its game, but applies no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
    overloaded: Bitboard,
    /// In Transchess, the transported pieces that the side to move has still to place.
    waiting: Bitboard,
    /// The squares that such pieces have already left in this turn.
    vacated: Bitboard,
    key: u64,
    game: &'static Info,
    pieces: [Option<Piece>; 64],
    clock: u16,
    side: Color,
    rights: RightSet,
    en_passant: Option<Square>,
}

impl Board {
    #[inline]
    pub(crate) fn empty(variant: Variant) -> Self {
        Self {
            kinds: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            overloaded: Bitboard::EMPTY,
            waiting: Bitboard::EMPTY,
            vacated: Bitboard::EMPTY,
            key: 0,
            game: variant.definition(),
            pieces: [None; 64],
            clock: 0,
            side: Color::White,
            rights: RightSet::NONE,
            en_passant: None,
        }
    }

    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    /// The game's rules. Generic code calls `Rules::settings` instead, which is a constant in a preset.
    #[inline(always)]
    pub fn settings(&self) -> &'static Settings {
        &self.game.settings
    }

    #[inline(always)]
    pub fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key after `step`, unless it promotes, has an effect or changes a right. For prefetching.
    #[inline(always)]
    pub fn likely_key_after(&self, step: Step) -> u64 {
        let (mover, to) = (self.piece_on(step.from()), step.to());
        let captured = self.piece_at(to).map_or(0, |piece| zobrist::piece(piece, to));
        self.key
            ^ zobrist::piece(mover, step.from())
            ^ zobrist::piece(mover, to)
            ^ captured
            ^ zobrist::BLACK_TO_MOVE
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.clock
    }

    /// Set only if the capture is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    /// The piece on a square that is known to hold one.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Piece {
        self.piece_at(square).expect("the square holds a piece")
    }

    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind as usize]
    }

    #[inline(always)]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.color(color) & self.kind(kind)
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Kind::King).first()
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub fn overloaded(&self) -> Bitboard {
        self.overloaded
    }

    /// The transported pieces that further steps of this turn must place.
    #[inline(always)]
    pub fn waiting(&self) -> Bitboard {
        self.waiting
    }

    /// The board without the pieces that wait to be placed. It is fit only for finding attacks.
    #[inline(always)]
    pub fn without_waiting(mut self) -> Self {
        for square in self.waiting {
            self.take(square, &mut ());
        }
        self
    }

    #[inline(always)]
    pub(crate) fn vacated(&self) -> Bitboard {
        self.vacated
    }

    /// Meaningful only in the games that have the leap.
    #[inline(always)]
    pub fn has_leap(&self, color: Color) -> bool {
        self.rights.has(RightSet::leap(color))
    }

    #[inline(always)]
    pub(crate) fn rights(&self) -> RightSet {
        self.rights
    }

    /// Hands the move to the other side. On its own, this is the search's null move.
    #[inline(always)]
    pub fn pass(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(square);
        }
        self.side = !self.side;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let bit = Bitboard::of(square);
        self.kinds[piece.kind() as usize] ^= bit;
        self.colors[piece.color() as usize] ^= bit;
        if piece.is_overloaded() {
            self.overloaded ^= bit;
        }
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square, observer: &mut impl Observer) {
        debug_assert!(self.piece_at(square).is_none());
        self.pieces[square.index()] = Some(piece);
        self.toggle(piece, square);
        observer.entered(piece, square);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, square: Square, observer: &mut impl Observer) -> Piece {
        let piece = self.piece_on(square);
        self.pieces[square.index()] = None;
        self.toggle(piece, square);
        observer.left(piece, square);
        piece
    }

    /// Moves a piece, with its capture and a pawn's promotion, and updates the half-move clock. Returns the
    /// piece as it was.
    #[inline(always)]
    pub(crate) fn advance(&mut self, step: Step, observer: &mut impl Observer) -> Piece {
        let mover = self.take(step.from(), observer);
        let mut arriving = mover;
        self.clock = self.clock.saturating_add(1);
        if self.piece_at(step.to()).is_some() {
            self.take(step.to(), observer);
            self.clock = 0;
        }
        if mover.kind() == Kind::Pawn {
            self.clock = 0;
            if let Some(kind) = step.promotion() {
                arriving = Piece::new(self.side, kind);
            }
        }
        self.put(arriving, step.to(), observer);
        mover
    }

    /// Carries out a co-effect: the piece on `from` becomes `after` on `to`.
    #[inline(always)]
    pub(crate) fn affect(&mut self, from: Square, after: Piece, to: Square, observer: &mut impl Observer) {
        let before = self.take(from, observer);
        self.put(after, to, observer);
        observer.affected(Affected { from, before, to, after, is_removed: false });
    }

    /// Carries out a co-effect that takes the piece on `square` off the board.
    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square, observer: &mut impl Observer) {
        let piece = self.take(square, observer);
        observer.affected(Affected {
            from: square,
            before: piece,
            to: square,
            after: piece,
            is_removed: true,
        });
    }

    #[inline(always)]
    pub(crate) fn set_clock(&mut self, clock: u16) {
        self.clock = clock;
    }

    #[inline(always)]
    pub(crate) fn set_rights(&mut self, rights: RightSet) {
        self.key ^= zobrist::rights(self.rights) ^ zobrist::rights(rights);
        self.rights = rights;
    }

    #[inline(always)]
    pub(crate) fn revoke(&mut self, rights: RightSet) {
        if self.rights.has(rights) {
            self.set_rights(self.rights.without(rights));
        }
    }

    /// Call after [`Board::pass`], which clears the square.
    #[inline(always)]
    pub(crate) fn allow_en_passant(&mut self, square: Square) {
        self.en_passant = Some(square);
        self.key ^= zobrist::en_passant(square);
    }

    #[inline(always)]
    pub(crate) fn set_unfinished(&mut self, waiting: Bitboard, vacated: Bitboard) {
        for square in self.waiting ^ waiting {
            self.key ^= zobrist::waiting(square);
        }
        for square in self.vacated ^ vacated {
            self.key ^= zobrist::vacated(square);
        }
        (self.waiting, self.vacated) = (waiting, vacated);
    }
}

/// Unchecked construction, for code that enumerates every position of an endgame.
impl Board {
    /// A board with no pieces. `leaps` says whether White's king, and Black's, will have its leap.
    #[inline]
    pub fn without_pieces(variant: Variant, side: Color, leaps: [bool; 2]) -> Self {
        let mut board = Self::empty(variant);
        let holders = Color::ALL.into_iter().filter(|&color| leaps[color as usize]);
        board.set_rights(holders.map(RightSet::leap).fold(RightSet::NONE, RightSet::with));
        if side == Color::Black {
            board.pass();
        }
        board
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn add_piece(&mut self, piece: Piece, square: Square) {
        self.put(piece, square, &mut ());
    }

    /// Whether either side may still castle or leap.
    #[inline(always)]
    pub fn has_rights(&self) -> bool {
        self.rights() != RightSet::NONE
    }
}
