//! The counts of wins, draws and losses that a file's header stores.

use crate::block::{Code, UNUSED};

/// The statistics of one slice for one side to move.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the longest win, and the first index that has it.
    pub longest: u64,
    pub longest_at: u64,
    /// The longest run of any win.
    pub longest_run: u64,
}

impl Counts {
    pub const WORDS: usize = 6;

    pub fn to_words(self) -> [u64; Self::WORDS] {
        [self.wins, self.draws, self.losses, self.longest, self.longest_at, self.longest_run]
    }

    pub fn from_words([wins, draws, losses, longest, longest_at, longest_run]: [u64; Self::WORDS]) -> Self {
        Self { wins, draws, losses, longest, longest_at, longest_run }
    }

    /// Adds the stored values from index `start` on. Each stands for `images` positions, counting mirror
    /// images.
    pub fn add(&mut self, code: Code, start: usize, distances: &[u16], runs: &[u16], images: u64) {
        let (mut wins, mut draws, mut used, mut longest, mut longest_run) = (0u32, 0u32, 0u32, 0, 0);
        for (&number, &run) in distances.iter().zip(runs) {
            let win_plies = if Code::is_win(number) { code.plies(number) } else { 0 };
            wins += u32::from(Code::is_win(number));
            draws += u32::from(number == 0);
            used += u32::from(number != UNUSED);
            longest = longest.max(win_plies);
            longest_run = longest_run.max(if run == 0 { win_plies } else { win_plies.min(run) });
        }
        self.wins += images * u64::from(wins);
        self.draws += images * u64::from(draws);
        self.losses += images * u64::from(used - wins - draws);
        self.longest_run = self.longest_run.max(longest_run.into());
        if u64::from(longest) > self.longest {
            let before =
                distances.iter().take_while(|&&it| !Code::is_win(it) || code.plies(it) != longest).count();
            (self.longest, self.longest_at) = (longest.into(), (start + before) as u64);
        }
    }
}
