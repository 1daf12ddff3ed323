//! Random openings and opening books.

use crate::TestDir;

const SHORT: &str = "--nodes 1 --max-moves 1";

/// The starting FEN and the book moves of each game.
fn openings(dir: &TestDir, options: &str) -> Vec<String> {
    dir.text(&format!("{SHORT} --pgn out.pgn {options}"));
    let games = dir.games("out.pgn");
    std::fs::remove_file(dir.path("out.pgn")).unwrap();
    let whites: Vec<_> = games.iter().map(|game| game.tag("White").unwrap()).collect();
    assert!(whites.chunks(2).all(|pair| pair == ["a", "b"]), "{whites:?}");
    let openings: Vec<String> = (games.iter())
        .map(|game| {
            let book = game.moves.nodes.iter().take_while(|node| node.comments == ["book"]);
            book.fold(game.tag("FEN").unwrap().to_owned(), |text, node| format!("{text} {}", node.turn))
        })
        .collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]), "{openings:?}");
    openings.into_iter().step_by(2).collect()
}

#[test]
fn random_openings_follow_the_seed() {
    let dir = TestDir::scripted("", "");
    let first = openings(&dir, "--games 4");
    assert_ne!(first[0], first[1]);
    assert_eq!(openings(&dir, "--games 4 --seed 1 --openings balanced"), first);
    assert_ne!(openings(&dir, "--games 4 --seed 2"), first);
    assert_ne!(openings(&dir, "--games 4 --openings unbalanced"), first);
    assert!(openings(&dir, "--games 2 --start mujannah")[0].contains("/2p2p2/2P2P2/"));
}

#[test]
fn an_epd_file_is_used_in_order_or_shuffled() {
    let dir = TestDir::scripted("", "");
    let fens: Vec<_> =
        (1..=6).map(|file| format!("1r5k/7p/8/8/8/{file}P{}/8/K6R b - - 0 1", 7 - file)).collect();
    dir.write("book.epd", format!("\u{feff}{}", fens.join("\r\n")));
    for protocol in ["uci", "xboard"] {
        let played = openings(&dir, &format!("--games 14 --openings book.epd --each proto={protocol}"));
        assert_eq!(played, [&fens[..], &fens[..1]].concat());
    }
    // Stored matches are resumed in this order, and known by this fingerprint.
    let shuffled = openings(&dir, "--games 12 --openings book.epd --order random");
    assert_eq!(shuffled, [2, 3, 4, 5, 0, 1].map(|index| fens[index].as_str()));
    dir.text(&format!("{SHORT} --games 1 --openings book.epd --pgn out.pgn"));
    assert_eq!(dir.games("out.pgn")[0].tag("Openings"), Some("book of 6, bcd89ec2592eab3d"));
}

#[test]
fn a_file_of_another_kind_is_named_as_such() {
    let dir = TestDir::new();
    dir.write("games.txt", "1. e3 e6 *\n");
    dir.refuses("--openings games.txt", "unless its name ends in .pgn");
    dir.write("my.book", include_bytes!("../../tools/book/books/shatranj.book"));
    dir.refuses("--openings my.book", "it is a file of `dilaram book`");
}

#[test]
fn a_pgn_file_gives_its_first_plies() {
    let dir = TestDir::scripted("", "");
    dir.write("book.PGN", "1.e3 e6 2.Nf3 (2.d3) Nf6 *\n\n1. a3 *\n");
    for protocol in ["uci", "xboard"] {
        let played =
            openings(&dir, &format!("--games 4 --openings book.PGN --plies 3 --each proto={protocol}"));
        assert!(played[0].ends_with("0 1 e2e3 e7e6 g1f3") && played[1].ends_with("0 1 a2a3"), "{played:?}");
    }
}

