//! What a search answers when it is cut short, and what it keeps of the wins that it has found.

use std::time::Duration;

use dilaram_engine::{Bound, Clock, Engine, Score, Signals};
use dilaram_movegen::{Position, Turn, Variant};

use crate::{game, limits, search, wander};

#[test]
fn a_stopped_search_answers_with_an_exact_score() {
    for &variant in Variant::ALL {
        let (game, mut engine) = (wander(Position::start(variant), 3), Engine::new());
        engine.set_hash(1).unwrap();
        for nodes in (2000..12_000).step_by(331) {
            engine.clear();
            let line = engine.search_silently(&game, &limits(|it| it.nodes = Some(nodes))).lines.remove(0);
            assert_eq!(line.bound, Bound::Exact, "{variant}: {line:?}");
        }
    }
}

#[test]
fn an_unfinished_depth_counts_only_if_it_has_another_move_or_other_placements() {
    let (mut engine, mut other_placements) = (Engine::new(), 0);
    engine.set_hash(1).unwrap();
    for seed in 0..12 {
        let game = wander(Position::start(Variant::Transchess), seed);
        for nodes in (400..4000).step_by(170) {
            engine.clear();
            let (limits, mut finished) = (limits(|it| it.nodes = Some(nodes)), None);
            let answer = engine.search(&game, &limits, &Signals::new(), &mut |report| {
                if report.nodes < nodes {
                    finished = Some(report.clone());
                }
            });
            let (Some(finished), Some(line)) = (finished, answer.lines.first()) else { continue };
            if line.depth > finished.depth && line.value.abs() < 20_000 {
                assert_ne!(line.turns[0], finished.turns[0], "seed {seed}, {nodes} nodes");
                other_placements += u32::from(line.turns[0].steps()[0] == finished.turns[0].steps()[0]);
            }
        }
    }
    assert!(other_placements > 0);
}

#[test]
fn an_only_move_is_played_early_unless_it_has_pieces_to_place() {
    for (variant, fen, is_early) in [
        (Variant::Chess, "rnbqkbnr/ppp1p1pp/8/3p1p1Q/4P3/8/PPPP1PPP/RNB1KBNR b", false),
        (Variant::Chess, "rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b", true),
        (Variant::Transchess, "rnbqkbnr/p1pp1Ppp/1p3pB1/4p3/P4PP1/8/1PP1PK1P/RNBQ2NR b kq - 1 4", false),
    ] {
        let clock = Clock::new(Duration::from_secs(100_000), Duration::ZERO, None);
        let limits = limits(|it| (it.depth, it.clock) = (Some(7), Some(clock)));
        assert_eq!(search(&game(variant, fen, ""), &limits).lines[0].depth < 7, is_early, "{fen}");
    }
}

#[test]
fn a_stopped_search_does_not_go_back_to_a_move_that_it_has_seen_mated() {
    let game = game(Variant::Transchess, "2b1kbnr/ppppp1pp/n3p3/8/3r1q2/NP6/P1PPPPPP/2BQKBNR w Kk", "");
    let best = |nodes| search(&game, &limits(|limits| limits.nodes = Some(nodes))).best.unwrap().to_string();
    for nodes in [1700, 1800, 2000, 2500] {
        assert_ne!(best(nodes), "c2c3", "{nodes} nodes");
    }
}

