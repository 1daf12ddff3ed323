//! The files that a match writes: on a full disk, and when two names are one file.

use std::fs::{self, File};

use crate::TestDir;

const OPTIONS: &str = "--nodes 1 --max-moves 1 --resume";

#[test]
fn no_file_is_written_twice_or_both_read_and_written() {
    let dir = TestDir::scripted("", "");
    dir.write("book.pgn", "1. a3 *\n");
    dir.write("net", "weights");
    let options = format!("{OPTIONS} --openings book.pgn --each option.Weights=net");
    dir.refuses(&format!("{options} --pgn out.pgn --each log=./out.pgn"), "the same file would be");
    assert!(!dir.path("out.pgn").exists());

    dir.text(&format!("{options} --games 1 --pgn out.pgn --each log=shared.log"));
    fs::hard_link(dir.path("out.pgn"), dir.path("link")).unwrap();
    let contents = || ["out.pgn", "book.pgn", "net"].map(|name| dir.read(name));
    let before = contents();
    for clash in [
        "--pgn out.pgn --each log=out.pgn",
        "--pgn out.pgn --each log=link",
        "--pgn out.pgn --each option.Weights=out.pgn",
        "--pgn ./book.pgn",
        "--pgn out.pgn --each log=book.pgn",
        "--pgn out.pgn --each log=net",
    ] {
        dir.refuses(&format!("{options} {clash}"), "the same file would be");
        assert_eq!(contents(), before, "{clash}");
    }

    if cfg!(unix) {
        let redirected = File::options().append(true).open(dir.path("out.pgn")).unwrap();
        let output = dir.command(&format!("{options} --pgn out.pgn")).stdout(redirected).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("the same file would be"), "{output:?}");
        assert_eq!(contents(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_whole_games() {
    let dir = TestDir::scripted("", "");
    let options = format!("{OPTIONS} --games 12 --pgn out.pgn");
    let unlimited = dir.command(&options);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 6; exec \"$@\"", "sh"]).arg(unlimited.get_program());
    let output = limited.args(unlimited.get_args()).current_dir(dir.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot add a game"), "{output:?}");
    let kept = dir.read("out.pgn");
    assert!(kept.ends_with("1/2-1/2\n\n"), "{kept}");
    assert_eq!(dir.json(&options)["games"], 12);
    assert!(dir.read("out.pgn").starts_with(&kept));
}
