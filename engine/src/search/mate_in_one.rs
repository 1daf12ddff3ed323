//! A special search for Transchess's mates in one.
//!
//! The main search tries few placements, and those that mate seldom look good: they wall a king in with its own
//! pieces, or give a piece away. This search asks only which squares around the king are still to be covered.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, Cpu, Rules, Selection};
use dilaram_movegen::{Kind, Square, Step};

use super::Search;
use super::placement_ordering::reach;
use crate::params::MAX_HEIGHT;
use crate::transposition::TtEntry;
use crate::{Bound, score};

/// Moves that transport more pieces than this are skipped.
const MOST_PIECES: usize = 5;
/// By [`Kind`]: how many of the nine squares about a king one piece can attack.
const MOST_COVERED: [u32; 6] = [2, 2, 3, 5, 6, 0];
/// Each piece that waits to be placed is tried on at least this many squares.
const LEAST_WIDTH: i32 = 2;
/// Ordering scores. Apart from these, a piece is best far from the king, out of the way.
const PER_SQUARE_COVERED: i32 = 100;
const EXPOSED: i32 = -60;
/// A mate holds at any depth.
const STORED_DEPTH: i32 = 100;

type Steps = ArrayVec<Step, { MOST_PIECES + 1 }>;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// The score of a mate in one, if one is found. The more important the node, the more placements are tried.
    #[inline(always)]
    pub(super) fn mate_in_one(&mut self, board: &Board, depth: i32, is_pv: bool) -> Option<i32> {
        let params = self.params();
        let width = match is_pv {
            _ if !R::IS_MULTI_STEP => return None,
            // Whatever the depth: any iteration may be the last to finish.
            true if self.ply() <= 1 => params.mate_in_one_root_width,
            true if depth > 0 => params.mate_in_one_pv_width,
            false if depth >= params.mate_in_one_min_depth => params.mate_in_one_width,
            _ => return None,
        };
        self.find_mate_in_one(board, width)
    }

    /// Tries about `width` placements after each move. A mate becomes the best line, and goes into the table.
    #[inline(never)]
    fn find_mate_in_one(&mut self, board: &Board, width: i32) -> Option<i32> {
        let has_room = usize::from(self.thread.height) + MOST_PIECES + 1 < MAX_HEIGHT;
        if !has_room || self.thread.history.has_no_mate_in_one(board, width) {
            return None;
        }
        let (start, mut steps) = (self.thread.move_stack.len(), Steps::new());
        self.generate(board, Selection::ALL);
        if !self.mates_by_one_of(start, board, i32::MAX, width, &mut steps) {
            if !self.thread.is_stopped {
                self.thread.history.record_no_mate_in_one(board, width);
            }
            return None;
        }

        let (score, mut next) = (score::win_at(self.ply() + 1), *board);
        for &step in &steps {
            let entry =
                TtEntry { step: Some(step), score, depth: STORED_DEPTH, bound: Bound::Exact, was_pv: false };
            self.store_tt(&next, entry);
            R::play(&mut next, step, &mut ());
        }
        self.thread.pv[usize::from(self.thread.height)] = steps.into_iter().collect();
        Some(score)
    }

    /// Tries the best `most` of the steps on the stack from `start`, and takes them all off.
    fn mates_by_one_of(
        &mut self,
        start: usize,
        board: &Board,
        most: i32,
        width: i32,
        made: &mut Steps,
    ) -> bool {
        let mut mates = false;
        for _ in 0..most {
            let Some(step) = self.thread.move_stack.take_best(start).filter(|_| !self.thread.is_stopped)
            else {
                break;
            };
            let mut next = *board;
            R::play(&mut next, step, &mut ());
            made.push(step);
            mates = match next.waiting().len() as usize {
                0 => R::in_check(&next, next.side()) && self.has_no_move(&next),
                pieces => pieces <= MOST_PIECES && self.mates_by_placing(&next, width, made),
            };
            if mates {
                break;
            }
            made.pop();
        }
        self.thread.move_stack.truncate(start);
        mates
    }

    fn has_no_move(&mut self, board: &Board) -> bool {
        self.thread.count_node(self.shared);
        !self.can_move(board)
    }

    fn mates_by_placing(&mut self, board: &Board, width: i32, made: &mut Steps) -> bool {
        let (us, waiting, king) = (board.side(), board.waiting(), board.king(!board.side()));
        let occupied = board.occupied() - waiting - Bitboard::of(king);
        let attackers = |square, color| R::attackers(board, square, occupied) & occupied & board.color(color);
        let around =
            (R::attacks(Kind::King, king, occupied) | Bitboard::of(king)) - (board.color(!us) & occupied);
        let uncovered = around.into_iter().filter(|&square| attackers(square, us).is_empty());
        let needed = uncovered.fold(Bitboard::EMPTY, |needed, square| needed | Bitboard::of(square));

        // A placed enemy piece blocks one of its king's flight squares, so it counts as covering one.
        let ours = board.color(us);
        let most_covered =
            |from| if ours.has(from) { MOST_COVERED[board.piece_on(from).kind() as usize] } else { 1 };
        let (from, piece) = (waiting.first(), board.piece_on(waiting.first()));
        let others = waiting - Bitboard::of(from);
        let left_to_others: u32 = others.into_iter().map(most_covered).sum();
        let must_check = needed.has(king) && (others & ours).is_empty();
        if needed.len() > most_covered(from) + left_to_others || must_check && piece.color() != us {
            return false;
        }

        self.thread.count_node(self.shared);
        let start = self.thread.move_stack.len();
        self.generate(board, Selection::ALL);
        self.thread.move_stack.score_or_drop(start, |step| {
            let to = step.to();
            let covered =
                needed & if piece.color() == us { reach::<R>(piece, to, occupied) } else { Bitboard::of(to) };
            let is_enough = (needed - covered).len() <= left_to_others && (!must_check || covered.has(king));
            is_enough.then(|| {
                let is_exposed = piece.color() == us && attackers(to, !us).any();
                PER_SQUARE_COVERED * covered.len() as i32
                    + EXPOSED * i32::from(is_exposed)
                    + distance(to, king)
            })
        });
        let pieces = (made.len() + others.len() as usize) as i32;
        self.mates_by_one_of(start, board, (width / (pieces * pieces)).max(LEAST_WIDTH), width, made)
    }
}

fn distance(one: Square, other: Square) -> i32 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}
