//! Reading EPD: clean lines, lines as people save them, and faulty ones.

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
fn a_negative_length_means_that_the_side_to_move_loses() {
    for operations in ["bm #-2;", "dm -2;", "dm #\u{2212}2;", "bm#-2; dm: -2"] {
        let record = one(&format!("{BOARD} w - - {operations}"));
        assert_eq!((record.direct_mate, record.mated_in), (None, Some(2)), "{operations}");
    }
}

#[test]
fn notes_between_operations_are_kept_apart_from_them() {
    let notes = r#"01:15+; Duals(3); --:-- @ C1/R-2; 4'20" (by hand); bm #3; O-O; Nh5+; 00:07"#;
    let record = one(&format!("{BOARD} w - - {notes}"));
    assert_eq!(record.notes(), ["Duals(3)", "4'20\" (by hand)", "O-O", "Nh5+"]);
    assert_eq!((record.direct_mate, record.opcodes().collect()), (Some(3), vec!["bm"]));
    assert_eq!(record.position.fen(), format!("{BOARD} w - - 0 1"));
}

#[test]
fn a_near_miss_of_an_opcode_is_recognised() {
    let check = |operations: &str| one(&format!("{BOARD} w - - {operations}")).check_spelling();
    for (operation, written, meant) in [
        ("stipulaton draw", "stipulaton", "stipulation"),
        ("Stipulaton: draw", "Stipulaton", "stipulation"),
        ("stip draw", "stip", "stipulation"),
        ("varient chess", "varient", "variant"),
        ("md 3", "md", "dm"),
        ("dm12", "dm12", "dm"),
        ("bn Nh5+", "bn", "bm"),
        ("hmcv 9", "hmcv", "hmvc"),
        ("co \"Nh5+\"", "co", "c0"),
    ] {
        assert_eq!(check(operation), Err(format!("unknown opcode '{written}'; did you mean '{meant}'?")));
    }
    let standard =
        "acd acn acs c1 c9 cc ce draw_claim eco nic noop pm ptp rc resign sm sv tcgs ts v0 ep source";
    assert_eq!(check(&standard.replace(' ', "; ")), Ok(()));
}

#[test]
fn c0_is_the_solution_if_it_is_a_line_of_moves() {
    let plies = |operations: &str| {
        let solution = one(&format!("{BOARD} w - - {operations}")).solution();
        solution.map(|game| game.map(|game| game.turns().len()))
    };
    for line in [
        "Nh5+ Rxh5 Rxg6+",
        "1.Nh5+! Rxh5 {the only move} 2. Rxg6+ 1-0",
        "g3h5 h7h5 g1g6",
        "Nh5+, Rxh5, Rxg6+",
    ] {
        assert_eq!(plies(&format!("c0 \"{line}\";")), Ok(Some(3)), "{line}");
    }
    for comment in ["", "1-0", "6men", "B12", "Nh5+ is the key", "was bm #4", "Nh5+=10, Re6+=2", "after Nh5+"]
    {
        assert_eq!(plies(&format!("c0 \"{comment}\";")), Ok(None), "{comment}");
    }
    for (misprinted, named) in [("Nh6+ Rxh5", "'Nh6+'"), ("Nh5+ Rxh9 Rxg6+", "'Rxh9'")] {
        let error = plies(&format!("c0 \"{misprinted}\";")).unwrap_err();
        assert!(error.starts_with("c0: ") && error.contains(named), "{error}");
    }
    assert_eq!(plies("c0 \"Nh5+ Rxh5\"; pv Nh5+;"), Ok(Some(1)));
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
        ("@ w - - dm two;", "dm: 'two' is not a number of moves"),
        ("@ w - - bm #-2; dm 2;", "two different lengths are given for the win"),
        ("@ w - - dm=2;", "dm: '=2' is not a number of moves"),
        ("@ w - - id abu stipulation draw;", "id: a ';' is missing before the next operation"),
        ("@ w - - id abu pv Nh5+;", "id: a ';' is missing before the next operation"),
        ("@ w - - bm #2; dm 3;", "two different lengths are given for the win"),
        ("@ w - - dm 3; dm 4;", "dm is given twice"),
        ("@ w - - id \"a\" dm 3;", "id: a ';' is missing before the next operation"),
        ("@ w - - id \"a; dm 3;", "id: the closing quote is missing"),
        ("@ w - - 00:03 dm 2;", "'00:03 dm 2': a ';' is missing before the next operation"),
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

#[test]
fn a_condition_with_other_punctuation_is_not_dropped() {
    let check = |operation: &str| {
        let line = format!("4k3/8/8/8/8/8/8/R3K3 w - - {operation};");
        dilaram_movegen::epd::Reader::new(line.as_bytes(), Variant::Chess)
            .next()
            .unwrap()
            .unwrap()
            .check_spelling()
    };
    assert_eq!(check("mate-with P"), Err("unknown opcode 'mate-with'; did you mean 'mate_with'?".into()));
    assert_eq!(check("MateOn h1"), Err("unknown opcode 'mateon'; did you mean 'mate_on'?".into()));
    assert_eq!(check("mate_with P; mate_on h1"), Ok(()));
}
