//! Tests of `book`, `learn`, `datagen`, `train`, `tune`, `calibrate`, `diagram`, `genfens`, `rules`, `perft`, `bench`,
//! `completions` and `man`, through the real binary.

mod book_games;
mod books;
mod calibration;
mod counting;
mod diagrams;
mod figures;
mod learning;
mod openings;
mod outputs;
mod released;
mod self_play;
mod settings;
mod shell;
mod training;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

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
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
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

    /// Starts a command, and returns once it has put something into the file `name`.
    fn start_until(&self, words: &str, name: &str) -> Running {
        let child = self.command(words).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut running = Running(child);
        running.wait_until(|| self.path(name).metadata().is_ok_and(|metadata| metadata.len() > 0));
        running
    }

    /// Kills a command once it has put something into the file `name`.
    fn kill_at(&self, words: &str, name: &str) {
        drop(self.start_until(words, name));
    }

    /// The sorted names in a subfolder.
    fn names(&self, subfolder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(subfolder)).unwrap();
        let mut names: Vec<_> = entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// A command that is killed when this is dropped.
struct Running(Child);

impl Running {
    fn wait_until(&mut self, is_reached: impl Fn() -> bool) {
        while !is_reached() {
            assert!(self.0.try_wait().unwrap().is_none(), "the command ended early: {:?}", self.finish());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Waits for the end, and returns the exit status and standard error.
    fn finish(&mut self) -> (Option<i32>, String) {
        let errors = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        (self.0.wait().unwrap().code(), errors)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
