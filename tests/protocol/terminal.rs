//! What a person meets on starting the program without a subcommand.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use dilaram_movegen::Variant::Chess;

use crate::host::*;

/// Types `exit`, and leaves the input open until the program has ended.
fn type_exit(command: &mut Command) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"exit\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output
}

#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_is_told_what_to_try() {
    // `script` runs the program on a pseudo-terminal.
    let mut script = Command::new("script");
    script.args(["--quiet", "--return", "--command", "\"$ENGINE\"", "/dev/null"]).env("ENGINE", BINARY);
    let screen = String::from_utf8(type_exit(&mut script).stdout).unwrap();
    let lines: Vec<_> = screen.lines().filter(|&line| line != "exit").map(String::from).collect();
    assert_one_line(&lines, &["an engine for shatranj", "'quit'", "'dilaram serve'", "'dilaram --help'"]);
}

#[test]
fn a_host_is_not_greeted() {
    let output = type_exit(&mut Command::new(BINARY));
    assert!(output.stdout.is_empty() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn exit_ends_a_search_as_quit_does() {
    let mut host = Host::new();
    host.send("uci\ngo depth 99\ngo infinite\nEXIT");
    assert_eq!(starting(&host.await_exit(), "bestmove").len(), 2);
}

#[test]
fn help_points_a_person_to_the_command_line() {
    let parts = ["'dilaram serve'", "'dilaram --help'"];
    for line in ["help", "HELP go"] {
        assert_one_line(&Host::new().replies(line), &parts);
        assert_one_line(&Host::xboard(Chess).xboard_replies(line), &parts);
    }
}
