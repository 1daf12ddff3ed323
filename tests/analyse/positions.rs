//! Analysing one position.

use std::process::Command;

use dilaram_movegen::{Position, Variant};
use serde_json::json;

use crate::{Run, command, run};

const ABU_NAIM: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w";

fn analyse(fen: &str, options: &str) -> Run {
    run(command(options).args(["--threads", "1", "--fen", fen]))
}

#[test]
fn shows_the_board_and_the_best_lines_with_their_effects() {
    let fen = "rnb1kbnr/pp2pppp/2pp4/q5B1/3PP3/8/PPP2PPP/RN1QKBNR w KQkq - 2 4";
    let run = analyse(fen, "--variant conversion --depth 5 --multipv 3");
    let (head, table) = run.text().split_once("depth  line\n").unwrap();
    assert!(head.starts_with(&Position::from_fen(Variant::Conversion, fen).unwrap().to_string()));
    assert!(head.contains(&format!(
        "conversion: {fen}\nWhite to move, in check\nCheck: the queen on a5 attacks the king.\n"
    )));
    assert_eq!(table.lines().count(), 3);
    assert!(table.starts_with("    #2   100%   0%    0%      5  4. Ba6/Qa5+ "), "{table}");
}

#[test]
fn scores_are_whites_whoever_is_to_move() {
    let white = &analyse(ABU_NAIM, "--depth 12 --json").json()[0];
    assert_eq!(white["version"], 1);
    assert_eq!(white["lines"][0]["eval"], json!({"winner": "white", "moves": 3, "chances": [1000, 0, 0]}));
    assert_eq!(white["lines"][0]["san"], json!(["Nh5+", "Rxh5", "Rxg6+", "Kxg6", "Re6#"]));

    let black = analyse("6K1/3r4/5kR1/5p1r/5P2/8/8/4R3 b - - 0 2", "--depth 6");
    assert!(black.text().contains("#1   100%   0%    0%      6  2... Kxg6 3. Re6#"), "{}", black.text());
    let black = &analyse("r2k3r/p7/8/8/8/8/P7/3K4 b", "--depth 2 --json").json()[0]["lines"][0]["eval"];
    assert!(black["chances"][2].as_u64() > Some(900), "{black}");
}

#[test]
fn every_game_gets_legal_lines_however_small_the_limit() {
    for &variant in Variant::ALL {
        let run = run(&mut command(&format!("--variant {variant} --nodes 1 --multipv 2 --json")));
        let mut position = Position::start(variant);
        let line = &run.json()[0]["lines"][0];
        assert_ne!(line["san"], json!([]));
        for (index, san) in line["san"].as_array().unwrap().iter().enumerate() {
            let turn = position.parse_san(san.as_str().unwrap()).unwrap();
            assert_eq!(line["coordinates"][index], turn.to_string());
            position = position.play(&turn).unwrap();
        }
        assert_eq!(run.err.contains("reconstruction"), variant == Variant::Transchess);
    }
}

#[test]
fn lines_are_best_first_wherever_the_search_stops() {
    for nodes in (100..2000).step_by(100) {
        let run = run(&mut command(&format!("--nodes {nodes} --multipv 8 --threads 1 --hash 1 --json")));
        let lines = run.json()[0]["lines"].as_array().unwrap().clone();
        let scores: Vec<_> = lines.iter().map(|line| line["eval"]["centipawns"].as_i64().unwrap()).collect();
        assert!(scores.iter().rev().is_sorted(), "{nodes} nodes: {scores:?}");
    }
}

#[test]
fn a_finished_game_gets_its_result_and_no_lines() {
    let bare = "3k4/8/8/8/8/8/R7/3K4 b";
    assert!(analyse(bare, "").text().ends_with("White wins by baring the king (1-0)\n"));
    let json = &analyse(bare, "--json").json()[0];
    assert_eq!((&json["outcome"]["result"], &json["lines"]), (&json!("1-0"), &json!([])));
}

