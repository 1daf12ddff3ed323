//! Shares the work among several ways of searching, in slices that double.

use dilaram_movegen::Step;

use super::search::{Finding, Search};
use super::value::{ANY_QUIET, Numbers, Question, Value};

/// In nodes.
pub const FIRST_SLICE: u64 = 1 << 10;
/// The numbers of quiet moves that the attacker is allowed, each in a search of its own. Only the last
/// leaves nothing out, so only its refusal counts.
const STYLES: [u8; 3] = [0, 1, ANY_QUIET];
/// The slices that an ending's analysis gets for one of each search.
const ENDING_SLICES: u64 = 8;

/// The attempt to win by a turn that begins with given steps.
pub struct Attack {
    pub opening: Vec<Step>,
    /// It is proved that there is no win within this many plies.
    pub floor: u8,
}

impl Attack {
    pub fn new(opening: &[Step]) -> Self {
        Self { opening: opening.to_vec(), floor: 0 }
    }
}

impl Search<'_> {
    /// Gives one slice to each style of search, unless one of them answers the question.
    pub fn try_styles(&mut self, question: &Question, slice: u64) -> Finding {
        let mut finding = (Value::Open(Numbers::UNLIMITED), None);
        for quiet in STYLES {
            self.meter.allow(slice);
            finding = self.search(&Question { quiet, ..*question }, Numbers::UNLIMITED);
            if matches!(finding.0, Value::Won(_)) {
                break;
            }
        }
        finding
    }

    /// The question that `opening` leads to, and what is known of it.
    pub fn open(&mut self, root: &Question, opening: &[Step]) -> (Question, Value) {
        let unknown = self.recall(root).unwrap_or(Value::Open(Numbers::UNLIMITED));
        opening.iter().fold((*root, unknown), |(question, _), &step| self.glance(&question, step))
    }

    pub fn work_on_ending(&mut self, slice: u64) {
        if let Some(ending) = &mut self.ending {
            self.meter.allow(slice.saturating_mul(ENDING_SLICES));
            ending.work(&self.referee, &mut self.meter);
        }
    }

    /// Gives `attack` one round of slices. The result is the length of a win within `root.plies`, if one is proved.
    pub fn press(&mut self, root: &Question, attack: &mut Attack, slice: u64) -> Option<u8> {
        // One move more than is ruled out finds short quiet wins, and shows how short a win can be.
        self.meter.allow(slice);
        while attack.floor < root.plies {
            // A win ends on the attacker's ply, as the root's question does.
            let plies = attack.floor + 2 - (root.plies - attack.floor) % 2;
            let shortest = Question { plies, ..*root };
            match self.ask(&shortest, attack, |search, next| search.search(next, Numbers::UNLIMITED)) {
                Value::Won(plies) => return Some(plies),
                Value::Held(_) => {}
                Value::Open(_) => break,
            }
        }
        if attack.floor < root.plies
            && let Value::Won(plies) = self.ask(root, attack, |search, next| search.try_styles(next, slice))
        {
            return Some(plies);
        }
        None
    }

    /// The value of `attack` from what is known, or else from `work`. It raises the floor if it can.
    fn ask(
        &mut self,
        root: &Question,
        attack: &mut Attack,
        work: impl FnOnce(&mut Self, &Question) -> Finding,
    ) -> Value {
        let (next, mut value) = self.open(root, &attack.opening);
        if matches!(value, Value::Open(_)) {
            value = work(self, &next).0;
        }
        value = value.earlier(root.plies - next.plies);
        if let Value::Held(plies) = value {
            attack.floor = plies;
        }
        value
    }
}
