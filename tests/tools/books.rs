//! `dilaram book grow` and `merge`, and the built-in books.

use std::collections::HashSet;

use dilaram_book::{Book, built_in};
use dilaram_engine::Score;
use dilaram_movegen::{Game, Position, Variant, pgn};
use serde_json::Value;

use crate::Folder;

const QUICK: &str = "--nodes 200 --threads 1 --hash 1 --no-tables";

impl Folder {
    pub fn show_book(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("book show {words} --json")).unwrap()).unwrap()
    }

    fn grow(&self, words: &str) -> String {
        self.run(&format!("book grow {words} {QUICK}")).unwrap()
    }

    fn grow_from(&self, fen: &str, words: &str) -> (String, Value) {
        let mut command = self.command(&format!("book grow a {words} {QUICK}"));
        let summary = crate::outcome(command.args(["--fen", fen])).unwrap();
        let shown = crate::outcome(self.command("book show a --json").args(["--fen", fen])).unwrap();
        (summary, serde_json::from_str(&shown).unwrap())
    }

    fn positions(&self, name: &str) -> usize {
        Book::open(&self.path(name)).map_or(0, |book| book.position_count())
    }
}

#[test]
fn every_game_grows_a_tree_that_reads_back_as_pgn() {
    let folder = Folder::with(&[]);
    for name in Variant::ALL.iter().map(|game| game.name()).chain(["chess:effect=remove"]) {
        let file = name.replace(':', "_");
        assert!(folder.grow(&format!("{file} --variant {name} --positions 12")).starts_with("A tree of 12 "));
        let best = folder.show_book(&file)["moves"][0].clone();
        let text = folder.run(&format!("book show {file} --pgn")).unwrap();
        let record = pgn::Reader::new(text.as_bytes(), Variant::Chess).next().unwrap().unwrap();
        let main_line: Value = record.game().turns().iter().map(ToString::to_string).collect();
        assert_eq!((record.start.variant().name(), &main_line), (name, &best["line"]["coordinates"]));
        assert!(record.moves.nodes[0].variations.len() >= 2 && record.moves.nodes.len() >= 2, "{text}");
    }
}

#[test]
fn a_capture_has_the_same_chances_however_far_the_half_move_clock_had_run() {
    let fen = |clock: u32| format!("4k3/ppp5/8/3p4/8/2N5/PP6/4K3 w - - {clock} 90");
    let (_, late) = Folder::with(&[]).grow_from(&fen(60), "--variant chess --positions 1");
    let (san, eval) = (&late["moves"][0]["san"], &late["moves"][0]["eval"]);
    assert_eq!(san, "Nxd5");
    let early = Position::from_fen(Variant::Chess, &fen(0)).unwrap();
    let score = Score::Centipawns(eval["centipawns"].as_i64().unwrap() as i32);
    let chances = score.chances_of_turn(&early, &early.parse_coordinates("c3d5").unwrap());
    assert_eq!(eval["chances"], serde_json::json!(chances));
}

#[test]
fn the_root_is_searched_although_a_line_after_it_has_enough_positions() {
    let folder = Folder::with(&[]);
    folder.grow("a --variant chess --moves a4 --positions 5");
    assert_eq!(folder.show_book("a")["searched"], false);
    assert!(folder.grow("a --positions 5").contains("(1 new search)"));
    assert_eq!(folder.show_book("a")["searched"], true);
}

#[test]
fn a_new_book_reads_untagged_games_as_its_first_game_and_refuses_a_book_as_pgn() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", "[Variant \"shatranj\"]\n\n1. e3 e6 1-0\n\n1. Nf3 e6 2. Be3 *\n");
    assert_eq!(folder.run("book add a games.pgn").unwrap(), "Added 2 games of shatranj.\n");
    assert!(folder.run("book add b a").unwrap_err().contains("book merge"));
}

#[test]
fn a_run_that_is_cut_at_any_byte_resumes_to_the_same_file() {
    let folder = Folder::with(&[]);
    folder.grow("whole --positions 10");
    let whole = folder.read("whole");
    for length in [0, 30, 33, 60, whole.len() / 2, whole.len() - 1] {
        folder.write("cut", &whole[..length]);
        folder.grow("cut --positions 10");
        assert_eq!(folder.read("cut"), whole, "{length}");
    }
    // A power cut may leave zeros in place of the last bytes.
    for (lost, searches) in [(0, "(0 new searches)"), (20, "(1 new search)")] {
        folder.write("cut", [&whole[..whole.len() - lost], &[0; 100]].concat());
        assert!(folder.grow("cut --positions 10").contains(searches), "{lost}");
        assert_eq!(folder.read("cut"), whole);
    }
}

#[test]
fn a_running_growth_can_be_read_but_not_written_and_a_kill_loses_no_saved_search() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", "1. e3 *");
    let mut running = folder.start_until("book grow a --nodes 200 --threads 3 --hash 1 --no-tables", "a");
    running.wait_until(|| folder.positions("a") >= 10);
    folder.assert_refused(&format!("book grow a --positions 1 {QUICK}"), "another run is writing");
    folder.assert_refused("book add a games.pgn", "another run is writing");
    assert!(folder.show_book("a")["moves"][0]["depth"].as_u64().unwrap() > 1);
    let seen = folder.read("a");
    drop(running);
    let saved = folder.positions("a");
    folder.grow(&format!("a --positions {}", saved + 3));
    assert!(folder.read("a").starts_with(&seen));
    assert_eq!(folder.positions("a"), saved + 3);
}

