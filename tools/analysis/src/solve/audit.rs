//! Checks a published line, move by move.

use dilaram_engine::internal::prove::Verdict;
use dilaram_movegen::Game;

use super::inquiry::{Inquiry, is_won};
use super::{Grade, Problem};

/// Of what is left, for a position that the first pass has not settled.
const SECOND_TRY_SHARE: f64 = 0.5;
/// And for making one win the shortest.
const SHORTENING_SHARE: f64 = 0.25;

/// Turns are named by their place in the line.
#[derive(Default)]
pub struct Audit {
    /// The first turn that is proved to change the result, and the attacker's prospects after it.
    pub bad: Option<(usize, Verdict)>,
    /// The first turn before that which is not proved to keep the result.
    pub unconfirmed: Option<usize>,
    /// In a line without either: the first turn that is proved to make the win longer, or the defence shorter,
    /// than it could be. With the attacker's moves from there, and what they could have been.
    pub inexact: Option<(usize, [u32; 2])>,
}

impl Audit {
    /// `is_won_at_start` is what is known or else stipulated of the attacker.
    pub fn of(problem: &Problem, inquiry: &mut Inquiry, is_won_at_start: bool) -> Self {
        let mut game = Game::new(problem.position);
        problem.line.iter().for_each(|turn| game.play(turn).expect("the line was read as legal"));
        let mut judge = |plies, share| inquiry.judge(&game.part(0, plies), problem.moves_after(plies), share);
        // From the end, where proofs are short and help with the earlier ones.
        let plies = 0..=problem.line.len();
        let mut verdicts: Vec<_> = plies.rev().map(|plies| judge(plies, 0.5 / (plies + 1) as f64)).collect();
        verdicts.reverse();

        // Only the side that is getting its way can spoil that.
        let attacker = problem.aim().attacker;
        let can_spoil = |&ply: &usize| (game.positions()[ply].side_to_move() == attacker) == is_won_at_start;
        let mut audit = Self::default();
        for ply in (0..problem.line.len()).filter(can_spoil) {
            let after = &mut verdicts[ply + 1];
            if is_won(after).is_none() {
                *after = judge(ply + 1, SECOND_TRY_SHARE);
            }
            match is_won(after) {
                None => audit.unconfirmed = audit.unconfirmed.or(Some(ply)),
                Some(is_won) if is_won == is_won_at_start => {}
                Some(_) => return Self { bad: Some((ply, after.clone())), ..audit },
            }
        }
        if is_won_at_start && audit.unconfirmed.is_none() {
            audit.inexact = first_inexact(&game, verdicts, inquiry);
        }
        audit
    }

    pub fn grade(&self) -> Grade {
        match self {
            Self { bad: Some(_), .. } => Grade::Failed,
            Self { unconfirmed: Some(_), .. } => Grade::Unconfirmed,
            _ => Grade::Passed,
        }
    }
}

fn first_inexact(game: &Game, verdicts: Vec<Verdict>, inquiry: &mut Inquiry) -> Option<(usize, [u32; 2])> {
    let attacker = inquiry.aim.attacker;
    let mut lengths = verdicts.into_iter().enumerate().map(|(plies, verdict)| {
        let Verdict::Won(mut win) = verdict else { return None };
        inquiry.shorten(&game.part(0, plies), &mut win, SHORTENING_SHARE).then(|| win.moves())
    });
    let mut best = lengths.next()??;
    for (ply, after) in lengths.enumerate() {
        let played = after? + u32::from(game.positions()[ply].side_to_move() == attacker);
        if played != best {
            return Some((ply, [played, best]));
        }
        best = after?;
    }
    None
}
