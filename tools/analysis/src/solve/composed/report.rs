//! Writes a composed problem's solutions as problemists lay them out: set play, tries, then each key with its
//! threats and variations.

use std::fmt::{self, Formatter};

use dilaram_engine::internal::composed::{Attack, Defence, MatingPiece, Play, Progress, Stage, Task};
use dilaram_movegen::{Position, Square};
use dilaram_text::{excerpt, printable};

use super::Solution;
use super::notation::{Move, passed};

const INDENT: usize = 2;

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (task, answer) = (&self.problem.task, &self.answer);
        let (name, seconds) = (printable(&self.problem.name), answer.time.as_secs_f64());
        let failed = if self.has_passed() { "" } else { "FAILED, " };
        writeln!(f, "{name}: {failed}{} ({} nodes, {seconds:.2} s)", self.soundness(), answer.nodes)?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "  {remark}"))?;

        let mut tree = Tree { f, play: task.stipulation.play };
        if !answer.set_play.is_empty() {
            writeln!(tree.f, "  Set play:")?;
            tree.defences(passed(task.position), &answer.set_play, 1, 2 * INDENT)?;
        }
        if !answer.tries.is_empty() {
            writeln!(tree.f, "  Tries:")?;
            answer.tries.iter().try_for_each(|attack| tree.first_move(task.position, attack, "?"))?;
        }
        if self.count > 0 {
            writeln!(tree.f, "  {}:", if self.count == 1 { "Solution" } else { "Solutions" })?;
        }
        for line in self.lines() {
            let is_short = line.length < f32::from(task.stipulation.moves);
            match answer.keys.iter().find(|attack| attack.turn == line.moves[0].turn) {
                Some(attack) => tree.first_move(task.position, attack, "!")?,
                None if !tree.play.is_forced() => writeln!(tree.f, "    {line}")?,
                None if is_short => writeln!(tree.f, "    {line}! (in {})", line.length)?,
                None => writeln!(tree.f, "    {line}!")?,
            }
        }
        writeln!(f)
    }
}

impl Solution {
    /// The report's sentences.
    pub fn remarks(&self) -> Vec<String> {
        let (task, answer, count) = (&self.problem.task, &self.answer, self.count);
        let terms: Vec<_> = [task.stipulation.to_string()].into_iter().chain(conditions(task)).collect();
        let found = match (count, self.is_complete()) {
            (0, true) => "no solution".into(),
            (0, false) => "no solution was found within the limits".into(),
            (1, _) => "1 solution".into(),
            _ => format!("{count} solutions"),
        };
        let intended = Some(self.problem.intended).filter(|&intended| intended != count && count > 0);
        let intended = intended.map_or(String::new(), |intended| format!(", against {intended} intended"));
        let mut remarks = vec![format!("{}: {found}{intended}.", terms.join(", "))];

        if let Some(outcome) =
            task.position.outcome().filter(|_| count == 0 && answer.nodes == 0 && self.is_complete())
        {
            remarks.push(format!("The game is already over: {outcome}."));
        }
        if let Some(line) = self.lines().next().filter(|_| self.has_short_solution()) {
            remarks.push(format!("There is a short solution in {}.", line.length));
        }
        if count > 0 && !self.is_complete() {
            remarks.push("A limit ended the search, so more solutions are not ruled out.".into());
        }
        if count > 0 && !answer.has_lengths {
            remarks.push("A faster solution is not ruled out.".into());
        }
        let fate = if self.is_complete() { "does not solve it" } else { "is neither proved nor refuted" };
        remarks.extend(self.missing_keys().map(|key| format!("The published {} {fate}.", self.san(key))));
        remarks.extend(
            self.unwanted_keys()
                .map(|key| format!("{} solves it, but is to be avoided (am).", self.san(key))),
        );
        if self.has_sought_play && self.is_complete() && !answer.has_all_play {
            remarks.push("The search for tries and variations is unfinished.".into());
        }
        if !self.problem.unchecked.is_empty() {
            remarks.push(format!("Not checked: {}.", excerpt(&self.problem.unchecked.join(", "))));
        }
        remarks
    }

    /// Says in words what the solver is doing.
    pub fn describe(progress: Progress) -> String {
        let Progress { stage, done, total, nodes } = progress;
        let stage = match stage {
            Stage::Solutions(stipulation) => format!("solving {stipulation}"),
            Stage::Lengths => "looking for short solutions".into(),
            Stage::Variations => "working out the variations".into(),
            Stage::Tries => "looking for tries".into(),
        };
        format!("{stage}, {done} of {total} first moves done, {} million nodes", nodes / 1_000_000)
    }
}

