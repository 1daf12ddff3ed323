//! Annotating PGN files that are untidy, damaged or in another encoding.

use crate::{annotate, json_lines};

const QUICK: &str = "--depth 2";
const GAME: &str = "[Event \"?\"]\n[White \"Réti, José\"]\n[Result \"1-0\"]\n[Variant \"shatranj\"]\n\n\
                    1. e3 {¡Olé!} e6 2. Bd3 1-0\n\n";

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let file = GAME.repeat(2);
    let clean = annotate(&file, QUICK);
    assert!(clean.text().contains("[White \"Réti, José\"]") && clean.text().contains("{¡Olé!}"));
    let marked = format!("\u{feff}{file}");
    for (saved, options) in [
        (file.replace('\n', "\r\n").into_bytes(), ""),
        (file.trim_end().into(), ""),
        (file.replace(". ", ".").into(), ""),
        (file.replace(" 1-0", "").into(), ""),
        (file.replace("shatranj", "Shatranj").into(), ""),
        (file.replace("[Variant \"shatranj\"]\n", "").into(), "--variant shatranj"),
        (marked.clone().into(), ""),
        (marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), ""),
        (latin1(&file), "--encoding latin1"),
    ] {
        let run = annotate(&saved, &format!("{QUICK} {options}"));
        assert_eq!((run.text(), run.err.as_str()), (clean.text(), ""), "{}", saved.escape_ascii());
    }
}

#[test]
fn a_game_in_an_unnamed_encoding_is_refused_and_passed_on_unchanged() {
    for options in ["", "--encoding utf-8"] {
        let run = annotate(latin1(GAME), options);
        assert_eq!((run.status, run.out), (Some(1), latin1(GAME)));
        let cause = "game 1, line 2: the text is not UTF-8; name its encoding, as in --encoding latin1";
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_bad_game_is_reported_and_kept_and_the_others_are_annotated() {
    let bad = GAME.replace("Bd3", "Bc4");
    let (file, good) = ([GAME, &bad, GAME].concat(), annotate(GAME, QUICK));
    let message = "game 2, line 13, White's move 2: illegal move 'Bc4'";

    let run = annotate(&file, QUICK);
    assert_eq!((run.status, run.out), (Some(1), [good.text(), &bad, good.text()].concat().into()));
    assert_eq!(run.err, format!("error: {message}\nerror: 1 of 3 games could not be read\n"));

    let run = annotate(&file, "--depth 1 --json");
    let lines = json_lines(&run.out);
    assert_eq!((run.status, lines.len()), (Some(1), 3));
    assert_eq!(
        lines[1],
        serde_json::json!({"version": 1, "game": 2, "line": 13, "error": message, "text": bad})
    );

    assert_eq!(annotate(&file, "--depth 1 --shard 1/2").games().len(), 2);
}

#[test]
fn a_game_without_a_variant_tag_is_chess_and_the_user_is_told() {
    let run = annotate("1. e3 e6 * 1. d3 *", QUICK);
    assert_eq!(run.text().matches("[Variant \"chess\"]").count(), 2);
    assert_eq!(run.err, "note: games without a Variant tag are read as chess; see --variant\n");
    let run = annotate("1. Bh3 *", QUICK);
    assert!(run.err.contains("illegal move 'Bh3' (with no Variant tag, the game was read as chess)"));
}

#[test]
fn every_shard_fails_when_the_reading_ends_early() {
    let run = annotate([GAME, &"x".repeat(5 << 20), GAME].concat(), "--depth 1 --shard 1/2");
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("longer than the limit of 4096 KiB; reading stops here"), "{}", run.err);
}

#[test]
fn a_game_with_null_moves_is_annotated_and_keeps_them() {
    let run = annotate("1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 (3... Z0 4. Qxf7#) 4. Qf3 *", QUICK);
    assert!(run.text().replace('\n', " ").contains("(3... -- 4. Qxf7#)"), "{}", run.text());
    assert!(run.text().rsplit_once("4. Qf3").unwrap().1.contains("[%eval"), "{}", run.text());

    let run = annotate("[Variant \"chess\"] 1. e4 -- 2. d4 *", QUICK);
    assert!(run.text().contains("1. e4 {[%eval") && run.text().contains("1... -- 2. d4 *"), "{}", run.text());
    assert_eq!(run.err, "note: a main line is analysed only up to its first null move\n");
}

#[test]
fn the_user_is_told_once_of_each_game_that_their_network_does_not_suit() {
    let options = "--depth 1 --network eval/networks/conversion.nnue";
    let run = annotate([GAME, "[Variant \"conversion\"] 1. e4 *\n", GAME].concat(), options);
    assert_eq!(run.games().len(), 3);
    let note = "note: eval/networks/conversion.nnue is for conversion, not for shatranj, so the built-in network \
                plays\n";
    assert_eq!(run.err, note);

    for run in
        [annotate(GAME, &format!("{options} --variant shatranj")), crate::run(&mut crate::command(options))]
    {
        assert_eq!(run.status, Some(1));
        assert!(run.err.contains("it is for conversion, not for shatranj"), "{}", run.err);
    }
}

#[test]
fn a_file_is_checked_without_analysis() {
    let check = |text: &str, options: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        crate::run(crate::command(options).arg("--check").arg(file.path()))
    };
    let run = check("1. e4 e5 (1... c5) 1-0\n\n1. d4", "");
    assert_eq!(run.text(), "Every move is legal. Games: 2. Plies in their main lines: 3.\n");
    assert_eq!(run.err, "note: 1 of 2 games have no result after their moves\n");

    let bad = "1. e4 *\n\n1. e4 e5 2. Qh5 Nc6 (2... f6) *\n\n1. d4 *";
    let message =
        "game 2, line 3, Black's move 2: illegal move 'f6': Black would be in check, because the queen on h5";
    let run = check(bad, "--json");
    let lines = json_lines(&run.out);
    assert_eq!((run.status, lines.len()), (Some(1), 1));
    assert!(lines[0]["error"].as_str().unwrap().starts_with(message), "{lines:?}");
    assert!(
        run.err.contains(message) && run.err.ends_with("1 of 3 games could not be read\n"),
        "{}",
        run.err
    );
}
