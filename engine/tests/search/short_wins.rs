//! The prover's share of a search.

use dilaram_engine::Score;
use dilaram_movegen::Variant;

use crate::{game, limits, search};

#[test]
fn short_wins_are_found_at_their_true_length() {
    for case in include_str!("short-wins.txt").lines().skip(1) {
        let [variant, fen, moves] = case.split(';').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let mut game = game(variant.parse().unwrap(), fen, "");
        let line = search(&game, &limits(|limits| limits.nodes = Some(200_000))).lines.remove(0);
        assert_eq!(line.score, Score::Mate(moves.parse().unwrap()), "{case}");
        line.turns.iter().for_each(|turn| game.play(turn).unwrap());
        assert_eq!(game.outcome().unwrap().winner, Some(game.positions()[0].side_to_move()), "{case}");
    }
}

#[test]
fn the_prover_keeps_to_the_node_limit_and_to_the_moves_asked_for() {
    for variant in [Variant::Chess, Variant::Transchess] {
        let game = game(variant, "1nb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "");
        let nodes = search(&game, &limits(|limits| limits.nodes = Some(30_000))).nodes;
        assert!((30_000..30_200).contains(&nodes), "{variant}: {nodes}");
    }
    let game = game(Variant::Chess, "k7/3K4/b4N2/pPp5/R7/8/8/8 w", "");
    let slow = game.position().parse_turn("Nh7").unwrap();
    let answer =
        search(&game, &limits(|limits| (limits.nodes, limits.turns) = (Some(50_000), vec![slow.clone()])));
    assert_eq!(answer.best, Some(slow));
}
