//! The rules as a trait object, for code where speed does not matter.

use std::marker::PhantomData;

use super::{Rules, Selection, StepList, Wanted};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::{Affected, Color, Kind, Outcome, Reason, Square, Step};

pub trait AnyRules: Sync {
    fn generate(&self, board: &Board, selection: Selection, steps: &mut StepList);
    fn play(&self, board: &mut Board, step: Step, affected: &mut Vec<Affected>);
    fn attacks(&self, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard;
    fn in_check(&self, board: &Board, color: Color) -> bool;
    fn checks(&self, board: &Board) -> Vec<Step>;
    fn outcome(&self, board: &Board) -> Option<Outcome>;
    fn lone_king_can_win(&self, board: &Board, color: Color) -> bool;
    fn validate_rights(&self, board: &mut Board, en_passant: Option<Square>);

    fn steps(&self, board: &Board, origins: Bitboard) -> StepList {
        let mut steps = StepList::new();
        self.generate(board, Selection::from(origins), &mut steps);
        steps
    }

    /// Whether `step` is legal and wanted. Asking [`AnyRules::steps`] would copy the whole of a long list.
    fn has_step(&self, board: &Board, wanted: Wanted, step: Step) -> bool {
        let mut steps = StepList::new();
        self.generate(board, Selection { wanted, origins: Bitboard::of(step.from()) }, &mut steps);
        steps.contains(&step)
    }
}

pub struct Erased<R>(pub PhantomData<fn() -> R>);

impl Observer for Vec<Affected> {
    fn affected(&mut self, piece: Affected) {
        self.push(piece);
    }
}

impl<R: Rules> AnyRules for Erased<R> {
    #[inline(never)]
    fn generate(&self, board: &Board, selection: Selection, steps: &mut StepList) {
        R::generate(board, selection, steps);
    }

    fn play(&self, board: &mut Board, step: Step, affected: &mut Vec<Affected>) {
        R::play(board, step, affected);
    }

    fn attacks(&self, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
        R::attacks(kind, from, occupied)
    }

    fn in_check(&self, board: &Board, color: Color) -> bool {
        R::in_check(board, color)
    }

    fn checks(&self, board: &Board) -> Vec<Step> {
        let king = board.king(board.side());
        let attackers = R::attackers(board, king, board.occupied()) & board.color(!board.side());
        attackers.into_iter().map(|from| Step::new(from, king)).chain(R::threats(board)).collect()
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        R::material_outcome(board).or_else(|| {
            if self.steps(board, Bitboard::FULL).is_empty() {
                return Some(R::no_moves_outcome(board, R::in_check(board, board.side())));
            }
            (board.clock() >= R::settings(board).clock_limit).then_some(Outcome::draw(Reason::MoveClock))
        })
    }

    fn lone_king_can_win(&self, board: &Board, color: Color) -> bool {
        R::lone_king_can_win(board, color)
    }

    fn validate_rights(&self, board: &mut Board, en_passant: Option<Square>) {
        R::validate_rights(board, en_passant);
    }
}
