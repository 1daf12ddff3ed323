//! Positions that each test one property of the prover.

use dilaram_engine::internal::prove::{Prover, Verdict};
use dilaram_engine::{Engine, Limits, Score, Signals};
use dilaram_movegen::{Game, Variant};

use crate::{MEGABYTES, decided, game, prover, shortest};

const ABU_NAIM: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w";
const WATER_WHEEL: &str = "1r3bk1/2P3n1/4p1np/Pp2Qp2/2b2Rp1/2NP1PKP/1P5p/1BBN2qR b";

fn length(game: &Game, most_moves: u32) -> Option<u32> {
    shortest(&mut prover(game, MEGABYTES), most_moves).map(|win| win.moves())
}

#[test]
fn a_drawn_rook_ending_is_not_won() {
    for side in ["w", "b"] {
        let game = game(Variant::Shatranj, &format!("r1k5/8/3K4/8/8/7R/8/8 {side}"), "");
        let verdict = Prover::new(&game, MEGABYTES, &|nodes| nodes > 1_000_000).find(&[], Prover::MAX_MOVES);
        assert!(matches!(verdict, Verdict::Unknown(3..) | Verdict::NeverWon), "{verdict:?}");
    }
}

#[test]
fn a_win_must_come_before_the_clock_runs_out() {
    let with_clock = |clock| game(Variant::Chess, &format!("k7/8/2K5/8/8/8/8/7R w - - {clock} 1"), "");
    assert_eq!(length(&with_clock(97), 10), Some(2));
    assert_eq!(length(&with_clock(98), 10), None);
}

#[test]
fn a_pawn_move_buys_time_on_the_clock() {
    let with_clock = |clock| game(Variant::Chess, &format!("k7/8/2K5/8/8/8/P7/7R w - - {clock} 1"), "");
    assert_eq!(length(&with_clock(0), 10), Some(2));
    let game = with_clock(99);
    let win = shortest(&mut prover(&game, MEGABYTES), 10).unwrap();
    assert_eq!((win.key().first().from().to_string().as_str(), win.moves() > 2), ("a2", true));
}

#[test]
fn a_win_avoids_a_position_that_has_occurred_twice() {
    // Only Kb6 mates in two, by way of the position in which these games begin.
    let after = |turns| game(Variant::Chess, "k7/8/1K6/8/8/8/8/6R1 b - -", turns);
    let keys = |game: &Game| {
        let kb6 = game.position().parse_turn("Kb6").unwrap();
        decided(prover(game, MEGABYTES).find(&[kb6], 2)).is_some()
    };
    assert!(keys(&after("Kb8 Kc6 Ka8")));
    assert!(!keys(&after("Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8")));
}

#[test]
fn only_the_given_keys_are_tried() {
    let game = game(Variant::Shatranj, ABU_NAIM, "");
    let [key, other] = ["Nh5+", "Re6+"].map(|text| game.position().parse_turn(text).unwrap());
    let mut prover = prover(&game, MEGABYTES);
    assert_eq!(decided(prover.find(&[other.clone(), key.clone()], 3)).unwrap().key(), &key);
    assert!(decided(prover.find(&[other], 3)).is_none());
}

#[test]
fn a_table_that_overflows_changes_no_answer() {
    let game = game(Variant::Chess, "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq -", "");
    let mut prover = prover(&game, 1);
    let win = shortest(&mut prover, 10).unwrap();
    let (others, is_complete) = prover.other_keys(win.key(), 4);
    let mut roomy = crate::prover(&game, MEGABYTES);
    assert_eq!((win.moves(), is_complete), (3, true));
    assert_eq!(others.len(), roomy.other_keys(win.key(), 4).0.len());
    assert!(prover.nodes() > roomy.nodes(), "the small table should have lost entries");
}

#[test]
fn it_stops_soon_after_it_is_told_to() {
    let crowded = "krrrrrrr/pppppppp/1Q4Q1/2Q2Q2/3QQ3/8/PPPPPPPP/K7 w - -";
    for (variant, fen) in [(Variant::Transchess, crowded), (Variant::Shatranj, "r1k5/8/3K4/8/8/7R/8/8 w")] {
        let game = game(variant, fen, "");
        for limit in [0, 5_000, 200_000] {
            let should_stop = |nodes| nodes >= limit;
            let mut prover = Prover::new(&game, MEGABYTES, &should_stop);
            prover.find(&[], Prover::MAX_MOVES);
            prover.other_keys(&game.position().turns().next().unwrap(), Prover::MAX_MOVES);
            assert!((limit..limit + 5_000).contains(&prover.nodes()), "{} nodes", prover.nodes());
        }
    }
}

#[test]
fn a_mate_search_turns_the_water_wheel() {
    let mut limits = Limits::default();
    (limits.mate, limits.nodes) = (Some(36), Some(1_000_000));
    let game = game(Variant::Shatranj, WATER_WHEEL, "");
    let answer = Engine::new().search(&game, &limits, &Signals::new(), &mut |_| {});
    assert_eq!((answer.lines[0].score, answer.lines[0].turns.len()), (Score::Mate(36), 71));
    assert_eq!(answer.best.unwrap().to_string(), "g7h5");
}
