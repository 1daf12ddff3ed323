//! How the pieces move, and what is check.

use dilaram_movegen::{Color, Kind, Square};

use super::{LEAP, Reference, ReferencePiece, forward, own_rank, shift, square};

impl Reference {
    /// Whether the piece on `from` could capture on `to`, if an enemy stood there.
    fn attacks(&self, from: Square, piece: ReferencePiece, to: Square) -> bool {
        !piece.overloaded
            && match piece.kind {
                Kind::Pawn => {
                    [-1, 1].iter().any(|&file| shift(from, file, forward(piece.color())) == Some(to))
                }
                Kind::King if self.rules.leap_captures == "no" => {
                    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())) == 1
                }
                _ => self.reaches(from, piece, to),
            }
    }

    /// Whether a piece other than a pawn has a way to `to`, whatever stands there.
    fn reaches(&self, from: Square, piece: ReferencePiece, to: Square) -> bool {
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let (straight, diagonal) = ((files == 0) != (ranks == 0), files == ranks && files > 0);
        match piece.kind {
            Kind::Pawn => false,
            Kind::Knight => files * ranks == 2,
            Kind::King => files.max(ranks) == 1 || files * ranks == 2 && self.may_leap(piece.color()),
            Kind::Bishop if self.is_shatranj_family() => diagonal && files == 2,
            Kind::Queen if self.is_shatranj_family() => diagonal && files == 1,
            Kind::Bishop => diagonal && self.is_clear(from, to),
            Kind::Rook => straight && self.is_clear(from, to),
            Kind::Queen => (straight || diagonal) && self.is_clear(from, to),
        }
    }

    fn may_leap(&self, color: Color) -> bool {
        self.has_leaps() && self.rights[color as usize][LEAP]
    }

    /// Whether nothing stands between two squares of one line.
    pub(super) fn is_clear(&self, from: Square, to: Square) -> bool {
        let (files, ranks) = (to.file().cmp(&from.file()) as i8, to.rank().cmp(&from.rank()) as i8);
        let line = std::iter::successors(Some(from), |&at| shift(at, files, ranks));
        line.skip(1).take_while(|&at| at != to).all(|at| self.at(at).is_none())
    }

    /// Whether the piece on `from` may go to `to`, castling, promotion and check aside.
    pub(super) fn may_go(&self, from: Square, piece: ReferencePiece, to: Square) -> bool {
        let ahead = |ranks: i8| shift(from, 0, ranks * forward(piece.color())) == Some(to);
        match self.at(to) {
            Some(other) => other.color() != piece.color() && self.attacks(from, piece, to),
            None if piece.kind != Kind::Pawn => self.reaches(from, piece, to),
            None if self.en_passant == Some(to) && self.attacks(from, piece, to) => true,
            None => {
                let may_hurry = !self.is_shatranj_family()
                    && !piece.overloaded
                    && from.rank() == own_rank(piece.color(), 2);
                ahead(1) || may_hurry && ahead(2) && self.is_clear(from, to)
            }
        }
    }

    /// The co-squares of the piece that has just arrived on `arrived`.
    pub(super) fn co_squares(&self, arrived: Square) -> Vec<Square> {
        let mover = self.at(arrived).unwrap();
        let pairs = |other: ReferencePiece| match (mover.kind, other.kind) {
            _ if mover.overloaded || other.overloaded => false,
            (Kind::Pawn, _) => false,
            (Kind::King, Kind::Queen) | (Kind::Queen, Kind::King) => true,
            (kind, other) => kind == other,
        };
        self.army(mover.color())
            .filter(|&(at, other)| pairs(other) && at.file() != arrived.file() && at.rank() != arrived.rank())
            .flat_map(|(at, _)| [square(at.file(), arrived.rank()), square(arrived.file(), at.rank())])
            .collect()
    }

    pub fn in_check(&self, color: Color) -> bool {
        let king = self.king(color);
        self.army(!color).any(|(from, piece)| self.attacks(from, piece, king))
            || self.rules.king == "check" && self.conversion_threats(color).next().is_some()
    }

    /// The enemy moves that would capture `color`'s king or convert it.
    pub fn checks(&self, color: Color) -> Vec<(Square, Square)> {
        let king = self.king(color);
        let attackers = self.army(!color).filter(|&(from, piece)| self.attacks(from, piece, king));
        let threats = self.conversion_threats(color).filter(|_| self.rules.king == "check");
        attackers.map(|(from, _)| (from, king)).chain(threats).collect()
    }

    fn conversion_threats(&self, color: Color) -> impl Iterator<Item = (Square, Square)> {
        let king = self.king(color);
        // A piece's co-squares lie on its own rank and file.
        let in_line = move |to: &Square| (to.file() == king.file()) != (to.rank() == king.rank());
        let movers = self.army(!color).filter(|(_, piece)| piece.kind != Kind::Pawn);
        movers.flat_map(move |(from, piece)| {
            let targets = Square::all().filter(in_line).filter(move |&to| self.may_go(from, piece, to));
            targets.map(move |to| (from, to)).filter(move |&(from, to)| {
                let mut after = *self;
                after.set(from, None);
                after.set(to, Some(piece));
                after.co_squares(to).contains(&king)
            })
        })
    }
}
