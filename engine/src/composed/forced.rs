//! The AND/OR search for direct mates and selfmates, in which the defender resists.

use arrayvec::ArrayVec;
use dilaram_movegen::Step;
use dilaram_movegen::internal::{Bitboard, StepList};

use super::entry::{Entry, Width};
use super::nets::Moves;
use super::node::{Node, mix};
use super::worker::{Searched, Worker};
use super::{Goal, Play};

/// From this length on, a search by checks alone comes first. It finds most long wins at little cost.
const CHECKS_FIRST_MOVES: u8 = 4;
/// From this length on, the defender first looks for a counterattack.
const COUNTERATTACK_MOVES: u8 = 4;
/// In a mate in two, at most this many defences are used to sift the attacker's moves, while this many are left.
const MOST_SIFTINGS: usize = 4;
const FEWEST_SIFTED_MOVES: usize = 10;

impl Worker<'_> {
    /// If the attacker, who has just moved, wins within `moves` more: a number that is enough.
    pub fn moves_to_win(&mut self, node: &Node, moves: u8) -> Searched<Option<u8>> {
        for length in self.lengths_up_to(0, moves) {
            if self.defend(node, length, Width::All)? {
                return Ok(Some(length));
            }
            // Checks alone look far ahead, but not so far that they could keep a short quiet win waiting.
            let far = 2u8.saturating_pow(u32::from(length) + 1).min(moves);
            if far > length && far + 1 >= CHECKS_FIRST_MOVES && self.defend(node, far, Width::Checks)? {
                let mut fewest = far;
                while fewest > length + 1 && self.defend(node, fewest - 1, Width::Checks)? {
                    fewest -= 1;
                }
                return Ok(Some(fewest));
            }
        }
        Ok(None)
    }

    pub fn has_won(&mut self, node: &Node, moves: u8) -> Searched<bool> {
        Ok(self.moves_to_win(node, moves)?.is_some())
    }

    /// Whether the attacker, who is to move, wins in `moves`.
    pub fn wins(&mut self, node: &Node, moves: u8) -> Searched<bool> {
        Ok(moves > 0 && self.attack(node, moves, Width::All)?)
    }

    /// The lengths to try in turn, of which an exact stipulation has one.
    pub fn lengths_up_to(&self, least: u8, moves: u8) -> std::ops::RangeInclusive<u8> {
        (if self.stipulation.is_exact { moves.max(least) } else { least })..=moves
    }

    pub fn key(&self, node: &Node, moves: u8) -> u64 {
        let key = if self.has_swapped_roles { !node.key() } else { node.key() };
        if self.stipulation.is_exact { key ^ mix(moves.into()) } else { key }
    }

    fn attack(&mut self, node: &Node, moves: u8, width: Width) -> Searched<bool> {
        if let Some(winner) = self.winner_by_baring(node) {
            return Ok(self.stipulation.goal == Goal::Win && winner == node.board.side());
        }
        if moves == 1 {
            return self.attack_last(node);
        }
        self.poll()?;
        let (key, since) = (self.key(node, moves), self.nodes);
        let mut entry = Entry::unpack(self.shared.table.probe(key));
        if let Some(is_won) = entry.result(moves, width) {
            return Ok(is_won);
        }
        let known = entry.disproven[Width::All as usize];
        if known == 0 && !self.stipulation.is_exact && self.attack_last(node)? {
            return Ok(true);
        }
        if width == Width::All && moves >= CHECKS_FIRST_MOVES && self.attack(node, moves, Width::Checks)? {
            return Ok(true);
        }
        let mut steps = StepList::new();
        match width {
            Width::Checks => self.referee.likely_checks(node, &mut steps),
            Width::All => self.referee.steps(node, &mut steps),
        }
        if moves > 2 {
            self.stagger(node, &mut steps);
        }
        self.order.sort_attacks(&mut steps, moves, entry.step);
        let least = if width == Width::All { known.max(1) + 1 } else { moves };
        for length in self.lengths_up_to(least, moves) {
            let is_plain_mate = self.stipulation.play == Play::Direct && self.stipulation.goal == Goal::Mate;
            let winning = match length == 2 && width == Width::All && is_plain_mate {
                true => self.first_mate_in_two(node, &steps)?,
                false => self.first_win(node, &steps, length, width)?,
            };
            entry.record(length, width, winning.is_some());
            if let Some(step) = winning {
                entry.step = winning;
                self.order.record_attack(step, length);
                self.store(key, entry.pack(), since);
                return Ok(true);
            }
        }
        self.store(key, entry.pack(), since);
        Ok(false)
    }

    #[inline(always)]
    fn first_win(&mut self, node: &Node, steps: &[Step], moves: u8, width: Width) -> Searched<Option<Step>> {
        for &step in steps {
            let next = self.play(node, step);
            let is_won = match next.is_mid_turn() {
                true => self.attack(&next, moves, width)?,
                false if width == Width::Checks && !self.referee.in_check(&next) => false,
                false => self.defend(&next, moves - 1, width)?,
            };
            if is_won {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Each defence that refutes one move gets the chance to rule out others before they are played.
    #[inline(never)]
    fn first_mate_in_two(&mut self, node: &Node, steps: &[Step]) -> Searched<Option<Step>> {
        let (mut open, mut tried) = (StepList::new(), ArrayVec::<Step, MOST_SIFTINGS>::new());
        open.extend(steps.iter().rev().copied());
        loop {
            for defence in self.order.defence_killers(1).into_iter().flatten() {
                if open.len() >= FEWEST_SIFTED_MOVES
                    && !tried.contains(&defence)
                    && tried.try_push(defence).is_ok()
                {
                    self.referee.drop_parried(node, defence, &mut open);
                }
            }
            let Some(step) = open.pop() else { return Ok(None) };
            if self.first_win(node, &[step], 2, Width::All)?.is_some() {
                return Ok(Some(step));
            }
        }
    }

    /// Whether the attacker's last move reaches the goal, or forces it.
    #[inline(never)]
    fn attack_last(&mut self, node: &Node) -> Searched<bool> {
        if self.stipulation.play.ends_in_selfmate()
            && let Some(nets) = &mut self.nets
        {
            let moves = Moves { victim: node.board.side(), victims: 1, hunters: 1 };
            if nets.mating_squares(&node.board, moves, Bitboard::FULL).is_empty() {
                return Ok(false);
            }
        }
        let mut steps = StepList::new();
        self.referee.last_steps(node, &mut steps);
        for &step in &steps {
            let next = self.play(node, step);
            let is_won = if next.is_mid_turn() {
                self.poll().and_then(|()| self.attack_last(&next))
            } else {
                self.is_finished(&next)
            };
            if is_won? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the goal is reached or, in a selfmate, whether the side to move must reach it at once.
    #[inline(always)]
    pub fn is_finished(&mut self, node: &Node) -> Searched<bool> {
        if self.stipulation.play.ends_in_selfmate() {
            self.must_finish(node)
        } else {
            Ok(self.referee.is_goal(node))
        }
    }

    fn must_finish(&mut self, node: &Node) -> Searched<bool> {
        if self.winner_by_baring(node).is_some() {
            return Ok(false);
        }
        if let Some(killer) = self.order.defence_killers(0)[0]
            && self.referee.has_step(node, killer)
            && !self.finishes(node, killer)?
        {
            return Ok(false);
        }
        let mut steps = StepList::new();
        self.referee.steps(node, &mut steps);
        // The king's moves come last, and are the least likely to mate.
        for &step in steps.iter().rev() {
            if !self.finishes(node, step)? {
                self.order.record_defence(step, 0);
                return Ok(false);
            }
        }
        Ok(!steps.is_empty())
    }

    #[inline(always)]
    fn finishes(&mut self, node: &Node, step: Step) -> Searched<bool> {
        let next = self.play(node, step);
        if !next.is_mid_turn() {
            return Ok(self.referee.is_goal(&next));
        }
        self.poll()?;
        self.must_finish(&next)
    }

    /// Whether every defence loses to an attacker who has `moves` left.
    fn defend(&mut self, node: &Node, moves: u8, width: Width) -> Searched<bool> {
        if moves == 0 {
            return self.is_finished(node);
        }
        if self.winner_by_baring(node).is_some() {
            return Ok(self.has_ended_early(node));
        }
        if moves == 1 {
            return self.defend_last(node);
        }
        let (key, since) = (self.key(node, moves), self.nodes);
        let mut entry = Entry::unpack(self.shared.table.probe(key));
        if let Some(is_won) = entry.result(moves, width) {
            return Ok(is_won);
        }
        let mut steps = StepList::new();
        self.referee.steps(node, &mut steps);
        if steps.is_empty() {
            return Ok(self.has_ended_early(node));
        }
        if width == Width::All && moves >= COUNTERATTACK_MOVES && self.counterattacks(node, moves)? {
            return Ok(false);
        }
        entry.unheld = Entry::unpack(self.shared.table.probe(key)).unheld;
        match self.known_refutation(node, &steps, moves, width) {
            Some(index) => steps.swap(0, index),
            None => self.sort_defences(node, &mut steps, moves, entry.step),
        }
        let mut is_won = true;
        for &step in &steps {
            if !self.defence_loses(node, step, moves, width)? {
                (is_won, entry.step) = (false, Some(step));
                self.order.record_defence(step, moves);
                break;
            }
        }
        entry.record(moves, width, is_won);
        self.store(key, entry.pack(), since);
        Ok(is_won)
    }

    /// Enhanced transposition cut-off: the place among `steps` of one that the table already knows to hold.
    #[inline(always)]
    fn known_refutation(&self, node: &Node, steps: &[Step], moves: u8, width: Width) -> Option<usize> {
        let (table, offset) = (self.shared.table, self.key(node, moves) ^ node.board.key());
        let key = |&step: &Step| node.board.likely_key_after(step) ^ offset;
        steps.iter().for_each(|step| table.prefetch(key(step)));
        steps
            .iter()
            .position(|step| Entry::unpack(table.probe(key(step))).result(moves, width) == Some(false))
    }

    /// Defends against one more move. Most nodes are of this kind, and a killer refutes most of them.
    #[inline(never)]
    fn defend_last(&mut self, node: &Node) -> Searched<bool> {
        let killers = self.order.defence_killers(1);
        for step in killers.into_iter().flatten() {
            if self.referee.has_step(node, step) && !self.defence_loses(node, step, 1, Width::All)? {
                self.order.record_defence(step, 1);
                return Ok(false);
            }
        }
        let mut steps = StepList::new();
        self.referee.steps(node, &mut steps);
        for &step in steps.iter().rev().filter(|&&step| !killers.contains(&Some(step))) {
            if !self.defence_loses(node, step, 1, Width::All)? {
                self.order.record_defence(step, 1);
                return Ok(false);
            }
        }
        Ok(!steps.is_empty() || self.has_ended_early(node))
    }

    #[inline(always)]
    fn defence_loses(&mut self, node: &Node, step: Step, moves: u8, width: Width) -> Searched<bool> {
        let next = self.play(node, step);
        if next.is_mid_turn() {
            self.poll()?;
            return self.defend_placing(&next, moves, width);
        }
        self.has_lost(&next, moves, width)
    }

    /// Whether the defender, who has just moved, loses to an attacker who has `moves` left.
    #[inline(always)]
    pub fn has_lost(&mut self, node: &Node, moves: u8, width: Width) -> Searched<bool> {
        if self.stipulation.play.ends_in_selfmate() && self.referee.is_goal(node) {
            return Ok(moves == 0 || !self.stipulation.is_exact);
        }
        Ok(moves > 0 && self.attack(node, moves, width)?)
    }

    /// The defender's steps, with the likeliest refutation first.
    pub fn sorted_defences(&mut self, node: &Node, moves: u8) -> Vec<Step> {
        let mut steps = StepList::new();
        self.referee.steps(node, &mut steps);
        self.sort_defences(node, &mut steps, moves, None);
        // A try is ruled out by two refutations, and the table may have both.
        for first in 0..steps.len().min(2) {
            if let Some(index) = self.known_refutation(node, &steps[first..], moves, Width::All) {
                steps[first..=first + index].rotate_right(1);
            }
        }
        steps.to_vec()
    }

    #[inline(never)]
    fn defend_placing(&mut self, node: &Node, moves: u8, width: Width) -> Searched<bool> {
        self.defend(node, moves, width)
    }

    /// Whether the attacker has won, when the defender cannot play on although moves are left.
    fn has_ended_early(&self, node: &Node) -> bool {
        !self.stipulation.is_exact && !self.stipulation.play.ends_in_selfmate() && self.referee.is_goal(node)
    }
}
