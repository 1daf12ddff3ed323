//! The released interface of the PGN and EPD readers.

use dilaram_movegen::pgn::{self, ErrorKind, Line, Node, Record, Verdict};
use dilaram_movegen::{Color, Game, Position, Turn, Variant, epd};

use super::have;

#[test]
fn traits() {
    have!(is_value: Line, Node, Record, pgn::Error, epd::Record);
    have!(is_copied: ErrorKind, Verdict);
    have!(is_error: pgn::Error, epd::Error);
    have!(is_shared: pgn::Reader<std::fs::File>, epd::Reader<std::fs::File>);
}

#[test]
fn reading_pgn() {
    let text = b"[White \"a\"] {Start.} 1. e3! {Good.} (1. d3) e6 1-0\n1. e4 *\n1. e3 {\xff} *";
    let games: Vec<Result<Record, pgn::Error>> = pgn::Reader::new(&text[..], Variant::Shatranj).collect();
    let [Ok(record), Err(illegal), Err(foreign)] = &games[..] else { panic!("{games:?}") };

    let Record { tags, start, moves: Line { comments, nodes, .. }, result, .. } = record.clone();
    assert_eq!(
        (tags, start),
        (vec![(String::from("White"), String::from("a"))], Position::start(Variant::Shatranj))
    );
    assert_eq!(
        (comments, result, record.tag("white")),
        (vec![String::from("Start.")], Verdict::WhiteWins, Some("a"))
    );
    let Node { turn, nags, comments, variations, .. } = nodes[0].clone();
    let _: (&Vec<Node>, &Turn, &Vec<String>, &Vec<Line>) = (&nodes, &turn, &comments, &variations);
    assert_eq!((turn.to_string(), nags, comments.concat()), ("e2e3".into(), vec![1_u8], "Good.".into()));
    assert_eq!((variations[0].nodes.len(), record.game().turns().len()), (1, 2));

    assert_eq!(
        (illegal.kind(), illegal.line(), illegal.text()),
        (ErrorKind::Invalid, 2_u64, &b"1. e4 *\n"[..])
    );
    assert!(foreign.kind() == ErrorKind::Encoding && illegal.to_string().starts_with("game 2, line 2"));
    const { assert!(pgn::MAX_DEPTH >= 128_usize) };
}

#[test]
fn writing_pgn() {
    let start = Position::start(Variant::Shatranj);
    let mut record = Record::new(&Game::new(start));
    record.set_tag("White", "a");
    record.set_tag("Black", String::from("b"));
    let mut node = Node::new(start.parse_san("e3").unwrap());
    node.variations.push(Line::from_iter([start.parse_san("d3").unwrap()]));
    record.moves = Line::default();
    record.moves.nodes.push(node);
    record.result = Verdict::win(Color::Black);
    assert!(record.to_string().ends_with(
        "[White \"a\"]\n[Black \"b\"]\n[Result \"0-1\"]\n[Variant \"shatranj\"]\n\n1. e3 (1. d3) 0-1\n\n"
    ));

    let (Verdict::WhiteWins | Verdict::BlackWins | Verdict::Draw | Verdict::Unknown) = record.result;
    let dead = Position::from_fen(Variant::Chess, "k7/8/8/8/8/8/8/K7 w").unwrap();
    assert_eq!(Verdict::from(dead.outcome().unwrap()).to_string(), "1/2-1/2");
}

#[test]
fn reading_epd() {
    let text = "\n6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w - - bm Nh5+; dm 3; am none; id \"a\";";
    let record: epd::Record = epd::Reader::new(text.as_bytes(), Variant::Shatranj).next().unwrap().unwrap();
    assert_eq!(record.operand("id"), Some("a"));
    let epd::Record { line, position, best_turns, direct_mate, .. } = record;
    assert_eq!(
        (line, best_turns, direct_mate),
        (2_u64, vec![position.parse_san("Nh5").unwrap()], Some(3_u32))
    );

    let endless: pgn::Error =
        epd::Reader::new(std::io::repeat(b'8'), Variant::Chess).next().unwrap().unwrap_err();
    assert_eq!(endless.kind(), epd::ErrorKind::Unreadable);
}
