//! `dilaram analyse`, through the real program.

mod draws;
mod files;
mod games;
mod positions;
#[cfg(target_os = "linux")]
mod streaming;
#[cfg(target_os = "linux")]
mod xboard;

use std::io::{Seek, Write};
use std::process::Command;

use dilaram_movegen::Variant;
use dilaram_movegen::pgn::{Reader, Record};
use serde_json::Value;

const COCHESS: &str = include_str!("../../examples/cochess.pgn");
const SULI_LAJLAJ: &str = include_str!("../../examples/suli-lajlaj.pgn");

struct Run {
    status: Option<i32>,
    out: Vec<u8>,
    err: String,
}

fn command(options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["analyse", "--no-tables"])
        .args(options.split_whitespace());
    command
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run { status: output.status.code(), out: output.stdout, err: String::from_utf8(output.stderr).unwrap() }
}

/// Annotates games given on standard input.
fn annotate(games: impl AsRef<[u8]>, options: &str) -> Run {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(games.as_ref()).unwrap();
    input.rewind().unwrap();
    run(command(options).args(["-", "--hash", "1"]).stdin(input))
}

fn records(pgn: &[u8]) -> Vec<Record> {
    Reader::new(pgn, Variant::Chess).collect::<Result<_, _>>().unwrap()
}

fn json_lines(text: &[u8]) -> Vec<Value> {
    str::from_utf8(text).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn text(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.err);
        str::from_utf8(&self.out).unwrap()
    }

    #[track_caller]
    fn games(&self) -> Vec<Record> {
        records(self.text().as_bytes())
    }

    #[track_caller]
    fn json(&self) -> Vec<Value> {
        json_lines(self.text().as_bytes())
    }
}