#[test]
fn more_nodes_search_the_tree_again_and_fewer_do_not() {
    let folder = Folder::with(&[]);
    folder.grow("a --positions 6");
    let depth = || folder.show_book("a")["moves"][0]["depth"].as_u64().unwrap();
    let shallow = depth();
    let summary = folder.run("book grow a --positions 6 --nodes 5000 --threads 2 --no-tables").unwrap();
    assert!(summary.starts_with("A tree of 6 ") && depth() > shallow, "{summary}");
    assert!(folder.grow("a --positions 6").contains("(0 new searches)"));
}

#[test]
fn the_users_own_line_is_found_from_the_start_and_backed_up() {
    let folder = Folder::with(&[]);
    folder.grow("a --variant chess --positions 1 --moves f3 e5 g4");
    assert_eq!(folder.show_book("a")["moves"][0]["san"], "f3");
    folder.grow("a --positions 1 --moves f3 e5");
    let shown = folder.show_book("a --moves f3 e5");
    let worst = shown["moves"].as_array().unwrap().last().unwrap();
    assert_eq!((&worst["san"], &worst["eval"]["winner"]), (&"g4".into(), &"black".into()));
}

#[test]
fn a_perpetual_check_is_a_draw_and_a_mate_or_the_clock_ends_growth() {
    let perpetual = "6k1/6p1/8/7Q/8/8/rr3PPP/q4BK1 w - - 0 1";
    let (_, shown) = Folder::with(&[]).grow_from(perpetual, "--variant chess --positions 25");
    assert_eq!(shown["moves"][0]["eval"]["centipawns"], 0, "{shown}");
    let (summary, shown) =
        Folder::with(&[]).grow_from("7k/p7/6K1/8/8/8/8/1R6 w - - 0 1", "--variant shatranj");
    assert!(summary.contains("Nothing is left") && shown["moves"][0]["eval"]["moves"] == 1, "{summary}");
    let (summary, shown) = Folder::with(&[]).grow_from("7k/8/8/8/8/8/8/R3K3 w - - 98 90", "--variant chess");
    assert!(summary.contains("Nothing is left") && shown["moves"][0]["eval"]["centipawns"] == 0, "{summary}");
}

#[test]
fn shards_do_different_work_and_merge_in_any_order() {
    let folder = Folder::with(&[]);
    folder.grow("base --positions 20");
    folder.grow("one --base base --shard 1/2 --positions 30");
    folder.grow("two --base base --shard 2/2 --positions 30");
    folder.run("book merge forward base one two").unwrap();
    folder.run("book merge backward two one base").unwrap();
    assert!(folder.positions("forward") >= 38, "{}", folder.positions("forward"));
    let bytes = |name| Book::open(&folder.path(name)).unwrap().to_bytes().unwrap();
    assert_eq!(bytes("forward"), bytes("backward"));
    assert_eq!(folder.run("book merge forward one").unwrap(), "Merged 0 positions and 0 games.\n");
}

#[test]
fn a_file_that_is_not_the_right_book_is_refused_and_left_alone() {
    let folder = Folder::with(&[]);
    folder.grow("a --positions 5");
    folder.grow("other --variant shatranj:baring=none --positions 1");
    folder.write("games.pgn", "1. e3 *");
    let (mut damaged, mut later) = (folder.read("a"), folder.read("a"));
    (damaged[50], later[8]) = (!damaged[50], 2);
    folder.write("damaged", damaged);
    folder.write("later", later);
    for (name, cause) in [
        ("games.pgn", "not a Dilaram book"),
        ("damaged", "damaged"),
        ("later", "format version 2"),
        ("other", "book of shatranj:baring=none"),
    ] {
        let before = folder.read(name);
        folder.assert_refused(&format!("book grow {name} --variant shatranj --positions 1"), cause);
        folder.assert_refused(&format!("book show {name} --variant shatranj"), cause);
        folder.assert_refused(&format!("book merge {name} a"), cause);
        folder.assert_refused(&format!("book merge new a {name}"), cause);
        assert_eq!(folder.read(name), before);
    }
    folder.assert_refused("book merge a ./a", "both read and written");
    folder.assert_refused("book grow new --moves e4", "bad --moves");
    folder.assert_refused("book show --variant shatranj:baring=none", "no built-in book");
    assert!(!folder.path("new").exists());
}

#[test]
fn the_built_in_books_vary_from_every_starting_array() {
    for &variant in Variant::ALL.iter() {
        let book = built_in(variant).unwrap();
        for array in variant.starting_arrays() {
            let line = |seed| {
                let mut game = Game::new(Position::named(variant, array).unwrap());
                while let Some(known) =
                    book.pick(&game, &[], seed).unwrap().filter(|_| game.turns().len() < 8)
                {
                    game.play(&known.turn).unwrap();
                }
                game.turns().to_vec()
            };
            let lines: HashSet<_> = (1..=20).map(line).collect();
            assert!(lines.len() >= 10, "{variant} {array}: {lines:?}");
        }
    }
}
