//! Solves a problem with the prover, and grades it against what was published.

mod budget;
pub mod composed;
mod cooks;
mod draw;
mod json;
mod line_check;
mod problem;
mod report;
mod row;
mod session;
mod table_build;
mod terms;
mod tree;
mod win;

use std::sync::Arc;
use std::time::Duration;

use dilaram_engine::Signals;
use dilaram_engine::internal::prove::{Aim, Prover, Verdict, Win};
use dilaram_movegen::{Game, Turn};
use dilaram_tablebase::TableProvider;
pub use problem::{Problem, Stipulation};
pub use row::{Row, Soundness};
pub use terms::{AnyProblem, Terms};

use self::budget::{Budget, Timer};
use self::draw::DrawResult;
use self::line_check::LineCheck;
use self::session::{Monitor, Session, TableSlot, is_won};
use self::tree::Tree;
use self::win::WinResult;

/// The milliseconds for a problem when the user sets no limit.
pub const DEFAULT_MOVETIME: u64 = 10_000;
pub const DEFAULT_COMPOSED_MOVETIME: u64 = 60_000;

// Each of these is a share of what is left of the budget.
/// For a stage that another one of equal importance follows.
const EQUAL_SHARE: f64 = 0.5;
/// For a stage that is followed only by less important ones.
const MAJOR_SHARE: f64 = 0.8;
/// For the first search for slower moves in a published line.
const MINOR_SHARE: f64 = 0.2;
/// For asking whether the other side wins.
const CONVERSE_SHARE: f64 = 0.125;

/// The limits for each problem, and the optional work to do on it.
#[derive(Clone)]
pub struct Effort {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub megabytes: usize,
    /// For ruling out other keys. The prover itself has one thread.
    pub threads: usize,
    pub tables: Arc<TableProvider>,
    /// Whether to go on from the first win to faster ones.
    pub shorten: bool,
    pub cooks: bool,
    pub tree: bool,
}

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Passed,
    /// The problem passes, but an unintended key also solves it.
    Cooked,
    /// A published move is neither proved nor refuted.
    Unconfirmed,
    Failed,
}

impl Grade {
    fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Cooked => "cooked",
            Self::Unconfirmed => "unconfirmed",
            Self::Failed => "failed",
        }
    }
}

/// The result for the stipulation, which asks either for a win or for a draw.
enum Finding {
    Win(WinResult),
    Draw(DrawResult),
}

/// Everything that was found out about a problem. It displays as a report.
pub struct Solution {
    pub problem: Problem,
    finding: Finding,
    /// If the attacker cannot win: whether the other side wins, and whether that win is proved shortest.
    converse: Option<(Verdict, bool)>,
    line_check: Option<LineCheck>,
    tree: Option<Tree>,
    nodes: u64,
    time: Duration,
    /// Whether a limit stopped any search before it had its answer.
    was_cut_short: bool,
}

impl Solution {
    /// Ends as it does at a limit when `signals` are stopped. `on_progress` gets the nodes so far, on this thread and
    /// about ten times a second.
    pub fn of(
        problem: Problem,
        effort: &Effort,
        signals: &Signals,
        on_progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let timer = Timer::start(effort.time, signals, on_progress);
        let effort = &Effort { cooks: effort.cooks || problem.intended.is_some(), ..effort.clone() };
        let solution = table_build::solve(&problem, effort, &timer);
        Self { time: timer.elapsed(), ..solution }
    }

    /// Says in words how far the solver has come.
    pub fn describe_progress(stipulation: Stipulation, nodes: u64) -> String {
        format!("solving for {}, {} million nodes", stipulation.name(), nodes / 1_000_000)
    }

