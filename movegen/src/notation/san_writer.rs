//! Writes moves in standard algebraic notation (SAN).

use crate::internal::PositionExt;
use crate::rules::fide::Castling;
use crate::{Affected, Kind, MoveError, Position, Reason, Step, Turn};

impl Position {
    /// A legal turn in SAN, with each piece that it affects after a slash: `Bh3/Nf3+`, `Nf3/Bf1-d5`.
    pub fn san(&self, turn: &Turn) -> Result<String, MoveError> {
        let (after, affected) = self.play_with_effects(turn)?;
        let mut san = self.move_san(turn.first());
        san.extend(affected.iter().map(effect_san));
        if after.in_check() {
            let mates = after.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate);
            san.push(if mates { '#' } else { '+' });
        }
        Ok(san)
    }

    /// The SAN of each move of a line, up to the first illegal one.
    pub fn san_line(&self, turns: &[Turn]) -> Vec<String> {
        self.each_san(turns).map(|(_, san)| san).collect()
    }

    /// A line in SAN with move numbers, up to the first illegal move: `7... Nf6 8. e5`.
    pub fn numbered_line(&self, turns: &[Turn]) -> String {
        let words = self.each_san(turns).enumerate().map(|(ply, (at, san))| at.turn_label(ply == 0) + &san);
        words.collect::<Vec<_>>().join(" ")
    }

    fn each_san(self, turns: &[Turn]) -> impl Iterator<Item = (Self, String)> {
        turns.iter().scan(self, |position, turn| {
            let before = std::mem::replace(position, position.play(turn).ok()?);
            Some((before, before.san(turn).ok()?))
        })
    }

    pub(super) fn is_castling(&self, step: Step) -> bool {
        self.variant().has_castling() && Castling::of(self.board().piece_on(step.from()), step).is_some()
    }

    fn move_san(&self, step: Step) -> String {
        let (from, to) = (step.from(), step.to());
        if self.is_castling(step) {
            return if to > from { "O-O" } else { "O-O-O" }.into();
        }
        let kind = self.board().piece_on(from).kind();
        if kind == Kind::Pawn {
            let capture =
                if from.file() == to.file() { String::new() } else { format!("{}x", from.file_letter()) };
            let promotion = step.promotion().map_or(String::new(), |kind| format!("={}", kind.letter()));
            return format!("{capture}{to}{promotion}");
        }

        let mut rivals = self.steps_of(self.board().kind(kind));
        rivals.retain(|rival| rival.to() == to && rival.from() != from);
        let origin = if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.from().file() != from.file()) {
            from.file_letter().into()
        } else if rivals.iter().all(|rival| rival.from().rank() != from.rank()) {
            from.rank_digit().into()
        } else {
            from.to_string()
        };
        format!("{}{origin}{}{to}", kind.letter(), if self.piece_at(to).is_some() { "x" } else { "" })
    }
}

fn effect_san(piece: &Affected) -> String {
    let mut san = match piece.before.kind() {
        Kind::Pawn => format!("/{}", piece.from),
        kind => format!("/{}{}", kind.letter(), piece.from),
    };
    if piece.to != piece.from {
        san += &format!("-{}", piece.to);
    }
    if piece.after.kind() != piece.before.kind() {
        san += &format!("={}", piece.after.kind().letter());
    }
    san
}
