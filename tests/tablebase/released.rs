//! Tables that release 6ea1fef built. The files in `data/6ea1fef` must never be made anew.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::{assert_has, copy_data, files_in, tables};

/// Kxc3 stalemates, which that release scored as a draw.
const BARE_KINGS: Option<&str> = Some("8/8/8/8/3K4/2b5/8/k7 w K");
const OUTDATED: &str = "chaturanga.KBvK.a1.b.dtw";
const WIN: &str = "White wins in 1 (1 ply)\n  Kxc3 ";

fn read(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join(name)).unwrap()
}

#[test]
fn released_tables_open_whole_and_equal_new_ones() {
    let home = tempdir().unwrap();
    let home = home.path();
    copy_data("6ea1fef", &home.join("old"));
    for game in ["chess", "conversion", "overload", "transchess"] {
        let report = tables(home, &format!("verify --dir old --variant {game}"), None).unwrap();
        assert_has(&report, &format!("{game}.KRvK: "));
        tables(home, &format!("build KRvK --dir new --variant {game}"), None).unwrap();
        let name = format!("{game}.KRvK.dtw");
        assert!(read(&home.join("old"), &name) == read(&home.join("new"), &name), "{name}");
    }
    let without_leaps = Some("8/8/8/8/3K4/2b5/8/k7 w -");
    assert_has(&tables(home, "probe --dir old --variant chaturanga", without_leaps).unwrap(), "White draws");
}

#[test]
fn a_table_from_before_the_rule_on_bare_kings_is_named_and_rebuilt() {
    let home = tempdir().unwrap();
    let (home, folder) = (home.path(), home.path().join("old"));
    copy_data("6ea1fef", &folder);
    let run = |words: &str, fen| tables(home, &format!("{words} --variant chaturanga --dir old"), fen);
    for (words, fen) in [("probe", BARE_KINGS), ("stats", None), ("verify", None)] {
        let error = run(words, fen).unwrap_err();
        assert_has(&error, &format!("{OUTDATED}\" was built under an earlier rule"));
        assert_has(&error, "`dilaram tables build KBvK --variant chaturanga --dir \"old\"`");
    }
    let contents = || files_in(&folder).into_iter().map(|path| (fs::read(&path).unwrap(), path));
    let before: Vec<_> = contents().collect();

    assert_has(&run("build KBvK", None).unwrap(), OUTDATED);
    assert_has(&run("probe", BARE_KINGS).unwrap(), WIN);
    assert_has(&run("verify", None).unwrap(), "chaturanga.KvK.wb: ");
    for (bytes, path) in before {
        assert_eq!(fs::read(&path).unwrap() != bytes, path.ends_with(OUTDATED), "{path:?}");
    }
}

#[test]
fn the_cache_rebuilds_such_a_table_by_itself() {
    let home = tempdir().unwrap();
    copy_data("6ea1fef", &home.path().join("dilaram/tables"));
    assert_has(&tables(home.path(), "probe --variant chaturanga", BARE_KINGS).unwrap(), WIN);
}
