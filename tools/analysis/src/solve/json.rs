//! Writes a solution as JSON, in the format that docs/solving.md describes.

use std::io::{self, Write};

use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::{Color, Turn};
use serde_json::{Value, json};

use super::line_check::LineCheck;
use super::{Finding, Grade, Solution};
use crate::json::{VERSION, turns, write};

impl Solution {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write(out, self.to_json())
    }

    pub fn to_json(&self) -> Value {
        let (problem, attacker) = (&self.problem, self.problem.aim().attacker);
        let (verdict, is_shortest) = self.finding.result();
        let (key, cooks, published) = match &self.finding {
            Finding::Win(found) => {
                let key = win_of(verdict).filter(|_| problem.is_attacker_to_move()).map(Win::key);
                (key, found.cooks.iter().map(Win::key).collect(), &found.published[..])
            }
            Finding::Draw(it) => (it.key(problem), it.cooks(problem), it.published(problem)),
        };
        let published_key = |(key, verdict): &(Turn, Verdict)| json!({ "key": self.san(key), "result": result(attacker, verdict) });
        let solutions = self.keys().into_iter().map(|key| turns(problem.position, std::slice::from_ref(key)));
        json!({
            "version": VERSION,
            "name": problem.name,
            "variant": problem.position.variant().name(),
            "fen": problem.position.fen(),
            "stipulation": problem.stipulation.name(),
            "moves": problem.moves,
            "passed": self.has_passed(),
            "grade": self.grade().name(),
            "verdict": self.soundness(),
            "unique": self.is_unique(),
            "solutions": solutions.collect::<Value>(),
            "short_solution": self.has_short_solution(),
            "unchecked_cooks": self.has_unchecked_cooks(),
            "unchecked_opcodes": problem.unchecked,
            "result": self.result_with_line(attacker, verdict, is_shortest),
            "converse": self.converse.as_ref().map(|(it, is_shortest)| self.result_with_line(!attacker, it, *is_shortest)),
            "key": key.map(|key| self.san(key)),
            "cooks": cooks.into_iter().map(|cook| self.san(cook)).collect::<Value>(),
            "published": published.iter().map(published_key).collect::<Value>(),
            "pv": self.line_check.as_ref().map(|check| self.line_check_json(check)),
            "tree": self.tree.as_ref().map(|tree| json!({
                "whole": tree.is_whole,
                "exact": tree.is_exact,
                "duals": tree.duals,
                "pgn": self.to_pgn().to_string(),
            })),
            "remarks": self.remarks(),
            "nodes": self.nodes,
            "milliseconds": self.time.as_millis() as u64,
        })
    }

    /// Writes the object for a problem that could not be read.
    pub fn write_json_error(out: &mut impl Write, error: &str) -> io::Result<()> {
        write(out, json!({ "passed": false, "error": error }))
    }

    fn result_with_line(&self, attacker: Color, verdict: &Verdict, is_shortest: bool) -> Value {
        let mut value = result(attacker, verdict);
        if let Some(win) = win_of(verdict) {
            (value["shortest"], value["line"]) =
                (is_shortest.into(), turns(self.problem.position, &win.turns));
        }
        value
    }

    fn line_check_json(&self, check: &LineCheck) -> Value {
        let turn = |ply: usize| json!({ "ply": ply + 1, "move": self.published(ply) });
        json!({
            "sound": check.grade() == Grade::Passed,
            "bad": check.bad.as_ref().map(|&(ply, _)| turn(ply)),
            "unconfirmed": check.unconfirmed.map(turn),
            "inexact": check.inexact.map(|inexact| turn(inexact.ply)),
            "unfinished": check.is_unfinished,
        })
    }
}

fn win_of(verdict: &Verdict) -> Option<&Win> {
    if let Verdict::Won(win) = verdict { Some(win) } else { None }
}

fn result(attacker: Color, verdict: &Verdict) -> Value {
    let (finding, moves) = match *verdict {
        Verdict::Won(ref win) => ("win", Some(win.moves())),
        Verdict::NeverWon => ("no win", None),
        Verdict::NotWonWithin(moves) => ("no win", Some(moves)),
        Verdict::Unknown(moves) => ("unknown", Some(moves)),
    };
    let plies = win_of(verdict).map(|win| win.turns.len());
    json!({ "side": attacker.name(), "finding": finding, "moves": moves, "plies": plies })
}
