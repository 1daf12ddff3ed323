//! Follows a problem through moves that someone plays, so that what is left of it can be solved.

use dilaram_movegen::Turn;

use super::node::Node;
use super::referee::referee;
use super::{MatingPiece, Task};

impl Task {
    /// Whether `turn` captures a piece that may not be captured.
    pub fn forbids(&self, turn: &Turn) -> bool {
        !turn.is_null() && Node::root(self).forbids(turn.first())
    }

    /// Whether the side to move is mated or stalemated as the problem asks.
    pub fn is_goal(&self) -> bool {
        referee(self).is_goal(&Node::root(self))
    }

    /// The same stipulation after a move or a pass, with the conditions on the squares that their pieces have
    /// reached. It is `None` if the move is illegal, or takes the piece that must mate.
    pub fn after(&self, turn: &Turn) -> Option<Self> {
        let mut task = Self { position: self.position.play_or_pass(turn).ok()?, ..self.clone() };
        if !turn.is_null() {
            let referee = referee(self);
            let marks = Node::root(self).after(&*referee, turn).marks;
            task.conditions.uncapturable = marks.uncapturable.into_iter().collect();
            if let Some(MatingPiece::On(square)) = &mut task.conditions.mate_with {
                *square = marks.mating.into_iter().next()?;
            }
        }
        Some(task)
    }
}
