//! Works out what problemists print with a key: its threats and variations, the tries, and the set play.

use dilaram_movegen::{Step, Turn};

use super::entry::Width;
use super::node::Node;
use super::worker::{Searched, Worker};

/// No more defences than this are listed for one move, nor more answers to one defence. Only Transchess has more.
const MOST_DEFENCES: usize = 128;
const MOST_ANSWERS: usize = 32;

/// A move of the attacker, and the play after it.
#[derive(Clone, Debug)]
pub struct Attack {
    pub turn: Turn,
    /// The fewest moves that it takes, itself included.
    pub moves: u8,
    /// The fastest ways to go on if the defender could pass.
    pub threats: Vec<Attack>,
    /// Whether it gives no check and threatens nothing.
    pub is_zugzwang: bool,
    /// The defences that parry every threat, and lose all the same.
    pub variations: Vec<Defence>,
    /// For a try, its only refutation.
    pub refutation: Option<Turn>,
}

#[derive(Clone, Debug)]
pub struct Defence {
    pub turn: Turn,
    /// The fastest answers. Any after the first are duals. There are none if the defence ends a selfmate.
    pub answers: Vec<Attack>,
}

impl Attack {
    fn new(turn: Turn, moves: u8) -> Self {
        Self {
            turn,
            moves,
            threats: Vec::new(),
            is_zugzwang: false,
            variations: Vec::new(),
            refutation: None,
        }
    }

    fn size(&self) -> usize {
        let answers = self.variations.iter().flat_map(|defence| &defence.answers);
        1 + self.variations.len() + self.threats.iter().chain(answers).map(Self::size).sum::<usize>()
    }
}

/// The play after `key`, one move deeper at a time while it has fewer than `most` moves.
pub fn solution(worker: &mut Worker, root: &Node, key: &Turn, moves: u8, most: usize) -> Searched<Attack> {
    let mut attack = Attack::new(key.clone(), moves);
    for depth in 0..moves {
        if depth > 0 && attack.size() >= most {
            break;
        }
        worker.deepen(root, &mut attack, depth)?;
    }
    Ok(attack)
}

/// The defences that already have an answer if the defender moves first.
pub fn set_play(worker: &mut Worker, root: &Node, moves: u8) -> Searched<Vec<Defence>> {
    let node = root.passed();
    if worker.referee.in_check(root) || worker.winner_by_baring(&node).is_some() {
        return Ok(Vec::new());
    }
    worker.variations(&node, moves - 1, &[])
}

/// Returns `turn`, which is no key, with its play if just one defence refutes it.
pub fn as_try(worker: &mut Worker, root: &Node, turn: &Turn, moves: u8) -> Searched<Option<Attack>> {
    let node = root.after(worker.referee, turn);
    if moves == 1 && !worker.stipulation.play.ends_in_selfmate() || worker.winner_by_baring(&node).is_some() {
        return Ok(None);
    }
    let Some(refutation) = worker.only_refutation(&node, moves - 1)? else { return Ok(None) };
    let mut attack = Attack::new(turn.clone(), moves);
    worker.deepen(root, &mut attack, 0)?;
    // A move that leaves one reply, and fails to it, tempts nobody.
    let has_point = !attack.threats.is_empty() || !attack.variations.is_empty();
    Ok(has_point.then_some(Attack { refutation: Some(refutation), ..attack }))
}

fn turn_of(steps: &[Step]) -> Turn {
    Turn::new(steps).expect("they are the steps of one move")
}

impl Worker<'_> {
    /// Fills in the play after the attacker's moves that are `depth` below `attack`, duals aside.
    fn deepen(&mut self, before: &Node, attack: &mut Attack, depth: u8) -> Searched<()> {
        let (node, left) = (before.after(self.referee, &attack.turn), attack.moves - 1);
        if depth > 0 {
            if let Some(threat) = attack.threats.first_mut() {
                self.deepen(&node.passed(), threat, depth - 1)?;
            }
            for Defence { turn, answers } in &mut attack.variations {
                let next = node.after(self.referee, turn);
                answers.iter_mut().take(1).try_for_each(|answer| self.deepen(&next, answer, depth - 1))?;
            }
        } else if left > 0 || self.stipulation.play.ends_in_selfmate() {
            if !self.referee.in_check(&node) {
                attack.threats = self.fastest(&node.passed(), left)?;
                attack.is_zugzwang = attack.threats.is_empty();
            }
            attack.variations = self.variations(&node, left, &attack.threats)?;
        }
        Ok(())
    }

    /// The attacker's moves that win soonest, if any win within `moves`.
    fn fastest(&mut self, node: &Node, moves: u8) -> Searched<Vec<Attack>> {
        let mut attacks = Vec::new();
        if !self.wins(node, moves)? {
            return Ok(attacks);
        }
        let mut length = moves;
        while !self.stipulation.is_exact && self.wins(node, length - 1)? {
            length -= 1;
        }
        self.each_turn(node, &mut Vec::new(), &mut |worker, steps, next| {
            if worker.has_won(next, length - 1)? {
                attacks.push(Attack::new(turn_of(steps), length));
            }
            Ok(attacks.len() < MOST_ANSWERS)
        })?;
        Ok(attacks)
    }

    /// The defences that parry all of `threats`, and lose within `moves`.
    fn variations(&mut self, node: &Node, moves: u8, threats: &[Attack]) -> Searched<Vec<Defence>> {
        let mut variations = Vec::new();
        self.each_turn(node, &mut Vec::new(), &mut |worker, steps, next| {
            if worker.stipulation.play.ends_in_selfmate() && worker.referee.is_goal(next) {
                variations.push(Defence { turn: turn_of(steps), answers: Vec::new() });
            } else if !worker.allows_one_of(next, threats)? {
                let answers = worker.fastest(next, moves)?;
                variations.extend((!answers.is_empty()).then(|| Defence { turn: turn_of(steps), answers }));
            }
            Ok(variations.len() < MOST_DEFENCES)
        })?;
        Ok(variations)
    }

    fn allows_one_of(&mut self, node: &Node, threats: &[Attack]) -> Searched<bool> {
        for threat in threats {
            let next = threat.turn.steps().iter().enumerate().try_fold(*node, |node, (index, &step)| {
                let is_legal = node.is_mid_turn() == (index > 0) && self.referee.has_step(&node, step);
                is_legal.then(|| self.play(&node, step))
            });
            if let Some(next) = next.filter(|next| !next.is_mid_turn())
                && self.has_won(&next, threat.moves - 1)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The defence that holds for `moves`, if just one does.
    fn only_refutation(&mut self, node: &Node, moves: u8) -> Searched<Option<Turn>> {
        let mut refutations = Vec::new();
        for step in self.sorted_defences(node, moves) {
            let mut test = |worker: &mut Self, steps: &[Step], next: &Node| {
                if !worker.has_lost(next, moves, Width::All)? {
                    worker.order.record_defence(step, moves);
                    refutations.push(turn_of(steps));
                }
                Ok(refutations.len() < 2)
            };
            let next = self.play(node, step);
            if !if next.is_mid_turn() {
                self.each_turn(&next, &mut vec![step], &mut test)?
            } else {
                test(self, &[step], &next)?
            } {
                return Ok(None);
            }
        }
        Ok(refutations.pop())
    }
}
