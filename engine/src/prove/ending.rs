//! Retrograde analysis of a small ending, over just the positions that matter.
//!
//! The attacker's steps are all followed. The defender keeps to one step until that is proved lost, and
//! prefers positions that are already there, so the graph closes long before it holds the whole ending.
//! The move clock is left out: it can only turn wins into draws.

use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Square, Step};

use super::graph::{Graph, Id, ROOT, WON};
use super::meter::Meter;
use super::referee::{Referee, Status};
use super::value::{EVER, Question, Value};

/// With more pieces than this the graph has no hope of closing.
const MOST_PIECES: u32 = 6;
/// A review costs time for every link. This many are made while as many nodes are searched as there are links.
const REVIEW_RATE: u64 = 12;
/// A review must then measure distances too.
const REVIEW_RATE_ONCE_WON: u64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The wins are true, though some may be faster and some be missing.
    Growing,
    /// Likewise, but the memory has run out.
    Full,
    /// The distance of every relevant position is exact, and one that has none is not won.
    Closed,
}

pub struct Ending {
    graph: Graph,
    stage: Stage,
    nodes_until_review: u64,
    /// The way from the root to the position last worked on.
    trail: Vec<(Id, Board)>,
    steps: Vec<Step>,
}

impl Ending {
    /// `None` if `root` is no small ending or the memory is not to be had.
    pub fn new(root: &Board, attacker: Color, bytes: usize) -> Option<Self> {
        if root.occupied().len() > MOST_PIECES {
            return None;
        }
        Some(Self {
            graph: Graph::new(root.key(), root.side() == attacker, bytes)?,
            stage: Stage::Growing,
            nodes_until_review: 0,
            trail: vec![(ROOT, *root)],
            steps: Vec::new(),
        })
    }

    /// The answer to `question`, if the analysis so far gives one.
    pub fn get(&self, question: &Question, plies_left: u8) -> Option<Value> {
        if self.stage != Stage::Closed && !self.graph.is_won(ROOT) {
            return None;
        }
        let node = self.graph.find(question.board.key())?;
        match self.graph.distance(node).map(|plies| plies.min(EVER.into()) as u8) {
            Some(plies) if plies <= question.plies => (plies <= plies_left).then_some(Value::Won(plies)),
            _ if self.stage != Stage::Closed || !self.graph.is_relevant(node) => None,
            distance => Some(Value::Held(distance.map_or(EVER, |plies| plies - 1))),
        }
    }

    /// Goes on until the root is first won, the analysis ends, or the meter pauses.
    pub fn work(&mut self, referee: &Referee, meter: &mut Meter) {
        while self.stage == Stage::Growing && !meter.is_paused() {
            if self.graph.is_won(ROOT) && self.graph.distance(ROOT).is_none() {
                return self.review(meter);
            }
            match (self.nodes_until_review > 0).then(|| self.graph.take_task()).flatten() {
                Some(node) => self.grow(node, referee, meter),
                None => self.review(meter),
            }
        }
    }

    fn grow(&mut self, node: Id, referee: &Referee, meter: &mut Meter) {
        let nodes_before = meter.nodes();
        if let Some(successors) = self.successors(node, referee, meter) {
            self.graph.link(node, &successors);
            self.nodes_until_review = self.nodes_until_review.saturating_sub(meter.nodes() - nodes_before);
        } else {
            self.graph.measure(meter);
            self.stage = Stage::Full;
        }
    }

    fn review(&mut self, meter: &mut Meter) {
        self.nodes_until_review = 0;
        if self.graph.review(meter) {
            self.stage = Stage::Closed;
        } else if !meter.is_stopped() {
            let rate = if self.graph.is_won(ROOT) { REVIEW_RATE_ONCE_WON } else { REVIEW_RATE };
            self.nodes_until_review = self.graph.link_count().div_ceil(rate);
        }
    }

    /// The nodes that `node` must be linked to, added if they are new. `None` if there is no room for them.
    fn successors(&mut self, node: Id, referee: &Referee, meter: &mut Meter) -> Option<Vec<Id>> {
        let board = self.replay(node, referee);
        self.steps.clear();
        referee.steps(&board, &mut self.steps);
        if !self.graph.has_room_below(node, self.steps.len()) {
            return None;
        }
        let attacking = board.side() == referee.aim.attacker;
        let mut options = Vec::with_capacity(self.steps.len());
        for &step in &self.steps {
            let mut next = board;
            meter.count();
            referee.play(&mut next, step);
            let known = match referee.status_without_clock(&next) {
                Status::Won if attacking => return Some(vec![WON]),
                Status::Failed if attacking => continue,
                Status::Failed => return Some(Vec::new()),
                Status::Won => Some(WON),
                Status::Playing { .. } => self.graph.find(next.key()),
            };
            let risk = if attacking { 0 } else { risk(&next, !referee.aim.attacker) };
            options.push(Choice { step, known, key: next.key(), side: next.side(), risk });
        }
        let is_lost = |choice: &Choice| choice.known.is_some_and(|known| self.graph.is_won(known));
        let refuges = options.iter().filter(|choice| !attacking && !is_lost(choice));
        let refuge = refuges.min_by_key(|choice| (choice.known.is_none(), choice.risk));
        let id = |choice: &Choice| {
            let attacking = choice.side == referee.aim.attacker;
            choice.known.unwrap_or_else(|| self.graph.add(node, choice.step, choice.key, attacking))
        };
        Some(refuge.map_or(&options[..], std::slice::from_ref).iter().map(id).collect())
    }

    /// Boards are too big to keep, so this plays the steps from the nearest ancestor on the trail.
    fn replay(&mut self, node: Id, referee: &Referee) -> Board {
        let (mut ancestor, mut way) = (node, Vec::new());
        while self.trail.get(self.graph.depth(ancestor)).is_none_or(|&(known, _)| known != ancestor) {
            let (parent, step) = self.graph.origin(ancestor);
            way.push((ancestor, step));
            ancestor = parent;
        }
        self.trail.truncate(self.graph.depth(ancestor) + 1);
        let mut board = self.trail[self.graph.depth(ancestor)].1;
        for (id, step) in way.into_iter().rev() {
            referee.play(&mut board, step);
            self.trail.push((id, board));
        }
        board
    }
}

/// A step, and the position that it leads to.
struct Choice {
    step: Step,
    known: Option<Id>,
    key: u64,
    side: Color,
    risk: u32,
}

/// Lowest for a defender that has taken pieces and holds the centre, with its king first. Always steering for
/// the same few squares keeps the graph small.
fn risk(board: &Board, defender: Color) -> u32 {
    const ENEMY_PIECE: u32 = 1000;
    const KING_WEIGHT: u32 = 4;
    const CENTRE: u8 = 3;
    let from_centre = |square: Square| {
        u32::from(square.file().abs_diff(CENTRE).pow(2) + square.rank().abs_diff(CENTRE).pow(2))
    };
    let spread: u32 = board.color(defender).into_iter().map(from_centre).sum();
    board.color(!defender).len() * ENEMY_PIECE + from_centre(board.king(defender)) * KING_WEIGHT + spread
}
