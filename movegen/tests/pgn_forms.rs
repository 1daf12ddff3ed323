//! Ambiguous and nonstandard forms of PGN.

use dilaram_movegen::Variant;
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::pgn::{Reader, Record, Verdict};

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";

fn reader(text: &str) -> Reader<&[u8]> {
    Reader::new(text.as_bytes(), Variant::Chess)
}

#[track_caller]
fn only(games: Reader<&[u8]>) -> Record {
    let games: Vec<_> = games.collect();
    let [Ok(game)] = &games[..] else { panic!("{games:?}") };
    game.clone()
}

#[track_caller]
fn one(text: &str) -> Record {
    only(reader(text))
}

fn moves(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_forfeit_is_no_move_and_no_glyph() {
    for result in ["0-0", "0:0", "+/-", "-/+", "-/-", "+:-", "--+", "1/2-0", "0-½", "1F-0F"] {
        for (played, kept) in
            [(ITALIAN, format!("{ITALIAN} *")), ("1. e4", "1. e4 *".into()), ("", "*".into())]
        {
            let text = format!("[Result \"{result}\"]\n\n{played} {result}\n\n").repeat(2);
            let games: Vec<_> = reader(&text).map(Result::unwrap).collect();
            assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), [&*kept; 2], "{result}");
            let again = one(&games[0].to_string());
            assert_eq!((again.tag("Result"), again.result), (Some(result), Verdict::Unknown));
        }
    }
}

#[test]
fn castling_with_zeros_is_told_from_a_double_forfeit() {
    for (result, end, read) in [
        ("0-0", "4. 0-0 0-0", "4. O-O *"),
        ("0-0", "4. 0-0", "4. O-O *"),
        ("0-0", "4. 0-0 Nf6 5. d3 0-0 0-0 {Fixed.}", "4. O-O Nf6 5. d3 O-O {Fixed.} *"),
        ("0-0", "4. 0-0 Nf6 5. d3 0-0 *", "4. O-O Nf6 5. d3 O-O *"),
        ("*", "4. 0-0 Nf6 5. d3 0-0", "4. O-O Nf6 5. d3 O-O *"),
    ] {
        assert_eq!(
            moves(&one(&format!("[Result \"{result}\"] {ITALIAN} {end}"))),
            format!("{ITALIAN} {read}")
        );
    }
    assert_eq!(moves(&one("e4 e5 Nf3 Nc6 Bc4 Bc5 0-0")), format!("{ITALIAN} 4. O-O *"));
}

#[test]
fn a_glyph_with_no_move_of_its_own_is_kept() {
    for (text, kept) in [
        ("1. e4 (=) e5", "1. e4 {(=)} 1... e5 *"),
        ("1. e4(=)e5 ( !? )", "1. e4 {(=)} 1... e5 {(!?)} *"),
        ("1. e4 ({Or} $14)", "1. e4 ({Or} {$14}) *"),
        ("$10 *", "{$10} *"),
    ] {
        assert_eq!(moves(&one(text)), kept);
    }
}

