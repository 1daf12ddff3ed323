mod answers;
mod chances;
mod playouts;
#[path = "../samples/mod.rs"]
mod samples;
mod settings;
mod short_wins;
mod stopping;

use dilaram_engine::{Answer, Engine, Limits, Score, Signals};
use dilaram_movegen::{Game, Position, Reason, Turn, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn game(variant: Variant, fen: &str, turns: &str) -> Game {
    let start =
        if fen.is_empty() { Position::start(variant) } else { Position::from_fen(variant, fen).unwrap() };
    let mut game = Game::new(start);
    for text in turns.split_whitespace() {
        game.play(&game.position().parse_turn(text).unwrap()).unwrap();
    }
    game
}

/// A few random turns, or fewer if they end the game.
fn wander(start: Position, seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(start), ChaCha8Rng::seed_from_u64(seed));
    while game.turns().len() < 8 && game.outcome().is_none() {
        let mut steps = Vec::new();
        while let Some(&step) = game.position().next_steps(&steps).unwrap().choose(&mut random) {
            steps.push(step);
        }
        game.play(&Turn::new(&steps).unwrap()).unwrap();
    }
    game
}

fn limits(set: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    set(&mut limits);
    limits
}

fn search(game: &Game, limits: &Limits) -> Answer {
    Engine::new().search(game, limits, &Signals::new(), &mut |_| {})
}

fn verdict(game: &Game, depth: u32) -> (String, Score) {
    let answer = search(game, &limits(|limits| limits.depth = Some(depth)));
    (answer.best.unwrap().to_string(), answer.lines[0].score)
}

#[test]
fn every_kind_of_win_is_found_at_its_distance() {
    for (variant, fen, turn, moves) in [
        (Variant::Shatranj, "1r4k1/8/5PP1/8/K1n3NR/7B/1r6/7R w", "h4h8", 6),
        (Variant::Shatranj, "k7/p7/P7/8/8/8/8/2R1K3 w", "c1b1", 1),
        (Variant::Shatranj, "4k3/8/8/8/p7/8/8/R3K3 w", "a1a4", 1),
        (Variant::Shatranj, "7k/p7/6K1/8/8/8/8/1R6 w - - 139 90", "b1b8", 1),
        (Variant::Chess, "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6", 2),
    ] {
        assert_eq!(verdict(&game(variant, fen, ""), 18), (turn.into(), Score::Mate(moves)), "{fen}");
    }
    let doomed = game(Variant::Shatranj, "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w", "Nh5+");
    assert_eq!(verdict(&doomed, 12).1, Score::Mate(-2));
}

#[test]
fn draws_are_scored_as_draws() {
    let rook_ahead = "7k/7p/8/8/8/8/8/RR5K w - - 139 90";
    assert_eq!(verdict(&game(Variant::Shatranj, rook_ahead, ""), 8).1, Score::Centipawns(0));
    let bare_king = game(Variant::Shatranj, "8/8/4k3/3N4/8/8/8/K7 b", "");
    assert_eq!(verdict(&bare_king, 8), ("e6d5".into(), Score::Centipawns(0)));

    let far_behind = "6k1/5ppp/8/8/8/8/RR3PPP/6K1 w";
    let twice = game(Variant::Shatranj, far_behind, "Kh1 Kf8 Kg1 Kg8 Kh1 Kf8 Kg1");
    assert_eq!(verdict(&twice, 6), ("f8g8".into(), Score::Centipawns(0)));
    let once = game(Variant::Shatranj, far_behind, "Kh1 Kf8 Kg1");
    assert_ne!(verdict(&once, 6).1, Score::Centipawns(0));
}

#[test]
fn a_game_that_is_over_by_the_clock_is_still_played_sensibly() {
    let hanging_rook = game(Variant::Shatranj, "7k/6pp/8/r7/8/8/6PP/R6K w - - 150 90", "");
    assert_eq!(verdict(&hanging_rook, 6).0, "a1a5");
}

#[test]
fn a_mate_from_the_table_is_no_score_when_the_clock_runs_out_first() {
    let mut engine = Engine::new();
    let mut score = |clock, depth| {
        let game = game(Variant::Chess, &format!("8/8/8/3k4/8/8/8/R3K2R w - - {clock} 90"), "");
        engine.search_silently(&game, &limits(|limits| limits.depth = Some(depth))).lines[0].score
    };
    assert!(matches!(score(0, 22), Score::Mate(1..)));
    assert!(matches!(score(94, 2), Score::Centipawns(..3000)));
}

