use std::io::{self, Read};

use dilaram_movegen::Variant;
use dilaram_movegen::epd::{ErrorKind, Reader, Record};

const BOARD: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1";

fn read(text: &str) -> Vec<Result<Record, String>> {
    Reader::new(text.as_bytes(), Variant::Shatranj)
        .map(|item| item.map_err(|error| error.to_string()))
        .collect()
}

fn one(text: &str) -> Record {
    let [record] = &read(text)[..] else { panic!("not one record: {text}") };
    record.clone().unwrap()
}

#[test]
fn lines_as_people_save_them_equal_the_clean_one() {
    let clean = one(&format!("{BOARD} w - - bm Nh5+; dm 3; id \"Abū; Naʿīm\";\n"));
    assert_eq!(clean.position.fen(), format!("{BOARD} w - - 0 1"));
    assert_eq!(clean.best_turns[0].to_string(), "g3h5");
    assert_eq!((clean.direct_mate, clean.operand("id")), (Some(3), Some("Abū; Naʿīm")));
    for text in [
        "\u{feff}@ w - - bm Nh5+; dm 3; id \"Abū; Naʿīm\";\r\n\r\n",
        "@ w - - bm Nh5+; dm 3; id \"Abū; Naʿīm\"",
        "@ w - - 0 1 bm Nh5+; dm 3; id \"Abū; Naʿīm\";\r",
        "@ w – – bm Nh5+; dm 3; id \"Abū; Naʿīm\";",
        "@ w 0 1; bm Nh5+;dm 3;id\"Abū; Naʿīm\";",
        "  @\tw\tID \"Abū; Naʿīm\" ; DM 3 ; BM Nh5+ ;  ",
    ] {
        assert_eq!(one(&text.replace('@', BOARD)), clean, "{text}");
    }
}

#[test]
fn operations_set_the_game_the_clocks_and_several_keys() {
    let record = one(&format!("{BOARD} w - - bm Nh5+, e1e2; variant Chaturanga; hmvc 12; fmvn 40; ce 5;"));
    assert_eq!(format!("{:?}", record.position), format!("chaturanga {BOARD} w - - 12 40"));
    assert_eq!(format!("{:?}", record.best_turns), "[g3h5, e1e2]");
    assert_eq!((record.operand("ce"), record.operand("c0")), (Some("5"), None));

    let record = one("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 c3 \"a \\\"b\\\"\"; variant chess");
    assert_eq!(record.position.fen(), "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1");
    assert_eq!(record.operand("c3"), Some("a \"b\""));
}

#[test]
fn the_length_of_a_win_may_stand_in_bm() {
    for (operations, keys, length) in [
        ("bm #1;", 0, Some(1)),
        ("bm #3; dm 3;", 0, Some(3)),
        ("bm Nh5 + #3;", 1, Some(3)),
        ("dm #3;", 0, Some(3)),
        ("bm Nh5+; dm 0;", 1, None),
    ] {
        let record = one(&format!("{BOARD} w - - {operations}"));
        assert_eq!((record.best_turns.len(), record.direct_mate), (keys, length), "{operations}");
    }
}

#[test]
fn a_book_ignores_the_operations_that_it_does_not_use() {
    let position = |operations: &str| {
        let line = format!("{BOARD} w - - {operations}");
        let record = Reader::new(line.as_bytes(), Variant::Shatranj).positions_only().next().unwrap();
        record.map(|record| record.position.fen()).map_err(|error| error.to_string())
    };
    for unused in ["bm #-1;", "dm -2;", "bm Nh6;", "bm;", "c0 a; c0 b;", "id \"a", "bm Nh5+ dm 3", "[0.5]"] {
        assert_eq!(position(unused), Ok(format!("{BOARD} w - - 0 1")), "{unused}");
    }
    assert_eq!(position("bm Nh6; HMVC 7; fmvn 9;"), Ok(format!("{BOARD} w - - 7 9")));
    assert_eq!(
        position("id a hmvc 7;"),
        Err("line 1: id: a ';' is missing before the next operation".into())
    );
}

#[test]
fn text_may_mention_an_opcode() {
    let record = one(&format!("{BOARD} w - - id a variant of admiral; c0 \"not dm 2\";"));
    assert_eq!(
        (record.operand("id"), record.operand("c0")),
        (Some("a variant of admiral"), Some("not dm 2"))
    );
}

#[test]
fn a_bad_line_is_named_and_the_next_is_read() {
    for (bad, cause) in [
        ("8/8 w - -", "the FEN has 2 ranks, not 8"),
        ("@ w - - bm Nh6;", "bm: illegal move 'Nh6'"),
        ("@ w K1 - 0 1", "'K1' in the FEN is no valid set of rights"),
        ("@ w - - bm;", "bm names no move"),
        ("@ w - - bm Nh5+ dm 3;", "bm: a ';' is missing before the next operation"),
        ("@ w - - id abu dm 2;", "id: a ';' is missing before the next operation"),
        ("@ w - - c0 an old one BM Nh5+;", "c0: a ';' is missing before the next operation"),
        ("@ w - - id abu variant chess;", "id: a ';' is missing before the next operation"),
        ("@ w - - dm two;", "dm: 'two' is not a number of moves for the side to move to win in"),
        ("@ w - - bm #-2;", "bm: '#-2' is not a number of moves for the side to move to win in"),
        ("@ w - - bm #2; dm 3;", "two different lengths are given for the win"),
        ("@ w - - dm 3; dm 4;", "dm is given twice"),
        ("@ w - - id \"a\" dm 3;", "id: a ';' is missing before the next operation"),
        ("@ w - - id \"a; dm 3;", "id: the closing quote is missing"),
        ("@ w - - Nh5+;", "'Nh5+;' does not begin with an opcode"),
    ] {
        let items = read(&format!("# problems\r\n\r\n{bad}\r\n@ w\r\n").replace('@', BOARD));
        assert_eq!(items[0], Err(format!("line 3: {cause}")));
        assert_eq!((items.len(), items[1].as_ref().unwrap().line), (2, 4));
    }
}

#[test]
fn another_encoding_is_refused_with_its_bytes_kept() {
    let line = [BOARD.as_bytes(), b" w - - id \"Alfonso, se\xf1or\";"].concat();
    let error = Reader::new(&line[..], Variant::Shatranj).next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.text()), (ErrorKind::Encoding, &line[..]));
}

#[test]
fn an_endless_line_ends_the_reading() {
    let first = format!("{BOARD} w\n");
    let items: Vec<_> = Reader::new(first.as_bytes().chain(io::repeat(b'8')), Variant::Shatranj).collect();
    let [Ok(_), Err(error)] = &items[..] else { panic!("{items:?}") };
    assert_eq!(error.to_string(), "line 2: it is longer than the limit of 64 KiB; reading stops here");
}
