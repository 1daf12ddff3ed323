//! Games with rule settings on the command line.

use crate::{Folder, dilaram};

const GAME: &str = "chess:effect=remove,victims=both";

#[test]
fn rules_states_a_game_in_sentences_and_lists_its_settings() {
    let text = dilaram(&["rules", "conversion:effect=remove,clock=61"]).unwrap();
    for part in [
        "Name: chess:effect=remove,king=check,clock=61\n",
        "An enemy piece on a co-square, but never the king, is taken off the board.\n",
        "A threat to remove the king",
        "61 half-moves without a capture, a removal or a pawn move",
        "victims=enemy       enemy, own, both\n",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    assert!(dilaram(&["rules", "transchess:victims=own"]).unwrap().contains("reconstruction"));
}

#[test]
fn every_subcommand_refuses_a_bad_setting_with_its_values() {
    let folder = Folder::with(&[]);
    let commands =
        ["analyse", "solve", "diagram", "tables probe", "match", "learn run", "datagen a.dat", "tune t.json"];
    for command in commands.into_iter().chain(["bench", "perft 1", "genfens 1"]) {
        folder.assert_refused(
            &format!("{command} --variant shatranj:baring=no"),
            "its values are none, win, medinese",
        );
    }
    folder.assert_refused("rules shatranj:baring=no", "'baring' cannot be 'no'");
    assert!(folder.names("").is_empty());
}

#[test]
fn self_play_is_never_read_under_other_rules() {
    let folder = Folder::with(&[]);
    let datagen =
        |file: &str, game: &str| format!("datagen {file} --games 4 --nodes 20 --threads 1 --variant {game}");
    let output = folder.command(&datagen("a.dat", GAME)).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("is that of"));
    folder.run(&datagen("b.dat", "chess:effect=remove")).unwrap();
    folder.assert_refused(&datagen("a.dat", "chess"), GAME);
    folder.assert_refused("train a.dat b.dat -o net.nnue", GAME);

    folder.run("train a.dat -o net.nnue --width 64 --epochs 1 --threads 1").unwrap();
    let network = dilaram_eval::Network::read(&folder.path("net.nnue")).unwrap();
    assert_eq!(network.game().name(), GAME);
}

#[test]
fn learning_begins_from_the_nearest_network_and_keeps_to_its_rules() {
    let folder = Folder::with(&[]);
    let learn = |game: &str| {
        format!(
            "learn run --rounds 1 --games 4 --nodes 10 --gate-games 2 --gate-nodes 10 --threads 1 --variant {game}"
        )
    };
    let output = folder.command(&learn("shatranj:leap=once")).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && errors.contains("network for shatranj:leap=once is that of"),
        "{errors}"
    );
    folder.assert_refused(&learn("shatranj"), "shatranj:leap=once");
}

#[test]
fn a_match_records_its_rules_in_both_protocols() {
    let folder = Folder::with(&[]);
    let play = |game: &str| {
        format!(
            "match --engine name=a --engine name=b proto=xboard --depth 2 --games 2 --pgn m.pgn --variant {game}"
        )
    };
    folder.run(&play(GAME)).unwrap();
    let pgn = String::from_utf8(folder.read("m.pgn")).unwrap();
    assert_eq!(pgn.matches(&format!("[Variant \"{GAME}\"]")).count(), 2);
    assert!(!pgn.contains("illegal"), "{pgn}");
    folder.assert_refused(&play("chess:effect=remove --resume"), GAME);
    assert!(folder.run("analyse m.pgn --depth 1").unwrap().contains(GAME));
}

#[test]
fn a_short_clock_does_not_shorten_the_wins_that_solve_looks_for() {
    let solve = |side: &str, stipulation: &str| {
        let fen = format!("k7/2K5/8/1P6/8/7P/8/8 {side}");
        let options = ["--fen", &fen, "--stipulation", stipulation, "--no-tables", "--nodes", "2000000"];
        dilaram(&[&["solve", "--variant", "conversion:clock=8"][..], &options].concat())
    };
    assert!(solve("w", "win").unwrap().contains("White wins in 5"));
    assert!(solve("b", "draw").is_err());
}

#[test]
fn a_published_line_may_end_with_the_losers_stalemating_move() {
    let (before, after) = ("1r5k/6pp/8/8/8/2p5/1r6/K3R3 w", "1r2R2k/6pp/8/8/8/2p5/1r6/K7 b");
    for (fen, line, options) in [
        (before, "Re8+ Rxe8", "--moves 1"),
        (before, "Re8+ Rxe8", "--cooks"),
        (before, "Re8+ Rxe8", "--tree"),
        (after, "Rxe8", "--stipulation loss"),
    ] {
        let words = format!("solve --variant shatranj:baring=none,stalemate=win --no-tables {options}");
        let text = dilaram(&[words.split(' ').collect(), vec!["--fen", fen, "--pv", line]].concat()).unwrap();
        assert!(text.contains("Rxe8") && !text.contains("is not the"), "{text}");
    }
}
