//! `completions` and `man`.

use crate::{Folder, dilaram};

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_subcommands_options_and_games() {
    let script = dilaram(&["completions", "bash"]).unwrap();
    let folder = Folder::with(&[]);
    folder.write("script", script);
    let offers = |line: &str| {
        let complete = format!(
            "source ./script; COMP_WORDS=(dilaram {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _dilaram dilaram ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo -n ${{COMPREPLY[*]}}"
        );
        let mut bash = std::process::Command::new("bash");
        crate::outcome(bash.current_dir(folder.path("")).args(["-c", &complete])).unwrap()
    };
    assert_eq!(offers("ana"), "analyse");
    assert_eq!(offers("analyse --sea"), "--searchmoves");
    assert_eq!(offers("tables probe --variant sha"), "shatranj shatranj-leap");
}

#[test]
fn every_subcommand_has_a_man_page() {
    let folder = Folder::with(&[]);
    folder.run("man --dir man1").unwrap();
    let (help, pages) = (dilaram(&["--help"]).unwrap(), folder.names("man1"));
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n  help").unwrap().0;
    for name in list.lines().map(|line| line.split_whitespace().next().unwrap()) {
        assert!(pages.contains(&format!("dilaram-{name}.1")), "{name}: {pages:?}");
    }
    let page = folder.run("man tables probe").unwrap();
    assert!(page.contains(".TH dilaram-tables-probe 1") && page.contains(r"\-\-json"), "{page}");
    assert_eq!(folder.read("man1/dilaram-tables-probe.1"), page.as_bytes());
    folder.assert_refused("man tables look", "`dilaram tables` has no subcommand 'look'");
    folder.assert_refused("man --dir man1/dilaram.1", "cannot write to man1/dilaram.1");
}
