//! Plays games between weak levels of the engine, whose mistakes allow short wins.

use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Score};
use dilaram_movegen::{Color, Game, Kind, Position, Setup, Variant};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Fallible;

const LEVELS: RangeInclusive<u8> = 1..=3;
/// How many moves a player considers, at least.
const CHOICES: usize = 8;
const MAX_PLIES: usize = 240;
/// A game is given up when one side has led by this many centipawns for this many plies. Any move would win then.
const DECIDED: (i32, usize) = (900, 12);
/// It is also given up when a side has so few pieces, counting its king.
const FEWEST_PIECES: usize = 2;

/// An endless series of games, which depends only on the arguments and the engine.
pub fn games(variant: Variant, seed: u64, removed: usize) -> impl Iterator<Item = Fallible<Game>> {
    let (mut engine, mut chance) = (Engine::new(), ChaCha8Rng::seed_from_u64(seed));
    std::iter::repeat_with(move || {
        let mut limits = Limits::default();
        (limits.skill, limits.skill_seed) = (chance.random_range(LEVELS), Some(chance.random()));
        limits.lines = CHOICES;
        play(&mut engine, thinned(variant, removed, &mut chance), &limits)
    })
}

/// The starting array, less this many pieces of each side. Both sides lose the same ones. Where that leaves Black
/// in check, as it can in Conversion, none is removed.
fn thinned(variant: Variant, removed: usize, chance: &mut impl Rng) -> Position {
    let start = Position::start(variant);
    let mut setup = Setup::from(start);
    let pieces =
        start.pieces().filter(|(_, piece)| piece.color() == Color::White && piece.kind() != Kind::King);
    for (square, _) in pieces.choose_multiple(chance, removed) {
        setup.remove(square).remove(square.seen_by(Color::Black));
    }
    setup.position().unwrap_or(start)
}

fn play(engine: &mut Engine, start: Position, limits: &Limits) -> Fallible<Game> {
    let (mut game, mut decided_plies) = (Game::new(start), 0);
    let (lead, lasting) = DECIDED;
    while game.outcome().is_none()
        && game.turns().len() < MAX_PLIES
        && decided_plies < lasting
        && has_pieces(game.position())
    {
        // The players pass over the wins that they see, so that one game gives many chances.
        let lines = engine.search_silently(&game, limits).lines;
        let line = lines.iter().find(|line| !matches!(line.score, Score::Mate(1..))).unwrap_or(&lines[0]);
        let is_open = matches!(line.score, Score::Centipawns(score) if score.abs() < lead);
        decided_plies = if is_open { 0 } else { decided_plies + 1 };
        game.play(&line.turns[0])?;
    }
    Ok(game)
}

fn has_pieces(position: &Position) -> bool {
    let count = |color| position.pieces().filter(|(_, piece)| piece.color() == color).count();
    count(Color::White).min(count(Color::Black)) > FEWEST_PIECES
}
