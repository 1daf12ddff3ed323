//! Refutes a long direct mate by the defender's own attack, which is far cheaper to prove than a passive defence.
//! Most medieval problems give the defender such a threat.

use dilaram_movegen::internal::StepList;

use super::Play;
use super::entry::{Entry, Width};
use super::node::Node;
use super::worker::{Searched, Worker};

/// The defender looks for a mate of its own in one move for each this many that the attacker has left.
const MOVES_PER_COUNTERMOVE: u8 = 3;

impl Worker<'_> {
    /// Whether the defender, who is to move, is proved to hold for `moves` by attacking.
    #[inline(never)]
    pub fn counterattacks(&mut self, node: &Node, moves: u8) -> Searched<bool> {
        if self.stipulation.play != Play::Direct
            || self.stipulation.is_exact
            || node.board.settings().multi_step()
        {
            return Ok(false);
        }
        if self.holds_by_checks(node, moves)? {
            return Ok(true);
        }
        self.has_swapped_roles ^= true;
        let wins = self.wins(node, moves / MOVES_PER_COUNTERMOVE);
        self.has_swapped_roles ^= true;
        wins
    }

    /// Whether the defender can check until it has mated, or the attacker has used up its `moves`.
    #[inline(never)]
    fn holds_by_checks(&mut self, node: &Node, moves: u8) -> Searched<bool> {
        self.poll()?;
        let (key, since) = (self.key(node, moves), self.nodes);
        let mut entry = Entry::unpack(self.shared.table.probe(key));
        if let Some(is_won) = entry.result(moves, Width::All) {
            return Ok(!is_won);
        }
        if (1..=moves).contains(&entry.unheld) || self.winner_by_baring(node).is_some() {
            return Ok(false);
        }
        let (mut checks, mut replies, mut holds) = (StepList::new(), StepList::new(), false);
        self.referee.likely_checks(node, &mut checks);
        'checks: for &check in &checks {
            let checked = self.play(node, check);
            if !self.referee.in_check(&checked) || self.winner_by_baring(&checked).is_some() {
                continue;
            }
            replies.clear();
            self.referee.steps(&checked, &mut replies);
            for &reply in &replies {
                let next = self.play(&checked, reply);
                if self.referee.is_goal(&next) || moves > 1 && !self.holds_by_checks(&next, moves - 1)? {
                    continue 'checks;
                }
            }
            (holds, entry.step) = (true, Some(check));
            break;
        }
        *if holds { &mut entry.disproven[Width::All as usize] } else { &mut entry.unheld } = moves;
        self.store(key, entry.pack(), since);
        Ok(holds)
    }
}