#[test]
fn a_variation_with_a_null_move_is_kept_as_moves_or_as_a_comment() {
    for null in ["--", "Z0", "0000"] {
        let text =
            format!("1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 (3... {null} {{Threat}} 4. Qxf7#) (3... a6 4. {null}) *");
        let kept = moves(&only(reader(&text).keeping_nulls()));
        assert!(kept.ends_with("g6 (3... -- {Threat} 4. Qxf7#) (3... a6 4. --) *"), "{kept}");
        let folded = format!("g6 ({{3... {null} \"Threat\" 4. Qxf7#}}) (3... a6 {{4. {null}}}) *");
        assert!(moves(&one(&text)).ends_with(&folded), "{}", moves(&one(&text)));
    }
    for (text, cause) in [
        (
            "1. e4 f5 2. Qh5+ g6 (2... -- 3. Qxe8)",
            "Black's move 2: a side that is in check cannot make a null move",
        ),
        ("1. e4 e5 (1... -- 2. e6)", "White's move 2: illegal move 'e6'"),
    ] {
        assert!(reader(text).next().unwrap().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_backslash_may_end_a_value() {
    for between in ["\n", " "] {
        let record = one(
            &[r#"[White "Level 3\"]"#, r#"[Site "C:\games\"]"#, r#"[Black "b"]"#, "1. e4*"].join(between)
        );
        for record in [one(&record.to_string()), record] {
            let values = ["White", "Site", "Black"].map(|name| record.tag(name).unwrap());
            assert_eq!((values, moves(&record)), ([r"Level 3\", r"C:\games\", "b"], "1. e4 *".into()));
        }
    }
}

#[test]
fn a_value_that_lacks_its_end_takes_in_no_other_tag() {
    let error = reader("[White \"a\n[Black \"b\"]\n\n1. e4 *").next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "game 1, line 1: '[White \"a' is not a tag of the form [Name \"value\"]");
}

#[test]
fn a_game_may_be_named_by_its_title() {
    let own = Variant::ALL.iter().map(|&game| (game.info().title, game));
    let others = [
        ("Shatranj Leap", Variant::ShatranjLeap),
        ("O/R", Variant::Overload),
        ("overload chess", Variant::Overload),
        ("Transportation Chess", Variant::Transchess),
    ];
    for (title, game) in own.chain(others) {
        assert_eq!(
            one(&format!("[Variant \"{title}\"] *")).to_string(),
            one(&format!("[Variant {game}] *")).to_string()
        );
    }
    for other in ["Chess960", "Atomic Chess", "-"] {
        assert!(reader(&format!("[Variant \"{other}\"] *")).next().unwrap().is_err(), "{other}");
    }
}

#[test]
fn no_break_spaces_part_a_tag_as_they_do_moves() {
    let game = one(&format!("[ Event \"Final\" ] [Round 2]\n\n{ITALIAN} *").replace(' ', "\u{a0}"));
    assert_eq!((game.tag("Event"), game.tag("Round")), (Some("Final"), Some("2")));
    assert_eq!(moves(&game), format!("{ITALIAN} *"));
}

#[test]
fn a_control_character_after_a_tags_value_does_not_hide_it() {
    let game = one("[Result \"1-0\u{3}\"] [Variant \"shatranj\0\"]\n\n1. e3");
    assert_eq!((game.result, game.start.variant()), (Verdict::WhiteWins, Variant::Shatranj));
    assert_eq!(one(&game.to_string()).result, Verdict::WhiteWins);
}

#[test]
fn a_closed_comment_may_quote_tags_and_whole_games() {
    for comment in [
        "See below.\n\n[White \"A\"] played",
        "See below.\n\n[White \"A\"] played {sic",
        "See below.\n[Event \"B\"]",
        "Compare\n\n[Event \"B\"]\n[Result \"0-1\"]\n\n1. d4 d5 0-1\n\n[Event \"C\"]\n\n1. c4 *",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("[Event \"A\"]\n\n1. e4 {{{comment}}} e5 *\n\n").replace('\n', line_end);
            let games: Vec<_> = reader(&text.repeat(2)).map(Result::unwrap).collect();
            assert_eq!(games.len(), 2, "{comment}");
            assert_eq!(games[1].moves.nodes.len(), 2);
            assert_eq!(games[1].moves.nodes[0].comments, [comment]);
        }
    }
}

#[test]
fn an_unclosed_comment_spoils_only_its_own_game_in_a_long_file() {
    let plain = format!("[Event \"{}\"]\n\n1. d4 *\n\n", "B".repeat(2000));
    for (count, last) in [(1, "*"), (1, "{Good.} *"), (3000, "{Good.} *")] {
        let text = format!("1. e4 {{No end *\n\n{}[Event \"C\"] 1. c4 {last}", plain.repeat(count));
        let games: Vec<_> = reader(&text).collect();
        assert!(games[0].as_ref().unwrap_err().to_string().ends_with("the comment has no closing '}'"));
        assert_eq!(games[1..].iter().flatten().count(), count + 1);
    }
}
