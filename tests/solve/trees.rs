//! The solution tree that `--tree` writes.

use dilaram_movegen::pgn::{Line, Reader, Record};
use dilaram_movegen::{Color, Position, Turn, Variant};

use crate::{TWO_KEYS, example, solve_epd};

const ROOK_MATE: &str = "8/7k/8/4K3/8/p7/P7/1R6 w - - stipulation mate;";

fn tree(problem: &str, args: &[&str]) -> Record {
    let run = solve_epd(problem, &[&["--tree"], args].concat());
    run.expect(true, &["1 of 1 passed"]);
    Reader::new(run.out.as_bytes(), Variant::Chess).next().unwrap().unwrap()
}

fn mates_within(position: &Position, moves: u32) -> Vec<Turn> {
    let wins = |turn: &Turn| {
        let next = position.play(turn).unwrap();
        let mut replies = next.turns().map(|reply| next.play(&reply).unwrap());
        match next.outcome() {
            Some(_) => next.in_check() && replies.next().is_none(),
            None => {
                moves > 1
                    && replies.all(|it| it.outcome().is_none() && !mates_within(&it, moves - 1).is_empty())
            }
        }
    };
    position.turns().filter(wins).collect()
}

/// Compares each choice in a line with a plain minimax, and counts its duals.
fn check(mut position: Position, line: &Line) -> usize {
    let mut duals = 0;
    for (ply, node) in line.nodes.iter().enumerate() {
        let is_choice = ply > 0 || !node.variations.is_empty();
        let mut shown: Vec<_> =
            node.variations.iter().map(|it| &it.nodes[0].turn).chain([&node.turn]).collect();
        let mut expected: Vec<_> = match position.side_to_move() {
            Color::Black => position.turns().collect(),
            Color::White => (1..).map(|it| mates_within(&position, it)).find(|it| !it.is_empty()).unwrap(),
        };
        shown.sort_by_key(|turn| turn.to_string());
        expected.sort_by_key(Turn::to_string);
        assert!(!is_choice || shown.into_iter().eq(&expected), "{}", position.fen());
        for variation in &node.variations {
            match (position.side_to_move(), &variation.nodes[0].comments[..]) {
                (Color::Black, _) => duals += check(position, variation),
                (Color::White, [mark]) => duals += usize::from(mark == "dual"),
                (Color::White, marks) => panic!("{marks:?} at {}", position.fen()),
            }
        }
        position = position.play(&node.turn).unwrap();
    }
    let is_elsewhere = line.nodes.last().unwrap().comments == ["transposes"];
    assert!(is_elsewhere || position.outcome().is_some(), "{}", position.fen());
    duals
}

#[test]
fn the_tree_has_every_defence_and_every_dual() {
    let record = tree(ROOK_MATE, &[]);
    let duals = check(record.start, &record.moves);
    assert!(duals > 0 && record.moves.comments[0].contains(&format!("Duals: {duals}.")), "{record}");
    assert_eq!((record.result.to_string(), &record.moves.nodes[0].nags[..]), ("1-0".into(), &[1][..]));
}

#[test]
fn another_key_is_marked_as_a_cook() {
    let record = tree(&format!("{TWO_KEYS} id \"a }} \\\"b\";"), &[]);
    assert_eq!(record.moves.nodes[0].variations[0].nodes[0].comments, ["cook"]);
}

#[test]
fn a_tree_that_the_effort_cuts_short_says_so() {
    let wheel = example("water-wheel");
    let record = tree(wheel, &[]);
    assert!(record.game().outcome().is_some());
    assert!(record.moves.comments[0].contains("more are not ruled out"), "{record}");
}