/// A problem's conditions in words.
pub fn conditions(task: &Task) -> Vec<String> {
    let piece = |square: Square| {
        let letter = task.position.piece_at(square).map(|piece| piece.kind().letter());
        format!("{}{square}", String::from_iter(letter))
    };
    let mate_with = task.conditions.mate_with.map(|with| match with {
        MatingPiece::Any(kind) => format!("mate with {}", kind.letter()),
        MatingPiece::On(square) => format!("mate with {}", piece(square)),
    });
    let mate_on = task.conditions.mate_on.map(|square| format!("the king ends on {square}"));
    let uncapturable =
        task.conditions.uncapturable.iter().map(|&square| format!("{} may not be captured", piece(square)));
    mate_with.into_iter().chain(mate_on).chain(uncapturable).collect()
}

pub fn attack_move(play: Play, before: Position, attack: &Attack) -> Move {
    Move::new(before, &attack.turn, play == Play::Direct && attack.moves == 1)
}

pub fn defence_move(before: Position, defence: &Defence) -> Move {
    Move::new(before, &defence.turn, defence.answers.is_empty())
}

struct Tree<'a, 'b> {
    f: &'a mut Formatter<'b>,
    play: Play,
}

impl Tree<'_, '_> {
    fn first_move(&mut self, position: Position, attack: &Attack, mark: &str) -> fmt::Result {
        let played = attack_move(self.play, position, attack);
        write!(self.f, "    1. {played}{mark}")?;
        self.play_after(&played, attack, 1, 3 * INDENT)?;
        match &attack.refutation {
            Some(turn) => writeln!(self.f, "      but 1... {}!", Move::new(played.after(), turn, false)),
            None => Ok(()),
        }
    }

    /// Goes on with the line that ends in `played`, and writes the variations below it.
    fn play_after(&mut self, played: &Move, attack: &Attack, number: usize, indent: usize) -> fmt::Result {
        let position = played.after();
        if let Some(threat) = attack.threats.first() {
            write!(self.f, " threat: ")?;
            let threatened = self.attacks(passed(position), &attack.threats, number + 1)?;
            // The threat's own variations stand deeper than the defences against it.
            self.play_after(&threatened, threat, number + 1, indent + 2 * INDENT)?;
        } else if let ([defence], false) =
            (&attack.variations[..], attack.is_zugzwang || attack.refutation.is_some())
        {
            let reply = defence_move(position, defence);
            write!(self.f, " {reply}")?;
            return self.answers(&reply, defence, number, indent);
        } else {
            writeln!(self.f, "{}", if attack.is_zugzwang { " zugzwang" } else { "" })?;
        }
        self.defences(position, &attack.variations, number, indent)
    }

    /// Defences that have the same answers, and no play after those, share a line.
    fn defences(
        &mut self,
        position: Position,
        defences: &[Defence],
        number: usize,
        indent: usize,
    ) -> fmt::Result {
        let mut groups: Vec<(Vec<String>, Vec<Move>, &Defence)> = Vec::new();
        for defence in defences {
            let reply = defence_move(position, defence);
            let names: Vec<_> = defence
                .answers
                .iter()
                .map(|it| attack_move(self.play, reply.after(), it).to_string())
                .collect();
            let is_leaf = |it: &Defence| {
                it.answers.iter().all(|answer| answer.threats.is_empty() && answer.variations.is_empty())
            };
            match groups
                .iter_mut()
                .find(|(others, _, first)| *others == names && is_leaf(first) && is_leaf(defence))
            {
                Some((_, replies, _)) => replies.push(reply),
                None => groups.push((names, vec![reply], defence)),
            }
        }
        for (_, replies, defence) in groups {
            write!(self.f, "{:indent$}{number}... {}", "", list(&replies))?;
            self.answers(&replies[0], defence, number, indent + INDENT)?;
        }
        Ok(())
    }

    fn answers(&mut self, reply: &Move, defence: &Defence, number: usize, indent: usize) -> fmt::Result {
        let Some(answer) = defence.answers.first() else { return writeln!(self.f) };
        write!(self.f, " ")?;
        let played = self.attacks(reply.after(), &defence.answers, number + 1)?;
        self.play_after(&played, answer, number + 1, indent)
    }

    /// Writes the first of `attacks`, and the others as its duals. Returns the first.
    fn attacks(&mut self, position: Position, attacks: &[Attack], number: usize) -> Result<Move, fmt::Error> {
        let mut moves: Vec<_> =
            attacks.iter().map(|attack| attack_move(self.play, position, attack)).collect();
        let first = moves.remove(0);
        write!(self.f, "{number}. {first}")?;
        if !moves.is_empty() {
            write!(self.f, " (or {})", list(&moves))?;
        }
        Ok(first)
    }
}

fn list(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ")
}