#[test]
fn bad_openings_are_refused() {
    let dir = TestDir::scripted("", "");
    for (name, text, cause) in [
        ("empty.epd", "", "empty.epd: it holds no openings"),
        ("bad.epd", "r6k/8/8/8/8/8/7P/1K6 w\n8/8 w\n", "bad.epd: line 2: the FEN has 2 ranks"),
        ("over.epd", "7k/8/8/8/8/8/8/K7 w\n", "over.epd: line 1: the game is over"),
        ("over.pgn", "1.Nf3 Nf6 2.Ng1 Ng8 3.Nf3 Nf6 4.Ng1 Ng8 *", "cut it short with --plies"),
        ("chess.pgn", "[Variant \"chess\"]\n1.e4 *", "it is of chess, and the game to be played is shatranj"),
    ] {
        dir.write(name, text);
        dir.refuses(&format!("--openings {name}"), cause);
    }
    dir.refuses("--openings balance", "takes balanced, unbalanced, none or a file");
    dir.refuses("--fen 7k/8/8/8/8/8/8/K7_w", "the game is over");
}

#[test]
fn a_book_may_be_in_another_encoding() {
    let dir = TestDir::scripted("", "");
    dir.write("book.pgn", b"[White \"M\xfcller\"]\n\n1. a3 *\n");
    dir.write("book.epd", b"1r5k/7p/8/8/8/1P6/8/K6R b - - id \"M\xfcller\";\n");
    for name in ["book.pgn", "book.epd"] {
        dir.refuses(&format!("--openings {name}"), "--encoding latin1");
        assert_eq!(openings(&dir, &format!("--games 2 --openings {name} --encoding latin1")).len(), 1);
    }
}

#[test]
fn a_book_ignores_the_operations_that_it_does_not_use() {
    let (dir, fen) = (TestDir::scripted("", ""), "1r5k/7p/8/8/8/1P6/8/K6R b - -");
    let lines = ["bm #-2;", "dm x;", "bm Qh5;"].map(|operations| format!("{fen} {operations}\n"));
    dir.write("book.epd", lines.concat());
    assert_eq!(openings(&dir, "--games 2 --openings book.epd"), [format!("{fen} 0 1")]);
}

#[test]
fn a_books_names_reach_the_pgn_file_and_the_results() {
    let dir = TestDir::scripted("", "");
    let named = "[ECO \"S2\"]\n[Opening \"Sayyāl \\\"torrent\\\"\"]\n[Variation \"Main\"]\n\n1. g3 g6 *\n\n";
    dir.write("book.pgn", format!("{named}[Opening \"?\"]\n\n1. a3 *\n"));
    let options = format!("{SHORT} --openings book.pgn --pgn out.pgn --resume --by opening");
    // The second game of the first pair takes its opening from the file.
    dir.text(&format!("{options} --games 1"));
    let result = dir.json(&format!("{options} --games 6"));
    let rows = result["openings"].as_array().unwrap().iter();
    let rows: Vec<_> = rows.map(|row| (row["name"].as_str().unwrap(), row["games"].as_u64())).collect();
    assert_eq!(rows, [("S2, Sayyāl \"torrent\", Main", Some(4)), ("standard: 1. a3", Some(2))]);
    assert_eq!(dir.json("--summarise out.pgn --by opening"), result);
    let games = dir.games("out.pgn");
    let tags = |game: usize| ["ECO", "Opening", "Variation"].map(|tag| games[game].tag(tag));
    assert_eq!((tags(1), tags(2)), (["S2", "Sayyāl \"torrent\"", "Main"].map(Some), [None; 3]));
}

#[test]
fn an_epd_book_names_its_openings_too() {
    let dir = TestDir::scripted("", "");
    let board = "rnbkqbnr/pppppppp/8/8/8/7P/PPPPPPP1/RNBKQBNR b - -";
    dir.write("book.epd", format!("{board} eco \"S1\"; id \"Edge pawn\"; bm nonsense;\n"));
    let result = dir.json(&format!("{SHORT} --openings book.epd --pgn out.pgn --by opening --games 2"));
    assert_eq!(result["openings"][0]["name"], "S1, Edge pawn");
    assert_eq!(dir.games("out.pgn")[0].tag("Opening"), Some("Edge pawn"));
}
