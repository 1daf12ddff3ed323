//! Tests `dilaram match` through the real binary.

mod builds;
mod colours;
mod cutechess;
mod faults;
mod files;
mod openings;
mod play;
mod ratings;
mod released;
mod repeats;
mod resume;
mod scripted;
mod statistics;
mod tournaments;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use dilaram_movegen::{Variant, pgn};
use serde_json::Value;
use tempfile::TempDir;

use crate::scripted::{PROCESS_LIST, scripted};

/// A directory to run matches in, and the engines that play them.
struct TestDir {
    directory: TempDir,
    engines: Vec<String>,
}

impl TestDir {
    /// Matches in this directory are between two copies of Dilaram.
    fn new() -> Self {
        Self { directory: TempDir::new().unwrap(), engines: Vec::new() }
    }

    /// Matches in this directory are between two scripted engines, `a` and `b`.
    fn scripted(first: &str, second: &str) -> Self {
        Self { engines: [scripted("a", first), scripted("b", second)].concat(), ..Self::new() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// In `options`, `_` stands for a space within a word.
    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
        command.current_dir(self.directory.path()).arg("match");
        if !options.contains("--summarise") {
            command.args(&self.engines);
        }
        command.args(options.split_whitespace().map(|word| word.replace('_', " ")));
        command
    }

    fn spawn(&self, options: &str) -> Child {
        self.command(options).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn text(&self, options: &str) -> String {
        let output = self.command(options).output().unwrap();
        assert!(output.status.success(), "{options}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, options: &str) -> Value {
        serde_json::from_str(&self.text(&format!("--json {options}"))).unwrap()
    }

    /// Returns the standard error of a run that succeeds.
    fn warnings(&self, options: &str) -> String {
        let output = self.command(options).output().unwrap();
        assert!(output.status.success(), "{options}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    fn refuses(&self, options: &str, cause: &str) {
        let output = self.command(options).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{options}: {}: {message}", output.status);
        assert!(message.contains(cause) && output.stdout.is_empty(), "{options}: {message}");
    }

    fn games(&self, name: &str) -> Vec<pgn::Record> {
        let reader = pgn::Reader::new(File::open(self.path(name)).unwrap(), Variant::Chess);
        reader.collect::<Result<_, _>>().unwrap()
    }

    fn processes_started(&self) -> usize {
        self.read(PROCESS_LIST).lines().count()
    }

    fn expect_no_engine_left(&self) {
        let process_list = File::open(self.path(PROCESS_LIST)).unwrap();
        wait_until("every engine has ended", || process_list.try_lock().is_ok());
    }
}

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

fn last_comment(record: &pgn::Record) -> &str {
    record.moves.nodes.last().map_or(&record.moves.comments, |node| &node.comments).last().unwrap()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < tolerance, "{found} is not {expected}");
}
