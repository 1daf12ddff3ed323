//! Tables of games with rule settings.

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::{Tables, Verdict};
use tempfile::tempdir;

use crate::games::checked;
use crate::{assert_has, command, files_in, tables, verdict, win};

fn game(name: &str) -> Variant {
    name.parse().unwrap()
}

#[test]
fn every_setting_gives_a_table_that_follows_from_the_moves() {
    for (name, fen) in [
        ("shatranj:baring=none,clock=9", "7k/8/8/8/8/8/8/KR6 w"),
        ("shatranj:baring=none,stalemate=draw,promotion=file", "7k/8/8/8/8/8/1P6/K7 w"),
        ("shatranj:baring=none,stalemate=win,leap=until-check", "7k/8/8/8/8/8/P7/K7 w Kk"),
        ("shatranj:baring=medinese,clock=1000", "7k/8/8/8/8/1q6/8/K6Q w"),
        ("shatranj-leap:leap-captures=no,stalemate=win", "7k/8/8/8/8/1b6/8/K6B w Kk"),
        ("chaturanga:leap-captures=no,clock=2", "7k/8/8/8/8/8/8/KR6 w Kk"),
    ] {
        checked(game(name), fen, 5);
    }
}

#[test]
fn a_win_by_being_stalemated_is_stored_with_its_distance() {
    let variant = game("shatranj:baring=none,stalemate=win");
    let (tables, _folder) = checked(variant, "7k/8/8/8/8/8/P7/K7 w", 1);
    // White's king is shut in by its own pawn, or Black's has no move.
    assert_eq!(verdict(&tables, variant, "K1k5/P7/8/8/8/8/8/8 w"), win(0));
    assert_eq!(verdict(&tables, variant, "k7/P7/1K6/8/8/8/8/8 b"), win(0));
    let stats = tables.stats(variant).unwrap();
    assert!(stats.iter().any(|row| row.sides.iter().all(|side| side.wins > 0)));
}

#[test]
fn a_table_serves_only_its_own_game() {
    let (home, fen) = (tempdir().unwrap(), Some("8/8/8/3k4/8/1KQ5/8/q7 w"));
    let home = home.path();
    tables(home, "build KQvKQ --dir t --variant shatranj:clock=20", None).unwrap();
    let names: Vec<_> =
        files_in(&home.join("t")).iter().map(|path| path.file_name().unwrap().to_owned()).collect();
    assert!(
        names.iter().all(|name| name.to_str().unwrap().starts_with("shatranj+clock=20.KQvKQ.")),
        "{names:?}"
    );

    let opened = Tables::open(&home.join("t")).unwrap();
    assert_eq!(verdict(&opened, game("shatranj:clock=20"), fen.unwrap()), Verdict::Draw);
    for other in [Variant::Shatranj, game("shatranj:clock=22")] {
        let position = Position::from_fen(other, fen.unwrap()).unwrap();
        assert_eq!(opened.probe(other, position.board()).unwrap(), None);
    }
    let error = tables(home, "probe --dir t --variant shatranj:clock=22", fen).unwrap_err();
    assert_has(&error, "lacks a table; add it with `dilaram tables build KQvKQ --variant shatranj:clock=22`");
}

#[test]
fn co_chess_with_settings_says_that_it_has_none() {
    let (home, fen) = (tempdir().unwrap(), Some("7k/8/8/8/8/8/8/KR6 w"));
    let message = "there are no tables of chess:effect=remove";
    for (words, fen) in [("build KRvK --dir t", None), ("probe", fen)] {
        assert_has(
            &tables(home.path(), &format!("{words} --variant chess:effect=remove"), fen).unwrap_err(),
            message,
        );
    }
    let output =
        command(home.path(), "analyse --depth 2 --variant chess:effect=remove", fen).output().unwrap();
    assert!(output.status.success());
    assert_has(&String::from_utf8(output.stderr).unwrap(), message);
}
