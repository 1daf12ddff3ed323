//! `dilaram calibrate`.

use dilaram_engine::Score;
use dilaram_movegen::{Position, Variant};

use crate::Folder;

/// A game of one move, in which White has a lead of `score`.
fn game(score: &str, tags: &str, result: &str) -> String {
    format!("[Variant \"shatranj\"]\n{tags}\n1. e3 {{{score}/9 0.1s}} {result}\n\n")
}

#[test]
fn the_chances_that_were_given_stand_beside_what_happened() {
    let folder = Folder::with(&[]);
    let counted = ["1-0", "1-0", "1-0", "1/2-1/2"].map(|result| game("+9.00", "", result));
    let left_out = [
        game("+9.00", "", "*"),
        game("+9.00", "[Termination \"time forfeit\"]\n", "0-1"),
        game("0.00", "", "0-1"),
        game("+M3", "", "0-1"),
    ];
    folder.write("games.pgn", counted.concat() + &left_out.concat());
    let output = folder.run("calibrate games.pgn").unwrap();

    let [win, draw, _] = Score::Centipawns(900).chances_in(&Position::start(Variant::Shatranj));
    let rows: Vec<_> =
        output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[0], "Games of shatranj: 4");
    for (start, said, happened) in [("win 90-100%", win, 75), ("win 0-10%", 0, 0), ("draw 0-10%", draw, 25)] {
        let expected = format!("{start} 4 {:.1}% {happened}.0% ", f64::from(said) / 10.0);
        assert!(rows.iter().any(|row| row.starts_with(&expected)), "{expected} is not in {output}");
    }
}

#[test]
fn the_games_of_a_match_are_read() {
    let folder = Folder::with(&[]);
    folder.run("match --variant conversion --nodes 100 --games 4 --pgn games.pgn").unwrap();
    let output = folder.run("calibrate games.pgn").unwrap();
    assert!(
        output.starts_with("Games of conversion: 4\n") && output.ends_with("A fit needs 100 games.\n"),
        "{output}"
    );
}

#[test]
fn files_that_say_nothing_or_mix_games_are_refused() {
    let folder = Folder::with(&[]);
    folder.write("empty.pgn", "");
    folder.write("bare.pgn", "1. e4 {[%eval 0.3]} e5 {1/2 of masters play this} 1-0\n");
    folder.write("shatranj.pgn", game("+99999999999.00", "", "0-1").repeat(100));
    folder.assert_refused("calibrate empty.pgn", "no finished game has a score");
    folder.assert_refused("calibrate bare.pgn", "no finished game has a score");
    folder.assert_refused(
        "calibrate shatranj.pgn bare.pgn",
        "bare.pgn: game 1: it is chess, and the first game shatranj",
    );
    assert!(folder.run("calibrate shatranj.pgn").unwrap().contains("Best fit: ["));
}
