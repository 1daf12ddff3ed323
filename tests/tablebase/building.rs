use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::{Error, Plan, Watch};
use tempfile::tempdir;

use crate::{assert_has, files_in, tables};

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    files_in(folder).iter().map(|file| fs::read(file).unwrap()).collect()
}

#[test]
fn shards_threads_and_resumed_builds_make_the_same_files() {
    let home = tempdir().unwrap();
    let build =
        |more: &str| tables(home.path(), &format!("build --men 3 --variant chess {more}"), None).unwrap();
    assert_has(&build("--dir whole --threads 1"), "Slices: 6 to build");
    let whole = contents(&home.path().join("whole"));

    assert_has(&build("--dir parts --shard 2/2 --threads 3"), "Slices: 4 to build");
    assert_has(&build("--dir parts --shard 1/2"), "Slices: 2 to build");
    assert!(contents(&home.path().join("parts")) == whole);

    assert_has(&build("--dir parts"), "Nothing to build: every slice is there already");
    fs::remove_file(home.path().join("parts/chess.KPvK.c2.dtw")).unwrap();
    assert_has(&build("--dir parts"), "1 to build, with 49,152 positions; 5 there already");
    assert!(contents(&home.path().join("parts")) == whole);
}

#[test]
fn what_cannot_be_built_is_refused_before_anything_is_written() {
    let home = tempdir().unwrap();
    for (words, message) in [
        ("build KRQvKR --memory 100", "of memory, and can have 100.00 MB"),
        ("build --men 6", "tables of shatranj have at most 5 pieces"),
        ("build KQRvKR --variant conversion", "tables of conversion have at most 4 pieces"),
        ("build KQ~vK --variant chess", "there are no overloaded pieces in chess"),
        ("build KXvK", "is not material"),
        ("build KQ", "is not material"),
        ("build QvKK", "is not material"),
        ("build", "<MATERIAL>"),
        ("stats --dir .", "has no tables of shatranj"),
        ("verify --dir nowhere", "cannot use \"nowhere\""),
    ] {
        assert_has(&tables(home.path(), words, None).unwrap_err(), message);
    }
    for (words, fen, message) in [
        ("probe --variant chess", "4k3/8/8/8/8/8/8/4K2R w K", "castling rights"),
        ("probe --variant chess", "4k3/8/8/8/8/8/PPP5/4K3 w", "at most 4 pieces"),
        ("probe --dir .", "4k3/8/n7/8/8/8/8/4K2R w", "`dilaram tables build KRvKN --variant shatranj`"),
    ] {
        assert_has(&tables(home.path(), words, Some(fen)).unwrap_err(), message);
    }
    let needs = tables(home.path(), "build kfevke --dry-run --memory 9000", None).unwrap();
    assert_has(&needs, "Needs up to about");
    assert_has(&tables(home.path(), "build KRvK", None).unwrap(), "no slice is needed");
    assert!(files_in(home.path()).is_empty());
}

#[test]
fn a_stopped_build_leaves_no_file() {
    let (folder, stop) = (tempdir().unwrap(), AtomicBool::new(false));
    let position = Position::from_fen(Variant::Shatranj, "4k3/8/n7/8/8/8/8/4K2R w").unwrap();
    let watch = Watch { stop: &stop, progress: &|_| stop.store(true, Ordering::Relaxed) };
    let result = Plan::for_position(&position, folder.path()).unwrap().build(u64::MAX, watch);
    assert!(matches!(result, Err(Error::Stopped)));
    assert!(files_in(folder.path()).is_empty());
}
