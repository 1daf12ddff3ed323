//! How a game ends, repetition aside.

use dilaram_movegen::{Color, Kind, Reason, Square, Step};

use super::{Reference, ReferencePiece};

impl Reference {
    /// The winner and the reason, given the moves that begin a legal turn.
    pub fn ending(&self, legal: &[Step]) -> Option<(Option<Color>, Reason)> {
        let by_the_board =
            if self.is_shatranj_family() { self.shatranj_ending(legal) } else { self.modern_ending(legal) };
        by_the_board.or((self.clock >= self.rules.clock).then_some((None, Reason::MoveClock)))
    }

    fn shatranj_ending(&self, legal: &[Step]) -> Option<(Option<Color>, Reason)> {
        let (us, them) = (self.side, !self.side);
        let has_baring = self.rules.baring != "none";
        let can_capture = legal.iter().any(|step| self.at(step.to()).is_some());
        let can_stalemate = self.rules.stalemate != "draw"
            && self.rules.leap_captures == "yes"
            && self.rights.as_flattened().contains(&true);
        match (self.army(us).count(), self.army(them).count()) {
            (1, 1) if has_baring || !can_stalemate => Some((None, Reason::InsufficientMaterial)),
            (1, theirs) if has_baring && !(theirs == 2 && can_capture && self.rules.baring != "medinese") => {
                Some((Some(them), Reason::BareKing))
            }
            (_, 1) if has_baring => Some((Some(us), Reason::BareKing)),
            _ if !legal.is_empty() => None,
            _ if self.in_check(us) => Some((Some(them), Reason::Checkmate)),
            _ if self.rules.stalemate == "draw" => Some((None, Reason::Stalemate)),
            _ => Some((Some(if self.rules.stalemate == "win" { us } else { them }), Reason::Stalemate)),
        }
    }

    fn modern_ending(&self, legal: &[Step]) -> Option<(Option<Color>, Reason)> {
        let (kings, others): (Vec<ReferencePiece>, Vec<_>) =
            self.pieces.iter().flatten().partition(|piece| piece.kind == Kind::King);
        let is_minor_alone = others.len() <= 1
            && others.iter().all(|piece| matches!(piece.kind, Kind::Knight | Kind::Bishop))
            && kings[0].overloaded == kings[1].overloaded;
        let are_bishops_on = |shade| {
            let fits = |piece: ReferencePiece, at: Square| {
                piece.kind == Kind::Bishop && (at.file() + at.rank()) % 2 == shade
            };
            Square::all()
                .all(|at| self.at(at).is_none_or(|piece| piece.kind == Kind::King || fits(piece, at)))
        };
        let is_dead =
            is_minor_alone || self.rules.effect == "none" && (are_bishops_on(0) || are_bishops_on(1));
        match legal {
            [] if self.in_check(self.side) => Some((Some(!self.side), Reason::Checkmate)),
            _ if is_dead => Some((None, Reason::InsufficientMaterial)),
            [] => Some((None, Reason::Stalemate)),
            _ => None,
        }
    }
}
