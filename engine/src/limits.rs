//! What to search, and when to stop.

use std::time::Duration;

use dilaram_movegen::Turn;

/// What to search and when to stop: at the first limit reached. With none, it goes on until stopped.
///
/// Start from [`Limits::default`] and set fields. Values out of range are clamped.
///
/// ```
/// let mut limits = dilaram_engine::Limits::default();
/// limits.move_time = Some(std::time::Duration::from_millis(500));
/// limits.lines = 3;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// In plies.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No further depth is begun after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a win in at most this many moves. If there is none, only another limit ends the search.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Time reserved for GUI and network lag. It comes off `clock`, and off `move_time`, of which it takes at
    /// most a twentieth.
    pub move_overhead: Duration,
    /// Search only these turns, unless there are none. Illegal ones are left out.
    pub turns: Vec<Turn>,
    /// How many best lines to find, up to [`Limits::MAX_LINES`].
    pub lines: usize,
    /// From 0, for a beginner, to [`Limits::FULL_SKILL`].
    pub skill: u8,
    /// Below full skill, the same seed makes the same mistakes. With none they differ each time.
    pub skill_seed: Option<u64>,
}

impl Limits {
    pub const MAX_DEPTH: u32 = 120;
    pub const MAX_LINES: usize = 256;
    pub const FULL_SKILL: u8 = 20;

    /// A search that begins no further depth after `nodes`, and is cut off at twenty times as many.
    pub fn with_soft_nodes(nodes: u64) -> Self {
        const HARD_MULTIPLE: u64 = 20;
        Self { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(HARD_MULTIPLE)), ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            soft_nodes: None,
            mate: None,
            move_time: None,
            clock: None,
            move_overhead: Duration::from_millis(10),
            turns: Vec::new(),
            lines: 1,
            skill: Self::FULL_SKILL,
            skill_seed: None,
        }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Clock {
    pub remaining: Duration,
    /// Added after the move is made.
    pub increment: Duration,
    /// Moves until more time is given; `None` for sudden death.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    pub fn new(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        Self { remaining, increment, moves_to_go }
    }
}
