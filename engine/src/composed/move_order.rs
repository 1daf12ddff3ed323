//! Move ordering for the AND/OR search. The best defence is the one whose refutation is cheapest to prove,
//! which is usually one that leaves the attacker few moves.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::StepList;
use dilaram_movegen::{Family, Kind, Step};

use super::Stipulation;
use super::node::Node;
use super::worker::Worker;

const LENGTHS: usize = Stipulation::MAX_MOVES as usize + 1;
/// From this many moves left, each defence is played in order to count the attacker's replies.
const COUNTING_MOVES: u8 = 3;

// A defence's score, in attacker's replies that it is worth taking away.
const HASH_BONUS: i32 = 3;
const CHECK_BONUS: i32 = 30;
const KILLER_BONUSES: [i32; 2] = [6, 4];
const CHECKING_REPLY_PENALTY: i32 = 2;
const KING_MOVE_BONUS: i32 = 1;
/// By the [`Kind`] that is captured.
const CHESS_CAPTURE_BONUSES: [i32; 6] = [2, 7, 7, 10, 16, 0];
const SHATRANJ_CAPTURE_BONUSES: [i32; 6] = [2, 8, 3, 14, 4, 0];

/// Killer moves, by the number of moves that the attacker has left.
pub struct MoveOrder {
    attacks: [Option<Step>; LENGTHS],
    defences: [[Option<Step>; 2]; LENGTHS],
}

impl MoveOrder {
    pub fn new() -> Self {
        Self { attacks: [None; LENGTHS], defences: [[None; 2]; LENGTHS] }
    }

    pub fn record_attack(&mut self, step: Step, moves: u8) {
        self.attacks[usize::from(moves)] = Some(step);
    }

    #[inline(always)]
    pub fn record_defence(&mut self, step: Step, moves: u8) {
        let killers = &mut self.defences[usize::from(moves)];
        if killers[0] != Some(step) {
            *killers = [Some(step), killers[0]];
        }
    }

    #[inline(always)]
    pub fn defence_killers(&self, moves: u8) -> [Option<Step>; 2] {
        self.defences[usize::from(moves)]
    }

    pub fn sort_attacks(&self, steps: &mut [Step], moves: u8, hash_step: Option<Step>) {
        for first in [self.attacks[usize::from(moves)], hash_step].into_iter().flatten() {
            if let Some(index) = steps.iter().position(|&step| step == first) {
                steps[..=index].rotate_right(1);
            }
        }
    }
}

impl Worker<'_> {
    #[inline(never)]
    pub fn sort_defences(&mut self, node: &Node, steps: &mut StepList, moves: u8, hash_step: Option<Step>) {
        if steps.len() == 1 {
            return;
        }
        let (board, family, killers) =
            (&node.board, node.board.settings().family(), self.order.defence_killers(moves));
        let captures =
            if family == Family::Ancient { SHATRANJ_CAPTURE_BONUSES } else { CHESS_CAPTURE_BONUSES };
        let mut checks = StepList::new();
        if moves < COUNTING_MOVES && family != Family::CoChess {
            self.referee.likely_checks(node, &mut checks);
        }
        let hash_bonus = if moves < COUNTING_MOVES { CHECK_BONUS } else { HASH_BONUS };
        let mut scored = ArrayVec::<(i16, Step), 1024>::new();
        for &step in steps.iter() {
            let mut score = hash_bonus * i32::from(Some(step) == hash_step)
                + CHECK_BONUS * i32::from(checks.contains(&step))
                + killers
                    .iter()
                    .position(|&killer| killer == Some(step))
                    .map_or(0, |slot| KILLER_BONUSES[slot])
                + KING_MOVE_BONUS * i32::from(board.kind(Kind::King).has(step.from()))
                + board.piece_at(step.to()).map_or(0, |piece| captures[piece.kind() as usize]);
            if moves >= COUNTING_MOVES {
                let next = self.play(node, step);
                score -= self.referee.count_steps(&next) as i32;
                if family != Family::CoChess {
                    let mut replies = StepList::new();
                    self.referee.likely_checks(&next, &mut replies);
                    score -= CHECKING_REPLY_PENALTY * replies.len() as i32;
                }
            }
            scored.push((-score as i16, step));
        }
        scored.sort_unstable_by_key(|&(cost, step)| (cost, step.bits()));
        steps.iter_mut().zip(&scored).for_each(|(step, &(_, sorted))| *step = sorted);
    }
}
