//! What the hash table holds for the AND/OR search.

use dilaram_movegen::Step;

/// The moves that the attacker may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Checks,
    All,
}

/// What the table knows of a node. Lengths are the attacker's moves that are left.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The least length that is proved to be enough, or zero.
    pub proven: u8,
    /// By [`Width`]: the greatest length that is proved to be too short.
    pub disproven: [u8; 2],
    /// The least length that the defender cannot hold off by checks alone, or zero.
    pub unheld: u8,
    /// The last step that won or refuted.
    pub step: Option<Step>,
}

impl Entry {
    pub fn unpack(data: u64) -> Self {
        let [proven, by_checks, by_all, low, high, unheld, ..] = data.to_le_bytes();
        Self {
            proven,
            unheld,
            disproven: [by_checks, by_all],
            step: Step::from_bits(u16::from_le_bytes([low, high])),
        }
    }

    pub fn pack(self) -> u64 {
        let [low, high] = self.step.map_or(0, Step::bits).to_le_bytes();
        u64::from_le_bytes([self.proven, self.disproven[0], self.disproven[1], low, high, self.unheld, 0, 0])
    }

    pub fn result(self, moves: u8, width: Width) -> Option<bool> {
        if (1..=moves).contains(&self.proven) {
            return Some(true);
        }
        (self.disproven[width as usize].max(self.disproven[Width::All as usize]) >= moves).then_some(false)
    }

    pub fn record(&mut self, moves: u8, width: Width, is_won: bool) {
        *if is_won { &mut self.proven } else { &mut self.disproven[width as usize] } = moves;
    }
}
