//! A solution as JSON, which docs/solving.md describes.

use std::io::{self, Write};

use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::{Color, Turn};
use serde_json::{Value, json};

use super::audit::Audit;
use super::{Finding, Grade, Solution};
use crate::json::{turns, write};

impl Solution {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (problem, attacker) = (&self.problem, self.problem.aim().attacker);
        let (verdict, is_shortest) = self.finding.result();
        let (key, cooks, published) = match &self.finding {
            Finding::Attack(attack) => {
                let has_key = attacker == problem.position.side_to_move();
                let key = win_of(verdict).filter(|_| has_key).map(Win::key);
                (key, attack.cooks.iter().map(Win::key).collect(), &attack.published[..])
            }
            Finding::Defence(it) => (it.key(problem), it.cooks(problem), it.published(problem)),
        };
        let refuted_or_not = |(key, verdict): &(Turn, Verdict)| json!({ "key": self.san(key), "result": result(attacker, verdict) });
        let grade = match self.grade() {
            Grade::Passed => "passed",
            Grade::Cooked => "cooked",
            Grade::Unconfirmed => "unconfirmed",
            Grade::Failed => "failed",
        };
        let object = json!({
            "name": problem.name,
            "variant": problem.position.variant().name(),
            "fen": problem.position.fen(),
            "stipulation": problem.stipulation.name(),
            "moves": problem.moves,
            "passed": self.has_passed(),
            "grade": grade,
            "result": self.result_with_line(attacker, verdict, is_shortest),
            "converse": self.converse.as_ref().map(|(it, is_shortest)| self.result_with_line(!attacker, it, *is_shortest)),
            "key": key.map(|key| self.san(key)),
            "cooks": cooks.into_iter().map(|cook| self.san(cook)).collect::<Value>(),
            "published": published.iter().map(refuted_or_not).collect::<Value>(),
            "pv": self.audit.as_ref().map(|audit| self.audit_json(audit)),
            "tree": self.tree.as_ref().map(|tree| json!({
                "whole": tree.is_whole,
                "exact": tree.is_exact,
                "duals": tree.duals,
                "pgn": self.to_pgn().to_string(),
            })),
            "remarks": self.remarks(),
            "nodes": self.nodes,
            "milliseconds": self.time.as_millis() as u64,
        });
        write(out, object)
    }

    /// In the place of a problem that could not be read.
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

    fn audit_json(&self, audit: &Audit) -> Value {
        let turn = |ply: usize| json!({ "ply": ply + 1, "move": self.published(ply) });
        json!({
            "sound": audit.grade() == Grade::Passed,
            "bad": audit.bad.as_ref().map(|&(ply, _)| turn(ply)),
            "unconfirmed": audit.unconfirmed.map(turn),
            "inexact": audit.inexact.map(|(ply, _)| turn(ply)),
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
