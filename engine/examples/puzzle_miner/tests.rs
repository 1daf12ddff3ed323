//! Tests the miner, and proves a sample of the board's puzzles again.

use dilaram_movegen::epd;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;

const BOARD_PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/page/puzzles");
const SAMPLE: usize = 6;

fn output(arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    run(arguments, input, &mut out).unwrap();
    out
}

fn records(text: &[u8]) -> Vec<epd::Record> {
    epd::Reader::new(text, Variant::Chess).map(Result::unwrap).collect()
}

fn is_puzzle(variant: Variant, fen: &str, moves: u32) -> bool {
    let position = Position::from_fen(variant, fen).unwrap();
    assert!(proof::quick_win(position, 1_000_000).is_some(), "{fen} is not won");
    proof::only_solution(&mut Engine::new(), position, moves).is_some()
}

#[test]
fn a_medieval_problem_is_found_again() {
    let game =
        r#"[Variant "shatranj"] [FEN "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w"] 1. Nh5+ Rxh5 2. Rxg6+ Kxg6 *"#;
    let puzzles = records(&output(&[], game.as_bytes()));
    let found =
        Vec::from_iter(puzzles.iter().map(|puzzle| (puzzle.best_turns[0].to_string(), puzzle.direct_mate)));
    assert_eq!(found, [("g3h5".into(), Some(3)), ("g1g6".into(), Some(2))]);
}

#[test]
fn a_second_key_spoils_a_puzzle() {
    assert!(!is_puzzle(Variant::Chess, "7k/8/5K2/8/8/8/8/R7 w", 2));
    assert!(is_puzzle(Variant::Chess, "kbK5/pp6/1P6/8/8/8/8/R7 w", 2));
}

#[test]
fn the_same_seed_gives_the_same_puzzles() {
    let mine = |seed| output(&["pick", "2"], &output(&["play", "shatranj", seed, "6", "4"], b""));
    let puzzles = mine("1");
    assert!(!records(&puzzles).is_empty());
    assert_eq!(mine("1"), puzzles);
    assert_ne!(mine("2"), puzzles);
}

#[test]
fn the_boards_puzzles_are_legal_and_a_sample_has_one_solution() {
    let (mut engine, mut chance) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
    for &variant in Variant::ALL {
        let puzzles = records(&std::fs::read(format!("{BOARD_PUZZLES}/{variant}.epd")).unwrap());
        let keys = HashSet::<_>::from_iter(puzzles.iter().map(|puzzle| puzzle.position.key()));
        assert!(keys.len() >= 200 && keys.len() == puzzles.len(), "{variant}");
        for (grade, _) in grading::GRADES {
            assert!(puzzles.iter().any(|puzzle| puzzle.operand("c1") == Some(grade)), "{variant} {grade}");
        }
        for puzzle in &puzzles {
            let winner = puzzle.solution().unwrap().unwrap().outcome().unwrap().winner;
            assert_eq!((puzzle.position.variant(), winner), (variant, Some(puzzle.position.side_to_move())));
        }
        for puzzle in puzzles.choose_multiple(&mut chance, SAMPLE) {
            let (position, moves) = (puzzle.position, puzzle.direct_mate.unwrap());
            let proved = proof::only_solution(&mut engine, position, moves);
            let proved = proved.unwrap_or_else(|| panic!("{variant}: {}", position.fen()));
            assert_eq!((&proved[..1], proved.len()), (&puzzle.best_turns[..], 2 * moves as usize - 1));
        }
    }
}