/// Taking the queen is best at depth 1, and is mated at once.
#[test]
fn once_a_move_is_seen_to_lose_no_later_stop_plays_it() {
    let game = game(Variant::Chess, "4r1k1/5ppp/8/3q4/8/8/5PPP/3R2K1 w", "");
    let greedy: Turn = game.position().parse_turn("Rxd5").unwrap();
    let mut engine = Engine::new();
    engine.set_hash(1).unwrap();
    for lines in [1, 3] {
        let mut answer = |nodes, turns: &[Turn]| {
            engine.clear();
            let limits = limits(|it| (it.nodes, it.lines, it.turns) = (Some(nodes), lines, turns.to_vec()));
            engine.search_silently(&game, &limits)
        };
        let is_mated =
            |nodes: &u64| answer(*nodes, std::slice::from_ref(&greedy)).lines[0].score == Score::Mate(-1);
        let enough = (1..500).find(is_mated).unwrap();
        let all_moves = game.position().turns().count() as u64;
        for nodes in enough + 3 * all_moves * lines as u64..600 {
            assert_ne!(answer(nodes, &[]).best.as_ref(), Some(&greedy), "{nodes} nodes, {lines} lines");
        }
    }
}

#[test]
fn a_mate_that_is_not_proved_is_shown_as_an_ordinary_score() {
    let fen = "8/1n1pPp1b/3PRq1p/1kP3P1/2NPN1PP/Rp1K1p2/ppBbPr1r/B1Qn4 w";
    let limits = limits(|limits| (limits.depth, limits.lines) = (Some(1), 5));
    let lines = search(&game(Variant::Transchess, fen, ""), &limits).lines;
    assert!(lines[0].value > 20_000, "no line tested the score");
    let shown = lines.iter().map(|line| match line.score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(_) => panic!("{line:?}"),
    });
    let shown: Vec<i32> = shown.collect();
    assert!(shown[0] < 3000 && shown.is_sorted_by(|better, worse| better >= worse), "{shown:?}");
}

/// The table is far too small to hold the proof.
#[test]
fn an_announced_win_is_never_withdrawn() {
    let (mut game, mut engine) = (game(Variant::Chess, "8/8/8/3k4/8/8/8/R3K2R w", ""), Engine::new());
    engine.set_hash(1).unwrap();
    let mut scores = Vec::new();
    let deep = limits(|limits| limits.depth = Some(24));
    let line = engine.search(&game, &deep, &Signals::new(), &mut |it| scores.push(it.value)).lines.remove(0);
    let announced = scores.iter().position(|&value| value > 31_000).unwrap();
    assert!(scores[announced..].is_sorted(), "{scores:?}");

    let Score::Mate(moves) = line.score else { panic!("{line:?}") };
    for (played, pair) in (1..).zip(line.turns.chunks_exact(2)) {
        pair.iter().for_each(|turn| game.play(turn).unwrap());
        let score = engine.search_silently(&game, &limits(|limits| limits.depth = Some(1))).lines[0].score;
        assert!(matches!(score, Score::Mate(left @ 1..) if left <= moves - played), "{score:?}");
    }
}

#[test]
fn a_stop_in_the_middle_of_a_mate_leaves_a_finished_line() {
    for (variant, fen, nodes) in [
        (Variant::Chess, "8/8/4R3/4K3/8/8/8/6k1 w", 5000),
        (Variant::Transchess, "1R6/5Rp1/8/1Pk5/2P1B3/8/8/4K3 w - - 1 32", 60_000),
        (Variant::Transchess, "3q4/1pk5/8/b1P5/1r4P1/1P3Q1q/BP1p1p2/4K3 w - - 8 30", 6000),
    ] {
        let line = search(&game(variant, fen, ""), &limits(|it| it.nodes = Some(nodes))).lines.remove(0);
        assert_eq!(line.bound, Bound::Exact, "{fen}: {line:?}");
    }
}

#[test]
fn a_line_that_is_refuted_just_before_the_stop_moves_down() {
    let game = game(Variant::Transchess, "1n2k2r/p1Np1ppp/2bPpn2/2q5/3N4/PQ6/2PPpPPP/R1BRK3 b - - 7 10", "");
    let lines = search(&game, &limits(|it| (it.nodes, it.lines) = (Some(1500), 4))).lines;
    assert_eq!(lines.len(), game.position().next_steps(&[]).unwrap().len().min(4));
    assert!(lines.is_sorted_by_key(|line| -line.value), "{lines:?}");
}
