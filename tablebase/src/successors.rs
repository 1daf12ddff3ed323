//! The dependencies between slices. They have no cycles, so slices can be built one after another.

use std::collections::HashSet;

use dilaram_movegen::internal::{Bitboard, attacks};
use dilaram_movegen::{Color, Family, Kind, Piece, Variant};

use crate::slice::{OrbitPiece, Slice};

impl Slice {
    /// The slices that one capture, promotion, leap or effect leads to. A move that makes several such
    /// changes leads to a successor's successor.
    pub(crate) fn successors(&self) -> Vec<Self> {
        let rules = self.rules();
        let mut next = Vec::new();
        for (index, &piece) in self.pieces.iter().enumerate() {
            let (color, is_king) = (piece.color(), piece.kind() == Kind::King);
            if !is_king {
                next.extend(self.after_capture(index));
            }
            if piece.kind() == Kind::Pawn && !piece.is_overloaded() {
                for square in
                    rules.orbits(Kind::Pawn)[usize::from(piece.orbit())] & Bitboard::rank_of(color, 7)
                {
                    let promoted =
                        |&kind| self.with(index, OrbitPiece::on(rules, Piece::new(color, kind), square));
                    next.extend(rules.promotions[usize::from(square.file())].iter().map(promoted));
                }
            }
            if is_king && self.leaps[color as usize] {
                let leaps = Color::ALL.map(|other| other != color && self.leaps[other as usize]);
                next.push(Self { leaps, ..self.clone() });
            }
            if self.variant == Variant::Conversion && !is_king && self.has_pair(!color) {
                next.push(self.with(index, piece.recolored()));
            }
            if rules.settings.has_overloaded_pieces()
                && self.has_pair(if piece.is_overloaded() { color } else { !color })
            {
                next.push(self.with(index, piece.toggled()));
            }
        }
        next = next.iter().map(Self::canonical).filter(|slice| !slice.is_trivial()).collect();
        next.sort_unstable_by_key(Self::key);
        next.dedup();
        next
    }

    /// This slice, then every other that play can reach from it.
    pub(crate) fn reachable(&self) -> Vec<Self> {
        let (mut found, mut seen) = (vec![self.clone()], HashSet::new());
        let mut visited = 0;
        while let Some(next) = found.get(visited).map(Self::successors) {
            found.extend(next.into_iter().filter(|slice| seen.insert(slice.key())));
            visited += 1;
        }
        found
    }

    /// Whether `piece` has a partner to make co-squares with.
    pub(crate) fn is_paired(&self, piece: OrbitPiece) -> bool {
        let family = |piece: OrbitPiece| if piece.kind() == Kind::King { Kind::Queen } else { piece.kind() };
        let pairing_pieces = self
            .side(piece.color())
            .filter(|&other| !other.is_overloaded() && family(other) == family(piece));
        self.variant.family() == Family::CoChess
            && piece.kind() != Kind::Pawn
            && !piece.is_overloaded()
            && pairing_pieces.count() > 1
    }

    /// Whether a pair has a third piece to transport.
    pub(crate) fn has_transports(&self) -> bool {
        let has_royal_pair =
            self.pieces.iter().any(|&piece| piece.kind() == Kind::King && self.is_paired(piece));
        self.rules().settings.multi_step() && has_royal_pair && self.pieces.len() > 3
    }

    fn has_pair(&self, color: Color) -> bool {
        self.side(color).any(|piece| self.is_paired(piece))
    }

    fn with(&self, index: usize, piece: OrbitPiece) -> Self {
        let mut pieces = self.pieces.clone();
        pieces[index] = piece;
        Self::new(self.variant, pieces, self.leaps)
    }

    /// The slices that remain when the piece at `index` is captured. A capturing pawn changes its file.
    fn after_capture(&self, index: usize) -> Vec<Self> {
        let (rules, mut rest) = (self.rules(), self.clone());
        let victim = rest.pieces.remove(index);
        let mut next = vec![rest.clone()];
        for (index, &piece) in rest.pieces.iter().enumerate() {
            if piece.piece() == Piece::new(!victim.color(), Kind::Pawn) {
                let targets = attacks::pawns(piece.color(), piece.squares(rules)) & victim.squares(rules);
                next.extend(
                    targets.into_iter().map(|to| rest.with(index, OrbitPiece::on(rules, piece.piece(), to))),
                );
            }
        }
        next
    }
}
