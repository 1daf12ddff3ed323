//! Writes a solution as a text report or as PGN.

use std::fmt::{self, Write};

use dilaram_engine::internal::prove::{Aim, Verdict, Win};
use dilaram_movegen::{Game, Turn, pgn};
use dilaram_text::{excerpt, printable};

use super::draw::DrawResult;
use super::line_check::{Inexact, Length, LineCheck};
use super::session::is_won;
use super::win::WinResult;
use super::{Finding, Grade, Solution};

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, seconds) = (printable(&self.problem.name), self.time.as_secs_f64());
        let (grade, flaws) = (self.grade_in_words(), self.flaws_in_words());
        writeln!(f, "{name}: {grade} ({} nodes, {seconds:.2} s){flaws}", self.nodes)?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "  {remark}"))?;
        f.write_char('\n')
    }
}

impl Solution {
    /// Returns a game that has the report as its first comment, and the solution tree if there is one.
    pub fn to_pgn(&self) -> pgn::Record {
        let mut record = pgn::Record::new(&Game::new(self.problem.position));
        record.set_tag("Event", self.problem.name.as_str());
        record.set_tag("Annotator", "Dilaram");
        let mut remarks = self.remarks();
        if let Some(tree) = &self.tree {
            let is_won = is_won(self.finding.verdict()) == Some(true);
            record.result = pgn::Verdict::of(is_won.then_some(self.problem.aim().attacker));
            record.moves = tree.to_line();
            remarks.retain(|remark| {
                !["Key:", "Line:", "Cook in", "Solution in"].iter().any(|it| remark.starts_with(it))
            });
        }
        // PGN comments do not nest.
        let remarks = remarks.join(" ").replace('{', "(").replace('}', ")");
        record.moves.comments.push(format!("{}{}. {remarks}", self.grade_in_words(), self.flaws_in_words()));
        record
    }