#[test]
fn the_shortest_searches_say_nothing_false() {
    let game = game(Variant::Shatranj, "3r2k1/5ppp/8/8/8/8/P4PPP/3R2K1 w", "");
    let no_time = search(&game, &limits(|limits| limits.clock = Some(Default::default())));
    assert_eq!(no_time.best.unwrap().to_string(), "d1d8");
    let doomed = ["a2a3", "d1d8"].map(|text| game.position().parse_turn(text).unwrap());
    for nodes in 1..12 {
        let answer =
            search(&game, &limits(|limits| (limits.nodes, limits.turns) = (Some(nodes), doomed.to_vec())));
        assert!(!answer.lines.iter().any(|line| matches!(line.score, Score::Mate(..1))), "{answer:?}");
    }
}

#[test]
fn quiescence_ends_on_a_board_full_of_queens() {
    let game = game(Variant::Chess, "1q1q3k/q1q3pp/1q1q4/q1q1q3/1Q1Q1Q2/Q1Q1Q1Q1/1Q1Q2PP/Q1Q4K w", "");
    let answer = search(&game, &limits(|limits| (limits.depth, limits.nodes) = (Some(1), Some(1_000_000))));
    assert!(answer.nodes < 1_000_000);
}

#[test]
fn a_conversion_wins_the_queen() {
    let game = game(Variant::Conversion, "", "e4 d6 d4 c6 Bg5 Qa5+");
    let answer = search(&game, &limits(|limits| limits.nodes = Some(50_000)));
    assert_eq!(game.position().san(&answer.best.unwrap()).unwrap(), "Ba6/Qa5+");
    assert_eq!(answer.lines[0].score, Score::Mate(2));
}

#[test]
fn transchess_sees_a_mate_that_takes_two_placements() {
    let fen = "1n1q3R/p1p1pkpp/b1P1B1pn/1p6/3P1Pp1/5Q1N/PBPK2PP/r2b4 b - - 3 9";
    let game = game(Variant::Transchess, fen, "");
    let mut doomed = 0;
    for turn in game.position().turns().filter(|turn| turn.steps().len() == 1) {
        let after = game.position().play(&turn).unwrap();
        let mates =
            |reply: Turn| after.play(&reply).unwrap().outcome().is_some_and(|end| end.winner.is_some());
        let can_mate = after.turns().any(mates);
        doomed += usize::from(can_mate);
        assert_eq!(verdict(&Game::new(after), 1).1 == Score::Mate(1), can_mate, "{turn}");
        let only = limits(|limits| (limits.depth, limits.turns) = (Some(2), vec![turn.clone()]));
        assert_eq!(search(&game, &only).lines[0].score == Score::Mate(-1), can_mate, "{turn}");
    }
    assert!(doomed > 0, "no move tested the hunt");
}

#[test]
fn transchess_sees_mates_whose_placements_look_poor() {
    for (fen, turns) in [
        (
            "rn2kbb1/pppppppp/1q1r3n/1P6/2P5/8/P2PPPPP/RNBQKBNR w KQq",
            "c1a3,a1f3 h6f5,b5f4,f8e4 a3b4,b1d3,f4e6",
        ),
        ("Rnbqk3/r1pp1N1n/6P1/p2p4/3P1b2/1QPP1B2/P3KPPP/2n1B1NR w", "e2f1,f3f5"),
    ] {
        assert_eq!(verdict(&game(Variant::Transchess, fen, turns), 1).1, Score::Mate(1), "{fen}");
    }
}

#[test]
fn one_ply_of_transchess_is_enough_to_parry_a_mate() {
    for (fen, turns) in [
        (
            "1n1qkbnr/p1ppppp1/b1r5/1p5p/P3P3/1PP5/3P1PPP/RNBQKBNR b KQk",
            "c6g6,g8e5 d1h5,h1h7,e5d1 h8h7,g7c2 h5g6,g1d6",
        ),
        (
            "rnbqkbnr/1pppp1p1/p4p1p/4R3/8/N4N2/PPPPPPPP/2BQKB1R b Kkq",
            "f6e5 d2d3 g8f6,f8f7 f3d2,a2a7,d3e6 b8c6 e6f7",
        ),
    ] {
        let game = game(Variant::Transchess, fen, turns);
        // The nodes are too few to prove a turn lost.
        for limits in [limits(|limits| limits.depth = Some(1)), limits(|limits| limits.nodes = Some(2000))] {
            let best = search(&game, &limits).best.unwrap();
            let after = game.position().play(&best).unwrap();
            let mates =
                |reply: &Turn| after.play(reply).unwrap().outcome().is_some_and(|end| end.winner.is_some());
            assert_eq!(after.turns().find(mates), None, "after {best}");
        }
    }
}

