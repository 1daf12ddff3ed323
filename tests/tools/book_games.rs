//! `dilaram book add`, and what `book show` says of games.

use std::collections::{HashMap, HashSet};

use dilaram_book::Book;
use dilaram_movegen::pgn::{Record, Verdict};
use dilaram_movegen::{Game, Position, Variant};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::Folder;

const GAMES: &str = "[White \"Ann\"]\n1. Nf3 d5 2. d4 Nf6 1-0\n\n\
                     [White \"Bo\"]\n1. d4 d5 2. Nf3 c5 1/2-1/2\n\n\
                     [White \"Cy\"]\n1. Nf3 Nf6 2. Ng1 Ng8 3. d4 d5 4. Nf3 0-1\n";

#[test]
fn games_are_counted_once_and_found_through_transpositions() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", GAMES);
    assert_eq!(folder.run("book add a games.pgn").unwrap(), "Added 3 games of chess.\n");
    let once = folder.read("a");
    // Written back, the games have more tags, and here another encoding.
    let written = folder.run("book show a --games --pgn").unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{written}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("again.pgn", utf16);
    assert!(
        folder.run("book add a games.pgn again.pgn").unwrap().contains("Skipped 6 that the book already had")
    );
    assert_eq!(folder.read("a"), once);

    let start = folder.show_book("a");
    assert_eq!(start["moves"][0]["san"], "Nf3");
    assert_eq!(
        start["moves"][0]["results"],
        json!({"games": 2, "white": 1, "draws": 0, "black": 1, "unknown": 0})
    );
    let later = folder.show_book("a --moves d4 d5 Nf3");
    assert_eq!((&later["results"]["games"], later["moves"].as_array().unwrap().len()), (&3.into(), 2));
    assert_eq!(
        folder.run("book show a --moves d4 d5 Nf3 --games --limit 2").unwrap(),
        "0-1      Cy - ?, ?, ?: the last position\n1/2-1/2  Bo - ?, ?, ?: 2... c5\n"
    );
    folder.run("book merge b a a").unwrap();
    assert_eq!(folder.show_book("b"), start);
}

#[test]
fn bad_games_are_reported_and_the_rest_are_added() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", format!("1. e5 *\n\n{GAMES}\n[Variant \"shatranj\"]\n1. e3 *"));
    folder.write("empty.pgn", "");
    folder.assert_refused("book add a empty.pgn", "holds no game");
    folder.assert_refused("book add a missing.pgn", "cannot open missing.pgn");
    folder.assert_refused("book add games.pgn empty.pgn", "not a Dilaram book");
    assert!(!folder.path("a").exists());
    folder.assert_refused("book add a games.pgn", "games.pgn: game 1, line 1");
    assert_eq!(Book::open(&folder.path("a")).unwrap().game_count(), 3);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_book_as_it_was() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", GAMES);
    folder.write(
        "more.pgn",
        (0..200).map(|round| format!("[Round \"{round}\"] 1. e4 *\n")).collect::<String>(),
    );
    folder.run("book add a games.pgn").unwrap();
    let before = folder.read("a");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" book add a more.pgn", crate::DILARAM]);
    assert!(crate::outcome(limited.current_dir(folder.path(""))).unwrap_err().contains("cannot write a"));
    assert_eq!(folder.read("a"), before);
}

fn random_game(variant: Variant, round: usize, random: &mut ChaCha8Rng) -> Record {
    let mut game = Game::new(Position::start(variant));
    for ply in 0..random.random_range(0..30) {
        let turns: Vec<_> = game.position().turns().take(if ply < 4 { 3 } else { 200 }).collect();
        if !turns.is_empty() {
            game.play(&turns[random.random_range(0..turns.len())]).unwrap();
        }
    }
    let mut record = Record::new(&game);
    record.result = [Verdict::WhiteWins, Verdict::Draw, Verdict::Unknown][round % 3];
    record.set_tag("Round", round.to_string());
    record
}

#[test]
fn the_index_agrees_with_a_plain_count_of_random_games() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for variant in [Variant::Chaturanga, Variant::Overload, Variant::Transchess] {
        let records: Vec<_> = (0..60).map(|round| random_game(variant, round, &mut random)).collect();
        let mut book = Book::new(variant);
        for part in records.chunks(25) {
            assert_eq!(book.add_games(part.to_vec()).unwrap().games, part.len() as u64);
        }
        let book = Book::from_bytes(book.to_bytes().unwrap()).unwrap();
        let mut expected: HashMap<u64, (Position, Vec<_>)> = HashMap::new();
        for record in &records {
            let (game, mut seen) = (record.game(), HashSet::new());
            for (ply, position) in game.positions().iter().enumerate().filter(|(_, it)| seen.insert(it.key()))
            {
                expected.entry(position.key()).or_insert((*position, Vec::new())).1.insert(0, (record, ply));
            }
        }
        for (position, games) in expected.values() {
            let found: Vec<_> = book.games(position).map(Result::unwrap).collect();
            assert_eq!(&found.iter().map(|it| (&it.record, it.ply)).collect::<Vec<_>>(), games);
            let played: Vec<_> = games
                .iter()
                .filter_map(|(it, ply)| Some((&it.moves.nodes.get(*ply)?.turn, it.result)))
                .collect();
            let moves = book.moves(&Game::new(*position)).unwrap();
            assert_eq!(moves.iter().map(|it| it.results.games()).sum::<u64>(), played.len() as u64);
            for known in moves {
                let draws = played.iter().filter(|it| **it == (&known.turn, Verdict::Draw)).count();
                assert_eq!(known.results.draws, draws as u64);
            }
        }
    }
}

/// `book-v1.book` has ten positions of Transchess, and the game below.
#[test]
fn a_book_of_version_1_opens_and_no_damage_to_it_changes_an_answer() {
    let folder = Folder::with(&["book-v1.book"]);
    let shown = folder.show_book("book-v1.book");
    assert_eq!((&shown["variant"], &shown["moves"][0]["san"]), (&"transchess".into(), &"Nc3/Bc1-f5".into()));
    assert_eq!(shown["moves"][0]["eval"]["centipawns"], 175);
    let games = folder.run("book show book-v1.book --games --pgn --moves e4 e5").unwrap();
    assert!(games.contains("1. e4 e5 2. Nf3/Bf1-d5 1-0"), "{games}");
    folder.write("again.pgn", games);
    assert!(folder.run("book add book-v1.book again.pgn").unwrap().starts_with("Added 0 games"));

    let (bytes, game) = (folder.read("book-v1.book"), Game::new(Position::start(Variant::Transchess)));
    let moves = |bytes| Book::from_bytes(bytes).and_then(|book| book.moves(&game));
    assert!(moves(bytes.clone()).is_ok());
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(moves(damaged).is_err(), "{index}");
        assert_eq!(moves(bytes[..index].to_vec()).is_ok(), index >= 30, "{index}");
    }
}