    /// Does all the work once. It uses the endgame tables from the moment that `tables` holds them.
    fn attempt(problem: &Problem, effort: &Effort, tables: &TableSlot, budget: &Budget) -> Self {
        let monitor = Monitor::new(budget, tables);
        let should_stop = |nodes| monitor.should_stop(nodes);
        let (root, aim) = (Game::new(problem.position), problem.aim());
        let megabytes = effort.megabytes - cooks::reserved_megabytes(problem, effort);
        let open = |aim| Session::new(Prover::with_aim(&root, aim, megabytes, &should_stop), aim, &monitor);

        let mut session = open(aim);
        let (finding, mut line_check) = match problem.stipulation {
            Stipulation::Draw => solve_for_draw(problem, effort, &mut session),
            _ => solve_for_win(problem, effort, &mut session),
        };
        if let Some(check) = &mut line_check {
            budget.begin_stage(if effort.tree { EQUAL_SHARE } else { 1.0 });
            if effort.shorten {
                check.shorten_wins(&mut session);
            }
            check.compare_lengths(finding.result(), aim.attacker);
        }
        budget.begin_stage(1.0);
        let tree = effort.tree.then(|| Tree::of(problem, &finding, &mut session)).flatten();
        session.close(&effort.tables);

        let mut converse = None;
        let is_ruled_out = match &finding {
            Finding::Win(result) => matches!(result.verdict, Verdict::NeverWon),
            Finding::Draw(result) => is_won(&result.verdict) == Some(false),
        };
        if is_ruled_out && problem.position.outcome().is_none() {
            budget.begin_stage(CONVERSE_SHARE);
            let mut session = open(Aim { attacker: !aim.attacker, mate_only: false });
            let mut verdict = session.find_win(&root, Prover::MAX_MOVES, 1.0);
            let is_shortest = match &mut verdict {
                Verdict::Won(win) => session.shorten(&root, win, 1.0),
                _ => false,
            };
            converse = Some((verdict, is_shortest));
            session.close(&effort.tables);
        }
        let (nodes, time, was_cut_short) = (budget.nodes(), Duration::ZERO, budget.was_cut_short());
        Self { problem: problem.clone(), finding, converse, line_check, tree, nodes, time, was_cut_short }
    }

    fn grade(&self) -> Grade {
        let own = match &self.finding {
            _ if self.problem.contradictions().next().is_some() => Grade::Failed,
            Finding::Win(result) => result.grade(&self.problem),
            // A drawing study is cooked if the side to move can even win.
            Finding::Draw(result) if self.converse_win().is_some() => {
                result.grade(&self.problem).max(Grade::Cooked)
            }
            Finding::Draw(result) => result.grade(&self.problem),
        };
        let own = match (self.problem.intended, self.keys().len()) {
            (None, _) => own,
            (Some(intended), found) if found > intended => own.max(Grade::Cooked),
            (Some(intended), found) if found < intended => {
                own.max(if self.has_all_keys() { Grade::Failed } else { Grade::Unconfirmed })
            }
            _ if own == Grade::Cooked && self.converse_win().is_none() => Grade::Passed,
            _ => own,
        };
        own.max(self.line_check.as_ref().map_or(Grade::Passed, LineCheck::grade))
    }

    /// The first moves that are proved to meet the stipulation: the key, then the other published ones, then
    /// the cooks.
    fn keys(&self) -> Vec<&Turn> {
        match &self.finding {
            Finding::Win(WinResult { verdict: Verdict::Won(win), published, cooks, .. })
                if self.problem.is_attacker_to_move() =>
            {
                let published = published.iter().filter(|(_, verdict)| is_won(verdict) == Some(true));
                let others = published.map(|(key, _)| key).chain(cooks.iter().map(Win::key));
                [win.key()].into_iter().chain(others).collect()
            }
            Finding::Win(_) => Vec::new(),
            Finding::Draw(result) => result.drawing().map(|(key, _)| key).collect(),
        }
    }

    fn converse_win(&self) -> Option<&Win> {
        if let Some((Verdict::Won(win), _)) = &self.converse { Some(win) } else { None }
    }

