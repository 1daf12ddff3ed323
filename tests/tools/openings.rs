//! `dilaram genfens`, as OpenBench and users run it.

use dilaram_movegen::{Color, Position, Variant};

use crate::{Folder, dilaram, outcome};

fn positions(variant: Variant, output: &str) -> Vec<Position> {
    let fens = output.lines().map(|line| line.strip_prefix("info string genfens ").unwrap());
    fens.map(|fen| Position::from_fen(variant, fen).unwrap()).collect()
}

#[test]
fn open_bench_gets_openings_of_the_game_that_it_will_play() {
    let folder = Folder::with(&[]);
    folder.write("book.pgn", "1. e4 e5 *\n\n1. d4 d5 *\n");
    folder.write("Shatranj_book.epd", Position::start(Variant::Shatranj).fen());
    let ask = |words: &str| {
        let mut command = std::process::Command::new(crate::DILARAM);
        outcome(command.current_dir(folder.path("")).args([&format!("genfens 3 {words}"), "quit"])).unwrap()
    };
    for (words, same_as) in [
        ("seed 5 book None", "--seed 5 --variant chess"),
        ("seed 5 book None --variant shatranj", "--seed 5"),
        ("seed 5 book book.pgn", "--seed 5 --variant chess --book book.pgn"),
        ("seed 5 book Shatranj_book.epd", "--seed 5"),
    ] {
        assert_eq!(ask(words), folder.run(&format!("genfens 3 {same_as}")).unwrap(), "{words}");
    }
    assert_eq!(positions(Variant::Chess, &ask("seed 5 book book.pgn")).len(), 3);
    assert_ne!(ask("seed 1 book None"), ask(&format!("seed {} book None", u64::MAX)));
}

#[test]
fn no_games_are_made_from_a_game_that_is_over() {
    let folder = Folder::with(&[]);
    for fen in ["k7/8/8/8/8/8/8/K7 w", "k7/8/8/8/8/8/R7/KR6 b", "k7/p7/8/8/8/8/P7/K7 w - - 140 99"] {
        for command in ["genfens 2", "datagen games.dat"] {
            let error = outcome(folder.command(command).args(["--fen", fen])).unwrap_err();
            assert!(error.contains("the game is over"), "{fen}: {error}");
        }
        folder.write("book.epd", fen);
        folder.assert_refused("genfens 2 --book book.epd", "the game is over");
    }
    assert!(!folder.path("games.dat").exists());
}

#[test]
fn openings_keep_the_leaps() {
    for variant in [Variant::ShatranjLeap, Variant::Chaturanga] {
        let openings = positions(variant, &dilaram(&["genfens", "10", "--variant", variant.name()]).unwrap());
        assert_eq!(
            openings.iter().filter(|it| Color::ALL.iter().all(|&color| it.has_leap(color))).count(),
            10
        );
    }
}
