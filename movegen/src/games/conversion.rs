use super::chess::{CO_CHESS, CO_SQUARES, PAIRS};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::rules::cochess::{CoChess, Doubts, Effect, pairs};
use crate::rules::{Info, fide};
use crate::{Color, Kind, Piece, Square, Step, attacks};

pub type Definition = CoChess<Conversion>;

pub struct Conversion;

impl Effect for Conversion {
    const INFO: &'static Info = &Info {
        name: "conversion",
        xboard_name: "conversion",
        title: "Conversion Chess",
        summary: &[
            PAIRS,
            CO_SQUARES,
            "An enemy piece on a co-square changes colour.",
            "A threat to convert the king is check.",
        ],
        most_pieces_of_a_color: 31,
        pawns_return: true,
        ..CO_CHESS
    };

    #[inline(always)]
    fn victims(board: &Board) -> Bitboard {
        board.color(!board.side()) - board.kind(Kind::King)
    }

    #[inline(always)]
    fn apply(board: &mut Board, victims: Bitboard, _step: Step, observer: &mut impl Observer) {
        for square in victims {
            board.affect(square, Piece::new(board.side(), board.piece_on(square).kind()), square, observer);
            board.revoke(RightSet::resting_on(square));
        }
    }

    #[inline(always)]
    fn is_threatened(board: &Board, color: Color) -> bool {
        let mut reached = Bitboard::EMPTY;
        for_each_plotter(
            board,
            color,
            #[inline(always)]
            |_, reach, lines| reached |= reach & lines,
        );
        (reached - board.color(!color)).any()
    }

    fn threats(board: &Board) -> Vec<Step> {
        let (us, mut threats) = (board.side(), Vec::new());
        for_each_plotter(board, us, |from, reach, lines| {
            threats.extend(((reach & lines) - board.color(!us)).into_iter().map(|to| Step::new(from, to)));
        });
        threats
    }

    #[inline(always)]
    fn doubts(board: &Board) -> Doubts {
        let us = board.side();
        let (ours, theirs) = (board.color(us), board.color(!us));
        let mut movers = board.pieces(us, Kind::King);
        let mut reached = Bitboard::EMPTY;
        for_each_plotter(
            board,
            us,
            #[inline(always)]
            |from, reach, lines| {
                reached |= reach & lines;
                // A piece that steps aside may open the plotter's way.
                if !(board.kind(Kind::Knight) | board.kind(Kind::King)).has(from) {
                    for blocker in reach & ours {
                        let behind = attacks::ray(from, blocker) - attacks::between(from, blocker);
                        movers |= Bitboard::of(blocker).when((behind & lines).any());
                    }
                }
            },
        );
        // An enemy piece that is captured or converted no longer keeps its own plotter off its square.
        let shields = reached & theirs;
        Doubts { movers: movers | ours.when(reached != shields), targets: shields, victims: shields }
    }
}

/// Visits each enemy piece that would put `color`'s king on a co-square if it got to a line through that
/// king: the file if it has a partner on the king's rank, and the reverse. `visit` is given the piece's
/// square, the squares it attacks, and those lines.
#[inline(always)]
fn for_each_plotter(board: &Board, color: Color, mut visit: impl FnMut(Square, Bitboard, Bitboard)) {
    let king = board.king(color);
    let cross = attacks::rook_rays(king);
    let (rank, file) = (cross & Bitboard::rank(king.rank()), cross & Bitboard::file(king.file()));
    let mut aligned = (cross & board.color(!color)) - board.kind(Kind::Pawn);
    while aligned.any() {
        let kin = pairs::kin(board, board.piece_on(aligned.first()).kind()) & board.color(!color);
        aligned -= kin;
        for from in kin {
            let partners = kin - Bitboard::of(from);
            let lines = file.when((partners & rank).any()) | rank.when((partners & file).any());
            if lines.any() {
                visit(from, fide::attacks(board.piece_on(from).kind(), from, board.occupied()), lines);
            }
        }
    }
}
