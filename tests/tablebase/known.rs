//! Tables compared with published results and with Syzygy tables.

use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::{Tables, Verdict};
use tempfile::tempdir;

use crate::{assert_has, prepare, tables, verdict, win};

/// Returns how many lines of the file were wanted.
fn check_endings(is_wanted: impl Fn(&str) -> bool) -> usize {
    let folder = tempdir().unwrap();
    let lines = include_str!("data/endings.txt").lines().filter(|line| !line.starts_with('#'));
    let mut count = 0;
    for (fen, expected) in lines.map(|line| line.split_once(';').unwrap()) {
        let position = Position::from_fen(Variant::Shatranj, fen).unwrap();
        if is_wanted(&Tables::material(&position).unwrap().to_string()) {
            let found = match verdict(&prepare(folder.path(), Variant::Shatranj, fen), Variant::Shatranj, fen)
            {
                Verdict::Win { exact: true, .. } => "win",
                Verdict::Loss { exact: true, .. } => "loss",
                Verdict::Draw => "draw",
                _ => "a result of unknown length",
            };
            assert_eq!(found, expected, "{fen}");
            count += 1;
        }
    }
    count
}

#[test]
fn small_endings_agree_with_syzygy() {
    assert_eq!(
        check_endings(|material| ["KBvKB", "KQvKB", "KBvKN", "KRvKB", "KBvKP"].contains(&material)),
        106
    );
}

#[test]
#[ignore = "builds nearly all four-piece tables"]
fn all_endings_agree_with_syzygy() {
    assert_eq!(check_endings(|_| true), 315);
}

#[test]
fn ferz_against_ferz() {
    let home = tempdir().unwrap();
    let first_lines = |fen| {
        let text = tables(home.path(), "probe", Some(fen)).unwrap();
        text.lines().take(2).collect::<Vec<_>>().join("\n")
    };
    let diamond = "White wins in 20 (39 plies)\n  Kb4          wins in 20 (39 plies)";
    assert_eq!(first_lines("8/8/8/3k4/8/1KQ5/8/q7 w"), diamond);
    assert_has(&first_lines("8/8/8/3k4/8/1KQ5/8/q7 b"), "Black loses in 5 (10 plies)");
    assert_has(&first_lines("3Q3k/8/8/K7/8/8/8/q7 w"), "White wins in 27 (53 plies)");

    assert_has(&tables(home.path(), "stats", None).unwrap(), "KQvKQ (only some of its slices)\n");
    tables(home.path(), "build KQvKQ", None).unwrap();
    let stats = tables(home.path(), "stats", None).unwrap();
    assert_has(&stats, "KQvKQ\n");
    assert_eq!(stats.matches("longest win in plies 63,").count(), 2, "{stats}");
    let longest = stats.lines().find_map(|line| line.split_once("63: ")).unwrap().1;
    assert_has(&first_lines(longest), "(63 plies)");
}

/// The counts of legal positions, and the longest mates in moves, with White to move.
fn check_chess(cases: &[(&str, u64, u64)]) {
    let home = tempdir().unwrap();
    for &(material, positions, moves) in cases {
        tables(home.path(), &format!("build {material} --variant chess --dir ."), None).unwrap();
        let all = Tables::open(home.path()).unwrap().stats(Variant::Chess).unwrap();
        let white = &all.iter().find(|stats| stats.material.to_string() == material).unwrap().sides[0];
        assert_eq!(white.longest.unwrap().0.div_ceil(2), moves, "{material}");
        assert_eq!(white.wins + white.draws + white.losses, positions, "{material}");
    }
}

#[test]
fn chess_has_its_longest_mates() {
    check_chess(&[
        ("KQvK", 144_508, 10),
        ("KRvK", 175_168, 16),
        ("KPvK", 163_328, 28),
        ("KBNvK", 10_875_504, 33),
    ]);
}

#[test]
#[ignore = "slow"]
fn chess_has_the_longest_mate_of_queen_against_rook() {
    check_chess(&[("KQvKR", 8_952_608, 35)]);
}

#[test]
fn the_rook_beats_a_ferz_in_11() {
    let (folder, fen) = (tempdir().unwrap(), "8/3k4/1R6/4q3/8/8/8/2K5 w");
    assert_eq!(verdict(&prepare(folder.path(), Variant::Shatranj, fen), Variant::Shatranj, fen), win(21));
}
