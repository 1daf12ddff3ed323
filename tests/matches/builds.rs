//! Engines whose files change between games.

use std::fs::File;

use crate::TestDir;

const OPTIONS: &str = "--nodes 1 --max-moves 1 --pgn out.pgn --resume";

/// Writes an executable script that runs Dilaram after some `commands`.
#[cfg(unix)]
fn write_wrapper(dir: &TestDir, name: &str, commands: &str) {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    dir.write(name, format!("#!/bin/sh\n{commands}\nexec '{}'\n", env!("CARGO_BIN_EXE_dilaram")));
    fs::set_permissions(dir.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[cfg(unix)]
#[test]
fn a_rebuilt_engine_is_refused_unless_it_is_allowed() {
    for engine in ["cmd=./bin/new", "cmd=./new dir=bin", "cmd=new", "cmd=sh arg=bin/new"] {
        let dir = TestDir::new();
        std::fs::create_dir(dir.path("bin")).unwrap();
        let path = format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap());
        let run = |more: &str| {
            let mut command = dir.command(&format!("--engine name=new {engine} {OPTIONS} {more}"));
            let output = command.env("PATH", &path).output().unwrap();
            (output.status.success(), String::from_utf8(output.stderr).unwrap())
        };
        for games in ["--games 1", "--games 2"] {
            write_wrapper(&dir, "bin/new", "# one");
            assert!(run(games).0, "{engine}");
        }

        write_wrapper(&dir, "bin/new", "# two");
        let before = dir.read("out.pgn") + "[Event \"dilaram";
        dir.write("out.pgn", &before);
        let (passed, message) = run("--games 3");
        assert!(!passed && message.contains("engine new has changed"), "{engine}: {message}");
        assert_eq!(dir.read("out.pgn"), before);

        assert!(run("--games 3 --allow-rebuilt").0 && run("--games 4").0, "{engine}");
        assert!(dir.warnings("--summarise out.pgn").contains("of new were played by more than one build"));
        assert_eq!(dir.games("out.pgn").len(), 4);
    }
}

#[test]
fn a_file_that_an_option_names_is_part_of_the_build() {
    let dir = TestDir::scripted("", "");
    let options = format!("{OPTIONS} --each option.Weights=net");
    dir.write("net", "one");
    dir.text(&format!("{options} --games 1"));
    File::options().write(true).open(dir.path("net")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    dir.text(&format!("{options} --games 2"));
    dir.write("net", "two");
    dir.refuses(&format!("{options} --games 3"), "the file that its 'option.Weights' names is different");
}

#[cfg(unix)]
#[test]
fn a_file_that_the_engine_writes_is_not_part_of_the_build() {
    let dir = TestDir::new();
    write_wrapper(&dir, "new", "echo started >> \"$1\"");
    for games in 1..=3 {
        dir.text(&format!("--engine cmd=./new arg=debug.log restart=on {OPTIONS} --games {games}"));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_is_rebuilt_during_a_match_stops_it() {
    let dir = TestDir::new();
    write_wrapper(&dir, "new", "echo '# rebuilt' >> new");
    let options = format!("--engine cmd=./new restart=on {OPTIONS} --games 2");
    dir.refuses(&options, "new has changed during the match");
    assert_eq!(dir.games("out.pgn").len(), 1);
    assert_eq!(dir.json(&format!("{options} --allow-rebuilt"))["games"], 2);
}
