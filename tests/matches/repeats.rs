//! Games that repeat earlier ones move for move.

use serde_json::json;

use crate::TestDir;

const BOOK: &str = "1. g3 g6 *\n\n1. f3 f6 *\n";
/// With a limit on nodes, Dilaram always plays the same game from the same opening.
const DETERMINISTIC: &str =
    "--engine name=a nodes=60 --engine name=b nodes=20 --max-moves 4 --openings book.pgn";

fn with_book() -> TestDir {
    let dir = TestDir::new();
    dir.write("book.pgn", BOOK);
    dir
}

#[test]
fn repeats_count_in_the_score_but_not_in_elo_or_the_sprt() {
    let dir = with_book();
    let once = dir.json(&format!("{DETERMINISTIC} --games 4 --sprt --by colour"));
    let thrice =
        dir.json(&format!("{DETERMINISTIC} --games 12 --sprt --by colour --concurrency 3 --pgn out.pgn"));
    assert_eq!((&thrice["games"], &thrice["repeated"], once.get("repeated")), (&json!(12), &json!(8), None));
    for field in ["/pentanomial", "/elo", "/sprt", "/white/interval"] {
        assert_eq!(thrice.pointer(field).unwrap(), once.pointer(field).unwrap(), "{field}");
    }
    assert_eq!(dir.json("--summarise out.pgn --sprt --by colour"), thrice);
    assert!(dir.warnings("--summarise out.pgn").contains("warning: 8 of the 12 games repeat earlier ones"));
    assert!(!dir.warnings(&format!("{DETERMINISTIC} --games 4")).contains("warning"));
}

#[test]
fn repeats_do_not_change_a_tournaments_ratings() {
    let dir = with_book();
    // An odd number of games leaves a repeat without a partner.
    let [once, again] = [4, 9].map(|games| {
        let table = dir.json(&format!("{DETERMINISTIC} --engine name=c depth=1 --games {games}"));
        table["engines"].as_array().unwrap().iter().map(|row| row["elo"].clone()).collect::<Vec<_>>()
    });
    assert!(once.iter().all(|elo| elo.is_object()), "{once:?}");
    assert_eq!(again, once);
}

#[test]
fn a_pair_counts_only_if_both_of_its_games_are_new() {
    let pair = |first: &str, second: &str| {
        format!(
            "[White \"a\"]\n[Black \"b\"]\n\n1. {first}\n\n[White \"b\"]\n[Black \"a\"]\n\n1. {second}\n\n"
        )
    };
    let dir = TestDir::new();
    for (second_pair, pentanomial, repeated) in [
        (pair("e4 1-0", "d4 0-1"), [0, 0, 0, 0, 1], Some(2)),
        (pair("e4 1-0", "c4 0-1"), [0, 0, 0, 0, 1], Some(1)),
        // The same moves with other results, or with the colours reversed, are other games.
        (pair("e4 0-1", "d4 1-0"), [1, 0, 0, 0, 1], None),
        (pair("d4 0-1", "e4 1-0"), [1, 0, 0, 0, 1], None),
    ] {
        dir.write("in.pgn", pair("e4 1-0", "d4 0-1") + &second_pair);
        let result = dir.json("--summarise in.pgn");
        assert_eq!((&result["pentanomial"], result["repeated"].as_u64()), (&json!(pentanomial), repeated));
    }
}

#[test]
fn an_sprt_that_gets_only_repeats_ends_undecided() {
    let dir = with_book();
    let options = format!("{DETERMINISTIC} --sprt --pgn out.pgn --resume");
    assert!(dir.warnings(&options).contains("The SPRT cannot decide"));
    let result = dir.json(&options);
    assert_eq!((&result["games"], &result["sprt"]["accepted"]), (&json!(24), &json!(null)));
}
