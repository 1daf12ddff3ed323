//! Random endings for self-play to start from. Games from the opening reach too few kinds of ending to learn them.

use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Score};
use dilaram_movegen::internal::{Bitboard, PositionExt};
use dilaram_movegen::{Color, Family, Game, Kind, Piece, Position, Setup, Square};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Besides the two kings.
const PIECES: RangeInclusive<usize> = 3..=8;
/// In the shatranj family this share of the pawns have been promoted, as they often have in real endings.
const PROMOTED_SHARE: f64 = 0.5;
/// An ending is used if a search of this many nodes finds a quiet best move and no larger lead than this.
const JUDGING_NODES: u64 = 200;
const MAX_CENTIPAWNS: i32 = 300;
/// If none of this many is suitable, the game begins from the start itself.
const MAX_TRIES: usize = 1000;

/// Some of the pieces of `start` on random squares. It depends only on the arguments and on `judge`'s network.
pub fn random_ending(start: Position, seed: u64, index: u64, judge: &mut Engine) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    judge.clear();
    let count = random.random_range(PIECES);
    let mut is_suitable = |position: &Position| {
        let game = Game::new(*position);
        let lines = judge.search_silently(&game, &Limits::with_soft_nodes(JUDGING_NODES)).lines;
        game.outcome().is_none()
            && lines.first().is_some_and(|line| {
                matches!(line.score, Score::Centipawns(lead) if lead.abs() <= MAX_CENTIPAWNS)
                    && !position.is_noisy(&line.turns[0])
            })
    };
    (0..MAX_TRIES)
        .filter_map(|_| scatter(start, count, &mut random))
        .find(|it| is_suitable(it))
        .unwrap_or(start)
}

/// The kings and `count` other pieces of `start` on random squares, if that is a legal position.
fn scatter(start: Position, count: usize, random: &mut impl Rng) -> Option<Position> {
    let (board, mut setup) = (start.board(), Setup::new(start.variant()));
    let others = (board.occupied() - board.kind(Kind::King)).into_iter().map(|square| board.piece_on(square));
    let others: Vec<Piece> = others.collect();
    let mut pieces = Color::ALL.map(|color| Piece::new(color, Kind::King)).to_vec();
    pieces.extend(others.choose_multiple(random, count));
    let squares: Vec<Square> = Bitboard::FULL.into_iter().collect();
    for (piece, &square) in pieces.iter().zip(squares.choose_multiple(random, pieces.len())) {
        let is_promoted = piece.kind() == Kind::Pawn
            && start.variant().family() == Family::Ancient
            && random.random_bool(PROMOTED_SHARE);
        setup.put(square, if is_promoted { Piece::new(piece.color(), Kind::Queen) } else { *piece });
    }
    setup.set_side_to_move(*Color::ALL.choose(random)?).position().ok()
}
