//! The verdict on a problem of either kind, and its row in a table of verdicts.

use std::fmt;

use serde::{Serialize, Serializer};

use super::session::is_won;
use super::{Finding, Solution};

/// How the solutions compare with those that the composer intends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    Sound,
    Cooked,
    /// Some solution takes fewer moves than stipulated.
    Short,
    TooFewSolutions,
    NoSolution,
    /// A limit ended the search before any of the others was proved.
    Unfinished,
}

impl Soundness {
    /// `is_complete` says that there are no more solutions than `found`, and that their lengths are known.
    pub(super) fn of(found: usize, intended: usize, is_short: bool, is_complete: bool) -> Self {
        match found {
            _ if is_short => Self::Short,
            _ if found > intended => Self::Cooked,
            _ if !is_complete => Self::Unfinished,
            0 => Self::NoSolution,
            _ if found < intended => Self::TooFewSolutions,
            _ => Self::Sound,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Cooked => "cooked",
            Self::Short => "short",
            Self::TooFewSolutions => "too few solutions",
            Self::NoSolution => "no solution",
            Self::Unfinished => "unfinished",
        }
    }
}

impl fmt::Display for Soundness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Soundness {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A problem that could not be read has only `passed` and `remarks`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    pub name: String,
    pub variant: String,
    pub fen: String,
    pub stipulation: String,
    pub conditions: String,
    pub verdict: Option<Soundness>,
    pub passed: bool,
    /// Whether there is just one solution, if that is known.
    pub unique: Option<bool>,
    pub solutions: Option<usize>,
    pub intended: Option<usize>,
    /// The moves of the shortest solution that was found.
    #[serde(serialize_with = "length")]
    pub shortest: Option<f32>,
    /// The different first moves of the solutions, in SAN.
    pub keys: String,
    pub remarks: String,
    pub nodes: Option<u64>,
    pub milliseconds: Option<u64>,
}

impl Row {
    /// Puts an apostrophe before each text that a spreadsheet would take for a formula.
    pub fn for_spreadsheet(mut self) -> Self {
        for text in [&mut self.name, &mut self.stipulation, &mut self.remarks] {
            if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
                text.insert(0, '\'');
            }
        }
        self
    }
}

/// Writes a whole number of moves without a decimal point.
pub(super) fn length<S: Serializer>(moves: &Option<f32>, serializer: S) -> Result<S::Ok, S::Error> {
    match *moves {
        Some(moves) if moves.fract() == 0.0 => serializer.serialize_u32(moves as u32),
        moves => moves.serialize(serializer),
    }
}

/// Whether there is just one solution, where `found` are known.
pub(super) fn uniqueness(found: usize, has_all: bool) -> Option<bool> {
    (found > 1 || has_all).then_some(found == 1)
}

impl Solution {
    pub(super) fn has_all_keys(&self) -> bool {
        match &self.finding {
            Finding::Win(result) if is_won(&result.verdict) == Some(false) => true,
            Finding::Win(result) => result.cook_search.is_some_and(|(_, is_complete)| is_complete),
            Finding::Draw(result) => result.is_complete(),
        }
    }

    pub(super) fn is_unique(&self) -> Option<bool> {
        uniqueness(self.keys().len(), self.has_all_keys()).filter(|_| !self.problem.stipulation.is_losing())
    }

    pub fn soundness(&self) -> Soundness {
        let (verdict, is_shortest) = self.finding.result();
        let is_win = matches!(self.finding, Finding::Win(_)) && is_won(verdict) == Some(true);
        let has_length = !is_win || is_shortest || self.problem.moves.is_none();
        let (found, has_all) = match self.problem.stipulation.is_losing() {
            true => (is_win.into(), is_won(verdict).is_some()),
            false => (self.keys().len(), self.has_all_keys()),
        };
        match Soundness::of(
            found,
            self.problem.intended_keys(),
            self.has_short_solution(),
            has_all && has_length,
        ) {
            Soundness::Sound | Soundness::Unfinished if self.is_cooked() => Soundness::Cooked,
            soundness => soundness,
        }
    }

    pub fn row(&self) -> Row {
        let (problem, keys) = (&self.problem, self.keys());
        let length = problem.moves.map_or(String::new(), |moves| format!(" in {moves}"));
        let is_line = |remark: &&String| remark.starts_with("Key:") || remark.starts_with("Line:");
        Row {
            name: problem.name.clone(),
            variant: problem.position.variant().to_string(),
            fen: problem.position.fen(),
            stipulation: format!("{}{length}", problem.stipulation.name()),
            conditions: String::new(),
            verdict: Some(self.soundness()),
            passed: self.has_passed(),
            unique: self.is_unique(),
            solutions: Some(keys.len()),
            intended: Some(problem.intended_keys()),
            shortest: self.wins().map(|win| win.moves()).min().map(|moves| moves as f32),
            keys: keys.iter().map(|key| self.san(key)).collect::<Vec<_>>().join(" "),
            remarks: self.remarks().iter().filter(|it| !is_line(it)).cloned().collect::<Vec<_>>().join(" "),
            nodes: Some(self.nodes),
            milliseconds: Some(self.time.as_millis() as u64),
        }
    }
}
