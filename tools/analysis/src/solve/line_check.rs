//! Checks a published line move by move: first that it keeps the result, then that it keeps the length.

use dilaram_engine::internal::prove::Verdict;
use dilaram_movegen::internal::{Stalemate, VariantExt};
use dilaram_movegen::{Color, Game, Position};

use super::session::{Session, is_won};
use super::{Grade, Problem};

/// The first pass over the line spends about this share of the stage.
const FIRST_PASS_SHARE: f64 = 0.5;
/// The share of what is left for each position that the first pass did not decide.
const SECOND_TRY_SHARE: f64 = 0.5;

/// Moves are identified by their index in the line.
pub struct LineCheck {
    game: Game,
    /// Whether the attacker wins from each position of the line, including the first.
    verdicts: Vec<Verdict>,
    /// The number of moves that a win from each of those positions is proved to need.
    lower_bounds: Vec<u32>,
    is_won_at_start: bool,
    /// The first move that is proved to change the result, and the verdict after it.
    pub bad: Option<(usize, Verdict)>,
    /// The first move before that one which is not proved to keep the result.
    pub unconfirmed: Option<usize>,
    /// In a sound line, the first move that is proved to be a slower win or a weaker defence than another.
    pub inexact: Option<Inexact>,
    /// Whether a sound line has a move that may be inexact, before any that is proved to be.
    pub is_unfinished: bool,
}

#[derive(Clone, Copy)]
pub struct Inexact {
    pub ply: usize,
    /// The length of the win from this ply with the published move, and with the best one.
    pub played: Length,
    pub best: Length,
}

/// The bounds that are proved on the number of moves in the fastest win.
#[derive(Clone, Copy)]
pub struct Length {
    pub least: u32,
    pub most: u32,
}

impl LineCheck {
    /// Checks that each move keeps the result. `is_won_at_start` is that result: the proved one, or else the
    /// stipulated one.
    pub fn of(problem: &Problem, session: &mut Session, is_won_at_start: bool) -> Self {
        let mut game = Game::new(problem.position);
        problem.line.iter().for_each(|turn| game.play(turn).expect("the line was read as legal"));
        let mut find =
            |plies, share| session.find_win(&game.part(0, plies), problem.moves_after(plies), share);
        // Proofs near the end are short and help with the earlier ones, so the first pass runs backwards.
        let backwards = (0..=problem.line.len()).rev();
        let mut verdicts: Vec<_> =
            backwards.map(|plies| find(plies, FIRST_PASS_SHARE / (plies + 1) as f64)).collect();
        verdicts.reverse();

        // Only the attacker can throw away a win, and only the defender a draw.
        let attacker = problem.aim().attacker;
        let can_spoil = |&ply: &usize| (game.positions()[ply].side_to_move() == attacker) == is_won_at_start;
        let (mut bad, mut unconfirmed) = (None, None);
        for ply in (0..problem.line.len()).filter(can_spoil) {
            let after = &mut verdicts[ply + 1];
            if is_won(after).is_none() {
                *after = find(ply + 1, SECOND_TRY_SHARE);
            }
            match is_won(after) {
                None => unconfirmed = unconfirmed.or(Some(ply)),
                Some(is_won) if is_won == is_won_at_start => {}
                Some(_) => {
                    bad = Some((ply, after.clone()));
                    break;
                }
            }
        }
        let lower_bounds = game.positions().iter().map(|position| fewest_moves(position, attacker)).collect();
        Self {
            game,
            verdicts,
            lower_bounds,
            is_won_at_start,
            bad,
            unconfirmed,
            inexact: None,
            is_unfinished: false,
        }
    }

    /// Whether the line is sound and wins, so that its moves can be compared by the length of the win.
    fn is_sound_win(&self) -> bool {
        self.is_won_at_start && self.grade() == Grade::Passed
    }

    /// Looks for the fastest win from each position after the first. A second call continues the work.
    pub fn shorten_wins(&mut self, session: &mut Session) {
        if !self.is_sound_win() {
            return;
        }
        for plies in (1..self.verdicts.len()).rev() {
            let bound = &mut self.lower_bounds[plies];
            if let Verdict::Won(win) = &mut self.verdicts[plies]
                && *bound < win.moves()
            {
                let proved = session.shorten_with_bound(&self.game.part(0, plies), win, 1.0 / plies as f64);
                *bound = proved.max(*bound);
            }
        }
    }

    /// Finds the first inexact move from the lengths that are known. `verdict` is the problem's own, and
    /// `is_shortest` says whether its win is proved shortest.
    pub fn compare_lengths(&mut self, (verdict, is_shortest): (&Verdict, bool), attacker: Color) {
        if !self.is_sound_win() {
            return;
        }
        if let Verdict::Won(win) = verdict {
            self.verdicts[0] = verdict.clone();
            self.lower_bounds[0] = if is_shortest { win.moves() } else { self.lower_bounds[0] };
        }
        for ply in 0..self.game.turns().len() {
            let (Some(best), Some(after)) = (self.length(ply), self.length(ply + 1)) else {
                self.is_unfinished = true;
                continue;
            };
            let is_attacker = self.game.positions()[ply].side_to_move() == attacker;
            let own_move = u32::from(is_attacker);
            let played = Length { least: after.least + own_move, most: after.most + own_move };
            // The attacker's move can only make the win longer, and the defender's only shorter.
            let (shorter, longer) = if is_attacker { (best, played) } else { (played, best) };
            if shorter.most < longer.least {
                self.inexact = Some(Inexact { ply, played, best });
                return;
            }
            self.is_unfinished |= shorter.least < longer.most;
        }
    }

    /// The length of the win after `plies` of the line, if one is proved.
    fn length(&self, plies: usize) -> Option<Length> {
        let Verdict::Won(win) = &self.verdicts[plies] else { return None };
        Some(Length { least: self.lower_bounds[plies].min(win.moves()), most: win.moves() })
    }

    pub fn grade(&self) -> Grade {
        match self {
            Self { bad: Some(_), .. } => Grade::Failed,
            Self { unconfirmed: Some(_), .. } => Grade::Unconfirmed,
            _ => Grade::Passed,
        }
    }
}

/// The fewest moves that any win takes. Where being stalemated wins, the defender's move alone may end the game.
fn fewest_moves(position: &Position, attacker: Color) -> u32 {
    (position.side_to_move() == attacker || position.variant().settings().stalemate != Stalemate::Win).into()
}
