//! The public `Solver`.

use std::time::Duration;

use dilaram_engine::{Proof, Signals, Solver};
use dilaram_movegen::{Game, Position, Variant};

const ABU_NAIM: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w";

fn solve(variant: Variant, fen: &str, signals: &Signals, set: impl FnOnce(&mut Solver)) -> Proof {
    let mut solver = Solver::default();
    set(&mut solver);
    solver.solve(&Game::new(Position::from_fen(variant, fen).unwrap()), signals)
}

#[test]
fn cooks_are_listed_only_when_asked_for() {
    for cooks in [false, true] {
        let proof = solve(Variant::Chess, "7k/8/6K1/8/8/8/8/RR6 w", &Signals::new(), |it| it.cooks = cooks);
        let Proof::Won(win) = proof else { panic!("{proof:?}") };
        assert_eq!((win.moves(), win.is_shortest), (1, true));
        assert_eq!((win.cooks.len(), win.has_all_cooks), (cooks.into(), cooks));
    }
}

#[test]
fn each_winning_placement_is_a_key() {
    let fen = "7k/6pp/8/8/8/N7/1P6/KR2N3 w";
    let proof = solve(Variant::Transchess, fen, &Signals::new(), |it| (it.cooks, it.moves) = (true, Some(1)));
    let Proof::Won(win) = proof else { panic!("{proof:?}") };
    let position = Position::from_fen(Variant::Transchess, fen).unwrap();
    let mates: Vec<_> = position.turns().filter(|turn| position.san(turn).unwrap().ends_with('#')).collect();
    assert!(mates.iter().any(|turn| turn.first() == win.turns[0].first() && *turn != win.turns[0]));
    assert!(mates.iter().all(|turn| win.cooks.contains(turn) != (*turn == win.turns[0])));
    assert_eq!((win.cooks.len() + 1, win.has_all_cooks), (mates.len(), true));
}

#[test]
fn failures_say_how_much_is_proved() {
    let signals = Signals::new();
    assert_eq!(solve(Variant::Shatranj, ABU_NAIM, &signals, |it| it.moves = Some(2)), Proof::NotWonWithin(2));
    assert_eq!(solve(Variant::Chess, "7k/8/6K1/8/8/8/8/8 w", &signals, |_| {}), Proof::NeverWon);
}

#[test]
fn each_limit_and_a_stop_end_the_work() {
    let (start, signals) = (Position::start(Variant::Shatranj).fen(), Signals::new());
    let is_cut_short =
        |set: fn(&mut Solver)| matches!(solve(Variant::Shatranj, &start, &signals, set), Proof::Unknown(_));
    assert!(is_cut_short(|it| it.nodes = Some(5_000)));
    assert!(is_cut_short(|it| it.time = Some(Duration::from_millis(20))));
    signals.stop();
    assert!(is_cut_short(|_| {}));
}
