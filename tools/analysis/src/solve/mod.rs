//! Solves and grades a problem.

mod attack;
mod audit;
mod budget;
mod defence;
mod inquiry;
mod json;
mod problem;
mod report;
mod tree;

use std::time::{Duration, Instant};

use dilaram_engine::internal::prove::{Aim, Prover, Verdict, Win};
use dilaram_movegen::Game;
use dilaram_tablebase::{Supply, Tables};
pub use problem::{Problem, Stipulation};

use self::attack::Attack;
use self::audit::Audit;
use self::budget::Budget;
use self::defence::Defence;
use self::inquiry::{Inquiry, is_won};
use self::tree::Tree;

/// A problem that is done with in so many nodes is not worth a table.
const NODES_WITHOUT_TABLES: u64 = 50_000;
/// Building a table is given up when this much of the time has passed.
const BUILDING_DEADLINE: f64 = 0.85;
/// Of what is left, for a stage that another follows.
const SHARED_STAGE: f64 = 0.5;
/// And for asking whether the other side wins.
const CONVERSE_SHARE: f64 = 0.125;

/// What to do for each problem, and what it may cost.
pub struct Effort {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub megabytes: usize,
    pub tables: Supply,
    pub shorten: bool,
    pub cooks: bool,
    pub tree: bool,
}

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Passed,
    /// It passes, but a key that was not meant does too.
    Cooked,
    /// A published move is neither proved nor refuted.
    Unconfirmed,
    Failed,
}

enum Finding {
    Attack(Attack),
    Defence(Defence),
}

/// All that was found out about a problem. Displays as a report.
pub struct Solution {
    pub problem: Problem,
    finding: Finding,
    /// Where the stipulation's attacker cannot win: a win for the other side, and whether it is the shortest.
    converse: Option<(Verdict, bool)>,
    audit: Option<Audit>,
    tree: Option<Tree>,
    nodes: u64,
    time: Duration,
}

impl Solution {
    pub fn of(mut problem: Problem, effort: &Effort) -> Self {
        let started = Instant::now();
        if effort.tables.may_build(&problem.position) {
            let nodes = effort.nodes.unwrap_or(u64::MAX).min(NODES_WITHOUT_TABLES);
            let budget = Budget::new(started, effort.time, Some(nodes));
            let solution = Self::attempt(problem, effort, None, &budget);
            if !budget.was_short() {
                return Self { time: started.elapsed(), ..solution };
            }
            problem = solution.problem;
        }
        let budget = Budget::new(started, effort.time, effort.nodes);
        let tables = effort.tables.tables(&problem.position, &|| budget.spent() >= BUILDING_DEADLINE);
        let solution = Self::attempt(problem, effort, tables.as_deref(), &budget);
        Self { time: started.elapsed(), ..solution }
    }

    fn attempt(problem: Problem, effort: &Effort, tables: Option<&Tables>, budget: &Budget) -> Self {
        let should_stop = |nodes| {
            budget.count(nodes);
            budget.is_out()
        };
        let inquire = |aim| {
            let mut prover =
                Prover::with_aim(&Game::new(problem.position), aim, effort.megabytes, &should_stop);
            prover.set_tables(tables);
            Inquiry { prover, budget, aim }
        };
        let finish = |inquiry: Inquiry| {
            budget.count(inquiry.prover.nodes());
            budget.retire_prover();
            inquiry.prover.table_fault().iter().for_each(|fault| effort.tables.report(fault));
        };
        let begin_stage = |is_last| budget.begin_stage(if is_last { 1.0 } else { SHARED_STAGE });

        let (aim, has_line) = (problem.aim(), !problem.line.is_empty());
        let mut inquiry = inquire(aim);
        begin_stage(!has_line && !effort.tree);
        let finding = match problem.stipulation {
            Stipulation::Draw => Finding::Defence(Defence::of(&problem, &mut inquiry, effort.cooks)),
            _ => Finding::Attack(Attack::of(&problem, &mut inquiry, effort)),
        };
        begin_stage(!effort.tree);
        let is_won_at_start = is_won(finding.verdict()).unwrap_or(problem.stipulation != Stipulation::Draw);
        let audit = has_line.then(|| Audit::of(&problem, &mut inquiry, is_won_at_start));
        begin_stage(true);
        let tree = effort.tree.then(|| Tree::of(&problem, &finding, &mut inquiry)).flatten();
        finish(inquiry);

        let mut converse = None;
        let is_ruled_out = match &finding {
            Finding::Attack(attack) => matches!(attack.verdict, Verdict::NeverWon),
            Finding::Defence(defence) => is_won(&defence.verdict) == Some(false),
        };
        if is_ruled_out && problem.position.outcome().is_none() {
            budget.begin_stage(CONVERSE_SHARE);
            let mut inquiry = inquire(Aim { attacker: !aim.attacker, mate_only: false });
            let mut verdict = inquiry.judge(&Game::new(problem.position), Prover::MAX_MOVES, 1.0);
            let is_shortest = match &mut verdict {
                Verdict::Won(win) => inquiry.shorten(&Game::new(problem.position), win, 1.0),
                _ => false,
            };
            converse = Some((verdict, is_shortest));
            finish(inquiry);
        }
        Self { problem, finding, converse, audit, tree, nodes: budget.nodes(), time: Duration::ZERO }
    }

    fn grade(&self) -> Grade {
        let own = match &self.finding {
            _ if self.problem.contradictions().next().is_some() => Grade::Failed,
            Finding::Attack(attack) => attack.grade(&self.problem),
            // One that can win has no need to draw.
            Finding::Defence(defence) if self.converse_win().is_some() => {
                defence.grade(&self.problem).max(Grade::Cooked)
            }
            Finding::Defence(defence) => defence.grade(&self.problem),
        };
        own.max(self.audit.as_ref().map_or(Grade::Passed, Audit::grade))
    }

    fn converse_win(&self) -> Option<&Win> {
        if let Some((Verdict::Won(win), _)) = &self.converse { Some(win) } else { None }
    }

    pub fn has_passed(&self) -> bool {
        self.grade() <= Grade::Cooked
    }
}

impl Finding {
    /// The prospects of the stipulation's attacker.
    fn verdict(&self) -> &Verdict {
        self.result().0
    }

    /// The same, and whether a win is proved the shortest.
    fn result(&self) -> (&Verdict, bool) {
        match self {
            Self::Attack(Attack { verdict, is_shortest, .. })
            | Self::Defence(Defence { verdict, is_shortest, .. }) => (verdict, *is_shortest),
        }
    }
}
