//! The files that a match writes: on a full disk, and when two names are one file.

use std::fs::{self, File};

use crate::Hall;

const OPTIONS: &str = "--nodes 1 --max-moves 1 --resume";

#[test]
fn no_file_is_written_twice_or_both_read_and_written() {
    let hall = Hall::scripted("", "");
    hall.write("book.pgn", "1. a3 *\n");
    hall.write("net", "weights");
    let options = format!("{OPTIONS} --openings book.pgn --each option.Weights=net");
    hall.refuses(&format!("{options} --pgn out.pgn --each log=./out.pgn"), "the same file would be");
    assert!(!hall.path("out.pgn").exists());

    hall.text(&format!("{options} --games 1 --pgn out.pgn --each log=shared.log"));
    fs::hard_link(hall.path("out.pgn"), hall.path("link")).unwrap();
    let contents = || ["out.pgn", "book.pgn", "net"].map(|name| hall.read(name));
    let before = contents();
    for clash in [
        "--pgn out.pgn --each log=out.pgn",
        "--pgn out.pgn --each log=link",
        "--pgn out.pgn --each option.Weights=out.pgn",
        "--pgn ./book.pgn",
        "--pgn out.pgn --each log=book.pgn",
        "--pgn out.pgn --each log=net",
    ] {
        hall.refuses(&format!("{options} {clash}"), "the same file would be");
        assert_eq!(contents(), before, "{clash}");
    }

    if cfg!(unix) {
        let redirected = File::options().append(true).open(hall.path("out.pgn")).unwrap();
        let output = hall.command(&format!("{options} --pgn out.pgn")).stdout(redirected).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("the same file would be"), "{output:?}");
        assert_eq!(contents(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_whole_games() {
    let hall = Hall::scripted("", "");
    let options = format!("{OPTIONS} --games 12 --pgn out.pgn");
    let unlimited = hall.command(&options);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 6; exec \"$@\"", "sh"]).arg(unlimited.get_program());
    let output = limited.args(unlimited.get_args()).current_dir(hall.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot add a game"), "{output:?}");
    let kept = hall.read("out.pgn");
    assert!(kept.ends_with("1/2-1/2\n\n"), "{kept}");
    assert_eq!(hall.json(&options)["games"], 12);
    assert!(hall.read("out.pgn").starts_with(&kept));
}