#[test]
fn a_bare_king_is_mated_in_chess() {
    for pieces in ["Q6K", "R6K", "BB5K"] {
        let (mut game, mut engine) =
            (game(Variant::Chess, &format!("8/8/8/3k4/8/8/8/{pieces} w"), ""), Engine::new());
        let limits = limits(|limits| limits.nodes = Some(20_000));
        while game.outcome().is_none() {
            game.play(&engine.search_silently(&game, &limits).best.unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().reason, Reason::Checkmate, "{pieces}");
    }
}

#[test]
fn transchess_claims_no_mate_that_a_placement_escapes() {
    let mates = |after: Position| after.outcome().is_some_and(|end| end.reason == Reason::Checkmate);
    let wins_at_once = |position: Position| position.turns().any(|turn| mates(position.play(&turn).unwrap()));
    let start = *game(Variant::Transchess, "6k1/2n2pbp/5b2/8/4n3/Q7/R7/1R4K1 w", "").position();
    let mut engine = Engine::new();
    let mut claims = 0;
    for index in 0..12 {
        let mut game = wander(start, index);
        while game.outcome().is_none() {
            let answer = engine.search_silently(&game, &limits(|limits| limits.depth = Some(4)));
            let (before, turn) = (*game.position(), answer.best.unwrap());
            game.play(&turn).unwrap();
            let loser = match answer.lines[0].score {
                Score::Mate(2) => *game.position(),
                Score::Mate(-1) => before,
                _ => continue,
            };
            claims += 1;
            assert!(loser.turns().all(|turn| wins_at_once(loser.play(&turn).unwrap())), "{before:?}");
        }
    }
    assert!(claims > 0, "no position tested the claim");
}

#[test]
fn lines_replay_legally_and_stop_where_the_game_does() {
    for &variant in Variant::ALL {
        let mut engine = Engine::new();
        engine.set_threads(2).unwrap();
        let mut game = wander(Position::start(variant), 7);
        let limits = limits(|limits| (limits.nodes, limits.lines) = (Some(1500), 2));
        while game.outcome().is_none() && game.turns().len() < 400 {
            let answer = engine.search(&game, &limits, &Signals::new(), &mut |report| {
                let mut line = game.clone();
                for turn in &report.turns {
                    assert_eq!(line.outcome(), None, "{:?}: {report:?}", game.position());
                    line.play(turn).unwrap();
                }
            });
            assert!(answer.lines.is_sorted_by_key(|line| -line.value), "{answer:?}");
            game.play(&answer.best.unwrap()).unwrap();
        }
    }
}

#[test]
fn a_cleared_engine_keeps_nothing_that_its_threads_learned() {
    let (game, limits) = (game(Variant::Shatranj, "", ""), limits(|limits| limits.depth = Some(9)));
    let mut engine = Engine::new();
    engine.set_threads(3).unwrap();
    engine.search_silently(&game, &limits);
    engine.set_threads(1).unwrap();
    engine.clear();
    let (again, fresh) = (engine.search_silently(&game, &limits), search(&game, &limits));
    assert_eq!((again.nodes, &again.lines[0].turns), (fresh.nodes, &fresh.lines[0].turns));
}

#[test]
fn a_search_that_is_stopped_at_once_still_gives_a_whole_legal_turn() {
    for &variant in Variant::ALL {
        let (game, signals) = (game(variant, "", ""), Signals::new());
        signals.stop();
        let answer = Engine::new().search(&game, &Limits::default(), &signals, &mut |_| {});
        game.position().play(&answer.best.unwrap()).unwrap();
    }
}

#[test]
fn only_the_turns_asked_for_are_searched() {
    let game = game(Variant::Transchess, "4k3/8/8/4p3/8/8/8/3QK2R w K", "");
    let turns = ["d1h5,e5a3,h1d1", "d1h5,e5a4,h1d1"].map(|text| game.position().parse_turn(text).unwrap());
    let answer = search(
        &game,
        &limits(|limits| (limits.depth, limits.lines, limits.turns) = (Some(4), 5, turns.to_vec())),
    );
    assert_eq!(answer.lines.len(), 2);
    assert!(answer.lines.iter().all(|line| turns.contains(&line.turns[0])));
}

#[test]
fn a_longer_search_allocates_no_more() {
    for &variant in Variant::ALL {
        let (mut engine, game) = (Engine::new(), game(variant, "", ""));
        let mut allocations = |nodes| {
            let limits = limits(|limits| limits.nodes = Some(nodes));
            allocation_counter::measure(|| drop(engine.search_silently(&game, &limits))).count_total
        };
        // Only the answer's own line is made on the heap, and that grows by a few turns.
        let (short, long) = (allocations(1_000), allocations(200_000));
        assert!(long < short + 40, "{variant}: {short} and {long} allocations");
    }
}
