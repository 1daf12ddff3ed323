//! Reading and writing PGN, including malformed and damaged files.

use std::io::{self, Read};

use dilaram_movegen::pgn::{Error, ErrorKind, Line, MAX_DEPTH, Node, Reader, Record, Verdict};
use dilaram_movegen::{Game, Position, Turn, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CLEAN: &str = r#"[Event "Baghdād"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "al-ʿAdlī"]
[Black "ar-Rāzī \"the younger\""]
[Result "1-0"]
[Variant "shatranj"]

{Before.} 1. e3!? $14 {Two
lines.} (1. d3 d6 (1... c6 {Inner.}) 2. c3) 1... e6 2. Nf3?? 1-0

"#;

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_ref(), Variant::Chess).collect()
}

fn rewritten(text: &str) -> String {
    read(text).into_iter().map(|record| record.unwrap().to_string()).collect()
}

fn moves(text: &str) -> Vec<String> {
    let moves = |record: Record| record.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    read(text).into_iter().map(|record| moves(record.unwrap())).collect()
}

#[test]
fn a_clean_game_is_written_as_it_was_read() {
    let record = read(CLEAN).remove(0).unwrap();
    assert_eq!(record.to_string(), CLEAN);
    assert_eq!(record.tag("black"), Some("ar-Rāzī \"the younger\""));
    let first = &record.moves.nodes[0];
    assert_eq!((&first.nags[..], &first.comments[..]), (&[5, 14][..], &["Two\nlines.".to_owned()][..]));
    assert_eq!(first.variations[0].nodes[1].variations[0].nodes[0].turn.to_string(), "c7c6");
}

#[test]
fn files_as_people_save_them_equal_the_clean_one() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n"),
        ("\"]\n", "\" ] "),
        ("\"]\n", "\"]\n\n"),
        ("[Event", "\u{feff}[Event"),
        ("[Event", "\n% hidden\n[ Event"),
        (" 1-0\n\n", " 1-0"),
        (" 1-0\n\n", " 1–0\n\u{1a}"),
        (" 1-0\n", "\n"),
        (" 1-0\n", " *\n"),
        ("[Result \"1-0\"]\n", ""),
        ("[Site \"?\"]\n", ""),
        ("[Variant \"shatranj\"]", "[variant \" SHATRANJ\"]"),
        ("\\\"", "\""),
        ("1. e3", "1.e3"),
        ("1. e3", "1 e2-e3"),
        ("1. e3", "1.\u{a0}e2e3"),
        ("1... e6", "e6,"),
        ("1... e6", "1. … e6"),
        ("!? $14", "$5$14"),
        ("!? $14", " !? +="),
        ("!? $14", "!?+="),
        ("!? $14", "⩲!?"),
        ("[Round \"?\"]", "[Round\n\"?\"]"),
        ("[Round \"?\"]", "[\r\nRound \"?\"\r\n]"),
        ("ar-Rāzī \\", "ar-Rāzī\r\n  \\"),
        ("\"al-ʿAdlī\"", "al-ʿAdlī"),
        ("\"Baghdād\"", "“Baghdād”"),
        ("\"shatranj\"", "'Shatranj'"),
        ("\"1-0\"", "1-0"),
        ("?? 1-0", "??1-0"),
        ("?? 1-0", "??*"),
        ("!? $14 {Two\nlines.}", "{Two\nlines.}$5$14"),
        ("Nf3", "♘f3"),
        ("Nf3", "nf3"),
        ("{Inner.}", "; Inner.\n"),
        ("{Before.} ", "{ Before. }{}"),
    ];
    for (old, new) in changes {
        assert!(CLEAN.contains(old), "{old:?}");
        let changed = CLEAN.replace(old, new);
        assert_eq!(rewritten(&changed), CLEAN, "{new:?}");
        // Joined as `cat` joins them.
        assert_eq!(rewritten(&changed.repeat(2)), CLEAN.repeat(2), "{new:?}");
    }
}

