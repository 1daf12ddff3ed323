//! Building tables: shards, interruptions, refusals and concurrent builds.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::UNIX_EPOCH;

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

/// Builds the table of rook against king, and puts `bytes` at its path while the build runs.
fn build_past(folder: &Path, bytes: &[u8]) -> Result<(), Error> {
    let plan = Plan::new(Variant::Chess, &["KRvK".parse().unwrap()], folder, |_| true).unwrap();
    let once = Once::new();
    let progress = |_| {
        once.call_once(|| {
            let mut file = File::create_new(folder.join("chess.KRvK.dtw")).unwrap();
            file.write_all(bytes).and_then(|()| file.set_modified(UNIX_EPOCH)).unwrap();
        });
    };
    plan.build(u64::MAX, Watch { stop: &AtomicBool::new(false), progress: &progress })
}

#[test]
fn a_file_that_appears_during_a_build_is_kept_unless_it_is_a_damaged_table() {
    let sound = &include_bytes!("data/6ea1fef/chess.KRvK.dtw")[..];
    let damaged = [&sound[..500], &vec![0; sound.len() - 500]].concat();
    for (bytes, is_built, is_kept) in [(sound, true, true), (&damaged, true, false), (b"notes", false, true)]
    {
        let folder = tempdir().unwrap();
        assert_eq!(build_past(folder.path(), bytes).is_ok(), is_built);
        assert!(contents(folder.path()) == [if is_built { sound } else { bytes }]);
        let modified = fs::metadata(&files_in(folder.path())[0]).unwrap().modified().unwrap();
        assert_eq!(modified == UNIX_EPOCH, is_kept);
    }
}

#[test]
fn two_builds_at_once_both_succeed() {
    let home = tempdir().unwrap();
    let run = |words: &str| tables(home.path(), &format!("{words} --variant chess --dir ."), None).unwrap();
    thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| run("build --men 3"))).map(|it| it.join().unwrap())
    });
    assert_eq!(files_in(home.path()).len(), 6);
    assert_eq!(run("verify --every 101").matches("positions agree").count(), 6);
}