    /// What a reader must know besides the grade, before taking the problem to be sound.
    pub fn flaws(&self) -> impl Iterator<Item = &'static str> {
        let short = self.has_short_solution().then_some("short solution");
        short.into_iter().chain(self.has_unchecked_cooks().then_some("cooks not checked"))
    }

    fn flaws_in_words(&self) -> String {
        self.flaws().flat_map(|flaw| [", ", flaw]).collect()
    }

    fn grade_in_words(&self) -> &'static str {
        let is_line_in_doubt = self.line_check.as_ref().is_some_and(|check| check.unconfirmed.is_some());
        match self.grade() {
            Grade::Passed => "passed",
            Grade::Cooked => "passed, cooked",
            Grade::Unconfirmed if is_line_in_doubt => "FAILED, the published line is NOT CONFIRMED",
            Grade::Unconfirmed if self.problem.intended.is_some_and(|count| self.keys().len() < count) => {
                "FAILED, the intended keys are NOT CONFIRMED"
            }
            Grade::Unconfirmed => "FAILED, the published key is NOT CONFIRMED",
            Grade::Failed => "FAILED",
        }
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let (problem, mut remarks) = (&self.problem, Vec::new());
        if let Some(outcome) = problem.position.outcome() {
            return vec![format!("The game is already over: {outcome}.")];
        }
        match &self.finding {
            Finding::Win(found) => self.describe_win_result(found, &mut remarks),
            Finding::Draw(defence) => self.describe_draw_result(defence, &mut remarks),
        }
        let found = self.keys().len();
        if let Some(intended) = problem.intended.filter(|&intended| intended != found && found > 0) {
            remarks.push(format!("Keys found: {found}, against {intended} intended."));
        }
        for key in problem.contradictions() {
            remarks.push(format!("The published {} is also to be avoided (am).", self.san(key)));
        }
        let aim = problem.aim();
        match (&self.converse, &self.finding) {
            (Some((won @ Verdict::Won(_), is_shortest)), _) => {
                self.describe(
                    Aim { attacker: !aim.attacker, mate_only: false },
                    won,
                    *is_shortest,
                    &mut remarks,
                );
            }
            (Some((Verdict::NeverWon, _)), Finding::Win(_)) if !aim.mate_only => {
                remarks.push("It is a draw.".into());
            }
            _ => {}
        }
        self.line_check.iter().for_each(|check| self.describe_line(check, &mut remarks));
        if let Some(tree) = &self.tree {
            remarks.extend((!tree.is_whole).then(|| "The tree is not finished.".into()));
            if matches!(self.finding, Finding::Win(_)) {
                let caveat = if tree.is_exact && tree.is_whole { "" } else { ", and more are not ruled out" };
                remarks.push(format!("Duals: {}{caveat}.", tree.duals));
            }
        }
        if !problem.unchecked.is_empty() {
            remarks.push(format!("Not checked: {}.", excerpt(&problem.unchecked.join(", "))));
        }
        remarks
    }

    /// Gives the result, with the key and the line of a win.
    fn describe(&self, aim: Aim, verdict: &Verdict, is_shortest: bool, remarks: &mut Vec<String>) {
        let (Verdict::Won(win), side) = (verdict, self.problem.position.side_to_move()) else {
            return remarks.push(format!("{}.", claim(aim, verdict)));
        };
        let length = if is_shortest { "proved shortest" } else { "not proved shortest" };
        if side == aim.attacker {
            remarks.push(format!("{}, {length}.", claim(aim, verdict)));
            remarks.push(format!("Key: {}", self.san(win.key())));
        } else {
            let verb = if aim.mate_only { "is mated" } else { "loses" };
            remarks.push(format!("{side} {verb} in {} (on ply {}), {length}.", win.moves(), win.turns.len()));
        }
        remarks.push(format!("Line: {}", self.line(win)));
    }

    fn describe_win_result(&self, found: &WinResult, remarks: &mut Vec<String>) {
        let aim = self.problem.aim();
        self.describe(aim, &found.verdict, found.is_shortest, remarks);
        self.describe_published(&found.published, remarks);
        if let Some(verdict) = &found.without_avoided {
            remarks.push(format!("The key is to be avoided (am), and without it {}.", claim(aim, verdict)));
        }
        let name = self.name_of_other_keys();
        remarks.extend(
            found.cooks.iter().map(|cook| format!("{name} in {}: {}", cook.moves(), self.line(cook))),
        );
        let win = if aim.mate_only { "mate" } else { "win" };
        remarks.extend(found.cook_search.map(|(length, is_complete)| match is_complete {
            true => format!("No other key {win}s within {length}."),
            false => format!("Other keys that {win} within {length} are not ruled out."),
        }));
    }

    fn describe_draw_result(&self, defence: &DrawResult, remarks: &mut Vec<String>) {
        let (problem, aim) = (&self.problem, self.problem.aim());
        if is_won(&defence.verdict) != Some(false) {
            return self.describe(aim, &defence.verdict, defence.is_shortest, remarks);
        }
        remarks.push(format!("{} draws: {}.", !aim.attacker, claim(aim, &defence.verdict)));
        let key = defence.key(problem);
        remarks.push(match key {
            Some(key) => format!("Key: {}", self.san(key)),
            None => "Every key that was found is to be avoided (am).".into(),
        });
        let others = defence.published(problem).iter().filter(|(turn, _)| Some(turn) != key);
        self.describe_published(others, remarks);
        let name = self.name_of_other_keys();
        remarks.extend(defence.cooks(problem).into_iter().map(|cook| format!("{name}: {}", self.san(cook))));
        remarks.extend(defence.is_complete().then(|| "No other key draws.".into()));
    }

    fn name_of_other_keys(&self) -> &'static str {
        if self.problem.intended.is_some_and(|count| self.keys().len() <= count) {
            "Solution"
        } else {
            "Cook"
        }
    }

    fn describe_published<'a>(
        &self,
        keys: impl IntoIterator<Item = &'a (Turn, Verdict)>,
        out: &mut Vec<String>,
    ) {
        for (key, verdict) in keys {
            out.push(format!(
                "With the published {}, {}.",
                self.san(key),
                claim(self.problem.aim(), verdict)
            ));
        }
    }

    fn describe_line(&self, check: &LineCheck, remarks: &mut Vec<String>) {
        if let Some(ply) = check.unconfirmed {
            remarks.push(format!(
                "In the published line, {} is neither proved nor refuted.",
                self.published(ply)
            ));
        }
        if let Some((ply, verdict)) = &check.bad {
            let (turn, after) = (self.published(*ply), claim(self.problem.aim(), verdict));
            remarks.push(format!("The published line's first bad move is {turn}: after it {after}."));
        }
        if check.grade() == Grade::Passed {
            remarks.push(match check.is_unfinished && check.inexact.is_none() {
                true => "The published line is sound, but the check for slower moves is unfinished.".into(),
                false => "The published line is sound.".into(),
            });
        }
        if let Some(Inexact { ply, played, best }) = check.inexact {
            let or_more =
                |Length { least, most }| format!("{least}{}", if least < most { " or more" } else { "" });
            let (fault, played, best) = match played.least > best.most {
                true => ("fastest", or_more(played), best.most.to_string()),
                false => ("longest defence", played.most.to_string(), or_more(best)),
            };
            let turn = self.published(ply);
            remarks.push(format!("Its {turn} is not the {fault}: the win then takes {played}, not {best}."));
            remarks
                .extend(check.is_unfinished.then(|| "The check of its earlier moves is unfinished.".into()));
        }
    }

    /// A move of the published line, with its move number.
    pub(super) fn published(&self, ply: usize) -> String {
        let line = &self.problem.line;
        let before = line[..ply].iter().try_fold(self.problem.position, |position, turn| position.play(turn));
        before.expect("the line was read as legal").numbered_line(&line[ply..=ply])
    }

    pub(super) fn san(&self, key: &Turn) -> String {
        self.problem.position.san(key).expect("a key is legal")
    }

    /// The main line in SAN, followed by how the game ends.
    fn line(&self, win: &Win) -> String {
        let start = self.problem.position;
        let end = win.turns.iter().try_fold(start, |position, turn| position.play(turn));
        let outcome = end.ok().and_then(|end| end.outcome()).expect("a win has been replayed to its end");
        format!("{} {{{outcome}}}", start.numbered_line(&win.turns))
    }
}

/// Puts a verdict into words.
fn claim(aim: Aim, verdict: &Verdict) -> String {
    let (side, win) = (aim.attacker, if aim.mate_only { "mate" } else { "win" });
    match verdict {
        Verdict::Won(line) if line.turns.is_empty() => format!("{side} has won"),
        Verdict::Won(line) => format!("{side} {win}s in {} (on ply {})", line.moves(), line.turns.len()),
        Verdict::NeverWon => format!("{side} cannot force a {win}"),
        Verdict::NotWonWithin(0) => format!("{side} has no move left to {win} in"),
        Verdict::NotWonWithin(moves) => format!("{side} cannot force a {win} in {moves}"),
        Verdict::Unknown(0) => format!("{side} has no {win} that was found in time"),
        Verdict::Unknown(moves) => format!("{side} has no {win} that was found in time, and none in {moves}"),
    }
}
