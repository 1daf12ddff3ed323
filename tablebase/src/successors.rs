//! Which slices play can pass into. No chain of them comes back, so they can be built one after another.

use std::collections::HashSet;

use dilaram_movegen::internal::{Bitboard, attacks};
use dilaram_movegen::{Color, Family, Kind, Piece, Variant};

use crate::slice::{Man, Slice};

impl Slice {
    /// The slices that one change leads to. A move that makes several leads to a successor's successor.
    pub(crate) fn successors(&self) -> Vec<Self> {
        let rules = self.rules();
        let mut next = Vec::new();
        for (index, &man) in self.men.iter().enumerate() {
            let (color, is_king) = (man.color(), man.kind() == Kind::King);
            if !is_king {
                next.extend(self.after_capture(index));
            }
            if man.kind() == Kind::Pawn && !man.is_overloaded() {
                for square in rules.orbits(Kind::Pawn)[usize::from(man.orbit())] & Bitboard::rank_of(color, 7)
                {
                    let promoted = |&kind| self.with(index, Man::on(rules, Piece::new(color, kind), square));
                    next.extend(rules.promotions[usize::from(square.file())].iter().map(promoted));
                }
            }
            if is_king && self.leaps[color as usize] {
                let leaps = Color::ALL.map(|other| other != color && self.leaps[other as usize]);
                next.push(Self { leaps, ..self.clone() });
            }
            if self.variant == Variant::Conversion && !is_king && self.has_pair(!color) {
                next.push(self.with(index, man.recolored()));
            }
            if rules.info.has_overloaded_men
                && self.has_pair(if man.is_overloaded() { color } else { !color })
            {
                next.push(self.with(index, man.toggled()));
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

    /// Whether `man` has a partner to make co-squares with.
    pub(crate) fn is_paired(&self, man: Man) -> bool {
        let family = |man: Man| if man.kind() == Kind::King { Kind::Queen } else { man.kind() };
        let kin =
            self.side(man.color()).filter(|&other| !other.is_overloaded() && family(other) == family(man));
        self.variant.family() == Family::CoChess
            && man.kind() != Kind::Pawn
            && !man.is_overloaded()
            && kin.count() > 1
    }

    /// Whether a pair has a third man to transport.
    pub(crate) fn has_transports(&self) -> bool {
        let has_royal_pair = self.men.iter().any(|&man| man.kind() == Kind::King && self.is_paired(man));
        self.rules().info.multi_step && has_royal_pair && self.men.len() > 3
    }

    fn has_pair(&self, color: Color) -> bool {
        self.side(color).any(|man| self.is_paired(man))
    }

    fn with(&self, index: usize, man: Man) -> Self {
        let mut men = self.men.clone();
        men[index] = man;
        Self::new(self.variant, men, self.leaps)
    }

    /// A pawn that makes the capture changes its file.
    fn after_capture(&self, index: usize) -> Vec<Self> {
        let (rules, mut rest) = (self.rules(), self.clone());
        let victim = rest.men.remove(index);
        let mut next = vec![rest.clone()];
        for (index, &man) in rest.men.iter().enumerate() {
            if man.piece() == Piece::new(!victim.color(), Kind::Pawn) {
                let targets = attacks::pawns(man.color(), man.squares(rules)) & victim.squares(rules);
                next.extend(targets.into_iter().map(|to| rest.with(index, Man::on(rules, man.piece(), to))));
            }
        }
        next
    }
}
