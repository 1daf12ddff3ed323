//! Endgame tables, through the real binary and through the crate that the search uses.

mod building;
mod clock;
mod files;
mod games;
mod known;
mod limits;
mod released;
mod search;
mod settings;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::{Tables, Verdict};

/// `dilaram` with `words`, and with `home` as both the working and the cache folder.
fn command(home: &Path, words: &str, fen: Option<&str>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
    command.current_dir(home).env("XDG_CACHE_HOME", home).env("LOCALAPPDATA", home);
    command.args(words.split_whitespace()).args(fen.iter().flat_map(|fen| ["--fen", fen]));
    command
}

/// Runs `dilaram tables`. Gives standard output if it succeeds, or else standard error.
fn tables(home: &Path, words: &str, fen: Option<&str>) -> Result<String, String> {
    let output = command(home, &format!("tables {words}"), fen).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w";

/// Builds what a position needs.
fn prepare(folder: &Path, variant: Variant, fen: &str) -> Tables {
    Tables::prepare(&Position::from_fen(variant, fen).unwrap(), folder, &AtomicBool::new(false)).unwrap()
}

fn verdict(tables: &Tables, variant: Variant, fen: &str) -> Verdict {
    let position = Position::from_fen(variant, fen).unwrap();
    tables.probe(variant, position.board()).unwrap().unwrap_or_else(|| panic!("no table has {fen}"))
}

fn win(plies: u16) -> Verdict {
    Verdict::Win { plies, exact: true }
}

/// Copies a folder of `data`.
fn copy_data(name: &str, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for file in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tablebase/data").join(name)) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
