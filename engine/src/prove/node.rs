//! Defines a node of the AND/OR tree, its value, and its proof and disproof numbers.

use dilaram_movegen::internal::Board;

/// A number of plies that means no limit.
pub const ANY_PLIES: u8 = u8::MAX;
/// A number of quiet moves that means no limit.
pub const ANY_QUIET: u8 = u8::MAX;

/// A node is proven if the attacker can force a win from `board` within `plies`, making at most `quiet` moves
/// that are not forcing.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub plies: u8,
    pub quiet: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The attacker wins within this many plies, which may be fewer than the node's limit.
    Proven(u8),
    /// The attacker has no win within this many plies, which may be more than the node's limit.
    Disproven(u8),
    Unknown(ProofNumbers),
}

impl Value {
    /// The value of the node `plies` earlier, if the line between the two is forced.
    #[inline(always)]
    pub fn earlier(self, plies: u8) -> Self {
        match self {
            Self::Proven(within) => Self::Proven(within + plies),
            Self::Disproven(within) if within < ANY_PLIES - 1 => Self::Disproven(within + plies),
            _ => self,
        }
    }
}

/// The proof number and the disproof number estimate the work to prove a node and to disprove it. They only
/// steer the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    /// Sums are capped here, well below [`ProofNumbers::UNLIMITED`].
    pub const MAX: u32 = 1 << 30;
    pub const UNLIMITED: Self = Self { proof: u32::MAX, disproof: u32::MAX };

    /// The negamax form: phi is the work for the side to move to reach its goal, and delta the work for its
    /// opponent.
    #[inline(always)]
    pub fn to_phi_delta(self, is_or_node: bool) -> (u32, u32) {
        if is_or_node { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// The inverse of [`ProofNumbers::to_phi_delta`].
    #[inline(always)]
    pub fn from_phi_delta(is_or_node: bool, phi: u32, delta: u32) -> Self {
        let (proof, disproof) = if is_or_node { (phi, delta) } else { (delta, phi) };
        Self { proof, disproof }
    }
}
