//! A game's rules under a problem's conditions. Only this part is compiled for each game, and the searches
//! call it by dynamic dispatch.

use std::marker::PhantomData;

use dilaram_movegen::internal::{Bitboard, Board, Counter, Cpu, Job, Rules, Selection, Sink, StepList};
use dilaram_movegen::{Color, Family, Kind, Reason, Square, Step};

use super::candidates::{self, Candidates};
use super::futile::futile_moves;
use super::node::{MarkCarrier, Node};
use super::{Goal, MatingPiece, Task};

pub trait Referee: Sync {
    /// Appends the steps that the rules and the conditions allow.
    fn steps(&self, node: &Node, steps: &mut StepList);

    /// Like `steps`, but may leave out steps that give no check.
    fn likely_checks(&self, node: &Node, steps: &mut StepList);

    /// Like `steps`, but may leave out steps that neither reach the goal nor, in a selfmate, force it.
    fn last_steps(&self, node: &Node, steps: &mut StepList);

    /// May drop any of `steps` after which `defence` is legal and leaves no mate in one.
    fn drop_parried(&self, node: &Node, defence: Step, steps: &mut StepList);

    fn count_steps(&self, node: &Node) -> u32;

    fn has_step(&self, node: &Node, step: Step) -> bool;

    fn play(&self, node: &mut Node, step: Step);

    fn in_check(&self, node: &Node) -> bool;

    /// Whether the side to move is mated or stalemated as the problem asks.
    fn is_goal(&self, node: &Node) -> bool;

    /// The winner, if the baring rule has ended the game.
    fn winner_by_baring(&self, board: &Board) -> Option<Color>;

    /// The squares that a piece other than a pawn attacks on an empty board.
    fn range(&self, kind: Kind, from: Square) -> Bitboard;
}

pub fn referee(task: &Task) -> Box<dyn Referee> {
    let (goal, is_selfmate) = (task.stipulation.goal, task.stipulation.play.ends_in_selfmate());
    let (mate_with, mate_on) = (task.conditions.mate_with, task.conditions.mate_on);
    Ending { goal, is_selfmate, mate_with, mate_on }.dispatch(task.position.variant())
}

#[derive(Clone, Copy)]
struct Ending {
    goal: Goal,
    is_selfmate: bool,
    mate_with: Option<MatingPiece>,
    mate_on: Option<Square>,
}

impl Job for Ending {
    type Output = Box<dyn Referee>;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> Self::Output {
        Box::new(RefereeOf::<R, C> { ending: self, cpu, rules: PhantomData })
    }
}

struct RefereeOf<R, C> {
    ending: Ending,
    cpu: C,
    rules: PhantomData<fn() -> R>,
}

impl<R: Rules, C: Cpu> RefereeOf<R, C> {
    /// Without effects, a move changes only its own squares, which is what [`candidates`] relies on.
    #[inline(always)]
    fn is_plain(node: &Node) -> bool {
        R::IS_SHATRANJ_FAMILY || R::settings(&node.board).family() == Family::Chess
    }

    #[inline(never)]
    fn steps_from(&self, node: &Node, origins: Bitboard, steps: &mut StepList) {
        self.cpu.run(
            #[inline(always)]
            || R::generate(&node.board, origins.into(), steps),
        );
        if node.marks.uncapturable.any() {
            steps.retain(|step| !node.forbids(*step));
        }
    }

    #[inline(always)]
    fn steps_among(&self, node: &Node, candidates: &Candidates, steps: &mut StepList) {
        if candidates.origins().any() {
            self.steps_from(node, candidates.origins(), steps);
            keep(steps, |step| candidates.has(step));
        }
    }

    #[inline(never)]
    fn meets_conditions(&self, node: &Node) -> bool {
        let board = &node.board;
        let king = board.king(board.side());
        let checkers = || {
            let attackers = R::attackers(board, king, board.occupied()) & board.color(!board.side());
            R::threats(board).iter().fold(attackers, |all, threat| all | Bitboard::of(threat.from()))
        };
        self.ending.mate_on.is_none_or(|square| square == king)
            && match self.ending.mate_with {
                None => true,
                Some(MatingPiece::Any(kind)) => (checkers() & board.kind(kind)).any(),
                Some(MatingPiece::On(_)) => (checkers() & node.marks.mating).any(),
            }
    }
}

impl<R: Rules, C: Cpu> Referee for RefereeOf<R, C> {
    fn steps(&self, node: &Node, steps: &mut StepList) {
        self.steps_from(node, Bitboard::FULL, steps);
    }

