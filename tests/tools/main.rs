//! The developer's subcommands, through the real binary.

mod counting;
mod diagrams;
mod learning;
mod openings;
mod released;
mod self_play;
mod training;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const DILARAM: &str = env!("CARGO_BIN_EXE_dilaram");

/// Standard output if the command succeeds, or else standard error.
fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn dilaram(arguments: &[&str]) -> Result<String, String> {
    outcome(Command::new(DILARAM).args(arguments))
}

/// A folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    /// With copies of these files of `data/`.
    fn with(names: &[&str]) -> Self {
        let (folder, data) = (
            Self(tempfile::tempdir().unwrap()),
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tools/data"),
        );
        for name in names {
            fs::copy(data.join(name), folder.path(name)).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(DILARAM);
        command.current_dir(self.0.path()).args(words.split(' '));
        command
    }

    fn run(&self, words: &str) -> Result<String, String> {
        outcome(&mut self.command(words))
    }

    #[track_caller]
    fn assert_refused(&self, words: &str, cause: &str) {
        let error = self.run(words).expect_err(words);
        assert!(error.contains(cause), "{words}: {error}");
    }

    /// Runs a command until it has made the file `name`.
    fn kill_at(&self, words: &str, name: &str) {
        let mut child = self.command(words).stdout(std::process::Stdio::null()).spawn().unwrap();
        while !self.path(name).exists() {
            assert!(child.try_wait().unwrap().is_none(), "{words} ended before {name} was seen");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}
