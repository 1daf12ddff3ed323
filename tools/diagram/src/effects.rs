//! Lists a move's effects, and names them. The names are also the ids of their drawings.

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Affected, Kind, MoveError, Position, Square, Step};

/// What a move does to one piece on a co-square.
pub struct Effect {
    pub fate: Fate,
    pub kind: Kind,
    pub from: Square,
    pub to: Square,
}

/// The effects of a move, or of its first steps. A piece that is still to be placed has `to` equal to `from`.
pub fn effects(position: &Position, steps: &[Step]) -> Result<Vec<Effect>, MoveError> {
    let (board, affected) = position.walk(steps)?;
    let done = affected.iter().map(|piece| Effect {
        fate: Fate::of(piece),
        kind: piece.before.kind(),
        from: piece.from,
        to: piece.to,
    });
    let waiting = board.waiting().into_iter().map(|from| Effect {
        fate: Fate::Transported,
        kind: board.piece_on(from).kind(),
        from,
        to: from,
    });
    Ok(done.chain(waiting).collect())
}

/// The kind of an effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Converted,
    Overloaded,
    Restored,
    Transported,
    Removed,
}

impl Fate {
    pub fn of(piece: &Affected) -> Self {
        match piece.after.is_overloaded() {
            _ if piece.is_removed => Self::Removed,
            _ if piece.from != piece.to => Self::Transported,
            _ if piece.before.color() != piece.after.color() => Self::Converted,
            true => Self::Overloaded,
            false => Self::Restored,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Converted => "converted",
            Self::Overloaded => "overloaded",
            Self::Restored => "restored",
            Self::Transported => "transported",
            Self::Removed => "removed",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Converted => "converts",
            Self::Overloaded => "overloads",
            Self::Restored => "restores",
            Self::Transported => "transports",
            Self::Removed => "removes",
        }
    }
}