    fn likely_checks(&self, node: &Node, steps: &mut StepList) {
        if !Self::is_plain(node) {
            return self.steps(node, steps);
        }
        self.cpu.run(
            #[inline(always)]
            || {
                let mut found = Candidates::default();
                candidates::checks::<R>(&node.board, Bitboard::EMPTY, &mut found);
                self.steps_among(node, &found, steps);
            },
        );
    }

    fn last_steps(&self, node: &Node, steps: &mut StepList) {
        if !Self::is_plain(node) || node.marks.uncapturable.any() {
            return self.steps(node, steps);
        }
        self.cpu.run(
            #[inline(always)]
            || {
                let mut found = Candidates::default();
                match candidates::last_moves::<R>(
                    &node.board,
                    self.ending.goal,
                    self.ending.is_selfmate,
                    &mut found,
                ) {
                    true => self.steps_among(node, &found, steps),
                    false => self.steps(node, steps),
                }
            },
        );
    }

    fn drop_parried(&self, node: &Node, defence: Step, steps: &mut StepList) {
        if !Self::is_plain(node) || node.marks.uncapturable.any() || self.in_check(node) {
            return;
        }
        let mut after = node.passed();
        if !self.has_step(&after, defence) {
            return;
        }
        self.play(&mut after, defence);
        self.cpu.run(
            #[inline(always)]
            || {
                if let Some(futile) = futile_moves::<R>(&node.board, defence, &after.board) {
                    keep(steps, |step| !futile[step.from().index()].has(step.to()));
                }
            },
        );
    }

    #[inline(never)]
    fn count_steps(&self, node: &Node) -> u32 {
        if node.marks.uncapturable.any() {
            let mut steps = StepList::new();
            self.steps(node, &mut steps);
            return steps.len() as u32;
        }
        self.cpu.run(
            #[inline(always)]
            || {
                let mut counter = Counter(0);
                R::generate(&node.board, Selection::ALL, &mut counter);
                counter.0
            },
        )
    }

    #[inline(never)]
    fn has_step(&self, node: &Node, step: Step) -> bool {
        let mut finder = Finder { wanted: step, is_found: false };
        self.cpu.run(
            #[inline(always)]
            || R::generate(&node.board, Bitboard::of(step.from()).into(), &mut finder),
        );
        finder.is_found && !(node.marks.uncapturable.any() && node.forbids(step))
    }

    #[inline(never)]
    fn play(&self, node: &mut Node, step: Step) {
        if node.marks.any() { play_marked::<R>(node, step) } else { R::play(&mut node.board, step, &mut ()) }
    }

    #[inline(never)]
    fn in_check(&self, node: &Node) -> bool {
        R::in_check(&node.board, node.board.side())
    }

    fn is_goal(&self, node: &Node) -> bool {
        let board = &node.board;
        let is_possible = match self.ending.goal {
            Goal::Mate => self.in_check(node),
            Goal::Stalemate => !self.in_check(node),
            Goal::Win if self.winner_by_baring(board) == Some(!board.side()) => return true,
            Goal::Either | Goal::Win => true,
        };
        is_possible && self.count_steps(node) == 0 && self.meets_conditions(node)
    }

    fn winner_by_baring(&self, board: &Board) -> Option<Color> {
        R::material_outcome(board).filter(|outcome| outcome.reason == Reason::BareKing)?.winner
    }

    fn range(&self, kind: Kind, from: Square) -> Bitboard {
        R::attacks(kind, from, Bitboard::EMPTY)
    }
}

/// Like `retain`, but without a branch for each step, which could not be predicted.
#[inline(always)]
fn keep(steps: &mut StepList, is_wanted: impl Fn(Step) -> bool) {
    let mut kept = 0;
    for index in 0..steps.len() {
        steps[kept] = steps[index];
        kept += usize::from(is_wanted(steps[kept]));
    }
    steps.truncate(kept);
}

#[inline(never)]
fn play_marked<R: Rules>(node: &mut Node, step: Step) {
    R::play(&mut node.board, step, &mut MarkCarrier::new(&mut node.marks));
}

/// Looks for one step among those that are generated.
struct Finder {
    wanted: Step,
    is_found: bool,
}

impl Sink for Finder {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.is_found |= step == self.wanted;
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        self.is_found |= targets.has(self.wanted.to()) && Step::new(from, self.wanted.to()) == self.wanted;
    }
}
