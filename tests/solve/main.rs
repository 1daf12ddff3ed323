//! `dilaram solve`, through the real binary. Node limits keep the results the same on every machine.

mod composed;
mod keys;
mod lines;
mod stipulations;
mod tables;
mod trees;

use std::io::Write;
use std::process::{Command, Stdio};

const MANSUBAT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mansubat.epd");
const ABU_NAIM: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w - -";
/// Either rook mates at once.
const TWO_KEYS: &str = "7k/R7/8/7p/8/8/8/KRR5 w - -";

/// The line of examples/mansubat.epd that has this `id`.
fn example(id: &str) -> &'static str {
    include_str!("../../examples/mansubat.epd").lines().find(|line| line.contains(id)).unwrap()
}

struct Run {
    has_passed: bool,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn expect(&self, has_passed: bool, texts: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.has_passed, has_passed, "{all}");
        for text in texts {
            assert!(all.contains(text), "no '{text}' in:\n{all}");
        }
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// The output without its times.
    fn findings(&self) -> Vec<&str> {
        self.out.lines().map(|line| line.split_once(" nodes, ").map_or(line, |(before, _)| before)).collect()
    }
}

fn solve(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(Command::new(env!("CARGO_BIN_EXE_dilaram")).args(["solve", "--no-tables"]).args(args), input)
}

fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Run { has_passed: output.status.success(), out, err }
}

fn solve_epd(text: &str, args: &[&str]) -> Run {
    solve(&[&["-", "--nodes", "300000"], args].concat(), text)
}

#[test]
fn the_four_examples_pass_with_their_published_keys() {
    let run = solve(&[MANSUBAT, "--nodes", "4000000", "--threads", "2"], "");
    assert_eq!(run.out.matches("The published line is sound").count(), 4, "{}", run.out);
    run.expect(
        true,
        &[
            "White wins in 6 (on ply 11), proved shortest.\n  Key: Rh8+\n",
            "Line: 1. Nh5+ Rxh5 2. Rxg6+ Kxg6 3. Re6# {White mates}",
            "Black wins in 36 (on ply 71)",
            "Line: 1... Nh5+ 2. Kg2 ",
            "White wins in 20 (on ply 39), not proved shortest.\n  Key: Kb4\n",
            "{White wins by baring the king}",
            "4 of 4 passed",
        ],
    );
    let names: Vec<_> = run.out.lines().filter_map(|line| Some(line.split_once(": passed (")?.0)).collect();
    assert_eq!(names, ["dilaram", "abu-naim", "water-wheel", "suli-diamond"]);
}

#[test]
fn a_stipulation_that_is_too_short_fails() {
    let run = solve_epd(&format!("{ABU_NAIM} dm 2;\n{ABU_NAIM} dm 3;"), &[]);
    run.expect(false, &["-:1: FAILED", "White cannot force a win in 2.", "-:2: passed", "1 of 2 passed"]);
}

#[test]
fn closed_output_passes_only_if_every_problem_has() {
    for (lengths, status) in [(&[3][..], 0), (&[2], 1), (&[3, 2], 1), (&[3, 3], 1)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
        command.args(["solve", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting may hold the reader for a moment.
        while (&writer).write_all(b"\n").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let mut child = command.stdout(writer).spawn().unwrap();
        let file: String = lengths.iter().map(|moves| format!("{ABU_NAIM} dm {moves};\n")).collect();
        child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]), "{lengths:?}");
    }
}

#[test]
fn a_drawn_position_fails_when_time_is_up() {
    let run = solve(&["--fen", "r1k5/8/3K4/8/8/7R/8/8 w", "--movetime", "200"], "");
    run.expect(false, &["FAILED", "White has no win that was found in time"]);
}

#[test]
fn a_finished_game_fails() {
    solve(&["--fen", "k7/8/8/8/8/8/8/KR6 b"], "").expect(false, &["already over: White wins by baring"]);
}

#[test]
fn stalemate_wins_only_in_the_shatranj_family() {
    let in_one =
        |variant| solve(&["--variant", variant, "--moves", "1", "--fen", "k7/2K5/8/8/3N4/8/8/8 w"], "");
    in_one("chaturanga").expect(true, &["{White wins by stalemate}"]);
    let fen = "k7/2K5/8/8/3N4/8/7P/8 w";
    solve(&["--variant", "chess", "--moves", "1", "--fen", fen], "")
        .expect(false, &["cannot force a win in 1"]);
}

#[test]
fn a_transchess_key_has_its_transports() {
    let run = solve(&["--variant", "transchess", "--moves", "1", "--fen", "7k/6pp/8/8/8/N7/1P6/KR2N3 w"], "");
    run.expect(true, &["/Rb1-", "{White mates}", "reconstruction"]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_solved() {
    let run = solve_epd(&format!("8/8 w - -\n{ABU_NAIM} bm Qa1;\n{ABU_NAIM} dm 3;\n"), &[]);
    run.expect(false, &["line 1", "line 2", "Qa1", "1 of 3 passed"]);
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let clean = format!("{ABU_NAIM} bm Nh5+; dm 3; id \"Abū Naʿām\";\n{TWO_KEYS} dm 1;\n");
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    let (clean, saved) = (solve_epd(&clean, &[]), solve_epd(&saved, &[]));
    clean.expect(true, &["Abū Naʿām: passed", "2 of 2 passed"]);
    assert_eq!(clean.findings(), saved.findings());
}

#[test]
fn bad_arguments_are_refused() {
    solve(&[], "").expect(false, &["<FILE>"]);
    solve(&["-"], "").expect(false, &["no problem"]);
    solve(&["missing.epd"], "").expect(false, &["cannot open missing.epd"]);
    solve(&["--fen", "8/8 w"], "").expect(false, &["bad --fen"]);
    solve(&["--fen", ABU_NAIM, "--moves", "101"], "").expect(false, &["1..=100"]);
    solve(&["--fen", ABU_NAIM, MANSUBAT], "").expect(false, &["cannot be used with"]);
}

#[test]
fn a_file_in_another_encoding_is_read_when_that_is_named() {
    let line = [ABU_NAIM.as_bytes(), b" dm 3; id \"se\xf1or\";"].concat();
    solve(&["-"], &line).expect(false, &["-: line 1: the text is not UTF-8; name its encoding"]);
    solve(&["-", "--encoding", "latin1"], &line).expect(true, &["señor: passed"]);
    let wide = format!("\u{feff}{ABU_NAIM} dm 3;");
    solve(&["-"], wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .expect(true, &["1 of 1"]);
}

#[test]
fn a_file_without_problems_is_named_before_the_others_are_solved() {
    let empty = tempfile::NamedTempFile::new().unwrap();
    let run = solve(&["-", empty.path().to_str().unwrap()], format!("8/8 w\n{ABU_NAIM} dm 3;"));
    run.expect(false, &["1 of 3 passed"]);
    assert!(
        run.err.starts_with(&format!("error: {} holds no problem", empty.path().display())),
        "{}",
        run.err
    );
}
