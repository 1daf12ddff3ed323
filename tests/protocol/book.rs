//! `OwnBook` and `BookFile`.

use std::collections::HashSet;

use dilaram_book::Book;
use dilaram_movegen::{Variant, pgn};
use tempfile::NamedTempFile;

use crate::host::{Host, assert_legal_search, assert_one_line, game, starting};

const ON: &str = "setoption name OwnBook value true";

fn is_from_book(lines: &[String]) -> bool {
    !starting(lines, "info string book move").is_empty()
}

/// A chess book of one game that no search would play.
fn repertoire() -> NamedTempFile {
    let (mut book, file) = (Book::new(Variant::Chess), NamedTempFile::new().unwrap());
    let text = "1. Na3 Nh6 2. Nb1 Ng8 3. h4 *";
    book.add_games(pgn::Reader::new(text.as_bytes(), Variant::Chess).map(Result::unwrap)).unwrap();
    std::fs::write(&file, book.to_bytes().unwrap()).unwrap();
    file
}

#[test]
fn the_book_is_off_by_default_and_then_varies_unless_it_is_seeded() {
    let mut host = Host::playing(Variant::Shatranj);
    assert!(!is_from_book(&host.ask("go depth 1", "bestmove")));
    host.send(ON);
    let lines = host.ask("go wtime 1000 btime 1000", "bestmove");
    assert!(is_from_book(&lines));
    assert_legal_search(&game(Variant::Shatranj, "", ""), &lines);
    let choices =
        |host: &mut Host| (0..60).map(|_| host.best_move("go depth 1")).collect::<HashSet<_>>().len();
    assert!(choices(&mut host) > 1);
    host.send("setoption name Skill Seed value 5");
    assert_eq!(choices(&mut host), 1);
}

#[test]
fn analysis_gets_no_book_move() {
    let mut host = Host::new();
    host.send(ON);
    for command in [
        "go infinite\nstop",
        "go\nstop",
        "go mate 1",
        "setoption name MultiPV value 2\ngo depth 1\nsetoption name MultiPV value 1",
        "setoption name UCI_AnalyseMode value true\ngo depth 1",
    ] {
        assert!(!is_from_book(&host.ask(command, "bestmove")), "{command}");
    }
}

#[test]
fn a_book_file_is_played_within_searchmoves_and_never_into_a_repetition() {
    let (mut host, file) = (Host::new(), repertoire());
    host.send(&format!("{ON}\nsetoption name BookFile value {}", file.path().display()));
    assert_eq!(host.best_move("go depth 1"), "b1a3");
    assert_eq!(host.best_move("go depth 1 searchmoves e2e4"), "e2e4");
    assert_one_line(&host.replies("setoption name BookFile value Cargo.toml"), &["not a Dilaram book"]);
    assert_eq!(host.best_move("position startpos moves b1a3 g8h6\ngo depth 1"), "a3b1");
    assert!(!is_from_book(&host.ask("position startpos moves b1a3 g8h6 a3b1\ngo depth 1", "bestmove")));

    let lines = host.ask("setoption name UCI_Variant value overload\ngo depth 1", "bestmove");
    assert!(is_from_book(&lines) && lines[0].contains("BookFile is a book of chess"), "{lines:?}");
}

#[test]
fn a_pondered_book_move_waits_for_the_hit() {
    let mut host = Host::new();
    host.ask(&format!("{ON}\ngo ponder wtime 1000 btime 1000"), "info depth");
    assert_eq!(host.replies(""), [""; 0]);
    assert_one_line(&host.ask("ponderhit", "bestmove"), &["bestmove"]);
}

#[test]
fn xboard_lists_and_plays_the_book_but_analyses_without_it() {
    let (mut host, file) = (Host::xboard(Variant::Chess), repertoire());
    host.send(&format!("option OwnBook=1\noption BookFile={}", file.path().display()));
    assert_eq!(host.xboard_replies("bk"), [" b1a3 1 game (+0 =0 -0)", ""]);
    assert!(host.ask("analyze", "2 ").iter().all(|line| !line.ends_with(" 0 0 b1a3")));
    host.xboard_replies("exit");
    assert_eq!(host.xboard_replies("sd 1\ngo"), ["move b1a3"]);
    assert_ne!(host.xboard_replies("option OwnBook=0\nnew\nsd 1\ngo"), ["move b1a3"]);
}