    pub fn has_passed(&self) -> bool {
        self.grade() <= Grade::Cooked
    }

    /// Whether the problem passes although an unintended key solves it too.
    pub fn is_cooked(&self) -> bool {
        self.grade() == Grade::Cooked
    }

    /// Whether a win was found that takes fewer moves than are stipulated.
    pub fn has_short_solution(&self) -> bool {
        self.problem.moves.is_some_and(|moves| self.wins().any(|win| win.moves() < moves))
    }

    /// The main win and the cooks.
    fn wins(&self) -> impl Iterator<Item = &Win> {
        let wins = match &self.finding {
            Finding::Win(WinResult { verdict: Verdict::Won(win), cooks, .. }) => {
                Some(cooks.iter().chain([win]))
            }
            _ => None,
        };
        wins.into_iter().flatten()
    }

    /// Whether a key was found, but other keys were neither found nor ruled out.
    pub fn has_unchecked_cooks(&self) -> bool {
        self.converse_win().is_none()
            && match (&self.finding, self.problem.intended) {
                (_, Some(intended)) => !self.has_all_keys() && (1..=intended).contains(&self.keys().len()),
                (Finding::Win(result), None) => result.has_unchecked_cooks(&self.problem),
                (Finding::Draw(result), None) => result.has_unchecked_cooks(&self.problem),
            }
    }
}

/// Proves a win, then checks the published line, then looks at other keys and faster wins. The grade depends
/// most on the early steps, so they can use the whole budget.
fn solve_for_win(problem: &Problem, effort: &Effort, session: &mut Session) -> (Finding, Option<LineCheck>) {
    let (root, limit, budget) = (Game::new(problem.position), problem.moves_after(0), session.budget());
    let has_line = !problem.line.is_empty();
    let mut verdict = session.find_win_in_play(&root, limit, if has_line { EQUAL_SHARE } else { 1.0 });
    let mut line_check = None;
    if has_line && is_won(&verdict).is_none() {
        // Proofs from later in the line stay in the proof table, and may lead to one from the start.
        budget.begin_stage(EQUAL_SHARE);
        line_check = Some(LineCheck::of(problem, session, true));
        budget.begin_stage(1.0);
        verdict = session.find_win_in_play(&root, limit, 1.0);
    }
    if let Some(is_won) = is_won(&verdict).filter(|_| has_line) {
        budget.begin_stage(MAJOR_SHARE);
        line_check = Some(LineCheck::of(problem, session, is_won));
    }
    if let Some(check) = line_check.as_mut().filter(|_| effort.shorten) {
        budget.begin_stage(MINOR_SHARE);
        check.shorten_wins(session);
    }
    budget.begin_stage(if effort.tree { EQUAL_SHARE } else { 1.0 });
    (Finding::Win(WinResult::of(problem, verdict, session, effort)), line_check)
}

fn solve_for_draw(problem: &Problem, effort: &Effort, session: &mut Session) -> (Finding, Option<LineCheck>) {
    let (budget, has_line) = (session.budget(), !problem.line.is_empty());
    budget.begin_stage(if has_line { EQUAL_SHARE } else { 1.0 });
    let result = DrawResult::of(problem, session, effort.cooks);
    budget.begin_stage(1.0);
    let line_check = has_line.then(|| LineCheck::of(problem, session, is_won(&result.verdict) == Some(true)));
    (Finding::Draw(result), line_check)
}

impl Finding {
    /// Whether the attacker wins.
    fn verdict(&self) -> &Verdict {
        self.result().0
    }

    /// Whether the attacker wins, and whether that win is proved shortest.
    fn result(&self) -> (&Verdict, bool) {
        match self {
            Self::Win(WinResult { verdict, is_shortest, .. })
            | Self::Draw(DrawResult { verdict, is_shortest, .. }) => (verdict, *is_shortest),
        }
    }
}