#[test]
fn games_are_told_apart_without_tags_or_results() {
    assert_eq!(moves("1. e4 e5\n\n1. d4 d5 * 1. c4"), ["1. e4 e5 *", "1. d4 d5 *", "1. c4 *"]);
    for number in ["1...", "1. ...", "1. …", "1. .."] {
        assert_eq!(moves(&format!("1. e4\n\n{number} e5\n\n2. d4")), ["1. e4 e5 2. d4 *"]);
    }
    assert_eq!(moves("[Event \"a\"]\n\n[Event \"b\"]\n\n1. e4"), ["*", "1. e4 *"]);
    assert_eq!(
        moves("1. e4 1-0 {Resigns.}\n\n{Next.}\n[Event \"b\"]\n1. d4 (1. c4 0-1) ½-½\n\n{End.}"),
        ["1. e4 {Resigns.} 1-0", "{Next.} 1. d4 {End.} (1. c4 {0-1}) 1/2-1/2"]
    );
    assert!(read(" \n\u{feff}\n").is_empty());
}

#[test]
fn a_result_tag_may_be_typed_with_spaces_or_decimals() {
    for (typed, clean) in [
        ("1 - 0", "1-0"),
        ("0 : 1", "0-1"),
        ("1/2 – 1/2", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("0,5 : 0,5", "1/2-1/2"),
    ] {
        let game = |tag, end| format!("[Result \"{tag}\"]\n\n1. e4 e5 {end}");
        assert_eq!(rewritten(&game(typed, "")), rewritten(&game(clean, clean)));
        let error = read(game(typed, if clean == "1-0" { "0-1" } else { "1-0" })).remove(0).unwrap_err();
        assert!(error.to_string().contains(&format!("the Result tag says {clean}")), "{error}");
    }
}

#[test]
fn a_comment_under_a_result_stays_with_its_game() {
    for next in ["\n\n[Event \"b\"]\n1. d4", "\n[Event \"b\"]\n1. d4", "\n\n1. d4"] {
        let games = moves(&format!("1. e4 1-0\n{{On time.}}\n; Really.{next}"));
        assert_eq!(games, ["1. e4 {On time.} {Really.} 1-0", "1. d4 *"]);
    }
    assert_eq!(moves("1. e4 1-0\n{Next.} 1. d4"), ["1. e4 1-0", "{Next.} 1. d4 *"]);
}

#[test]
fn a_glyph_may_be_joined_to_its_move() {
    for glyph in ["=", "∞", "+=", "+/=", "⩲", "=+", "=/+", "⩱", "+/-", "±", "-/+", "∓", "+-", "-+"] {
        let game = "1. e4@ f5!@ 2. Qh5+@ g6 3. g1f3@ e6 4. Bc4 a6 5. O-O@ *";
        assert_eq!(moves(&game.replace('@', glyph)), moves(&game.replace('@', &format!(" {glyph}"))));
    }
    assert_eq!(moves("1. e4 f5 2. Qh5+-"), ["1. e4 f5 2. Qh5+ $18 *"]);
}

#[test]
fn another_name_for_the_game_is_kept() {
    for name in ["shahleap", "normal", "Standard"] {
        let tag = format!("[Variant \"{name}\"]");
        let mut record = read(format!("{tag} *")).remove(0).unwrap();
        assert!(record.to_string().contains(&tag), "{record}");
        record.start = Position::start(Variant::Shatranj);
        assert!(record.to_string().contains("[Variant \"shatranj\"]"), "{record}");
    }
}

#[test]
fn the_assumed_game_serves_only_where_no_tag_names_one() {
    let text = "1. e3 *\n[Variant \"Standard\"]\n1. e3 *\n[Variant \"shahleap\"]\n1. Kf3 *";
    let games = Reader::new(text.as_bytes(), Variant::Chaturanga).map(|game| game.unwrap().start.variant());
    assert_eq!(games.collect::<Vec<_>>(), [Variant::Chaturanga, Variant::Chess, Variant::ShatranjLeap]);
}

#[test]
fn a_bad_game_is_named_and_kept_and_the_next_is_read() {
    let too_deep = format!("1. e3 {}", "(1. e3 ".repeat(MAX_DEPTH + 1));
    let too_many = format!("1. e3 {}", "()".repeat(100_001));
    let too_long = "Nf3 Nf6 Ng1 Ng8 ".repeat(Game::MAX_TURNS / 4) + "e3";
    for (bad, message) in [
        ("1. e3 e6\n2. e5 e5 *", "line 17, White's move 2: illegal move 'e5'"),
        ("1. e3 (1. d3 Nf5) *", "line 16, Black's move 1: illegal move 'Nf5'"),
        ("1. e3 -- *", "line 16: the main line has a null move"),
        (
            "1. e3 e6 0-0",
            "line 16: the last '0-0' may be castling or a double forfeit: write O-O, or add [Result \"0-0\"]",
        ),
        ("1. e3 [Nf6 is good] *", "line 16: '[Nf6 is good]' is not a tag of the form [Name \"value\"]"),
        (&too_many, "line 16: the game has more than 100000 variations"),
        ("1. e3 +0.5 *", "line 16, Black's move 1: '+0.5' is not written as a move"),
        ("1. e3 {no end 1-0", "line 16: the comment has no closing '}'"),
        ("1. e3 (1. d3\n1-0", "line 16: the variation has no closing ')'"),
        ("1. e3) *", "line 16: ')' closes no variation"),
        ("(1. e3) *", "line 16: a variation must follow the move that it replaces"),
        ("[White \"Tal]\n1. e3 *", "line 16: '[White \"Tal]' is not a tag of the form [Name \"value\"]"),
        ("1. e3 [%clk 1] *", "line 16: '[%clk 1] *' is not a tag of the form [Name \"value\"]"),
        ("[FEN \"8/8 w\"] *", "line 16: the FEN has 2 ranks, not 8"),
        ("[SetUp \"1\"] *", "line 16: the SetUp tag calls for a FEN tag, and there is none"),
        ("[Variant \"chess\"] *", "line 16: the game has two different Variant tags"),
        ("[Result \"1-0\"] 0-1", "line 16: the Result tag says 1-0, but the moves end in 0-1"),
        (&too_deep, "line 16: variations lie more than 128 deep"),
        (&too_long, "line 16, White's move 10001: the game is longer than the limit of 20000 plies"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let bad = format!("[Event \"bad\"]\n[Site \"?\"]\n[Variant \"shatranj\"]\n{bad}\n\n");
            let games = read(format!("{CLEAN}{bad}{CLEAN}").replace('\n', line_end));
            let [Ok(first), Err(error), Ok(last)] = &games[..] else { panic!("{message}: {games:?}") };
            assert_eq!(error.to_string(), format!("game 2, {message}"));
            assert_eq!(error.text(), bad.replace('\n', line_end).as_bytes());
            assert_eq!((first.to_string().as_str(), last.to_string().as_str()), (CLEAN, CLEAN));
        }
    }
}

#[test]
fn a_game_in_another_encoding_is_refused_with_its_bytes_kept() {
    let latin = b"[Event \"?\"]\n[White \"R\xe9ti\"]\n1. e4 *\n\n";
    let games = read([latin, CLEAN.as_bytes()].concat());
    let [Err(error), Ok(_)] = &games[..] else { panic!("{games:?}") };
    assert_eq!((error.kind(), error.line(), error.text()), (ErrorKind::Encoding, 2, &latin[..]));
}

#[test]
fn a_game_cut_anywhere_never_passes_for_a_whole_one() {
    let two = CLEAN.repeat(2);
    for length in CLEAN.len() + 1..=two.len() {
        let mut reader = Reader::new(&two.as_bytes()[..length], Variant::Chess);
        assert!(!reader.next().unwrap().unwrap().cut_short);
        assert_eq!(reader.offset(), CLEAN.len() as u64);
        let is_whole = reader.next().unwrap().is_ok_and(|record| !record.cut_short);
        assert_eq!(is_whole, length >= two.trim_end().len(), "{length}");
    }
}

#[test]
fn endless_input_ends_the_reading() {
    for (start, filler) in [("", 0), ("{", b'a'), ("[", b'"'), ("", b'\n'), ("", b'('), ("%", b'a')] {
        let text = format!("{CLEAN}[Event \"?\"]\n{start}");
        let games: Vec<_> = Reader::new(text.as_bytes().chain(io::repeat(filler)), Variant::Chess).collect();
        let [Ok(_), Err(error)] = &games[..] else { panic!("{games:?}") };
        assert_eq!(error.kind(), ErrorKind::Unreadable);
        assert!(error.to_string().starts_with("game 2, line 13: it is longer than the limit"), "{error}");
    }
}

#[test]
fn text_in_tags_and_comments_stays_text() {
    let mut record = read("1. e4 e5 *").remove(0).unwrap();
    record.set_tag("White", "a\"]\n[FEN \"8\\");
    record.set_tag("My \"tag\"]", "\\\"");
    record.moves.nodes[0].comments = vec!["} 1-0 {".into(), "a\n\n[Event \"b\"]\n%c".into()];
    let games = read(record.to_string());
    let [Ok(again)] = &games[..] else { panic!("{games:?}") };
    assert_eq!((again.tag("White"), again.tag("My__tag__")), (Some("a\"] [FEN \"8\\"), Some("\\\"")));
    assert_eq!(again.moves.nodes[0].comments, ["} 1-0 {", "a\n\n[Event \"b\"]\n%c"]);
    assert_eq!((again.moves.nodes.len(), again.result), (2, Verdict::Unknown));
}

fn random_line(random: &mut ChaCha8Rng, mut position: Position, plies: usize) -> Line {
    let mut line = Line::default();
    for _ in 0..plies {
        let steps = position.next_steps(&[]).unwrap();
        let Some(&first) = steps.choose(random) else { break };
        let mut steps = vec![first];
        while let Some(next) = position.next_steps(&steps).unwrap().into_iter().choose(random) {
            steps.push(next);
        }
        let mut node = Node::new(Turn::new(&steps).unwrap());
        while random.random_ratio(1, 5) {
            match random.random_range(0..3) {
                0 => node.nags.push(random.random_range(0..20)),
                1 => node
                    .comments
                    .push(["(a", "b} 1-0", "c\nd;", "[%clk 0:01]"].choose(random).unwrap().to_string()),
                _ => node.variations.push(random_line(random, position, plies / 6)),
            }
        }
        position = position.play(&node.turn).unwrap();
        line.nodes.push(node);
    }
    line
}

#[test]
fn random_trees_of_every_game_read_back_the_same() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for &variant in Variant::ALL.iter().cycle().take(70) {
        let mut opening = Record::new(&Game::new(Position::start(variant)));
        let plies = random.random_range(0..3);
        opening.moves = random_line(&mut random, opening.start, plies);
        let mut record = Record::new(&Game::new(*opening.game().position()));
        record.moves = random_line(&mut random, record.start, 100);
        let again = read(record.to_string()).remove(0).unwrap();
        assert_eq!((again.start.fen(), again.moves), (record.start.fen(), record.moves));
    }
}

