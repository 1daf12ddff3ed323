//! The search in games with rule settings, whose endings its shortcuts must respect.

use dilaram_engine::{Engine, Limits, Proof, Score, Signals, Solver};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Game, Position};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::samples::{desperado, random_position, random_settings};
use crate::{game, limits, verdict, wander};

#[test]
fn the_settings_decide_what_is_worth_playing() {
    let (stalemate, baring) = ("k7/p7/P7/8/8/8/8/2R1K3 w", "8/8/4k3/3n4/8/2N5/8/K7 w");
    let of = |name: &str, fen, depth| verdict(&game(name.parse().unwrap(), fen, ""), depth);
    assert_eq!(of("shatranj:clock=100", stalemate, 8), ("c1b1".into(), Score::Mate(1)));
    assert_ne!(of("shatranj:stalemate=draw", stalemate, 8).0, "c1b1");
    assert_ne!(of("shatranj:stalemate=win", stalemate, 8).0, "c1b1");
    assert_eq!(of("shatranj:baring=medinese", baring, 8), ("c3d5".into(), Score::Mate(1)));
    assert!(matches!(of("shatranj:baring=none", "4k3/8/8/8/p7/8/8/R3K3 w", 4).1, Score::Centipawns(1..)));
    // White gives its rook away with check, and is stalemated by the only reply.
    let sacrifice = "r6k/6pp/8/8/8/p6p/P3n2P/3R3K w";
    assert_eq!(of("shatranj:stalemate=win", sacrifice, 6), ("d1d8".into(), Score::Mate(1)));
    assert_eq!(of("chess:clock=2", "4k3/8/8/8/8/8/8/QR2K3 w", 6).1, Score::Centipawns(0));
}

#[test]
fn the_search_and_the_prover_agree_on_short_wins() {
    let (mut random, mut engine) = (ChaCha8Rng::seed_from_u64(29), Engine::new());
    engine.set_hash(1).unwrap();
    let positions = (0..).map(|index| match index % 5 {
        0 => desperado(&mut random),
        _ => random_position(random_settings(&mut random), &mut random),
    });
    let (mut announced, mut on_losers_move) = (0, 0);
    for position in positions.flatten().filter(|position| position.outcome().is_none()).take(1500) {
        let (game, mut solver) = (Game::new(position), Solver::default());
        let mut proof = |moves| {
            (solver.moves, solver.megabytes, solver.shorten) = (Some(moves), 1, false);
            solver.solve(&game, &Signals::new())
        };
        engine.clear();
        let line = engine.search_silently(&game, &limits(|limits| limits.depth = Some(6))).lines.remove(0);
        if let Score::Mate(moves @ 1..=3) = line.score {
            assert!(matches!(proof(moves as u32), Proof::Won(_)), "{position:?} has no win in {moves}");
            announced += 1;
            on_losers_move += usize::from(line.turns.len() == 2 * moves as usize);
        }
        if !position.variant().settings().multi_step() && matches!(proof(1), Proof::Won(_)) {
            assert_eq!(line.score, Score::Mate(1), "{position:?}");
        }
    }
    assert!(announced > 100 && on_losers_move > 0, "{announced} and {on_losers_move} are too few");
}

#[test]
fn a_deeper_search_beats_a_shallower_one() {
    let mut random = ChaCha8Rng::seed_from_u64(10);
    // A very short clock draws nearly every game.
    let games = std::iter::repeat_with(|| random_settings(&mut random));
    for variant in games.filter(|game| game.settings().clock_limit >= 30).take(10) {
        let mut lead = 0;
        for (deep, seed) in Color::ALL.into_iter().cycle().zip(0..6) {
            let (mut game, mut engine) = (wander(Position::start(variant), seed / 2), Engine::new());
            engine.set_hash(1).unwrap();
            while game.outcome().is_none() && game.turns().len() < 400 {
                let nodes = if game.position().side_to_move() == deep { 1000 } else { 10 };
                engine.clear();
                game.play(&engine.search_silently(&game, &Limits::with_soft_nodes(nodes)).best.unwrap())
                    .unwrap();
            }
            lead += game
                .outcome()
                .and_then(|end| end.winner)
                .map_or(0, |winner| if winner == deep { 1 } else { -1 });
        }
        assert!(lead >= 2, "{variant}: {lead}");
    }
}
