//! Checks that the static tests throw nothing good away, in far more positions than whole searches could cover.

use dilaram_movegen::internal::{Bitboard, StepList};
use dilaram_movegen::{Color, Kind, Piece, Position, Setup, Square, Step, Variant, Wing};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::distances::Distances;
use super::nets::Moves;
use super::node::Node;
use super::referee::{Referee, referee};
use super::stalemate::Planner;
use super::{Conditions, Task};

const GAMES: [&str; 5] = [
    "chess",
    "shatranj",
    "shatranj-leap",
    "chaturanga",
    "shatranj:leap=once,leap-captures=no,promotion=file",
];
const KINDS: [Kind; 8] =
    [Kind::Pawn, Kind::Pawn, Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Rook, Kind::Queen];

type Pieces = Vec<(Square, Piece)>;

/// Set `COMPOSED_SEED` to try other positions.
fn random_numbers() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(std::env::var("COMPOSED_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

fn near(rng: &mut ChaCha8Rng, square: Square, spread: u8) -> Square {
    let mut line = |line: u8| rng.random_range(line.saturating_sub(spread)..=(line + spread).min(7));
    Square::new(line(square.file()), line(square.rank())).unwrap()
}

/// Up to `most` pieces of each side, crowded round the victim's king.
fn crowd(rng: &mut ChaCha8Rng, victim: Color, most: usize) -> Pieces {
    let king =
        Square::new(*[0, 0, 7, 3, 5].choose(rng).unwrap(), *[0, 0, 7, 7, 2].choose(rng).unwrap()).unwrap();
    let mut pieces =
        vec![(king, Piece::new(victim, Kind::King)), (near(rng, king, 3), Piece::new(!victim, Kind::King))];
    for (color, spread) in [(victim, 2), (!victim, 4)] {
        for _ in 0..rng.random_range(1..most) {
            pieces.push((near(rng, king, spread), Piece::new(color, *KINDS.choose(rng).unwrap())));
        }
    }
    pieces
}

/// A piece is left out if an earlier one has its square.
fn position(variant: Variant, pieces: &Pieces, side: Color, has_rights: [bool; 2]) -> Option<Position> {
    let mut setup = Setup::new(variant);
    for &(square, piece) in pieces.iter().rev() {
        setup.put(square, piece);
    }
    for (color, has_right) in Color::ALL.into_iter().zip(has_rights) {
        for wing in Wing::ALL {
            setup.set_castling(color, wing, has_right);
        }
        setup.set_leap(color, has_right);
    }
    setup.set_side_to_move(side);
    setup.position().ok()
}

fn task(position: Position, stipulation: &str) -> Task {
    Task { position, stipulation: stipulation.parse().unwrap(), conditions: Conditions::default() }
}

fn steps(referee: &dyn Referee, node: &Node) -> StepList {
    let mut steps = StepList::new();
    referee.steps(node, &mut steps);
    steps
}

#[test]
fn no_move_is_sifted_out_that_could_mate() {
    let (mut rng, mut dropped, mut mates) = (random_numbers(), 0, 0);
    for game in GAMES.iter().cycle().take(4000) {
        let side = *Color::ALL.choose(&mut rng).unwrap();
        let mut pieces = crowd(&mut rng, !side, 7);
        if rng.random_bool(0.3) {
            let home = |file, kind| (Square::new(file, 0).unwrap().seen_by(side), Piece::new(side, kind));
            pieces.splice(1..2, [home(4, Kind::King), home(0, Kind::Rook), home(7, Kind::Rook)]);
        }
        let Some(position) = position(game.parse().unwrap(), &pieces, side, rng.random()) else { continue };
        let task = task(position, "#2");
        let (referee, root) = (&*referee(&task), Node::root(&task));
        let after = |node: &Node, step: Step| node.after(referee, &step.into());
        let (all, mut last) = (steps(referee, &root), StepList::new());
        referee.last_steps(&root, &mut last);
        for &mate in all.iter().filter(|&&step| referee.is_goal(&after(&root, step))) {
            assert!(last.contains(&mate), "{position:?} {mate:?}");
            mates += 1;
        }
        for defence in if position.in_check() { StepList::new() } else { steps(referee, &root.passed()) } {
            let mut open = all.clone();
            referee.drop_parried(&root, defence, &mut open);
            for &step in all.iter().filter(|step| !open.contains(step)) {
                assert!(referee.has_step(&after(&root, step), defence), "{position:?} {step:?} {defence:?}");
                let node = after(&after(&root, step), defence);
                let mate =
                    steps(referee, &node).into_iter().find(|&mate| referee.is_goal(&after(&node, mate)));
                assert_eq!(mate, None, "{position:?} {step:?} {defence:?}");
                dropped += 1;
            }
        }
    }
    assert!(dropped > 50_000 && mates > 40, "{dropped} {mates}");
}

/// A position in which `mover` could have moved to `later`, perhaps with a capture or a promotion.
fn retract(rng: &mut ChaCha8Rng, later: Position, mover: Color) -> Option<Position> {
    let mut pieces: Pieces = later.pieces().collect();
    let index = rng.random_range(0..pieces.len());
    let (to, piece) = pieces[index];
    let spread = *[1, 1, 2, 5].choose(rng)?;
    let from = Some(near(rng, to, spread))
        .filter(|&from| piece.color() == mover && later.piece_at(from).is_none())?;
    let was_pawn = piece.kind() != Kind::King && Bitboard::END_RANKS.has(to) && rng.random();
    pieces[index] = (from, if was_pawn { Piece::new(mover, Kind::Pawn) } else { piece });
    if rng.random_bool(0.3) {
        pieces.push((to, Piece::new(!mover, *KINDS.choose(rng)?)));
    }
    let earlier = position(later.variant(), &pieces, mover, rng.random())?;
    let mut turns = earlier.turns().filter(|turn| (turn.first().from(), turn.first().to()) == (from, to));
    turns
        .any(|turn| earlier.play(&turn).unwrap().fen().split(' ').take(3).eq(later.fen().split(' ').take(3)))
        .then_some(earlier)
}

#[test]
fn a_stalemate_has_a_plan_in_every_position_that_led_to_it() {
    let (mut rng, mut kept, mut refused) = (random_numbers(), 0, 0);
    for game in GAMES {
        let variant = game.parse().unwrap();
        let start = task(Position::start(variant), "h=8");
        let distances = Distances::new(&start, &*referee(&start)).unwrap();
        for _ in 0..60 {
            let victim = *Color::ALL.choose(&mut rng).unwrap();
            let mut positions = std::iter::repeat_with(|| {
                position(variant, &crowd(&mut rng, victim, 6), victim, [false, false])
            });
            let is_stalemate = |it: &Position| {
                it.pieces().filter(|(_, piece)| piece.color() == victim).count() > 1
                    && !it.in_check()
                    && it.turns().next().is_none()
            };
            let mut later = positions.find_map(|it| it.filter(is_stalemate)).unwrap();
            let (king, mut moves) =
                (Bitboard::of(later.king(victim)), Moves { victim, victims: 0, hunters: 0 });
            for _ in 0..10 {
                let mover = !later.side_to_move();
                let Some(earlier) = (0..300).find_map(|_| retract(&mut rng, later, mover)) else { break };
                *if mover == victim { &mut moves.victims } else { &mut moves.hunters } += 1;
                let board = Node::root(&task(earlier, "h=8")).board;
                let has_plan =
                    |moves| Planner::new(&distances, &board, moves, 100_000).stalemating_squares(king).any();
                assert!(
                    has_plan(moves),
                    "{earlier:?} to {king:?} in {} and {}",
                    moves.victims,
                    moves.hunters
                );
                kept += 1;
                refused += usize::from(
                    moves.hunters > 1 && !has_plan(Moves { hunters: moves.hunters - 1, ..moves }),
                );
                later = earlier;
            }
        }
    }
    assert!(kept > 1500 && refused > kept / 20, "{kept} {refused}");
}