#[test]
fn damaged_files_lose_no_byte_and_what_is_read_of_them_reads_back() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..3000 {
        let mut bytes = CLEAN.repeat(2).into_bytes();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len());
            match random.random() {
                true => bytes.insert(at, *b"[]{}()\"\\;%$*.0 \r\n\xff".choose(&mut random).unwrap()),
                false => drop(bytes.remove(at)),
            }
        }
        let mut reader = Reader::new(&bytes[..], Variant::Chess);
        let mut start = 0;
        while let Some(game) = reader.next() {
            let end = reader.offset() as usize;
            match game {
                Ok(record) => assert_eq!(rewritten(&record.to_string()), record.to_string()),
                Err(error) => assert_eq!(error.text(), &bytes[start..end]),
            }
            start = end;
        }
        assert_eq!(start, bytes.len());
    }
}

#[test]
fn a_reader_can_stop_at_the_blank_line_after_a_result() {
    for text in ["1. e4 1-0\n\n", "1. e4 * {Late.}\r\n \r\n"] {
        let mut rest = "{Alone.}\n".as_bytes();
        let mut reader =
            Reader::new(text.as_bytes().chain(&mut rest), Variant::Chess).stopping_at_blank_line();
        assert_eq!(reader.next(), read(text).pop());
        assert_eq!(reader.offset(), text.len() as u64);
        assert_eq!(rest, b"{Alone.}\n");
        assert_eq!(Reader::new(rest, Variant::Chess).stopping_at_blank_line().next(), None);
    }
}
