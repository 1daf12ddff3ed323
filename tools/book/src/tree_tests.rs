//! Minimax over books whose scores are written by hand.

use dilaram_engine::Score::{self, Centipawns, Mate};
use dilaram_movegen::{Game, Position, Variant, pgn};

use crate::Book;
use crate::entry::{Candidate, Entry};
use crate::key::Key;
use crate::value::{Value, WIN};

fn game(start: Position, moves: &str) -> Game {
    pgn::read_moves(start, moves).unwrap()
}

fn chess(moves: &str) -> Game {
    game(Position::start(Variant::Chess), moves)
}

/// Files a search of the game's position. If `is_complete`, minimax takes these for all its moves.
fn file(book: &mut Book, game: &Game, is_complete: bool, moves: &[(&str, Value)]) {
    let position = game.position();
    let candidate = |&(san, value)| Candidate { turn: position.parse_san(san).unwrap(), value, depth: 10 };
    let entry =
        Entry { nodes: 1, candidates: moves.iter().map(candidate).collect(), is_complete, links: vec![] };
    book.insert(book.filing_key(Key::of(position), position), entry);
}

fn book(searches: &[(&str, &[(&str, Value)])]) -> Book {
    let mut book = Book::new(Variant::Chess);
    searches.iter().for_each(|(line, moves)| file(&mut book, &chess(line), true, moves));
    book
}

#[track_caller]
fn assert_scores(book: &Book, game: &Game, expected: &[(&str, Score)]) {
    let moves = book.moves(game).unwrap();
    let found: Vec<_> =
        moves.iter().map(|it| (game.position().san(&it.turn).unwrap(), it.score.unwrap())).collect();
    assert_eq!(found, expected.iter().map(|&(san, score)| (san.to_owned(), score)).collect::<Vec<_>>());
}

/// After 1. e4 e5 both sides can shuffle a knight, and each search thinks that White is a pawn ahead by that.
fn shuffle(white_leaves: Value, black_leaves: Value) -> Book {
    book(&[
        ("", &[("e4", 100)]),
        ("e4", &[("e5", -100)]),
        ("e4 e5", &[("Nf3", 100), ("a3", white_leaves)]),
        ("e4 e5 Nf3", &[("Nf6", -100), ("a6", black_leaves)]),
        ("e4 e5 Nf3 Nf6", &[("Ng1", 100)]),
        ("e4 e5 Nf3 Nf6 Ng1", &[("Ng8", -100)]),
    ])
}

#[test]
fn a_cycle_that_neither_side_wants_to_leave_is_a_draw() {
    assert_scores(&shuffle(-30, -200), &chess(""), &[("e4", Centipawns(0))]);
}

#[test]
fn a_cycle_is_worth_what_a_side_can_get_by_leaving_it() {
    assert_scores(&shuffle(40, -200), &chess(""), &[("e4", Centipawns(40))]);
    assert_scores(&shuffle(-30, 50), &chess(""), &[("e4", Centipawns(-30))]);
    assert_scores(&shuffle(-70, 50), &chess(""), &[("e4", Centipawns(-50))]);
}

#[test]
fn the_best_line_leaves_the_cycle() {
    let book = shuffle(40, -200);
    let best = &book.moves(&chess("")).unwrap()[0];
    assert_eq!((chess("").position().numbered_line(&best.line).as_str(), best.depth), ("1. e4 e5 2. a3", 12));
    assert_scores(&book, &chess("e4 e5"), &[("a3", Centipawns(40)), ("Nf3", Centipawns(0))]);
}

#[test]
fn only_the_third_occurrence_in_a_game_is_a_draw_but_no_repetition_is_picked() {
    let book = shuffle(40, -200);
    let (second, third) = (chess("e4 e5 Nf3 Nf6 Ng1"), chess("e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"));
    assert_scores(&book, &second, &[("Ng8", Centipawns(-40))]);
    assert_scores(&book, &third, &[("Ng8", Centipawns(0))]);
    assert_eq!([second, third].map(|game| book.pick(&game, &[], 1).unwrap()), [None, None]);
}

#[test]
fn transpositions_share_their_analysis() {
    let book = book(&[
        ("", &[("Nf3", 10), ("d4", 5)]),
        ("Nf3", &[("d5", -10)]),
        ("d4", &[("d5", -5)]),
        ("Nf3 d5", &[("d4", 10)]),
        ("d4 d5", &[("Nf3", 5)]),
        ("Nf3 d5 d4", &[("Nf6", -77)]),
    ]);
    assert_scores(&book, &chess(""), &[("Nf3", Centipawns(77)), ("d4", Centipawns(77))]);
}

