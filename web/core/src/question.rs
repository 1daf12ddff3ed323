//! What the page asks of the prover and of the solver of composed problems. The host runs it as it does a search,
//! so that it can be stopped and holds up no other request.

use dilaram_engine::Signals;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::claim::Claim;
use crate::composed::{Attempt, Solve};
use crate::error::Error;
use crate::routes::parse;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Question {
    Claim(Claim),
    Attempt(Attempt),
    Solve(Solve),
}

impl Question {
    pub fn new(request: &[u8]) -> Result<Self, Error> {
        parse(request)
    }

    /// As [`Question::answer`], for a host that leaves out the solver of composed problems.
    pub fn answer_claim(&self, signals: &Signals) -> Result<String, Error> {
        let Self::Claim(claim) = self else { return Err("this host solves no composed problems".into()) };
        last_report(claim.test(signals)?)
    }

    /// Blocks until there is an answer or `signals` stop it, and returns the last report, which is JSON.
    pub fn answer(&self, signals: &Signals, on_report: &mut dyn FnMut(String)) -> Result<String, Error> {
        match self {
            Self::Claim(_) => self.answer_claim(signals),
            Self::Attempt(attempt) => last_report(attempt.judge(signals)?),
            Self::Solve(solve) => {
                let on_progress =
                    &mut |words| on_report(json!({ "isOver": false, "progress": words }).to_string());
                last_report(solve.solve(signals, on_progress)?)
            }
        }
    }
}

fn last_report(answer: impl Serialize) -> Result<String, Error> {
    Ok(json!({ "isOver": true, "answer": serde_json::to_value(answer)? }).to_string())
}
