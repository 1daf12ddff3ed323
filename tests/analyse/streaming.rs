//! Long input, pipes and full disks.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::{SULI_LAJLAJ, command};

const GAME: &str = "[Variant \"shatranj\"]\n1. e3 {A comment.} (1. d3) e6 *\n";

fn start(options: &str) -> Child {
    command(options).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn peak_kilobytes(child: &Child) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn memory_does_not_grow_with_the_number_of_games() {
    let mut child = start("- --depth 1 --hash 1 --threads 1 --json --shard 5000/5000");
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // A game is known to be whole only when the next begins.
    input.write_all(GAME.as_bytes()).unwrap();
    let mut peak_after = |batches: usize| {
        for _ in 0..batches {
            input.write_all(GAME.repeat(5000).as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains("\"moves\""));
        }
        peak_kilobytes(&child)
    };
    let (early, late) = (peak_after(2), peak_after(18));
    // The text alone of the later games is nearly 5 MB.
    assert!(late < early + 1000, "{early} kB after 10,000 games, {late} kB after 100,000");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_run_though_the_input_is_still_open() {
    let mut child = start("- --depth 1 --hash 1");
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(SULI_LAJLAJ.repeat(2).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let run = crate::run(command("examples/cochess.pgn --depth 1").stdout(full));
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("cannot write the output"), "{}", run.err);
}

#[test]
fn a_closed_output_does_not_hide_a_bad_game() {
    let mut child = start("- --depth 1 --hash 1");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(format!("1. e5 *\n{GAME}").as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}

#[test]
fn output_that_is_added_to_the_input_is_not_read_again() {
    for is_named in [true, false] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, GAME.repeat(400)).unwrap();
        let mut command = command("--depth 1 --hash 1 --threads 1");
        command.arg(if is_named { file.path() } else { "-".as_ref() }).stdin(file.reopen().unwrap());
        command.stdout(fs::File::options().append(true).open(&file).unwrap());
        assert_eq!(crate::run(&mut command).status, Some(0));
        assert_eq!(crate::records(&fs::read(&file).unwrap()).len(), 800);
    }
}

/// The processor time, in clock ticks, that `child` has used by the time it has written its first line.
fn ticks_for_first_line(child: &mut Child) -> u64 {
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    // User and system time are the 12th and 13th fields after the program's name.
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
fn a_long_game_takes_time_in_proportion_to_its_length() {
    let ticks = |plies: usize| {
        let mut child = start("- --variant shatranj --depth 1 --hash 1 --threads 1");
        let game = "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4);
        child.stdin.take().unwrap().write_all(game.as_bytes()).unwrap();
        let ticks = ticks_for_first_line(&mut child);
        assert!(child.wait().unwrap().success());
        ticks
    };
    let (short, long) = (ticks(2_500), ticks(20_000));
    assert!(long < 16 * short, "{short} ticks for 2,500 plies, and {long} for eight times as many");
}
