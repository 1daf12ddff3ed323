//! Long wins and dead draws, against a table of every position that can be reached.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use dilaram_engine::internal::prove::{Prover, Verdict};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Position, Variant};

use crate::{MEGABYTES, decided, game, prover, shortest};

/// The positions that the side to move at `root` wins, with the plies that it takes. The clock is left out.
fn tabulate(root: Position) -> Vec<(Position, u32)> {
    let (mut positions, mut indices) = (vec![root], HashMap::from([(root.board().key(), 0)]));
    let (mut successors, mut distances) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(&position) = positions.get(successors.len()) {
        let outcome = position.outcome();
        distances.push(outcome.filter(|outcome| outcome.winner == Some(root.side_to_move())).map(|_| 0));
        let index_after = |turn| {
            let next = position.play(&turn).unwrap();
            *indices.entry(next.board().key()).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        successors.push(position.turns().take_while(|_| outcome.is_none()).map(index_after).collect());
    }
    for plies in 1.. {
        let is_won = |&index: &usize| {
            let mut wins = successors[index].iter().map(|&next| distances[next].is_some());
            match positions[index].side_to_move() == root.side_to_move() {
                true => wins.any(|is_won| is_won),
                false => wins.len() > 0 && wins.all(|is_won| is_won),
            }
        };
        let won: Vec<_> =
            (0..positions.len()).filter(|&index| distances[index].is_none()).filter(is_won).collect();
        if won.is_empty() {
            break;
        }
        won.into_iter().for_each(|index| distances[index] = Some(plies));
    }
    positions.into_iter().zip(distances).filter_map(|(position, plies)| Some((position, plies?))).collect()
}

fn agrees_with(table: &HashMap<u64, u32>, mut position: Position) {
    let distance = |position: &Position| table.get(&position.board().key()).copied();
    let game = Game::new(position);
    let mut prover = prover(&game, MEGABYTES);
    let win = shortest(&mut prover, Prover::MAX_MOVES).unwrap();

    let (others, is_complete) = prover.other_keys(win.key(), win.moves() + 1);
    let keys: BTreeSet<_> = others.iter().chain([&win]).map(|win| win.key().to_string()).collect();
    let is_key =
        |turn: &_| distance(&position.play(turn).unwrap()).is_some_and(|plies| plies <= 2 * win.moves());
    assert_eq!(keys, position.turns().filter(is_key).map(|turn| turn.to_string()).collect());
    assert!(is_complete);

    // Both sides play their best all along the main line.
    for (played, turn) in win.turns.iter().enumerate() {
        assert_eq!(distance(&position), Some((win.turns.len() - played) as u32), "{position:?}");
        position = position.play(turn).unwrap();
    }
}

#[test]
fn the_longest_hunts_of_an_alfil_are_as_the_table_says() {
    let mut wins = tabulate(Position::from_fen(Variant::Shatranj, "7k/8/8/8/2K5/8/8/b1B5 w").unwrap());
    let table = wins.iter().map(|(position, plies)| (position.board().key(), *plies)).collect();
    wins.retain(|(_, plies)| plies % 2 == 1);
    wins.sort_by_key(|&(_, plies)| Reverse(plies));
    for &(position, plies) in &wins[..3] {
        assert!(plies > 10, "{plies} plies are too few to test much");
        agrees_with(&table, position);

        // Nothing resets the clock before the last ply.
        let pieces = position.fen().split_once(" - - ").unwrap().0.to_owned();
        let is_won_at = |clock: u32| {
            let game = game(Variant::Shatranj, &format!("{pieces} - - {clock} 1"), "");
            decided(prover(&game, MEGABYTES).find(&[], Prover::MAX_MOVES)).is_some()
        };
        assert!(is_won_at(140 - plies) && !is_won_at(141 - plies), "{position:?}");
    }
}

#[test]
fn dead_draws_are_proved() {
    for (variant, fen) in
        [(Variant::Shatranj, "2b1k3/8/8/8/8/8/8/2B1K3 w"), (Variant::Chaturanga, "8/8/8/3k4/8/8/8/QK6 w - -")]
    {
        let game = game(variant, fen, "");
        let verdict = prover(&game, MEGABYTES).find(&[], Prover::MAX_MOVES);
        assert!(matches!(verdict, Verdict::NeverWon), "{fen}: {verdict:?}");
    }
}
