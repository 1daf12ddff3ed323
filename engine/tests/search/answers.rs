//! What an answer holds when the search is not an ordinary one.

use dilaram_engine::{Engine, Limits, Score, Signals};
use dilaram_movegen::Variant;

use crate::{game, limits, search};

#[test]
fn a_game_that_is_over_gets_a_move_and_the_score_of_its_result() {
    for (variant, fen, turns, score) in [
        (Variant::Shatranj, "8/8/3k4/8/8/8/1n6/KB3Q2 w", "a1b2", Score::Mate(-1)),
        (Variant::Shatranj, "8/8/3k4/8/8/8/1n6/KB3Q2 w", "a1b2 d6d5", Score::Mate(1)),
        (Variant::Chess, "8/8/4k3/8/8/4K3/3B4/2B5 w", "", Score::Centipawns(0)),
        (Variant::Chess, "7k/8/8/8/8/8/8/KQ6 w - - 100 90", "", Score::Centipawns(0)),
        (Variant::Chess, "7k/8/8/8/8/8/8/K5Q1 w", "Qf1 Kh7 Qg1 Kh8 Qf1 Kh7 Qg1 Kh8", Score::Centipawns(0)),
    ] {
        let (game, limits) = (game(variant, fen, turns), limits(|limits| limits.depth = Some(6)));
        let answer = Engine::new()
            .search(&game, &limits, &Signals::new(), &mut |line| assert_eq!(line.score, score, "{fen}"));
        game.position().play(&answer.best.unwrap()).unwrap();
    }
}

#[test]
fn each_line_of_a_search_for_mate_gets_its_own_mate() {
    let game = game(Variant::Chess, "7k/8/6K1/8/8/8/8/RR6 w", "");
    let keys = |lines: usize, wanted: &[&str]| {
        let turns = wanted.iter().map(|text| game.position().parse_turn(text).unwrap()).collect();
        let answer = search(
            &game,
            &limits(|limits| (limits.mate, limits.lines, limits.turns) = (Some(1), lines, turns)),
        );
        assert!(
            answer
                .lines
                .iter()
                .zip(1..)
                .all(|(line, rank)| (line.score, line.rank) == (Score::Mate(1), rank))
        );
        let mut keys: Vec<String> = answer.lines.iter().map(|line| line.turns[0].to_string()).collect();
        keys.sort();
        keys
    };
    assert_eq!(keys(3, &[]), ["a1a8", "b1b8"]);
    assert_eq!(keys(1, &[]).len(), 1);
    assert_eq!(keys(3, &["a1a8", "a1a2", "b1b8"]), ["a1a8", "b1b8"]);
    assert_eq!(keys(3, &["a1a2", "b1b8"]), ["b1b8"]);
}

#[test]
fn a_limit_that_comes_before_the_first_score_still_leaves_a_line() {
    let game = game(Variant::Transchess, "2Q1q2q/QQQ1Q1Q1/QQQqQ2Q/QKQ2q1q/2q1qq1q/qq1qQq2/7k/q1Q1q3 w", "");
    let answer = search(&game, &limits(|limits| limits.nodes = Some(3)));
    assert_eq!((answer.lines[0].depth, Some(&answer.lines[0].turns[0])), (0, answer.best.as_ref()));
    assert!(answer.nodes < 100, "{answer:?}");
    game.position().play(&answer.best.unwrap()).unwrap();
}

fn weakened(skill: u8, seed: u64) -> Limits {
    limits(|limits| (limits.skill, limits.skill_seed) = (skill, Some(seed)))
}

#[test]
fn below_full_skill_the_last_line_is_the_one_played_and_the_seed_decides_it() {
    let game = game(Variant::Shatranj, "", "");
    let played = |seed| {
        let mut last = None;
        let answer = Engine::new().search(&game, &weakened(3, seed), &Signals::new(), &mut |line| {
            last = Some(line.turns[0].clone())
        });
        assert_eq!(last, answer.best);
        last
    };
    let turns: Vec<_> = (0..10).map(played).collect();
    assert_eq!(turns, (0..10).map(played).collect::<Vec<_>>());
    assert!(turns.iter().any(|turn| *turn != turns[0]));
}

fn result_of(sides: [Limits; 2]) -> String {
    let mut game = game(Variant::Shatranj, "", "");
    let mut engines = [Engine::new(), Engine::new()];
    while game.outcome().is_none() {
        let side = game.turns().len() % 2;
        let answer = engines[side].search_silently(&game, &sides[side]);
        game.play(&answer.best.unwrap()).unwrap();
    }
    game.outcome().unwrap().result().to_string()
}

#[test]
fn the_lowest_skill_loses_to_a_shallow_search() {
    assert_eq!(result_of([weakened(0, 1), limits(|limits| limits.depth = Some(4))]), "0-1");
}

#[test]
fn a_level_beats_the_one_five_below() {
    for level in [5, 10, 15] {
        assert_eq!(result_of([weakened(level - 5, 1), weakened(level, 1)]), "0-1", "level {level}");
    }
}

#[test]
fn from_level_three_the_elementary_wins_are_finished() {
    for (variant, fen) in [
        (Variant::Chess, "8/8/8/4k3/8/8/3K4/R7 w"),
        (Variant::Conversion, "8/8/8/4k3/8/8/3K4/1Q6 w"),
        (Variant::Chaturanga, "8/8/8/4k3/8/8/3K4/R7 w -"),
        (Variant::Shatranj, "8/8/2b5/4k3/8/8/3K4/R7 w"),
    ] {
        let (mut game, mut engines) = (game(variant, fen, ""), [Engine::new(), Engine::new()]);
        let sides = [weakened(3, 1), limits(|limits| limits.nodes = Some(5000))];
        while game.outcome().is_none() {
            let side = game.turns().len() % 2;
            game.play(&engines[side].search_silently(&game, &sides[side]).best.unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().result().to_string(), "1-0", "{variant} {fen}");
    }
}