#[test]
fn refuting_the_scored_moves_leaves_the_others() {
    let mut book = book(&[("", &[("e4", 20)]), ("e4 f6", &[("d4", 300)])]);
    file(&mut book, &chess("e4"), false, &[("f6", -20)]);
    assert_scores(&book, &chess(""), &[("e4", Centipawns(20))]);
}

#[test]
fn a_mate_is_counted_from_the_root() {
    let book = book(&[("f3", &[("e5", 0)]), ("f3 e5", &[("g4", 0)]), ("f3 e5 g4", &[("Qh4", 0)])]);
    assert_scores(&book, &chess("f3"), &[("e5", Mate(2))]);
    assert_scores(&book, &chess("f3 e5"), &[("g4", Mate(-1))]);
}

#[test]
fn analysis_does_not_answer_for_a_high_clock() {
    let at = |clock| {
        game(
            Position::from_fen(Variant::Chess, &format!("7k/8/8/8/8/8/8/R3K3 w - - {clock} 90")).unwrap(),
            "",
        )
    };
    let mut book = Book::new(Variant::Chess);
    file(&mut book, &at(0), true, &[("Ra7", 500)]);
    assert_scores(&book, &at(30), &[("Ra7", Centipawns(500))]);
    assert_scores(&book, &at(31), &[]);
    file(&mut book, &at(99), true, &[("Ra7", 500)]);
    assert_scores(&book, &at(99), &[("Ra7", Centipawns(0))]);
    assert_eq!(book.pick(&at(99), &[], 1).unwrap(), None);
}

#[test]
fn only_nearly_best_moves_are_picked() {
    let book = book(&[("", &[("e4", 30), ("d4", 28), ("f3", -40)])]);
    let (game, mut picked) = (chess(""), std::collections::BTreeSet::new());
    picked.extend((0..100).map(|seed| book.pick(&game, &[], seed).unwrap().unwrap().turn.to_string()));
    assert_eq!(Vec::from_iter(picked), ["d2d4", "e2e4"]);
    assert_eq!(book.pick(&game, &["f2f3".parse().unwrap()], 1).unwrap(), None);
}

#[test]
fn no_move_is_picked_just_because_it_leads_into_the_book() {
    let (book, game) = (book(&[("f3 e5 g4", &[("Qh4", 0)])]), chess("f3 e5"));
    assert_scores(&book, &game, &[("g4", Mate(-1))]);
    assert!(book.warning(game.position(), &book.moves(&game).unwrap()).is_some());
    assert_eq!(book.pick(&game, &[], 1).unwrap(), None);
}

#[test]
fn no_move_is_picked_when_all_are_refuted_and_others_remain() {
    let mut book = book(&[("g4", &[("d5", 90)]), ("f3", &[("e5", 80)])]);
    file(&mut book, &chess(""), false, &[("g4", 20), ("f3", 10)]);
    assert_eq!(book.pick(&chess(""), &[], 1).unwrap(), None);
}

#[test]
fn refuting_one_placement_proves_no_loss() {
    let position = Position::start(Variant::Transchess);
    let candidate = |san, value| Candidate { turn: position.parse_san(san).unwrap(), value, depth: 1 };
    let others = |first| {
        let candidates = vec![candidate(first, -500), candidate("a3", 2 - WIN)];
        Entry { candidates, ..Entry::default() }.others()
    };
    assert_eq!([others("Nc3/Bc1-f5"), others("h3")], [Some(-500), Some(2 - WIN)]);
}

#[test]
fn a_search_at_one_clock_hides_no_other_move() {
    let (mut book, game) =
        (book(&[("", &[("e4", 30)]), ("e4", &[("e5", 0)]), ("e4 e5", &[("Nf3", 50)])]), chess("e4"));
    let candidates = vec![Candidate { turn: "c7c5".parse().unwrap(), value: -70, depth: 1 }];
    let key = Key::of(game.position()).at_clock_of(game.position());
    book.insert(key, Entry { candidates, is_complete: true, ..Entry::default() });
    assert_scores(&book, &chess(""), &[("e4", Centipawns(50))]);
}

#[test]
fn positions_that_differ_in_anything_have_different_keys() {
    let fens = [
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq -",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R b KQkq -",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w Qkq -",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kkq -",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQq -",
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQk -",
        "r3k2r/8/8/3p~P3/8/8/8/R3K2R w KQkq -",
        "r3k2r/8/8/3pP~3/8/8/8/R3K2R w KQkq -",
        "r3k2r/8/8/3Pp3/8/8/8/R3K2R w KQkq -",
        "r3k2r/8/8/3nP3/8/8/8/R3K2R w KQkq -",
    ];
    let keys = fens.map(|fen| Key::of(&Position::from_fen(Variant::Overload, fen).unwrap()));
    assert_eq!(std::collections::BTreeSet::from(keys).len(), fens.len());
}