#[test]
fn typed_moves_are_played_first_and_count_towards_a_repetition() {
    let after = |moves: &[&str]| run(command("--variant chess --depth 1 --json --moves").args(moves)).json();
    for moves in [&["1. e4 e5 2.Nf3"][..], &["e2e4", "e5", "nf3"]] {
        assert_eq!(after(moves)[0]["fen"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    }
    assert_eq!(after(&["Nf3 Nf6 Ng1 Ng8"; 2])[0]["outcome"]["reason"], "Draw by repetition");
    assert!(analyse(ABU_NAIM, "--depth 4 --moves Nh5+ Rxh5 Rxg6+").text().contains("2... Kxg6 3. Re6#"));
}

#[test]
fn bad_options_are_refused_by_name() {
    for (options, cause) in [
        ("--fen 8/8", "bad --fen: the FEN has 2 ranks"),
        ("--variant xiangqi", "unknown game 'xiangqi'"),
        ("--moves e3 e5", "bad --moves: Black's move 1: illegal move 'e5'"),
        ("--searchmoves e3 Nd2", "bad --searchmoves: illegal move 'Nd2': the pawn on d2 is White's own"),
        ("--searchmoves ,", "bad --searchmoves: it names no move"),
        ("examples/cochess.pgn --searchmoves e3", "cannot be used with"),
        ("--check", "<FILE>"),
        ("examples/cochess.pgn --check --depth 3", "cannot be used with"),
        ("--moves e3 * d3", "bad --moves: they make more than one game"),
        ("examples/cochess.pgn --moves e3", "cannot be used with"),
        ("--encoding latin1", "<FILE>"),
        ("--movetime 0", "--movetime"),
        ("--depth 999", "--depth"),
        ("--multipv 0", "--multipv"),
        ("--hash 0", "bad --hash"),
        ("--network Cargo.toml", "bad --network"),
        ("--shard 1/2", "<FILE>"),
        ("examples/cochess.pgn --shard 3/2", "write I/N"),
        ("examples/cochess.pgn --multipv 2", "cannot be used with"),
        ("examples/cochess.pgn --encoding klingon", "unknown encoding"),
        ("examples/missing.pgn", "cannot open examples/missing.pgn"),
        ("examples", "examples is a folder"),
        ("-", "the input holds no game"),
    ] {
        let run = run(&mut command(options));
        assert!(matches!(run.status, Some(1 | 2)) && run.out.is_empty(), "{options}");
        assert!(run.err.contains(cause), "{options}: {}", run.err);
    }
}

#[test]
fn a_draw_in_the_tables_is_certain() {
    const BINARY: &str = env!("CARGO_BIN_EXE_dilaram");
    let folder = tempfile::tempdir().unwrap();
    let build = ["tables", "build", "KPvK", "--variant", "conversion", "--dir"];
    run(Command::new(BINARY).args(build).arg(folder.path())).text();
    let analyse = |options: &[&str]| {
        let mut command = Command::new(BINARY);
        command.args([
            "analyse",
            "--variant",
            "conversion",
            "--fen",
            "7k/8/8/7P/8/8/8/4K3 w",
            "--depth",
            "5",
        ]);
        run(command.args(options).arg("--tables").arg(folder.path()))
    };
    let table = analyse(&[]);
    assert!(table.text().contains("  0.00     0% 100%    0%  "), "{}", table.text());
    assert_eq!(
        analyse(&["--json"]).json()[0]["lines"][0]["eval"],
        json!({"centipawns": 0, "chances": [0, 1000, 0]})
    );
}

#[test]
fn a_search_that_is_cut_short_shows_its_last_finished_line() {
    let analyse = |options: String| {
        run(&mut command(&format!("--variant conversion --threads 1 --hash 1 {options} --moves e4 h5 d4 c6")))
    };
    for nodes in [2_000, 5_000, 10_000, 20_000, 50_000] {
        let line = analyse(format!("--nodes {nodes} --json")).json()[0]["lines"][0].clone();
        let finished = format!("--depth {}", line["depth"]);
        assert_eq!(line, analyse(format!("{finished} --json")).json()[0]["lines"][0], "{nodes} nodes");
        assert!(line["san"].as_array().unwrap().len() > 1, "{nodes} nodes: {line}");
        assert_eq!(analyse(format!("--nodes {nodes}")).text(), analyse(finished).text(), "{nodes} nodes");
    }
}

#[test]
fn only_the_given_moves_are_searched() {
    let firsts = |options: &str| {
        let lines = analyse(ABU_NAIM, &format!("--depth 8 --json {options}")).json()[0]["lines"].take();
        Vec::from_iter(
            lines.as_array().unwrap().iter().map(|line| line["san"][0].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(firsts("--searchmoves Ra1"), ["Ra1"]);
    assert_eq!(firsts("--searchmoves 1. Ra1 1.Ra1"), ["Ra1"]);
    assert_eq!(firsts("--searchmoves Ra1,g3h5 Nh5+"), ["Nh5+", "Ra1"]);
    assert_eq!(firsts("--searchmoves Ra1 Nh5 --multipv 1"), ["Nh5+"]);
    assert_eq!(firsts("--searchmoves Ra1 --multipv 5"), ["Ra1"]);

    let transport = run(&mut command("--variant transchess --depth 2 --json --searchmoves g1f3,f1d5")).json();
    assert_eq!(transport[0]["lines"][0]["san"][0], "Nf3/Bf1-d5");
}

#[test]
fn a_check_and_an_illegal_move_are_explained() {
    let fen = "7k/8/8/8/8/2n5/P7/n3K3";
    let threat = "the knight on c3 threatens to convert the king by going to e2 or e4";
    assert_eq!(
        analyse(&format!("{fen} w"), "--variant conversion --depth 1 --json").json()[0]["check"],
        threat
    );
    for run in [
        analyse(&format!("{fen} w"), "--variant conversion --moves a3"),
        analyse(&format!("{fen} b"), "--variant conversion"),
    ] {
        assert!(run.err.ends_with(&format!("{threat}\n")), "{}", run.err);
    }
}
